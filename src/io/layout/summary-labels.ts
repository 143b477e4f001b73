// The labels of totals and other summaries, and whether a row's numbers bear one out.

import type { Grid } from "../scan/grid.js";
import { kindOf } from "../values/cell-kind.js";
import { DECIMAL_MARKS } from "../values/notation.js";
import { parseNumber } from "../values/numbers.js";

export type Statistic = (values: number[]) => number;

export const sum: Statistic = (values) => values.reduce((total, value) => total + value, 0);
export const mean: Statistic = (values) => sum(values) / values.length;
export const least: Statistic = (values) => values.reduce((a, b) => Math.min(a, b));
export const greatest: Statistic = (values) => values.reduce((a, b) => Math.max(a, b));
const median: Statistic = (values) => {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};

const SUBTOTALS = "sub-? ?totals?|zwischensumme|小计|小計";
const TOTALS = `${SUBTOTALS}|(grand )?totals?|totale|totaal|totalt|suma?|(gesamt)?summe|(ins)?gesamt|gesamtergebnis|итого|всего|合计|总计|合計|합계`;
const MEANS = "average|avg|mean|overall|durchschnitt|mittelwert|moyenne|promedio|среднее|平均值?";

const within = (words: string): RegExp => new RegExp(`(^|[ (])(${words})($|[ :.(),*])`, "i");
const alone = (words: string): RegExp => new RegExp(`^(${words}) ?[:*]?$`, "i");

export const HAS_TOTAL = within(TOTALS);
export const HAS_SUM = within(`${TOTALS}|all|overall`);
export const PLAIN_TOTAL = alone(TOTALS);
export const PLAIN_SUBTOTAL = alone(SUBTOTALS);
export const PLAIN_SUMMARY = alone(`${TOTALS}|${MEANS}|all|median|count`);

const STATISTICS: [label: RegExp, of: Statistic][] = [
  [HAS_SUM, sum],
  [within(`${MEANS}|media`), mean],
  [within("median"), median],
  [within("min(imum)?"), least],
  [within("max(imum)?"), greatest],
  [within("count"), (values) => values.length],
  [within("std|sd|stdev|standard deviation|variance"), () => Number.NaN],
];

/** How far rounded figures may miss their statistic. */
const TOLERANCE = 0.005;

/** The rows `from` up to `to`, less some. */
export interface Span {
  readonly from: number;
  readonly to: number;
  readonly less?: ReadonlySet<number>;
}

/** The cells of text before the values of a row that has no other. */
export function labelsOf(grid: Grid, row: number): string[] {
  const words: string[] = [];
  let hasValues = false;
  for (const cell of grid.cells(row)) {
    const kind = kindOf(cell);
    if (kind === "empty") continue;
    if (kind === "text" ? hasValues : words.length === 0) return [];
    if (kind === "text") words.push(cell);
    else hasValues = true;
  }
  return hasValues ? words : [];
}

export const labelOf = (grid: Grid, row: number): string => labelsOf(grid, row).join(" ");

/** Whether a neighbour has the same label, as in a column of categories. */
export function isShared(grid: Grid, row: number): boolean {
  return [row - 1, row + 1].some(
    (other) => other >= 0 && other < grid.rows && labelOf(grid, other) === labelOf(grid, row),
  );
}

/** "North Total", "Class average" and "All shops" do; "Mean Girls" and "All Bran" read as names. */
export function readsAsSummary(label: string): boolean {
  const last = label.slice(label.lastIndexOf(" ") + 1);
  return HAS_TOTAL.test(label) || PLAIN_SUMMARY.test(last) || !/^\p{Lu}/u.test(last);
}

export function statisticsOf(label: string): Statistic[] {
  return label ? STATISTICS.filter(([words]) => words.test(label)).map(([, of]) => of) : [];
}

export function numberColumns(grid: Grid, row: number): number[] {
  return grid.cells(row).flatMap((cell, column) => (kindOf(cell) === "number" ? column : []));
}

/** Whether `test` holds between a cell and the numbers of its column, with either decimal mark. */
export function compares(
  grid: Grid,
  row: number,
  column: number,
  { from, to, less }: Span,
  test: (own: number, others: number[]) => boolean,
): boolean {
  return DECIMAL_MARKS.ways.some((mark) => {
    const others: number[] = [];
    for (let other = from; other < to; other++) {
      const value = parseNumber(grid.cell(other, column), mark);
      if (!Number.isNaN(value) && !less?.has(other)) others.push(value);
    }
    return others.length > 0 && test(parseNumber(grid.cell(row, column), mark), others);
  });
}

/** Whether a cell is a statistic of its column, to the decimals that it shows. */
export function follows(
  grid: Grid,
  row: number,
  column: number,
  span: Span,
  of: Statistic,
): boolean {
  const rounding = 0.5 / 10 ** (/[.,](\d+)/.exec(grid.cell(row, column))?.[1].length ?? 0);
  return compares(grid, row, column, span, (own, others) => {
    return Math.abs(own - of(others)) <= rounding + TOLERANCE * Math.abs(own);
  });
}

/**
 * The digits of a row that follow from a span; 0 unless half of its numbers do. Zeros prove nothing
 * beside other numbers. A single row must be matched whole, as its year or id would be anyway.
 */
export function agreeingDigits(grid: Grid, row: number, span: Span, of: Statistic): number {
  const all = numberColumns(grid, row);
  const telling = all.filter((column) => /[1-9]/.test(grid.cell(row, column)));
  const columns = telling.length > 0 ? telling : all;
  const needed = span.to - span.from > 1 ? columns.length / 2 : columns.length;
  const digits = columns
    .filter((column) => follows(grid, row, column, span, of))
    .map((column) => grid.cell(row, column).replace(/[.,]00?$|\D/g, ""))
    .map((shown) => shown.replace(/^0+/, "").length || 1);
  return digits.length >= needed ? sum(digits) : 0;
}

/** One column is enough, as a total of counts may stand beside rates. */
export const hasSum = (grid: Grid, row: number, span: Span): boolean =>
  numberColumns(grid, row).some((column) => follows(grid, row, column, span, sum));

/** Whether half of a row's numbers exceed the sums of their columns. */
export function outweighs(grid: Grid, row: number, span: Span): boolean {
  const columns = numberColumns(grid, row);
  const greater = columns.filter((column) =>
    compares(grid, row, column, span, (own, others) => own > sum(others)),
  );
  return greater.length > 0 && 2 * greater.length >= columns.length;
}
