import { openSaved, type SavedFields } from "../core/saved.js";
import { everyPlace } from "../core/shapes.js";
import { isWhole } from "../core/whole-numbers.js";
import type { KChoice } from "./choice/k-choice.js";

/** Format 2 adds `spreads`, `breaks` and the metric "haversine". */
export const CLUSTERING_VERSION = 2;

export const KMEANS_METRICS = ["euclidean", "cosine", "haversine"] as const;
export type KMeansMetric = (typeof KMEANS_METRICS)[number];

/** What a `Clustering` is made of. */
export interface ClusteringParts {
  readonly labels: Int32Array;
  readonly centers: number[][];
  readonly spreads: number[][] | null;
  readonly sizes: number[];
  readonly inertia: number;
  readonly iterations: number;
  readonly converged: boolean;
  readonly metric: KMeansMetric;
  readonly features: string[] | null;
  readonly mean: number[] | null;
  readonly scale: number[] | null;
  readonly choice: KChoice | undefined;
}

export function readClustering(json: unknown): ClusteringParts {
  const saved = openSaved(json, CLUSTERING_VERSION);
  const k = saved.whole("k", 1);
  const columns = saved.list<unknown[]>("centers", "rows", Array.isArray, k)[0].length;
  const isRow = (row: unknown): boolean =>
    columns > 0 &&
    (row as number[]).length === columns &&
    everyPlace(row as number[], Number.isFinite);
  const between = (least: number, most: number) => (value: unknown) => isWhole(value, least, most);
  const orNull = <Value>(
    name: string,
    of: string,
    test: (value: unknown) => boolean,
  ): Value[] | null => (saved.isNull(name) ? null : saved.list<Value>(name, of, test, columns));
  const rowsOf = (name: string): number[][] =>
    saved.list<number[]>(name, "rows of as many finite numbers", isRow, k).map((row) => [...row]);
  const centers = rowsOf("centers");
  const metric = saved.read<KMeansMetric>(
    "metric",
    '"euclidean", "cosine" or, for two columns without a scale, "haversine"',
    (name) =>
      KMEANS_METRICS.includes(name as KMeansMetric) &&
      (name !== "haversine" || (columns === 2 && saved.isNull("scale"))),
  );
  return {
    labels: Int32Array.from(
      saved.has("labels") ? saved.list<number>("labels", "labels", between(-1, k - 1)) : [],
    ),
    centers,
    spreads: saved.has("spreads") && !saved.isNull("spreads") ? rowsOf("spreads") : null,
    sizes: saved.list("sizes", "counts", between(1, Number.MAX_SAFE_INTEGER), k),
    inertia: readInertia(saved),
    iterations: saved.whole("iterations", 0),
    converged: saved.boolean("converged"),
    metric,
    features: orNull("features", "names", (name) => typeof name === "string"),
    mean: orNull("mean", "finite numbers", Number.isFinite),
    scale: orNull(
      "scale",
      "numbers above 0",
      (scale) => Number.isFinite(scale) && (scale as number) > 0,
    ),
    choice: saved.has("candidates") ? readChoice(saved) : undefined,
  };
}

/** JSON has null for an inertia that overflowed. */
function readInertia(saved: SavedFields): number {
  return saved.isNull("inertia") ? Number.POSITIVE_INFINITY : saved.number("inertia", 0);
}

function readChoice(saved: SavedFields): KChoice {
  return {
    candidates: saved.records("candidates").map((tried) => ({
      k: tried.whole("k", 1),
      inertia: readInertia(tried),
      silhouette: tried.number("silhouette"),
      ...(tried.has("score") && { score: tried.number("score") }),
    })),
    clustered: saved.boolean("clustered"),
    sampleSize: saved.isNull("sampleSize") ? null : saved.whole("sampleSize", 1),
  };
}
