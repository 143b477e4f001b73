import type { FlatClustering } from "./search.js";

/** The result of `kmeans`. */
export class Clustering {
  readonly k: number;
  /** Each point's nearest centre. Clusters are numbered by their first member, or as in `init`. */
  readonly labels: Int32Array;
  /** In input units. */
  readonly centers: number[][];
  /** Never 0. */
  readonly sizes: number[];
  /** The sum of squared distances to the centres, in the space that was clustered. */
  readonly inertia: number;
  /** How often the centres moved, in the best start. */
  readonly iterations: number;
  /** False if `maxIterations` ended that start. */
  readonly converged: boolean;
  /** The column names, for records. */
  readonly features: string[] | null;

  /** @internal */
  constructor(found: FlatClustering, features: readonly string[] | undefined) {
    this.k = found.sizes.length;
    this.labels = found.labels;
    this.centers = found.centers;
    this.sizes = found.sizes;
    this.inertia = found.inertia;
    this.iterations = found.iterations;
    this.converged = found.converged;
    this.features = features ? [...features] : null;
  }

  toJSON(): Omit<Clustering, "labels" | "toJSON"> & { labels: number[] } {
    return { ...this, labels: Array.from(this.labels) };
  }
}
