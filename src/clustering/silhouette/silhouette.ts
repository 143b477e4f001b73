import { QuernError } from "../../core/error.js";
import {
  missingOption,
  oneOf,
  optional,
  readOptions,
  seedOption,
  wholeNumber,
} from "../../core/options.js";
import { countOf } from "../../core/refusal.js";
import { argument, say } from "../../core/words.js";
import { compareKeys, type Key, type KeyOf } from "../../data/dictionary.js";
import { type Labels, readLabels } from "../../data/labels.js";
import { checkNotEmpty, readPoints } from "../../data/points.js";
import type { List, Points, RowOf } from "../../data/types.js";
import type { Prepared } from "../../runtime/call.js";
import { drawRows, seededRandom } from "../random.js";
import {
  chooseSpace,
  type RecordOptions,
  type SpaceOptions,
  spaceChecks,
} from "../space/space-options.js";
import {
  runSilhouette,
  SILHOUETTE_METRICS,
  type SilhouetteJob,
  type SilhouetteMetric,
} from "./silhouette-scores.js";

/** The options of `silhouette`. */
export interface SilhouetteOptions extends SpaceOptions {
  /**
   * "euclidean", "sqeuclidean", "manhattan", "cosine" or "haversine". The default is "euclidean",
   * or "haversine" for two features named as a latitude and a longitude.
   */
  metric?: SilhouetteMetric;
  /** Score only this many rows, drawn at random, against each other. */
  sample?: number;
  /** A whole number below 2^32; 0 by default. */
  seed?: number;
}

/** The mean silhouette of one cluster. */
export interface ClusterScore<Label> {
  readonly label: Label;
  readonly size: number;
  readonly score: number;
}

/**
 * The result of `silhouette`. Scores run from -1 (misplaced) to 1 (well apart).
 *
 * @example
 * silhouette([0, 1, 10, 11], ["a", "a", "b", "b"]).clusters[0].size; // 2
 */
export class Silhouette<Label extends Key = number> {
  /** The mean over all points. */
  readonly score: number;
  /** Each point's score, in input order. A point alone in its cluster has 0. */
  readonly samples: Float64Array;
  /** The mean of each cluster, sorted by label. */
  readonly clusters: ClusterScore<Label>[];
  /** Whether every point was scored against all the others. */
  readonly exact: boolean;
  /** With a sample or with dropped rows, the row of each of `samples`. */
  readonly rows: Int32Array | null;

  /** @internal */
  constructor(
    samples: Float64Array,
    { ids, keys }: Labels<Label>,
    rows: Int32Array | undefined,
    exact: boolean,
  ) {
    const totals = keys.map((label) => ({ label, size: 0, sum: 0 }));
    let sum = 0;
    for (let i = 0; i < samples.length; i++) {
      totals[ids[i]].size++;
      totals[ids[i]].sum += samples[i];
      sum += samples[i];
    }
    this.score = sum / samples.length;
    this.samples = samples;
    this.exact = exact;
    this.rows = rows ?? null;
    this.clusters = totals
      .map(({ label, size, sum }) => ({ label, size, score: sum / size }))
      .sort((a, b) => compareKeys(a.label, b.label));
  }

  toJSON(): Omit<Silhouette<Label>, "samples" | "rows" | "toJSON"> & {
    samples: number[];
    rows: number[] | null;
  } {
    return { ...this, samples: Array.from(this.samples), rows: this.rows && Array.from(this.rows) };
  }
}

/**
 * Scores how well each point sits in its cluster: exactly unless `sample` is given, in memory
 * linear in the number of points. Labels are any numbers or strings, of at least two clusters and
 * fewer than the points. With the `features`, `standardize` and `missing` of a call of `kmeans`, it
 * scores the labels of that call.
 *
 * @example
 * silhouette([0, 1, 5], [0, 0, 7]).samples; // Float64Array [0.8, 0.75, 0]
 */
export function silhouette<Label extends Key | bigint | boolean>(
  points: Points,
  labels: List<Label>,
  options?: SilhouetteOptions,
): Silhouette<KeyOf<Label>>;
export function silhouette<Table extends object, Label extends Key | bigint | boolean>(
  table: Table,
  labels: List<Label>,
  options: SilhouetteOptions & RecordOptions<RowOf<Table>>,
): Silhouette<KeyOf<Label>>;
export function silhouette(points: unknown, labels: unknown, options?: unknown): Silhouette<Key> {
  const { job, wrap } = prepareSilhouette(points, labels, options);
  return wrap(runSilhouette(job));
}

function makeChecks() {
  return {
    metric: optional(oneOf(...SILHOUETTE_METRICS)),
    ...spaceChecks(),
    missing: missingOption(),
    sample: optional(wholeNumber(3)),
    seed: seedOption(),
  };
}

const CHECKS = /* @__PURE__ */ makeChecks();

export function prepareSilhouette(
  points: unknown,
  labels: unknown,
  given: unknown,
): Prepared<SilhouetteJob, Float64Array, Silhouette<Key>> {
  const options = readOptions("silhouette", given, CHECKS);
  const { features, missing } = options;
  const table = readPoints("points", points, { features, dropMissing: missing === "drop" });
  const { rows, sources } = table;
  checkNotEmpty(table);
  const space = chooseSpace(options, table.columns);
  const sample =
    options.sample && options.sample < rows
      ? drawRows(options.sample, rows, seededRandom(options.seed))
      : undefined;
  const scored = sample && sources ? sample.map((row) => sources[row]) : (sample ?? sources);
  const groups = readLabels(labels, table.given, sources, sample);
  const k = groups.keys.length;
  if (k < 2 || k === groups.ids.length) {
    throw new QuernError("INVALID_INPUT", [
      say`${argument("labels")} names ${countOf(k, "cluster")} for ${countOf(groups.ids.length, sample ? "sampled point" : "point")}; `,
      "a silhouette needs at least 2 clusters, and more points than clusters.",
    ]);
  }
  return {
    job: { table, ...space, sample, labels: groups.ids, k },
    wrap: (samples) => new Silhouette(samples, groups, scored, !sample),
  };
}
