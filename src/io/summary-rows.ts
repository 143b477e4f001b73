// Finds the totals, averages and footnotes among a table's rows. A label alone seldom proves one,
// as there are firms named Total and people named Max, so the row's numbers are checked.

import { badInput } from "../input/error.js";
import { describe } from "../input/refusal.js";
import { kindOf } from "./cell-kind.js";
import type { Grid } from "./grid.js";
import { DETAIL } from "./header-words.js";
import { DECIMAL_MARKS } from "./notation.js";
import { parseNumber } from "./numbers.js";

type Statistic = (values: number[]) => number;

const sum: Statistic = (values) => values.reduce((total, value) => total + value, 0);
const median: Statistic = (values) => {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};
const least: Statistic = (values) => values.reduce((a, b) => Math.min(a, b));
const greatest: Statistic = (values) => values.reduce((a, b) => Math.max(a, b));

const TOTALS =
  "(grand |sub-? ?)?totals?|totale|totaal|sum|(gesamt|zwischen)?summe|(ins)?gesamt|итого|всего|合计|总计|小计|合計|小計|합계";

/** Labels, and what a row with one holds. */
const STATISTICS = (
  [
    [`${TOTALS}|all|overall`, sum],
    [
      "average|avg|mean|overall|durchschnitt|mittelwert|moyenne|promedio|media|среднее|平均值?",
      (values) => sum(values) / values.length,
    ],
    ["median", median],
    ["min(imum)?", least],
    ["max(imum)?", greatest],
    ["count", (values) => values.length],
    ["std|sd|stdev|standard deviation|variance", () => Number.NaN],
  ] as [string, Statistic][]
).map(([words, of]) => ({ label: new RegExp(`(^|[ (])(${words})($|[ :.(),])`, "i"), of }));

const PLAIN_TOTAL = new RegExp(`^(${TOTALS}) ?:?$`, "i");
const FOOTNOTE = /^[*†#]|^(sources?|notes?|quelle|fuente|注|来源)($|[ :：])|: /i;

/** Subtotals are looked for in these rows, and below them only once there is one. */
const SUBTOTAL_ROWS = 1000;

/** The most summaries and footnotes at either end of a table. */
const OUTER_ROWS = 50;

/** How far rounded figures may miss their statistic. */
const TOLERANCE = 0.005;

/** The text before the values of a row that has no other. */
function labelOf(grid: Grid, row: number): string {
  let label = "";
  let hasValues = false;
  for (const cell of grid.cells(row)) {
    const kind = kindOf(cell);
    if (kind === "text" && hasValues) return "";
    if (kind === "text") label = `${label} ${cell}`.trim();
    else if (kind !== "empty" && label === "") return "";
    else hasValues ||= kind !== "empty";
  }
  return hasValues ? label : "";
}

function statisticsOf(label: string): Statistic[] {
  return label ? STATISTICS.filter((own) => own.label.test(label)).map(({ of }) => of) : [];
}

/** Whether `test` holds between most numbers of a row and those of the rows `from` up to `to`. */
function mostNumbers(
  grid: Grid,
  row: number,
  [from, to]: number[],
  test: (own: number, others: number[], rounding: number) => boolean,
): boolean {
  const verdicts = grid.cells(row).flatMap((cell, column) => {
    if (kindOf(cell) !== "number") return [];
    const rounding = 0.5 / 10 ** (/[.,](\d+)/.exec(cell)?.[1].length ?? 0);
    return DECIMAL_MARKS.ways.some((mark) => {
      const others = Array.from({ length: to - from }, (_, i) =>
        parseNumber(grid.cell(from + i, column), mark),
      ).filter((value) => !Number.isNaN(value));
      return others.length > 1 && test(parseNumber(cell, mark), others, rounding);
    });
  });
  return verdicts.length > 0 && 2 * verdicts.filter(Boolean).length >= verdicts.length;
}

function sumsUp(
  grid: Grid,
  row: number,
  range: number[],
  among = statisticsOf(labelOf(grid, row)),
) {
  return among.some((of) =>
    mostNumbers(grid, row, range, (own, others, rounding) => {
      return Math.abs(own - of(others)) <= rounding + TOLERANCE * Math.abs(own);
    }),
  );
}

/** Whether the first or last row is a total. One that outweighs the rest, but is no sum, is refused. */
function isOuterTotal(grid: Grid, row: number, range: number[]): boolean {
  const label = labelOf(grid, row);
  if (!statisticsOf(label).includes(sum)) return false;
  if (sumsUp(grid, row, range)) return true;
  const mayBeTotal = label.split(" ").some((word) => PLAIN_TOTAL.test(word));
  if (!mayBeTotal || !mostNumbers(grid, row, range, (own, others) => own > sum(others)))
    return false;
  throw badInput(
    `Line ${grid.line(row)} is labelled ${describe(label)}, but is not the sum of the other rows. ` +
      "Remove it if it holds totals, or else give it another label.",
  );
}

/** Where the summaries and footnotes at the end of a table begin. */
function footerStart(grid: Grid, first: number): number {
  const isWide = grid.filled(first) > 1;
  const isRemark = (row: number): boolean =>
    isWide && grid.cells(row).every((cell) => cell === "" || kindOf(cell) === "text");
  const isNote = (row: number): boolean => isRemark(row) && FOOTNOTE.test(grid.cell(row, 0));
  const mayClose = (row: number): boolean =>
    isNote(row) ||
    (grid.filled(row) <= 2 && DETAIL.test(grid.cell(row, 0))) ||
    (isRemark(row) && grid.filled(row) === 1) ||
    statisticsOf(labelOf(grid, row)).length > 0;
  let from = grid.rows;
  while (from > Math.max(first + 1, grid.rows - OUTER_ROWS) && mayClose(from - 1)) from--;
  const footer = Array.from({ length: grid.rows - from }, (_, i) => from + i);
  const kinds = new Set(footer.flatMap((row) => statisticsOf(labelOf(grid, row))));
  kinds.delete(sum);
  // A lone least or greatest value may be a tie.
  const proving = (label: string): Statistic[] =>
    statisticsOf(label).filter((of) => kinds.size > 1 || (of !== least && of !== greatest));
  const data = first + Number(PLAIN_TOTAL.test(labelOf(grid, first)));
  for (const row of footer) {
    const label = labelOf(grid, row);
    if (PLAIN_TOTAL.test(label) || (isNote(row) && !isRemark(first))) return row;
    if (sumsUp(grid, row, [data, row], proving(label))) return row;
    if (isOuterTotal(grid, row, [data, row])) return row;
  }
  return grid.rows;
}

/** The rows that hold the sum of those since the last such row. */
function subtotals(grid: Grid, first: number, end: number): number[] {
  const found: number[] = [];
  let from = first;
  for (let row = first; row < end && (found.length > 0 || row < first + SUBTOTAL_ROWS); row++) {
    const words = `${grid.cell(row, 0)} ${grid.cell(row, 1)}`;
    if (!STATISTICS[0].label.test(words) || labelOf(grid, row) === "") continue;
    const repeatsOne =
      row === from + 1 &&
      words.split(" ").some((word) => PLAIN_TOTAL.test(word)) &&
      grid.cells(row).at(-1) === grid.cells(from).at(-1);
    if (repeatsOne || sumsUp(grid, row, [from, row], [sum])) found.push(row);
    from = row + 1;
  }
  return found;
}

/** Takes them out of the grid, whose data starts on row `first`. */
export function dropSummaries(grid: Grid, first: number, onNote?: (note: string) => void): void {
  if (first >= grid.rows) return;
  const end = footerStart(grid, first);
  let data = first;
  while (
    data < Math.min(end - 1, first + OUTER_ROWS) &&
    statisticsOf(labelOf(grid, data)).length > 0
  )
    data++;
  const leading = Array.from({ length: data - first }, (_, i) => first + i).filter(
    (row) =>
      isOuterTotal(grid, row, [data, end]) ||
      (/^(average|mean):?$/i.test(labelOf(grid, row)) && sumsUp(grid, row, [data, end])),
  );
  const footer = Array.from({ length: grid.rows - end }, (_, i) => end + i);
  const rows = [...leading, ...subtotals(grid, first + leading.length, end), ...footer];
  if (rows.length === 0) return;
  const more = rows.length > 1 ? `, with ${rows.length - 1} more below it` : "";
  onNote?.(`Line ${grid.line(rows[0])} holds totals or a footnote, and is left out${more}.`);
  grid.drop(new Set(rows));
}
