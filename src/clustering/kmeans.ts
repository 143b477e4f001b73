import { QuernError } from "../core/error.js";
import { checkSize, countOf, refusal } from "../core/refusal.js";
import { argument, option, optionFirst, say } from "../core/words.js";
import { badValue, type Column, numberIn, placeIn } from "../data/column.js";
import { firstBadCell, type PointTable, selectRows } from "../data/point-table.js";
import { checkNotEmpty, readPoints } from "../data/points.js";
import { checkOneForEach, columnOf, hasNames, tableOf } from "../data/source.js";
import type { NumericName, Points, RowOf } from "../data/types.js";
import type { Prepared } from "../runtime/call.js";
import { Clustering, spread } from "./clustering.js";
import { type FlatClustering, type KMeansJob, runKMeans } from "./kmeans/fitting.js";
import {
  type CheckedOptions,
  type KMeansOptions,
  MAX_K,
  type RecordKMeansOptions,
  readKMeansOptions,
} from "./kmeans/kmeans-options.js";
import { numberByFirstMember } from "./kmeans/numbering.js";
import { chooseSpace } from "./space/space-options.js";

/**
 * Splits points into clusters. It searches beyond the first local optimum, and unless k is given
 * chooses it by the silhouette.
 *
 * @example
 * kmeans([0, 1, 10, 11, 30, 31]).centers; // [[0.5], [10.5], [30.5]]
 */
export function kmeans(points: Points, options?: KMeansOptions): Clustering;
export function kmeans<Table extends object, const Feature extends NumericName<RowOf<Table>>>(
  table: Table,
  options: RecordKMeansOptions<RowOf<Table>, Feature>,
): Clustering<Feature>;
export function kmeans(points: unknown, given?: unknown): Clustering {
  const { job, wrap } = prepareKMeans(points, given);
  return wrap(runKMeans(job));
}

/** A lighter weight, relative to the heaviest, would vanish in products. */
const LIGHTEST = 1e-100;

export function prepareKMeans(
  points: unknown,
  given: unknown,
): Prepared<KMeansJob, FlatClustering, Clustering> {
  const options = readKMeansOptions(given);
  const dropMissing = options.missing === "drop";
  const complete = readPoints("points", points, { features: options.features, dropMissing });
  const { table, weights, weightless } =
    options.weights === undefined
      ? { table: complete, weights: undefined, weightless: undefined }
      : splitByWeight(
          complete,
          weightsOf(options.weights, options.features && points),
          dropMissing,
        );
  checkNotEmpty(table);
  const { metric, ...space } = chooseSpace(options, table.columns);
  const init = options.init === undefined ? undefined : readInit(table, options);
  const job: KMeansJob = {
    minK: options.minK,
    maxK: options.maxK,
    refine: options.refine,
    maxIterations: options.maxIterations,
    tolerance: options.tolerance,
    seed: options.seed,
    table,
    weights,
    weightless,
    init,
    k: init?.rows ?? options.k,
    ...space,
    reduce: options.fewerPoints === "reduce",
  };
  const features = options.features ? [...options.features] : null;
  return { job, wrap: (found) => clusteringOf(found, job, { features, metric }) };
}

/** A list, or the name of a column if there is a table. */
function weightsOf(weights: unknown, table: unknown): Column {
  return table && typeof weights === "string"
    ? tableOf("points", table)(weights)
    : columnOf("weights", weights);
}

function splitByWeight(
  table: PointTable,
  column: Column,
  dropMissing: boolean,
): { table: PointTable; weights: Float64Array; weightless: PointTable | undefined } {
  checkOneForEach(column, "points", table.given);
  const weights = new Float64Array(table.rows);
  let positive = 0;
  for (let row = 0; row < table.rows; row++) {
    const source = table.sources?.[row] ?? row;
    const weight = numberIn(column, source) ?? -1;
    if (
      !(weight >= 0 && weight < Number.POSITIVE_INFINITY) &&
      !(dropMissing && Number.isNaN(weight))
    ) {
      throw badValue(column, source, "a finite number from 0 up");
    }
    weights[row] = weight;
    if (weight > 0) positive++;
  }
  const heaviest = weights.reduce((most, weight) => Math.max(most, weight || 0), 0);
  const light = weights.findIndex((weight) => weight > 0 && weight < LIGHTEST * heaviest);
  if (light >= 0) {
    throw refusal(
      placeIn(column, table.sources?.[light] ?? light),
      weights[light],
      `0, or at least ${LIGHTEST} of the largest weight`,
      "LIMIT",
    );
  }
  if (positive === table.rows) return { table, weights, weightless: undefined };
  const flaw = firstBadCell(table);
  if (flaw) throw flaw;
  const rowsWhere = (test: (weight: number) => boolean): PointTable =>
    selectRows(
      table,
      Int32Array.from(weights.keys()).filter((row) => test(weights[row])),
    );
  return {
    table: rowsWhere((weight) => weight > 0),
    weights: weights.filter((weight) => weight > 0),
    weightless: rowsWhere((weight) => weight === 0),
  };
}

function readInit({ columns }: PointTable, { init, features, k }: CheckedOptions): PointTable {
  const centers = readPoints("init", init, {
    features: hasNames("init", init, features) ? features : undefined,
  });
  checkNotEmpty(centers);
  checkSize("init", centers.rows, "centre", MAX_K);
  if (centers.columns !== columns) {
    throw new QuernError(
      "INVALID_OPTION",
      say`${optionFirst("init")} has ${countOf(centers.columns, "column")}; expected ${columns}, like ${argument("points")}.`,
    );
  }
  if (k !== "auto" && k !== centers.rows) {
    throw new QuernError(
      "INVALID_OPTION",
      say`${optionFirst("k")} is ${k}, but ${option("init")} has ${countOf(centers.rows, "centre")}. Leave ${option("k")} out.`,
    );
  }
  return centers;
}

function clusteringOf(
  found: FlatClustering,
  job: KMeansJob,
  { features, metric }: Pick<Clustering, "features" | "metric">,
): Clustering {
  const { weightless } = job;
  const labels = spread(found.labels, job.table, -1);
  weightless?.sources?.forEach((row, i) => {
    labels[row] = (found.weightlessLabels as Int32Array)[i];
  });
  // A row of weight 0 may be a cluster's first member.
  const order =
    weightless && !job.init
      ? numberByFirstMember(labels, found.centers.length)
      : [...found.centers.keys()];
  const sizes = job.weights ? order.map(() => 0) : found.masses;
  if (job.weights) for (let i = 0; i < labels.length; i++) if (labels[i] >= 0) sizes[labels[i]]++;
  const { inertia, iterations, converged, mean, scale, choice } = found;
  return new Clustering({
    labels,
    centers: order.map((c) => found.centers[c]),
    spreads: order.map((c) => found.spreads[c]),
    sizes,
    inertia,
    iterations,
    converged,
    metric,
    features,
    mean,
    scale,
    choice,
  });
}
