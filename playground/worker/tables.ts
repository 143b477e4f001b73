// The analyses of tables and baskets, in the words that the command has for them.
import {
  type AsyncOptions,
  apriori,
  Clustering,
  kmeans,
  polyfit,
  silhouette,
} from "../../src/async/index.js";
import {
  clusterSummary,
  modelOf,
  SUMMARY_ROWS,
  unscorable,
} from "../../src/cli/cluster-summary.js";
import { axesOf, fitSummary, shownX } from "../../src/cli/fit-summary.js";
import { counted } from "../../src/cli/format.js";
import { rulesSummary } from "../../src/cli/rules-summary.js";
import { curveColumns, featureColumns, NumericRows } from "../../src/io/index.js";
import {
  plotCandidates,
  plotClusters,
  plotFit,
  plotRules,
  plotSilhouette,
} from "../../src/plot/index.js";
import type { ColumnChoice, Settings, View } from "../messages.js";
import type { Source } from "./source.js";

export type Watch = Required<AsyncOptions>;

/** Lower than the library's own, so that a careless threshold leaves the tab its memory. */
const MOST_RULES = 1_000_000;

/** The main picture is taller than those below it. */
function sizeOf({ width }: Settings, shape: number): { width: number; height: number } {
  return { width, height: Math.max(300, width * shape) };
}
const MAIN = 0.56;
const MINOR = 0.4;

export async function columns(source: Source, settings: Settings): Promise<ColumnChoice> {
  const { data: table } = source.table(settings);
  return { names: table.names, curve: curveColumns(table), features: featureColumns(table) };
}

function numbersOf(source: Source, chosen: number[], settings: Settings) {
  const { data: table, notes } = source.table(settings);
  const rows = new NumericRows(table, chosen, { skipIncomplete: settings.skipIncomplete });
  if (rows.dropped > 0) notes.push(`Left out ${counted(rows.dropped, "incomplete row")}.`);
  return { table, rows, notes, names: chosen.map((column) => table.names[column]) };
}

export async function fit(source: Source, settings: Settings, watch: Watch): Promise<View> {
  if (settings.x === settings.y) throw new Error("A curve needs two different columns.");
  const { table, rows, notes, names } = numbersOf(source, [settings.x, settings.y], settings);
  const axes = axesOf(table, [settings.x, settings.y]);
  const [x, y] = rows.columns;
  const result = await polyfit(x, y, { degree: settings.degree, ...watch });
  const look = { ...sizeOf(settings, MAIN), xLabel: names[0], yLabel: names[1] };
  return {
    ...fitSummary(result, axes, { predictions: undefined, solutions: undefined }, {}),
    notes,
    pictures: {
      fit: plotFit(result, { x: shownX(x, axes), y }, look),
      ...(result.candidates && { candidates: plotCandidates(result, sizeOf(settings, MINOR)) }),
    },
  };
}

export async function cluster(source: Source, settings: Settings, watch: Watch): Promise<View> {
  const { k, standardize } = settings;
  const { rows, notes, names } = numbersOf(source, settings.columns, settings);
  const points = rows.points();
  const result = await kmeans(points, { k, standardize, fewerPoints: "reduce", ...watch });
  if (k !== undefined && result.k < k)
    notes.push(`The table has just ${counted(result.k, "distinct row")}.`);
  const { labels } = result;
  const scoring = { standardize, sample: SUMMARY_ROWS, signal: watch.signal };
  const scores = await silhouette(points, labels, scoring).catch(unscorable);
  if (scores?.exact === false) {
    notes.push(`Silhouettes are those of a sample of ${counted(SUMMARY_ROWS, "row")}.`);
  }
  const named = Clustering.fromJSON(modelOf(result, names));
  return {
    ...clusterSummary(result, names, scores),
    details: [],
    notes,
    pictures: {
      clusters: plotClusters(named, points, sizeOf(settings, MAIN)),
      ...(scores && { silhouette: plotSilhouette(scores, labels, { width: settings.width }) }),
      ...(result.candidates && { candidates: plotCandidates(result, sizeOf(settings, MINOR)) }),
    },
  };
}

export async function rules(source: Source, settings: Settings, watch: Watch): Promise<View> {
  const { minCount, minConfidence, minLift, maxLength, sortBy } = settings;
  const { data: baskets, notes } = source.baskets(settings);
  const options = { minCount, minConfidence, minLift, maxLength, sortBy, limit: MOST_RULES };
  const { rules: found } = await apriori(baskets, { ...options, ...watch });
  const summary = rulesSummary(found, sortBy);
  return found.length > 0
    ? { ...summary, notes, pictures: { rules: plotRules(found, sizeOf(settings, MAIN)) } }
    : { ...summary, notes, pictures: {}, details: ["Lower the thresholds to find some."] };
}
