// Finds the totals, averages and footnotes among a table's rows. A label alone seldom proves one,
// as there are firms named Total and people named Max, so the row's numbers are checked.

import type { Grid } from "../scan/grid.js";
import { isValue, kindOf } from "../values/cell-kind.js";
import { DETAIL } from "./header-words.js";
import { subtotalsOf } from "./subtotals.js";
import {
  type Body,
  MAY_BE_EITHER,
  NO_SUM,
  openLabel,
  type SummaryOptions,
  settle,
  TELLING_DIGITS,
} from "./summary-doubt.js";
import {
  agreeingDigits,
  compares,
  follows,
  greatest,
  HAS_TOTAL,
  hasSum,
  isShared,
  labelOf,
  least,
  mean,
  numberColumns,
  outweighs,
  PLAIN_SUMMARY,
  PLAIN_TOTAL,
  readsAsSummary,
  type Span,
  type Statistic,
  statisticsOf,
  sum,
} from "./summary-labels.js";

const FOOTNOTE_MARKS = [
  /^[*†]/,
  /^[*†]+ /,
  /^#(?!\d)/,
  /^(sources?|notes?|quelle|fuente|注|来源)($|[ :：])/i,
  /: /,
];

/** The most summaries and footnotes at either end of a table. */
const OUTER_ROWS = 50;

const rowsFrom = (from: number, to: number): number[] =>
  Array.from({ length: to - from }, (_, i) => from + i);

function followsWhole(grid: Grid, row: number, span: Span, among: Statistic[]): boolean {
  return numberColumns(grid, row).every((column) =>
    among.some((of) => follows(grid, row, column, span, of)),
  );
}

/** Whether a row at either end holds one of some statistics. One that may be data too is refused. */
function isSummary(
  body: Body,
  row: number,
  span: Span,
  among: Statistic[],
  isInSeries = false,
): boolean {
  if (span.to - span.from < 2) return false;
  const { grid } = body;
  const label = openLabel(body, row);
  const of = among.find((own) => agreeingDigits(grid, row, span, own) > 0);
  if (!of) return HAS_TOTAL.test(label) && outweighs(grid, row, span) && settle(body, row, NO_SUM);
  const digits = agreeingDigits(grid, row, span, of) + Number(readsAsSummary(label));
  const isTelling = digits >= TELLING_DIGITS || PLAIN_SUMMARY.test(label);
  // Any row lies near the mean in some column, and a rating "Average" between "Good" and "Poor".
  const mayBeChance =
    of !== sum && (!followsWhole(grid, row, span, among) || span.to - span.from < 3);
  return isInSeries || (isTelling && !mayBeChance) || settle(body, row, MAY_BE_EITHER);
}

/** Whether a row has the sums of those above, and an empty cell in place of a label. */
function hasBareSums(body: Body, row: number, less: Set<number>): boolean {
  const { grid, first, totals } = body;
  if (totals === false || row < first + 2) return false;
  const [cells, above] = [grid.cells(row), grid.cells(row - 1)];
  const margin = grid.cells(first).findIndex((cell) => cell !== "");
  if (cells[margin] || !above[margin] || cells.some((cell) => kindOf(cell) === "text"))
    return false;
  const span = { from: first, to: row, less };
  const addsUp = (column: number): boolean =>
    compares(grid, row, column, span, (own, all) => own > greatest(all)) &&
    follows(grid, row, column, span, sum);
  const digits = numberColumns(grid, row).some(addsUp) ? agreeingDigits(grid, row, span, sum) : 0;
  const isTelling = digits >= TELLING_DIGITS && followsWhole(grid, row, span, [sum, mean]);
  return isTelling || (digits > 0 && settle(body, row, MAY_BE_EITHER));
}

/** Of the plain words for a closing total, "Total" among other names may be one more of them. */
function checkClosingTotal(body: Body, row: number, span: Span): void {
  const { grid } = body;
  const label = labelOf(grid, row);
  const above = grid.cell(span.from, grid.cells(row).indexOf(label));
  if (!/^(sub)?total$/i.test(label) || isValue(kindOf(above))) return;
  if (hasSum(grid, row, span)) return;
  // The total of rates lies somewhere among them.
  const isRate = (column: number): boolean =>
    /%|[.,]\d\d?(?!\d)|^0[.,]/.test(grid.cell(row, column)) &&
    compares(grid, row, column, span, (own, all) => least(all) <= own && own <= greatest(all));
  if (!numberColumns(grid, row).every(isRate) && agreeingDigits(grid, row, span, mean) === 0)
    settle(body, row, NO_SUM);
}

function isRemark(grid: Grid, row: number): boolean {
  return grid.cells(row).every((cell) => cell === "" || kindOf(cell) === "text");
}

/** Text without values below rows with some, marked in a way that their own labels are not. */
function isFootnote(grid: Grid, row: number, first: number): boolean {
  const marks = FOOTNOTE_MARKS.filter((mark) => mark.test(grid.cell(row, 0)));
  if (grid.filled(first) < 2 || marks.length === 0 || !isRemark(grid, row)) return false;
  const labels = rowsFrom(first, Math.min(row, first + OUTER_ROWS))
    .filter((own) => !isRemark(grid, own) && !DETAIL.test(grid.cell(own, 0)))
    .map((own) => grid.cell(own, 0));
  return marks.some((mark) => !labels.some((label) => mark.test(label)));
}

/** The last rows, as far up as each looks like a summary or a note. */
function closingRows(body: Body): number[] {
  const { grid, first } = body;
  const mayClose = (row: number): boolean =>
    isFootnote(grid, row, first) ||
    (grid.filled(row) <= 2 && DETAIL.test(grid.cell(row, 0))) ||
    (grid.filled(first) > 1 && grid.filled(row) === 1 && isRemark(grid, row)) ||
    statisticsOf(openLabel(body, row)).length > 0;
  let from = grid.rows;
  while (from > Math.max(first + 1, grid.rows - OUTER_ROWS) && mayClose(from - 1)) from--;
  return rowsFrom(from, grid.rows);
}

/** Where the summaries and footnotes begin, among the `closing` rows. */
function footerStart(body: Body, closing: number[], subtotals: Set<number>): number {
  const { grid, first } = body;
  const kinds = new Set(closing.flatMap((row) => statisticsOf(openLabel(body, row))));
  kinds.delete(sum);
  const isSeries = kinds.size > 1;
  const from = first + Number(PLAIN_TOTAL.test(labelOf(grid, first)));
  const start = closing.find((row) => {
    const label = openLabel(body, row);
    const span = { from, to: row, less: subtotals };
    if (isFootnote(grid, row, first)) return !isRemark(grid, first);
    if (subtotals.has(row)) return true;
    const isCategory = isShared(grid, row);
    if (isCategory && (subtotals.size === 0 || agreeingDigits(grid, row, span, sum) === 0))
      return false;
    if (PLAIN_TOTAL.test(label)) {
      const isNamesake = (other: number): boolean =>
        !subtotals.has(other) && labelOf(grid, other) === label;
      const recurs = rowsFrom(Math.max(from, row - OUTER_ROWS), row).some(isNamesake);
      if (recurs && !hasSum(grid, row, span)) return false;
      checkClosingTotal(body, row, span);
      return true;
    }
    // A lone least or greatest value may be a tie.
    const among = statisticsOf(label).filter((of) => isSeries || (of !== least && of !== greatest));
    return isSummary(body, row, span, among, isSeries);
  });
  return start ?? grid.rows;
}

/** Takes them out of the grid, whose data starts on row `first`. */
export function dropSummaries(grid: Grid, first: number, options: SummaryOptions): void {
  if (first >= grid.rows) return;
  const body = { ...options, grid, first };
  const closing = closingRows(body);
  const subtotals = subtotalsOf(body, closing);
  const footer = footerStart(body, closing, subtotals);
  const end = footer - Number(hasBareSums(body, footer - 1, subtotals));
  let data = first;
  while (
    data < Math.min(end - 1, first + OUTER_ROWS) &&
    statisticsOf(openLabel(body, data)).length > 0
  )
    data++;
  const leading = rowsFrom(first, data).filter((row) => {
    const label = labelOf(grid, row);
    const among = statisticsOf(label).filter(
      (of) => of === sum || (of === mean && PLAIN_SUMMARY.test(label)),
    );
    const span = { from: data, to: end, less: subtotals };
    return !isShared(grid, row) && isSummary(body, row, span, among);
  });
  const rows = new Set(
    [...leading, ...subtotals, ...rowsFrom(end, grid.rows)].sort((a, b) => a - b),
  );
  if (rows.size === 0) return;
  const [top] = rows;
  const more = rows.size > 1 ? `, with ${rows.size - 1} more below it` : "";
  options.onNote?.(`Line ${grid.line(top)} holds totals or a footnote, and is left out${more}.`);
  grid.drop(rows);
}
