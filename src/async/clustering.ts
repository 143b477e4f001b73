import type { Clustering } from "../clustering/clustering.js";
import { type KMeansJob, runKMeans } from "../clustering/kmeans/fitting.js";
import type { KMeansOptions, RecordKMeansOptions } from "../clustering/kmeans/kmeans-options.js";
import { prepareKMeans } from "../clustering/kmeans.js";
import {
  prepareSilhouette,
  type Silhouette,
  type SilhouetteOptions,
} from "../clustering/silhouette/silhouette.js";
import { runSilhouette } from "../clustering/silhouette/silhouette-scores.js";
import type { RecordOptions } from "../clustering/space/space-options.js";
import {
  prepareStandardize,
  runStandardize,
  type Standardized,
} from "../clustering/standardize.js";
import type { Key, KeyOf } from "../data/dictionary.js";
import { firstBadCell, type PointTable } from "../data/point-table.js";
import type { List, NumericName, Points, RowOf } from "../data/types.js";
import { program } from "../generated/clustering-worker.js";
import { buffersOf, copiesOf } from "./copies.js";
import { type AsyncOptions, type Owned, offload } from "./offload.js";

/**
 * Splits points into clusters, on a worker.
 *
 * @example
 * (await kmeans([0, 1, 10, 11, 30, 31])).centers; // [[0.5], [10.5], [30.5]]
 */
export function kmeans(points: Points, options?: KMeansOptions & AsyncOptions): Promise<Clustering>;
export function kmeans<Table extends object, const Feature extends NumericName<RowOf<Table>>>(
  table: Table,
  options: RecordKMeansOptions<RowOf<Table>, Feature> & AsyncOptions,
): Promise<Clustering<Feature>>;
export function kmeans(points: unknown, given?: unknown): Promise<Clustering> {
  const own = (job: KMeansJob): Owned<KMeansJob> =>
    ownPoints({ ...job, init: job.init && copyOf(job.init) });
  const task = { program, name: "runKMeans", run: runKMeans, own };
  return offload(task, given, (options) => prepareKMeans(points, options));
}

/**
 * Scores how well each point sits in its cluster, on a worker.
 *
 * @example
 * (await silhouette([0, 1, 5], [0, 0, 7])).samples; // Float64Array [0.8, 0.75, 0]
 */
export function silhouette<Label extends Key | bigint | boolean>(
  points: Points,
  labels: List<Label>,
  options?: SilhouetteOptions & AsyncOptions,
): Promise<Silhouette<KeyOf<Label>>>;
export function silhouette<Table extends object, Label extends Key | bigint | boolean>(
  table: Table,
  labels: List<Label>,
  options: SilhouetteOptions & RecordOptions<RowOf<Table>> & AsyncOptions,
): Promise<Silhouette<KeyOf<Label>>>;
export function silhouette(
  points: unknown,
  labels: unknown,
  given?: unknown,
): Promise<Silhouette<Key>> {
  const task = { program, name: "runSilhouette", run: runSilhouette, own: ownPoints };
  return offload(task, given, (options) => prepareSilhouette(points, labels, options));
}

/**
 * Gives each column mean 0 and sample standard deviation 1, on a worker.
 *
 * @example
 * (await standardize([1, 2, 3])).data; // Float64Array [-1, 0, 1]
 */
export function standardize(points: Points, options?: AsyncOptions): Promise<Standardized>;
export function standardize<Table extends object>(
  table: Table,
  options: RecordOptions<RowOf<Table>> & AsyncOptions,
): Promise<Standardized>;
export function standardize(points: unknown, given?: unknown): Promise<Standardized> {
  const task = { program, name: "runStandardize", run: runStandardize, own: ownPoints };
  return offload(task, given, (options) => prepareStandardize(points, options));
}

function copyOf(table: PointTable): PointTable {
  return table.borrowed
    ? { ...table, lists: copiesOf(table.lists, () => firstBadCell(table)) }
    : table;
}

function ownPoints<Job extends { table: PointTable }>(job: Job): Owned<Job> {
  const table = copyOf(job.table);
  return { job: { ...job, table }, transfer: buffersOf(table.lists) };
}
