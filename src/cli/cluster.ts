import type { Command } from "commander";
import { badInput, countOf } from "../core/refusal.js";
import { Clustering, configure, type FlatPoints, type KMeansOptions } from "../index.js";
import { type Columns, NumericRows, readColumns } from "../io/index.js";
import {
  appliedClusterSummary,
  clusterCharts,
  clusterSummary,
  modelOf,
} from "../summaries/cluster.js";
import { listed } from "../summaries/format.js";
import type { Answer, Invocation } from "./answer.js";
import { scoreRows, scoresByRow } from "./cluster-scores.js";
import { chooseFeatures, modelColumns, namedColumns } from "./column-choice.js";
import { extended } from "./csv.js";
import { choice, collect, pick, toCount, toCountOrAuto, toNumber } from "./flags.js";
import { readInput, readModel } from "./input-file.js";
import { openTable, readRows, type TableFlags } from "./numeric-rows.js";
import { finish } from "./subcommand.js";
import { openFile } from "./workbook.js";

interface ClusterFlags extends TableFlags, Omit<KMeansOptions, "weights" | "init"> {
  columns?: string[];
  sample?: number;
  threads?: number;
}

const SEARCH = [
  "k",
  "minK",
  "maxK",
  "fewerPoints",
  "metric",
  "maxIterations",
  "tolerance",
  "seed",
] as const;

export function addCluster(program: Command): void {
  const command = program
    .command("cluster")
    .description("group the rows of a table with k-means")
    .argument("<file>", "a table, or - for standard input")
    .option("--k <n>", 'the number of clusters, or "auto", the default', toCountOrAuto)
    .option(
      "--columns <a,b,...>",
      "by name or place (default: the numeric ones, less ids)",
      collect,
    )
    .option("--no-standardize", "compare the values as they are, not their z-scores")
    .option("--min-k <n>", "the fewest clusters to try (default: 2)", toCount)
    .option("--max-k <n>", "the most clusters to try", toCount)
    .addOption(
      choice<KMeansOptions["metric"]>(
        "--metric <name>",
        "the first by default, or the last for two columns named lat and lon",
        {
          euclidean: true,
          cosine: true,
          haversine: true,
        },
      ),
    )
    .option("--weights <column>", "a weight for each row")
    .option("--init <file.csv>", "starting centres, one a row")
    .option("--no-refine", "stop at the first local optimum")
    .option("--max-iterations <n>", "of one run (default: 300)", toCount)
    .option("--tolerance <share>", "of the variance, at which a run stops", toNumber)
    .addOption(
      choice<KMeansOptions["fewerPoints"]>(
        "--fewer-points <action>",
        "with fewer distinct rows than k; the first by default",
        { error: true, reduce: true },
      ),
    )
    .option("--sample <n>", "the most rows whose silhouettes are found", toCount)
    .option("--seed <n>", "(default: 0)", toCount)
    .option("--threads <n>", "the most cores to use (default: all)", toCount);
  finish(command, {
    reads: "numbers",
    out: "the rows with their clusters, silhouettes and distances",
    charts: ["clusters", "silhouette", "candidates"],
    training: [...SEARCH, "standardize", "weights", "init", "refine", "sample"],
    examples: [
      "melons.csv",
      "customers.csv --columns income,spending --k 5 --out labelled.csv --save groups.json",
      "new.csv --model groups.json --out labelled.csv",
    ],
    run: (job, flags: ClusterFlags) => {
      if (flags.threads !== undefined) configure({ threads: flags.threads });
      return flags.model === undefined
        ? findClusters(job, flags)
        : applyClusters(job, flags, flags.model);
    },
  });
}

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

/** A file without a header has each of the named columns at its place. */
async function readCentres(
  path: string,
  names: string[],
  flags: ClusterFlags,
): Promise<FlatPoints> {
  const { contents, ...format } = await openFile(await readInput(path), pick(flags, "decimal"));
  const table = readColumns(contents, { ...format, encoding: flags.encoding });
  if (!table.hasHeader && table.names.length < names.length)
    throw badInput(
      `${path} has ${countOf(table.names.length, "column")}; expected ${names.length}.`,
    );
  const columns = table.hasHeader ? names.map((name) => table.find(name)) : [...table.names.keys()];
  return new NumericRows(table, columns).points();
}

/** One label for each row of the table, with -1 for those left out. */
function allLabels(table: Columns, rows: NumericRows, labels: Int32Array): number[] {
  const labelOf = rows.byRow(labels);
  return Array.from({ length: table.length }, (_, row) => labelOf(row) ?? -1);
}

async function findClusters(job: Invocation, flags: ClusterFlags): Promise<Answer> {
  const { table, rows } = readPoints(job, flags);
  const [points, features] = [rows.named(), rows.names];
  const options = {
    ...pick(flags, ...SEARCH),
    features,
    standardize: flags.standardize ? undefined : false,
    refine: flags.refine ? undefined : false,
    weights: rows.weights,
    init: flags.init === undefined ? undefined : await readCentres(flags.init, features, flags),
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

async function applyClusters(job: Invocation, flags: ClusterFlags, path: string): Promise<Answer> {
  const model = await readModel(path, Clustering.fromJSON);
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
