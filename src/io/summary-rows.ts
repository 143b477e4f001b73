// Finds the totals, averages and footnotes among a table's rows. A label alone seldom proves one,
// as there are firms named Total and people named Max, so the row's numbers are checked.
import { badInput, describe } from "../input/refusal.js";
import { isValue, kindOf } from "./cell-kind.js";
import type { Grid } from "./grid.js";
import { DETAIL } from "./header-words.js";
import {
  agreeingDigits,
  compares,
  follows,
  greatest,
  HAS_SUM,
  HAS_TOTAL,
  isShared,
  labelOf,
  least,
  mean,
  numberColumns,
  PLAIN_SUBTOTAL,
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

/** Below these rows subtotals are looked for only once there is one, or if a total ends the table. */
const SUBTOTAL_ROWS = 1000;

/** The most summaries and footnotes at either end of a table. */
const OUTER_ROWS = 50;

/** Fewer digits than this may agree by chance. A label that reads as a summary counts as one. */
const TELLING_DIGITS = 3;

const MAY_BE_EITHER = "and may be data or follow from the other rows";
const NO_SUM = "but is not the sum of the other rows";

const rowsFrom = (from: number, to: number): number[] =>
  Array.from({ length: to - from }, (_, i) => from + i);

function unclear(grid: Grid, row: number, finding: string): Error {
  return badInput(
    `Line ${grid.line(row)} is labelled ${describe(labelOf(grid, row))}, ${finding}. ` +
      "Remove it if it sums them up, or else give it another label.",
  );
}

/** Whether a row at either end holds one of some statistics. One that may be data too is refused. */
function isSummary(
  grid: Grid,
  row: number,
  span: Span,
  among: Statistic[],
  isInSeries = false,
): boolean {
  if (span.to - span.from < 2) return false;
  const label = labelOf(grid, row);
  const digits = Math.max(0, ...among.map((of) => agreeingDigits(grid, row, span, of)));
  if (digits > 0) {
    const isTelling = digits + Number(readsAsSummary(label)) >= TELLING_DIGITS;
    if (isTelling || isInSeries || PLAIN_SUMMARY.test(label) || HAS_TOTAL.test(label)) return true;
    throw unclear(grid, row, MAY_BE_EITHER);
  }
  if (HAS_TOTAL.test(label) && outweighs(grid, row, span)) throw unclear(grid, row, NO_SUM);
  return false;
}

/** One column is enough, as a total of counts may stand beside rates. */
const hasSum = (grid: Grid, row: number, span: Span): boolean =>
  numberColumns(grid, row).some((column) => follows(grid, row, column, span, sum));

function outweighs(grid: Grid, row: number, span: Span): boolean {
  const columns = numberColumns(grid, row);
  const greater = columns.filter((column) =>
    compares(grid, row, column, span, (own, others) => own > sum(others)),
  );
  return greater.length > 0 && 2 * greater.length >= columns.length;
}

/** Of the plain words for a closing total, "Total" among other names may be one more of them. */
function checkClosingTotal(grid: Grid, row: number, span: Span): void {
  const label = labelOf(grid, row);
  const above = grid.cell(span.from, grid.cells(row).indexOf(label));
  if (!/^(sub)?total$/i.test(label) || isValue(kindOf(above))) return;
  if (hasSum(grid, row, span)) return;
  // The total of rates lies somewhere among them.
  const isRate = (column: number): boolean =>
    /%|[.,]\d\d?(?!\d)|^0[.,]/.test(grid.cell(row, column)) &&
    compares(grid, row, column, span, (own, all) => least(all) <= own && own <= greatest(all));
  if (!numberColumns(grid, row).every(isRate) && agreeingDigits(grid, row, span, mean) === 0)
    throw unclear(grid, row, NO_SUM);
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
function closingRows(grid: Grid, first: number): number[] {
  const mayClose = (row: number): boolean =>
    isFootnote(grid, row, first) ||
    (grid.filled(row) <= 2 && DETAIL.test(grid.cell(row, 0))) ||
    (grid.filled(first) > 1 && grid.filled(row) === 1 && isRemark(grid, row)) ||
    statisticsOf(labelOf(grid, row)).length > 0;
  let from = grid.rows;
  while (from > Math.max(first + 1, grid.rows - OUTER_ROWS) && mayClose(from - 1)) from--;
  return rowsFrom(from, grid.rows);
}

/** Where the summaries and footnotes begin, among the `closing` rows. */
function footerStart(grid: Grid, first: number, closing: number[], subtotals: Set<number>): number {
  const kinds = new Set(closing.flatMap((row) => statisticsOf(labelOf(grid, row))));
  kinds.delete(sum);
  const isSeries = kinds.size > 1;
  const from = first + Number(PLAIN_TOTAL.test(labelOf(grid, first)));
  const start = closing.find((row) => {
    const label = labelOf(grid, row);
    const span = { from, to: row, less: subtotals };
    if (isFootnote(grid, row, first)) return !isRemark(grid, first);
    if (subtotals.has(row)) return true;
    const isCategory = isShared(grid, row);
    if (isCategory && (subtotals.size === 0 || agreeingDigits(grid, row, span, sum) === 0))
      return false;
    if (PLAIN_TOTAL.test(label)) {
      checkClosingTotal(grid, row, span);
      return true;
    }
    // A lone least or greatest value may be a tie.
    const among = statisticsOf(label).filter((of) => isSeries || (of !== least && of !== greatest));
    return isSummary(grid, row, span, among, isSeries);
  });
  return start ?? grid.rows;
}

/** The rows that hold the sum of those since the last such row. */
function subtotalsOf(grid: Grid, first: number, closing: number[]): Set<number> {
  const endsInTotal = closing.some((row) => HAS_TOTAL.test(labelOf(grid, row)));
  const reach = endsInTotal ? grid.rows : first + SUBTOTAL_ROWS;
  const end = grid.rows - closing.length;
  const [found, likely] = [new Set<number>(), new Set<number>()];
  let doubtful: number | undefined;
  let labelled = 0;
  let [from, outer] = [first, first];
  for (let row = first; row < grid.rows && (row < reach || found.size > 0); row++) {
    if (!HAS_SUM.test(`${grid.cell(row, 0)} ${grid.cell(row, 1)}`)) continue;
    const label = labelOf(grid, row);
    if (label === "") continue;
    // A total just below a subtotal sums up several blocks.
    const isOuter = found.has(row - 1);
    const span = { from: isOuter ? outer : from, to: row, less: found };
    const isBlock = row > span.from + 1;
    const isPlain = isBlock && PLAIN_SUBTOTAL.test(label);
    const digits =
      agreeingDigits(grid, row, span, sum) || Number(isPlain && hasSum(grid, row, span));
    const weight = isBlock && digits > 0 ? digits + Number(readsAsSummary(label)) : 0;
    if (digits > 0 && (isBlock || HAS_TOTAL.test(label))) {
      found.add(row);
      if (weight < TELLING_DIGITS && !PLAIN_TOTAL.test(label)) likely.add(row);
    }
    if (row < end && likely.has(row) && weight > 1 && label === grid.cell(row, 0)) doubtful ??= row;
    const isExpected = endsInTotal || 2 * found.size > labelled;
    if (row < end && isPlain && digits === 0 && (isExpected || outweighs(grid, row, span)))
      throw unclear(grid, row, NO_SUM);
    labelled++;
    from = row + 1;
    if (isOuter) outer = from;
  }
  // Subtotals come in a series, where "Total Recall" matches the row above it once in a while.
  if (found.size > 1 && 2 * found.size > labelled) return found;
  if (doubtful !== undefined) throw unclear(grid, doubtful, MAY_BE_EITHER);
  return new Set([...found].filter((row) => !likely.has(row)));
}

/** Takes them out of the grid, whose data starts on row `first`. */
export function dropSummaries(grid: Grid, first: number, onNote?: (note: string) => void): void {
  if (first >= grid.rows) return;
  const closing = closingRows(grid, first);
  const subtotals = subtotalsOf(grid, first, closing);
  const end = footerStart(grid, first, closing, subtotals);
  let data = first;
  while (
    data < Math.min(end - 1, first + OUTER_ROWS) &&
    statisticsOf(labelOf(grid, data)).length > 0
  )
    data++;
  const leading = rowsFrom(first, data).filter((row) => {
    const label = labelOf(grid, row);
    const among = statisticsOf(label).filter(
      (of) => of === sum || (of === mean && PLAIN_SUMMARY.test(label)),
    );
    const span = { from: data, to: end, less: subtotals };
    return !isShared(grid, row) && isSummary(grid, row, span, among);
  });
  const rows = new Set(
    [...leading, ...subtotals, ...rowsFrom(end, grid.rows)].sort((a, b) => a - b),
  );
  if (rows.size === 0) return;
  const [top] = rows;
  const more = rows.size > 1 ? `, with ${rows.size - 1} more below it` : "";
  onNote?.(`Line ${grid.line(top)} holds totals or a footnote, and is left out${more}.`);
  grid.drop(rows);
}
