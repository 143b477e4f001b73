// What sets each cluster apart, in words.

import { countOf } from "../core/refusal.js";
import { latitudeAmong } from "../data/places.js";
import type { Clustering } from "../index.js";
import type { NumericRows } from "../io/index.js";
import { rounded } from "./format.js";

const MOST_SENTENCES = 20;
const MOST_TRAITS = 3;

/** In standard deviations from the mean of all rows. */
const NOTABLE = 0.4;
const STRIKING = 1.5;

const PLURAL = /[^sui\W\d]s$/i;
const SAMPLED_ROWS = 200;

/** Whole numbers from 0 up under a plural name, such as "visits". */
function isCount(values: Float64Array, name: string): boolean {
  return (
    PLURAL.test(name) &&
    values.subarray(0, SAMPLED_ROWS).every((value) => Number.isInteger(value) && value >= 0)
  );
}

/** How far each centre lies from the mean of all rows in one column, in their standard deviations. */
function deviationsIn({ centers, spreads, sizes }: Clustering, column: number): number[] {
  const rows = sizes.reduce((sum, size) => sum + size);
  const mean = centers.reduce((sum, center, c) => sum + center[column] * (sizes[c] / rows), 0);
  const spread = centers.reduce((sum, center, c) => {
    const distance = Math.hypot(center[column] - mean, spreads?.[c][column] ?? 0);
    return Math.hypot(sum, distance * Math.sqrt(sizes[c] / rows));
  }, 0);
  return centers.map((center) => (center[column] - mean) / spread || 0);
}

function byLevels(result: Clustering, { names, columns }: NumericRows): (c: number) => string {
  const deviations = names.map((_, column) => deviationsIn(result, column));
  return (c) => {
    const size = (column: number): number => Math.abs(deviations[column][c]);
    const traits = [...names.keys()]
      .filter((column) => size(column) >= NOTABLE)
      .sort((a, b) => size(b) - size(a))
      .slice(0, MOST_TRAITS)
      .map((column) => {
        const [low, high] = isCount(columns[column], names[column])
          ? ["few", "many"]
          : ["low", "high"];
        const level = deviations[column][c] < 0 ? low : high;
        return `${size(column) >= STRIKING ? "very " : ""}${level} ${names[column]}`;
      });
    return traits.join(", ") || "near the average in every column";
  };
}

/** With the digits that it takes to tell each break from the centres beside it. */
function breakTexts({ centers }: Clustering, breaks: number[]): string[] {
  const sorted = centers.flat().sort((a, b) => a - b);
  return breaks.map((cut, i) => {
    const isClear = (text: string): boolean =>
      Math.abs(Number(text) - cut) <= (cut - sorted[i]) / 1000;
    return [6, 9, 12, 15].map((digits) => rounded(cut, digits)).find(isClear) ?? String(cut);
  });
}

function byBreaks(result: Clustering, breaks: number[], name: string): (c: number) => string {
  const texts = breakTexts(result, breaks);
  return (c) => {
    const above = breaks.filter((cut) => cut < result.centers[c][0]).length;
    const [from, to] = [texts[above - 1], texts[above]];
    if (from && to) return `${name} from ${from} to ${to}`;
    return from ? `${name} above ${from}` : `${name} below ${to}`;
  };
}

function byPlace({ centers }: Clustering, names: string[]): (c: number) => string {
  return (c) => {
    const place = latitudeAmong(names) === 1 ? centers[c].toReversed() : centers[c];
    const [latitude, longitude] = place.map((degrees) => `${Math.abs(degrees).toFixed(2)}°`);
    const [north, east] = place.map((degrees) => degrees >= 0);
    return `around ${latitude} ${north ? "N" : "S"}, ${longitude} ${east ? "E" : "W"}`;
  };
}

/** A sentence for each cluster, or for the largest of many. */
export function clusterTraits(result: Clustering, rows: NumericRows): string[] {
  const { names } = rows;
  const { k, sizes, breaks, metric } = result;
  if (k === 1) return [];
  const describe = breaks
    ? byBreaks(result, breaks, names[0])
    : metric === "haversine"
      ? byPlace(result, names)
      : byLevels(result, rows);
  const sentences = [...sizes.keys()]
    .sort((a, b) => sizes[b] - sizes[a])
    .slice(0, MOST_SENTENCES)
    .sort((a, b) => a - b)
    .map((c) => `Cluster ${c} (${countOf(sizes[c], "row")}): ${describe(c)}.`);
  if (k > MOST_SENTENCES) sentences.push(`Those are the ${MOST_SENTENCES} largest.`);
  if (breaks)
    sentences.push(`The breaks in ${names[0]} are ${breakTexts(result, breaks).join(", ")}.`);
  return sentences;
}
