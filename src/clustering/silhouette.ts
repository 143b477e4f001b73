import { compareKeys, type Key } from "../input/dictionary.js";
import { QuernError } from "../input/error.js";
import { type Labels, readLabels } from "../input/labels.js";
import { readOptions } from "../input/options.js";
import type { Points } from "../input/points.js";
import { countOf } from "../input/refusal.js";
import { runSilhouette, type SilhouetteJob } from "./silhouette-scores.js";
import { type RecordOptions, readSpace, type SpaceOptions, spaceChecks } from "./space-options.js";

export type SilhouetteOptions = SpaceOptions;

export interface ClusterScore<Label> {
  readonly label: Label;
  readonly size: number;
  readonly score: number;
}

/** The result of `silhouette`. Scores run from -1 (misplaced) to 1 (well apart). */
export class Silhouette<Label extends Key = number> {
  /** The mean over all points. */
  readonly score: number;
  /** Each point's score, in input order. A point alone in its cluster has 0. */
  readonly samples: Float64Array;
  /** The mean of each cluster, sorted by label. */
  readonly clusters: ClusterScore<Label>[];
  /** Whether every point was scored against all the others. */
  readonly exact: boolean = true;

  /** @internal */
  constructor(samples: Float64Array, { ids, keys }: Labels<Label>) {
    const totals = keys.map((label) => ({ label, size: 0, sum: 0 }));
    let sum = 0;
    for (let i = 0; i < samples.length; i++) {
      totals[ids[i]].size++;
      totals[ids[i]].sum += samples[i];
      sum += samples[i];
    }
    this.score = sum / samples.length;
    this.samples = samples;
    this.clusters = totals
      .map(({ label, size, sum }) => ({ label, size, score: sum / size }))
      .sort((a, b) => compareKeys(a.label, b.label));
  }

  toJSON(): Omit<Silhouette<Label>, "samples" | "toJSON"> & { samples: number[] } {
    return { ...this, samples: Array.from(this.samples) };
  }
}

/**
 * Scores how well each point sits in its cluster: exactly, by Euclidean distance, in memory linear
 * in the number of points. Large inputs use every core.
 *
 * @example
 * silhouette([0, 1, 5], [0, 0, 7]).samples; // Float64Array [0.8, 0.75, 0]
 */
export function silhouette<Label extends Key>(
  points: Points,
  labels: ArrayLike<Label>,
  options?: SilhouetteOptions,
): Silhouette<Label>;
export function silhouette<Row extends object, Label extends Key>(
  records: readonly Row[],
  labels: ArrayLike<Label>,
  options: SilhouetteOptions & RecordOptions<Row>,
): Silhouette<Label>;
export function silhouette(points: unknown, labels: unknown, options?: unknown): Silhouette<Key> {
  const { job, groups } = prepareSilhouette(points, labels, options);
  return new Silhouette(runSilhouette(job), groups);
}

function prepareSilhouette(
  points: unknown,
  labels: unknown,
  options: unknown,
): { job: SilhouetteJob; groups: Labels<Key> } {
  const space = readSpace(points, readOptions("silhouette", options, spaceChecks()));
  const { rows } = space.table;
  const groups = readLabels(labels, rows);
  const k = groups.keys.length;
  if (k < 2 || k === rows) {
    throw new QuernError(
      "INVALID_INPUT",
      `labels names ${countOf(k, "cluster")} for ${countOf(rows, "point")}; a silhouette needs ` +
        "at least 2 clusters, and more points than clusters.",
    );
  }
  return { job: { ...space, labels: groups.ids, k }, groups };
}
