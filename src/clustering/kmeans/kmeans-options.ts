import type { QuernError } from "../../core/error.js";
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
import { badOption } from "../../core/refusal.js";
import { isRecord } from "../../core/shapes.js";
import { option, optionFirst, say, type Words } from "../../core/words.js";
import type { List, Numeric, NumericName, Points } from "../../data/types.js";
import { KMEANS_METRICS, type KMeansMetric } from "../saved-clustering.js";
import { type SpaceOptions, spaceChecks } from "../space/space-options.js";

/** The options of `kmeans`. */
export interface KMeansOptions<Centers = Points, Weights = never> extends SpaceOptions {
  /** The number of clusters. "auto", the default, chooses it by the silhouette. */
  k?: number | "auto";
  /** The least k that "auto" tries; 2 by default. */
  minK?: number;
  /**
   * The greatest k that "auto" tries. Without it the search reaches 10, or a tenth of the rows up
   * to 128.
   */
  maxK?: number;
  /**
   * With fewer distinct points than k, "error", the default, throws `TOO_FEW_POINTS`, and "reduce"
   * takes a smaller k.
   */
  fewerPoints?: "error" | "reduce";
  /**
   * "cosine" clusters directions, as for embeddings, and "haversine" places, in degrees. The default is
   * "euclidean", or "haversine" for two features named as a latitude and a longitude.
   */
  metric?: KMeansMetric;
  /**
   * Whether to search beyond the first local optimum; true by default. false is one greedy
   * k-means++ start.
   */
  refine?: boolean;
  /** Starting centres, in input units. Runs Lloyd's iterations alone, and keeps their order. */
  init?: Centers;
  /** For one run of Lloyd's iteration; 300 by default. */
  maxIterations?: number;
  /**
   * Stop once the centres' squared moves sum to this share of the columns' mean variance; 0 runs
   * until no label changes. So does the default, except that a large input stops once an iteration
   * gains less than five millionths of the inertia. Over 200,000 rows of 2 or 3 columns stop sooner
   * still.
   */
  tolerance?: number;
  /** One for each row. A row of weight 0 gets a label but moves no centre. For a table, also a column's name. */
  weights?: List<Numeric> | Weights;
  /** A whole number below 2^32; 0 by default. */
  seed?: number;
}

/** The options of `kmeans` for records, columns or an Arrow table. `init` may be such a table too. */
export interface RecordKMeansOptions<Row, Feature> extends KMeansOptions<object, NumericName<Row>> {
  /** The names of the columns to cluster by. */
  features: readonly Feature[];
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
  const conflict = (words: Words): QuernError => badOption([words, ". Leave one out."]);
  if ((k !== "auto" || init !== undefined) && (set.minK !== undefined || maxK !== undefined))
    throw conflict(
      say`${optionFirst("minK")} and ${option("maxK")} are for ${option("k")} "auto", without ${option("init")}`,
    );
  if (maxK !== undefined && maxK < minK)
    throw conflict(
      say`${optionFirst("maxK")} is ${maxK}, which is below ${option("minK")}, ${minK}`,
    );
  if (init !== undefined && (set.k === "auto" || set.refine === true))
    throw conflict(
      say`${optionFirst("init")} runs the iterations alone, so not with ${option("k")} "auto" or ${option("refine")}`,
    );
  if (metric === "cosine" && standardize === true)
    throw conflict(
      say`${optionFirst("metric")} "cosine" does not go with ${option("standardize")}, as its centres have length 1`,
    );
  return options;
}
