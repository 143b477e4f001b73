import { missingOption, readOptions, wholeNumber, withDefault } from "../core/options.js";
import { badInput, checkSize, countOf } from "../core/refusal.js";
import { argument, say } from "../core/words.js";
import { MAX_VALUES } from "../data/numbers.js";
import type { PointTable } from "../data/point-table.js";
import { readPoints } from "../data/points.js";
import { hasNames } from "../data/source.js";
import type { WithFeatures } from "../data/types.js";
import type { KCandidate } from "./choice/k-choice.js";
import { type CenterModel, type Centers, centerModelOf } from "./labelling/model.js";
import { type Nearest, runNearest, runTransform } from "./labelling/prediction.js";
import {
  CLUSTERING_VERSION,
  type ClusteringParts,
  type KMeansMetric,
  readClustering,
} from "./saved-clustering.js";
import { geometryOf } from "./space/space-options.js";

/** A saved clustering. */
export type ClusteringJSON = Omit<
  Clustering,
  "labels" | "predict" | "nearest" | "toSpace" | "toJSON"
> & {
  version: number;
  labels: number[];
};

/** The options of `Clustering.predict` and `Clustering.toSpace`. */
export interface PredictOptions {
  /** "drop" gives an incomplete row the label -1, and NaN for any number; "error" by default. */
  missing?: "error" | "drop";
}

/** The options of `Clustering.nearest`. */
export interface NearestOptions extends PredictOptions {
  /** The number of centres for each row, k at most; 1 by default. */
  top?: number;
}

/**
 * The result of `kmeans`.
 *
 * @example
 * const result = kmeans([0, 1, 10, 11], { k: 2 });
 * result.labels; // Int32Array [0, 0, 1, 1]
 */
export class Clustering<Feature extends string = string> {
  /** The number of clusters. */
  readonly k: number;
  /**
   * Each point's nearest centre, or -1 for a dropped row. Clusters are numbered by their first
   * member, or as in `init`. It is empty for a model that was saved without them.
   */
  readonly labels: Int32Array;
  /** In input units; of length 1 for the cosine metric. */
  readonly centers: number[][];
  /**
   * Each cluster's standard deviation in each column, shaped like `centers`. It divides by the
   * size, not the size less 1. It is null for a model of format 1.
   */
  readonly spreads: number[][] | null;
  /** In one column, the k - 1 cuts between neighbouring clusters, ascending; else null. */
  readonly breaks: number[] | null;
  /** The rows in each cluster; never 0. */
  readonly sizes: number[];
  /** The weighted sum of squared distances to the centres, in the space that was clustered. */
  readonly inertia: number;
  /** How often the centres moved in the last run of Lloyd's iteration. */
  readonly iterations: number;
  /** False if `maxIterations` ended that run. */
  readonly converged: boolean;
  /** How distances were measured. */
  readonly metric: KMeansMetric;
  /** The column names, for a table. */
  readonly features: Feature[] | null;
  /** Each column's mean, if they were standardised. */
  readonly mean: number[] | null;
  /** Each column's standard deviation, if they were standardised. */
  readonly scale: number[] | null;
  /** After `k: "auto"`: each k that was tried. */
  declare readonly candidates?: KCandidate[];
  /** After `k: "auto"`: false when data without any groups would score as well. */
  declare readonly clustered?: boolean;
  /** After `k: "auto"`: the rows that the candidates were scored on, or null if that was all. */
  declare readonly sampleSize?: number | null;
  /** A copy, so that what users do to the fields changes no label. */
  readonly #centers: Centers;
  #model: CenterModel | undefined;

  /** @internal */
  constructor(parts: ClusteringParts) {
    this.k = parts.centers.length;
    this.labels = parts.labels;
    this.centers = parts.centers;
    this.spreads = parts.spreads;
    this.breaks = breaksOf(parts.centers);
    this.sizes = parts.sizes;
    this.inertia = parts.inertia;
    this.iterations = parts.iterations;
    this.converged = parts.converged;
    this.metric = parts.metric;
    this.features = parts.features as Feature[] | null;
    this.mean = parts.mean;
    this.scale = parts.scale;
    Object.assign(this, parts.choice);
    this.#centers = {
      centers: parts.centers.map((center) => center.slice()),
      mean: parts.mean?.slice() ?? null,
      scale: parts.scale?.slice() ?? null,
      geometry: geometryOf(parts.metric, parts.features),
    };
  }

  /**
   * Opens a saved clustering, with or without its labels. It predicts as it did.
   *
   * @example
   * const saved = JSON.stringify(kmeans([0, 1, 10, 11], { k: 2 }));
   * Clustering.fromJSON(saved).predict([9]); // Int32Array [1]
   */
  static fromJSON(json: string | object): Clustering {
    return new Clustering(readClustering(json));
  }

  /**
   * The nearest centre of each point, in input units; a table goes by its names. With `missing:
   * "drop"` an incomplete row gets -1. Pass one point as `[point]`.
   *
   * @example
   * kmeans([0, 1, 10, 11], { k: 2 }).predict([2, 8]); // Int32Array [0, 1]
   */
  predict<Data extends object>(
    points: Data & WithFeatures<Data, Feature>,
    options?: PredictOptions,
  ): Int32Array {
    const table = this.#read(points, readOptions("predict", options, { missing: missingOption() }));
    return spread(runNearest(this.#opened(), table, 0).labels, table, -1);
  }

  /**
   * The `top` nearest centres of each point and their distances, row after row, the nearest first.
   *
   * @example
   * kmeans([0, 2, 10, 12], { k: 2 }).nearest([4], { top: 2 });
   * // { labels: Int32Array [0, 1], distances: Float64Array [3, 7] }
   */
  nearest<Data extends object>(
    points: Data & WithFeatures<Data, Feature>,
    options?: NearestOptions,
  ): Nearest {
    const checks = { top: withDefault(1, wholeNumber(1, this.k)), missing: missingOption() };
    const checked = readOptions("nearest", options, checks);
    const table = this.#read(points, checked);
    const { top } = checked;
    checkSize("The result of nearest", table.given * top, "value", MAX_VALUES);
    const { labels, distances } = runNearest(this.#opened(), table, top);
    return {
      labels: spread(labels, table, -1, top),
      distances: spread(distances, table, Number.NaN, top),
    };
  }

  /**
   * Points in the space that was clustered: z-scores, unit vectors, or for places three coordinates
   * in kilometres. Otherwise they stay as they are.
   *
   * @example
   * kmeans([1, 2, 3], { k: 2, standardize: true }).toSpace([4]).data; // Float64Array [2]
   */
  toSpace<Data extends object>(
    points: Data & WithFeatures<Data, Feature>,
    options?: PredictOptions,
  ): { data: Float64Array; columns: number } {
    const table = this.#read(points, readOptions("toSpace", options, { missing: missingOption() }));
    const { columns } = this.#opened();
    return {
      data: spread(runTransform(this.#opened(), table), table, Number.NaN, columns),
      columns,
    };
  }

  /**
   * The clustering as it is saved, in format 2. The labels may be left out. `fromJSON` opens format
   * 1 too.
   */
  toJSON(): ClusteringJSON {
    return { version: CLUSTERING_VERSION, ...this, labels: Array.from(this.labels) };
  }

  #opened(): CenterModel {
    this.#model ??= centerModelOf(this.#centers);
    return this.#model;
  }

  #read(points: unknown, { missing }: PredictOptions): PointTable {
    const named = hasNames("points", points, this.features);
    const features = (named && this.features) || undefined;
    if (named && !features)
      throw badInput(
        say`${argument("points")} has named columns, but the clustering was made without any. Pass rows of numbers.`,
      );
    const table = readPoints("points", points, { features, dropMissing: missing === "drop" });
    const columns = this.#centers.centers[0].length;
    if (table.columns === columns) return table;
    if (table.rows === 0) return { ...table, columns, stride: columns };
    throw badInput(
      say`${argument("points")} has ${countOf(table.columns, "column")}; expected ${columns}, like the centres. Pass one point as [point].`,
    );
  }
}

function breaksOf(centers: number[][]): number[] | null {
  if (centers[0].length > 1) return null;
  const sorted = centers.flat().sort((a, b) => a - b);
  return sorted.slice(1).map((center, i) => sorted[i] / 2 + center / 2);
}

/** The results of the rows that counted, `each` for a row, among those of all the given rows. */
export function spread<List extends Int32Array | Float64Array>(
  results: List,
  { sources, given }: { sources?: Int32Array; given: number },
  absent: number,
  each = 1,
): List {
  if (!sources) return results;
  const all = new (results.constructor as Float64ArrayConstructor)(given * each).fill(absent);
  for (let i = 0; i < sources.length; i++)
    for (let j = 0; j < each; j++) all[sources[i] * each + j] = results[i * each + j];
  return all as List;
}
