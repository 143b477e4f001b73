import { QuernError } from "../input/error.js";
import {
  nonNegative,
  optional,
  readOptions,
  seedOption,
  unchecked,
  wholeNumber,
  withDefault,
} from "../input/options.js";
import { type Points, readPoints, type Table } from "../input/points.js";
import { checkSize, countOf } from "../input/refusal.js";
import { isList, isRecord } from "../input/shapes.js";
import { Clustering } from "./clustering.js";
import { tooFewPoints } from "./gaps.js";
import { type KMeansJob, runKMeans } from "./search.js";
import { type RecordOptions, readSpace, type SpaceOptions, spaceChecks } from "./space-options.js";

/** One of `k` and `init` is needed. */
export interface KMeansOptions<Centers = Points> extends SpaceOptions {
  /** The number of clusters. */
  k?: number;
  /** Starting centres, in input units. Runs Lloyd's iterations alone, and keeps their order. */
  init?: Centers;
  /** For one start; 300 by default. */
  maxIterations?: number;
  /**
   * Stop once the centres' squared moves sum to this share of the columns' mean variance.
   * The default, 0, runs until no label changes.
   */
  tolerance?: number;
  /** A whole number below 2^32; 0 by default. */
  seed?: number;
}

const MAX_K = 65_536;

/**
 * Splits points into k clusters, by greedy k-means++ and Lloyd's iterations. Small inputs get many
 * starts, and the best is kept.
 *
 * @example
 * kmeans([0, 1, 10, 11], { k: 2 }).centers; // [[0.5], [10.5]]
 */
export function kmeans(points: Points, options: KMeansOptions): Clustering;
export function kmeans<Row extends object>(
  records: readonly Row[],
  options: KMeansOptions<Points | readonly Partial<Row>[]> & RecordOptions<Row>,
): Clustering;
export function kmeans(points: unknown, options: unknown): Clustering {
  const job = prepareKMeans(points, options);
  return new Clustering(runKMeans(job), job.features);
}

function prepareKMeans(
  points: unknown,
  given: unknown,
): KMeansJob & { features?: readonly string[] } {
  const options = readOptions("kmeans", given, {
    k: optional(wholeNumber(1, MAX_K)),
    init: unchecked,
    ...spaceChecks(),
    maxIterations: withDefault(300, wholeNumber(1)),
    tolerance: withDefault(0, nonNegative()),
    seed: seedOption(),
  });
  const { table, standardize } = readSpace(points, options);
  const init =
    options.init === undefined ? undefined : readInit(options.init, table, options.features);
  const k = options.k ?? init?.rows;
  if (k === undefined) {
    throw new QuernError(
      "INVALID_OPTION",
      "kmeans needs the option k, or starting centres as init.",
    );
  }
  if (init && init.rows !== k) {
    throw new QuernError(
      "INVALID_OPTION",
      `Option k is ${k}, but init has ${countOf(init.rows, "centre")}. Leave k out.`,
    );
  }
  if (k > table.rows) throw tooFewPoints(k, countOf(table.rows, "row"));
  return { ...options, table, standardize, k, init: init?.values };
}

function readInit(init: unknown, table: Table, features: readonly string[] | undefined): Table {
  const holdsRecords = isList(init) && isRecord(init[0]);
  const centers = readPoints("init", init, holdsRecords ? features : undefined);
  checkSize("init", centers.rows, "centre", MAX_K);
  if (centers.columns === table.columns) return centers;
  throw new QuernError(
    "INVALID_OPTION",
    `Option init has ${countOf(centers.columns, "column")}; expected ${table.columns}, like points.`,
  );
}
