import { QuernError } from "../../core/error.js";
import {
  boolean,
  type Checked,
  missingOption,
  nonNegative,
  oneOf,
  optional,
  orAuto,
  readOptions,
  seedOption,
  unchecked,
  wholeNumber,
  withDefault,
} from "../../core/options.js";
import { isRecord } from "../../core/shapes.js";
import type { Points } from "../../data/points.js";
import { KMEANS_METRICS, type KMeansMetric } from "../saved-clustering.js";
import { type SpaceOptions, spaceChecks } from "../space/space-options.js";

/** The options of `kmeans`. */
export interface KMeansOptions<Centers = Points> extends SpaceOptions {
  /** The number of clusters. "auto", the default, chooses it by the silhouette. */
  k?: number | "auto";
  /** For "auto": 2 by default. */
  minK?: number;
  /** For "auto". Without it the search reaches 10, or a tenth of the rows up to 128. */
  maxK?: number;
  /** With fewer distinct points than k: an "error", the default, or "reduce" k. */
  fewerPoints?: "error" | "reduce";
  /**
   * "cosine" clusters directions, as for embeddings, and "haversine" places, in degrees. The default is
   * "euclidean", or "haversine" for two features named as a latitude and a longitude.
   */
  metric?: KMeansMetric;
  /** Search beyond the first local optimum. false is one greedy k-means++ start. */
  refine?: boolean;
  /** Starting centres, in input units. Runs Lloyd's iterations alone, and keeps their order. */
  init?: Centers;
  /** For one run of Lloyd's iteration; 300 by default. */
  maxIterations?: number;
  /**
   * Stop once the centres' squared moves sum to this share of the columns' mean variance; 0 runs
   * until no label changes. So does the default, except that a large input stops once an iteration
   * gains less than five millionths of the inertia.
   */
  tolerance?: number;
  /** One for each row. A row of weight 0 gets a label but moves no centre. */
  weights?: ArrayLike<number | null | undefined>;
  /** A whole number below 2^32; 0 by default. */
  seed?: number;
}

export const MAX_K = 65_536;

function makeChecks() {
  return {
    k: orAuto(wholeNumber(1, MAX_K)),
    minK: withDefault(2, wholeNumber(2, MAX_K)),
    maxK: optional(wholeNumber(2, MAX_K)),
    fewerPoints: withDefault("error", oneOf("error", "reduce")),
    metric: optional(oneOf(...KMEANS_METRICS)),
    ...spaceChecks(),
    missing: missingOption(),
    refine: withDefault(true, boolean()),
    init: unchecked,
    maxIterations: withDefault(300, wholeNumber(1)),
    tolerance: optional(nonNegative()),
    weights: unchecked,
    seed: seedOption(),
  };
}

const CHECKS = /* @__PURE__ */ makeChecks();

export type CheckedOptions = Checked<typeof CHECKS>;

/** Checks each option, and that none is given where it could only be ignored. */
export function readKMeansOptions(given: unknown): CheckedOptions {
  const options = readOptions("kmeans", given, CHECKS);
  const { k, minK, maxK, init, metric, standardize } = options;
  const set = isRecord(given) ? given : {};
  const conflicts: [boolean, string][] = [
    [
      (k !== "auto" || init !== undefined) && (set.minK !== undefined || maxK !== undefined),
      'minK and maxK are for k "auto", without init',
    ],
    [maxK !== undefined && maxK < minK, `maxK is ${maxK}, which is below minK, ${minK}`],
    [
      init !== undefined && (set.k === "auto" || set.refine === true),
      'init runs the iterations alone, so not with k "auto" or refine',
    ],
    [
      metric === "cosine" && standardize === true,
      'metric "cosine" does not go with standardize, as its centres have length 1',
    ],
  ];
  const conflict = conflicts.find(([holds]) => holds);
  if (conflict) throw new QuernError("INVALID_OPTION", `Option ${conflict[1]}. Leave one out.`);
  return options;
}
