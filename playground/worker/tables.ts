// The analyses of tables and baskets.
import { type AsyncOptions, apriori, kmeans, polyfit, silhouette } from "../../src/async/index.js";
import { countOf } from "../../src/core/refusal.js";
import {
  type Columns,
  countedColumn,
  curveColumns,
  featureColumns,
  NumericRows,
} from "../../src/io/index.js";
import {
  clusterCharts,
  clusterSummary,
  SUMMARY_ROWS,
  unscorable,
} from "../../src/summaries/cluster.js";
import { clusterTraits } from "../../src/summaries/cluster-traits.js";
import { axesOf, fitCharts, fitSummary } from "../../src/summaries/fit.js";
import { rulesCharts, rulesSummary } from "../../src/summaries/rules.js";
import type { ColumnChoice, Settings, View } from "../messages.js";
import { picturesOf } from "./pictures.js";
import type { Source } from "./source.js";

export type Watch = Required<AsyncOptions>;

/** Lower than the library's own, so that a careless threshold leaves the tab its memory. */
const MOST_RULES = 1_000_000;

export async function columns(source: Source, settings: Settings): Promise<ColumnChoice> {
  const { data: table } = await source.table(settings);
  return { names: table.names, curve: curveColumns(table), features: featureColumns(table) };
}

function numbersOf(table: Columns, read: string[], chosen: number[], { skipIncomplete }: Settings) {
  const rows = new NumericRows(table, chosen, { skipIncomplete });
  const notes = [...read];
  if (rows.dropped > 0) notes.push(`Left out ${countOf(rows.dropped, "incomplete row")}.`);
  return { rows, notes };
}

export async function fit(source: Source, settings: Settings, watch: Watch): Promise<View> {
  if (settings.x === settings.y) throw new Error("A curve needs two different columns.");
  const { data: table, notes: read } = await source.table(settings, settings.x);
  const across =
    settings.x < 0 ? countedColumn(table) : (countedColumn(table, settings.x) ?? settings.x);
  const { rows, notes } = numbersOf(table, read, [across, settings.y], settings);
  const axes = axesOf(table, [across, settings.y]);
  const [x, y] = rows.columns;
  const result = await polyfit(x, y, { degree: settings.degree, dates: axes.dates, ...watch });
  const pictures = picturesOf(fitCharts(result, axes, x, y), settings.width);
  return { ...fitSummary(result, axes), notes, pictures };
}

export async function cluster(source: Source, settings: Settings, watch: Watch): Promise<View> {
  const { k } = settings;
  const { data: table, notes: read } = await source.table(settings);
  const { rows, notes } = numbersOf(table, read, settings.columns, settings);
  const points = rows.named();
  const space = { features: rows.names, standardize: settings.standardize ? undefined : false };
  const result = await kmeans(points, { k, ...space, fewerPoints: "reduce", ...watch }).catch(
    (error) => {
      throw rows.inFile(error);
    },
  );
  if (k !== undefined && result.k < k)
    notes.push(`The table has just ${countOf(result.k, "distinct row")}.`);
  const { labels } = result;
  const scoring = { ...space, sample: SUMMARY_ROWS, signal: watch.signal };
  const scores = await silhouette(points, labels, scoring).catch(unscorable);
  if (scores?.exact === false) {
    notes.push(`Silhouettes are those of a sample of ${countOf(SUMMARY_ROWS, "row")}.`);
  }
  const pictures = picturesOf(clusterCharts(result, points, scores), settings.width);
  return {
    ...clusterSummary(result, rows, scores),
    details: clusterTraits(result, rows),
    notes,
    pictures,
  };
}

export async function rules(source: Source, settings: Settings, watch: Watch): Promise<View> {
  const { minCount, minConfidence, minLift, maxLength, sortBy } = settings;
  const { data: baskets, notes } = await source.baskets(settings);
  const options = { minCount, minConfidence, minLift, maxLength, sortBy, limit: MOST_RULES };
  const { rules: found } = await apriori(baskets, { ...options, ...watch });
  const summary = rulesSummary(found, sortBy);
  return found.length > 0
    ? { ...summary, notes, pictures: picturesOf(rulesCharts(found), settings.width) }
    : { ...summary, notes, pictures: {}, details: ["Lower the thresholds to find some."] };
}
