import { QuernError } from "../input/error.js";
import { missingOption, readOptions } from "../input/options.js";
import { holdsRecords, type Points, readPoints } from "../input/points.js";
import { countOf } from "../input/refusal.js";
import type { KCandidate } from "./k-choice.js";
import { type Model, runPredict } from "./prediction.js";
import {
  CLUSTERING_VERSION,
  type ClusteringParts,
  type KMeansMetric,
  readClustering,
} from "./saved-clustering.js";

/** A saved clustering. */
export type ClusteringJSON = Omit<Clustering, "labels" | "predict" | "toJSON"> & {
  version: number;
  labels: number[];
};

/**
 * The result of `kmeans`.
 *
 * @example
 * const result = kmeans([0, 1, 10, 11], { k: 2 });
 * result.labels; // Int32Array [0, 0, 1, 1]
 */
export class Clustering {
  readonly k: number;
  /**
   * Each point's nearest centre, or -1 for a dropped row. Clusters are numbered by their first
   * member, or as in `init`. It is empty for a model that was saved without them.
   */
  readonly labels: Int32Array;
  /** In input units; of length 1 for the cosine metric. */
  readonly centers: number[][];
  /** The rows in each cluster; never 0. */
  readonly sizes: number[];
  /** The weighted sum of squared distances to the centres, in the space that was clustered. */
  readonly inertia: number;
  /** How often the centres moved in the last run of Lloyd's iteration. */
  readonly iterations: number;
  /** False if `maxIterations` ended that run. */
  readonly converged: boolean;
  readonly metric: KMeansMetric;
  /** The column names, for records. */
  readonly features: string[] | null;
  /** Each column's mean and standard deviation, if they were standardised. */
  readonly mean: number[] | null;
  readonly scale: number[] | null;
  /** After `k: "auto"`: each k that was tried. */
  declare readonly candidates?: KCandidate[];
  /** After `k: "auto"`: false when data without any groups would score as well. */
  declare readonly clustered?: boolean;
  /** After `k: "auto"`: the rows that the candidates were scored on, or null if that was all. */
  declare readonly sampleSize?: number | null;
  readonly #model: Model;
  readonly #columns: number;

  /** @internal */
  constructor(parts: ClusteringParts) {
    this.k = parts.centers.length;
    this.labels = parts.labels;
    this.centers = parts.centers;
    this.sizes = parts.sizes;
    this.inertia = parts.inertia;
    this.iterations = parts.iterations;
    this.converged = parts.converged;
    this.metric = parts.metric;
    this.features = parts.features;
    this.mean = parts.mean;
    this.scale = parts.scale;
    Object.assign(this, parts.choice);
    this.#columns = parts.centers[0].length;
    const centers = new Float64Array(this.k * this.#columns);
    for (let c = 0; c < this.k; c++) centers.set(parts.centers[c], c * this.#columns);
    this.#model = {
      centers,
      scale: parts.scale && [...parts.scale],
      spherical: parts.metric === "cosine",
    };
  }

  /**
   * Opens a saved clustering, with or without its labels. It predicts as it did.
   *
   * @example
   * Clustering.fromJSON(JSON.stringify(result)).predict([[0.5, 0.3]]);
   */
  static fromJSON(json: string | object): Clustering {
    return new Clustering(readClustering(json));
  }

  /**
   * The nearest centre of each point, in input units; records go by name. With `missing: "drop"` an
   * incomplete row gets -1.
   *
   * @example
   * kmeans([0, 1, 10, 11], { k: 2 }).predict([2, 8]); // Int32Array [0, 1]
   */
  predict(
    points: Points | readonly object[],
    options?: { missing?: "error" | "drop" },
  ): Int32Array {
    const { missing } = readOptions("predict", options, { missing: missingOption() });
    const features = (holdsRecords(points) && this.features) || undefined;
    if (holdsRecords(points) && !features) {
      throw new QuernError(
        "INVALID_INPUT",
        "points holds records, but the clustering was not made from any. Pass rows of numbers.",
      );
    }
    const table = readPoints("points", points, { features, dropMissing: missing === "drop" });
    if (table.rows > 0 && table.columns !== this.#columns) {
      throw new QuernError(
        "INVALID_INPUT",
        `points has ${countOf(table.columns, "column")}; expected ${this.#columns}, like the centres. Pass one point as [point].`,
      );
    }
    return spread(runPredict(this.#model, { ...table, columns: this.#columns }), table);
  }

  toJSON(): ClusteringJSON {
    return { version: CLUSTERING_VERSION, ...this, labels: Array.from(this.labels) };
  }
}

/** The labels of the rows that counted, among those of all the given rows. */
export function spread(
  labels: Int32Array,
  { sources, given }: { sources?: Int32Array; given: number },
): Int32Array {
  if (!sources) return labels;
  const all = new Int32Array(given).fill(-1);
  for (let i = 0; i < sources.length; i++) all[sources[i]] = labels[i];
  return all;
}
