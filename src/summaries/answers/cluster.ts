import { badInput, countOf } from "../../core/refusal.js";
import type { Clustering, FlatPoints, KMeansOptions } from "../../index.js";
import type { Columns, NumericRows } from "../../io/index.js";
import { appliedClusterSummary, clusterCharts, clusterSummary, modelOf } from "../cluster.js";
import { extended } from "../csv.js";
import { listed } from "../format.js";
import type { Answer, Invocation } from "./answer.js";
import { scoreRows, scoresByRow } from "./cluster-scores.js";
import { chooseFeatures, modelColumns, namedColumns } from "./column-choice.js";
import { pick } from "./flags.js";
import { openTable, readRows, type TableFlags } from "./numeric-rows.js";

export interface ClusterFlags extends TableFlags, Omit<KMeansOptions, "weights" | "init"> {
  columns?: string[];
  sample?: number;
  threads?: number;
}

export const SEARCH = [
  "k",
  "minK",
  "maxK",
  "fewerPoints",
  "metric",
  "maxIterations",
  "tolerance",
  "seed",
] as const;

/** The table's rows as points: by the columns named, or else a model's, or else the numeric ones. */
function readPoints(job: Invocation, flags: ClusterFlags, model?: Clustering) {
  const table = openTable(job, flags);
  const given = flags.columns && namedColumns(table, flags.columns);
  const saved = model?.features;
  const named =
    given && saved
      ? modelColumns(table, saved, given, job.note)
      : (given ?? saved?.map((name) => table.find(name)));
  const { features, leftOut } = named
    ? { features: named, leftOut: [] }
    : chooseFeatures(table, flags.weights);
  const names = features.map((column) => table.names[column]);
  job.note(
    `Columns used: ${listed(names)}.${leftOut.length > 0 ? ` Left out: ${listed(leftOut)}.` : ""}`,
  );
  return { table, rows: readRows(table, features, flags, job) };
}

/** One label for each row of the table, with -1 for those left out. */
function allLabels(table: Columns, rows: NumericRows, labels: Int32Array): number[] {
  const labelOf = rows.byRow(labels);
  return Array.from({ length: table.length }, (_, row) => labelOf(row) ?? -1);
}

/** `centresOf` gives the starting centres, if any, for the names of the columns. */
export async function findClusters(
  job: Invocation,
  flags: ClusterFlags,
  centresOf?: (names: string[]) => Promise<FlatPoints | undefined>,
): Promise<Answer> {
  const { table, rows } = readPoints(job, flags);
  const [points, features] = [rows.named(), rows.names];
  const options = {
    ...pick(flags, ...SEARCH),
    features,
    standardize: flags.standardize ? undefined : false,
    refine: flags.refine ? undefined : false,
    weights: rows.weights,
    init: await centresOf?.(features),
  };
  const result = await job.analyse((quern, watch) =>
    quern.kmeans(points, { ...options, ...watch }),
  );
  const { labels } = result;
  const model = (): object => modelOf(result);
  const showsScores = !flags.json || flags.out || flags.report || flags.chart;
  const scores = showsScores ? await scoreRows(points, result, flags, job) : undefined;
  if (scores && rows.weights)
    job.note("The silhouettes of the rows and clusters are not weighted.");
  return {
    summary: () => clusterSummary(result, rows, scores),
    json: () => ({ ...model(), labels: allLabels(table, rows, labels) }),
    model,
    sheet: () =>
      extended(table, {
        cluster: rows.byRow(labels),
        silhouette: rows.byRow(scoresByRow(scores, rows.length)),
        distance: rows.byRow(result.nearest(points).distances),
      }),
    charts: clusterCharts(result, points, scores),
  };
}

export function applyClusters(job: Invocation, flags: ClusterFlags, model: Clustering): Answer {
  const { table, rows } = readPoints(job, flags, model);
  const [points, { names }] = [rows.points(), rows];
  const width = model.centers[0].length;
  if (names.length !== width) {
    throw badInput(
      `The model has ${countOf(width, "column")}, not ${names.length}. Name them with --columns.`,
    );
  }
  const { labels, distances } = model.nearest(points);
  return {
    summary: () => appliedClusterSummary(model, names, labels),
    json: () => ({ labels: allLabels(table, rows, labels) }),
    sheet: () => extended(table, { cluster: rows.byRow(labels), distance: rows.byRow(distances) }),
    charts: { clusters: clusterCharts(model, points).clusters },
  };
}
