// The numbers of a column: their decimal mark, their unit, and the markers of missing values.

import { describe } from "../../core/refusal.js";
import { say, theOption } from "../../core/words.js";
import type { DecimalMark } from "../options.js";
import { type Grid, range } from "../scan/grid.js";
import { usualKind } from "./cell-kind.js";
import { type ColumnSource, cellsOf, wayShown } from "./column-source.js";
import { isDottedMonth } from "./date-column.js";
import { parseNumber, unitOf } from "./numbers.js";
import { plainNumber } from "./plain-number.js";

const MARKS = [".", ","] as const;
const NO_MARK = -1;

/** How many cells of a table are asked for the decimal mark, where a column does not show it. */
const SAMPLE_CELLS = 10_000;
const SAMPLE_ROWS = 20;

/** The decimal mark that the top of a table shows, if it does. Between commas, 555.123.456 is a code. */
export function markOfTable(grid: Grid): DecimalMark | undefined {
  const telling = grid.separator === "," ? /,|^[^.]*\.[^.]*$/ : /[.,]/;
  const top = range(0, Math.min(grid.rows, SAMPLE_ROWS));
  const areText: boolean[] = [];
  for (let row = 0, seen = 0; row < grid.rows && seen < SAMPLE_CELLS; seen += grid.width(row++)) {
    for (const [column, cell] of grid.cells(row).entries()) {
      if (!telling.test(cell) || isDottedMonth(cell)) continue;
      areText[column] ??= usualKind(top.map((own) => grid.cell(own, column))) === "text";
      const mark = areText[column] ? undefined : wayShown(MARKS, parseNumber, [cell]);
      if (mark) return mark;
    }
  }
  return undefined;
}

/** Whether cells such as 1.200 stand beside whole numbers that are far greater, but below 1000. */
function mayBeThousands(cells: string[]): boolean {
  const sizes = (areDotted: boolean): Float64Array =>
    Float64Array.from(
      cells.filter((cell) => cell.includes(".") === areDotted),
      (cell) => Math.abs(parseNumber(cell, ".")) || 0,
    ).sort();
  const [dotted, whole = 0] = [sizes(true), sizes(false).at(-1)];
  const keepsZeros = cells.some((cell) => /\.\d\d0/.test(cell));
  const bar = Math.min(
    (keepsZeros ? 1 : 10) * dotted[dotted.length - 1],
    Math.max(10 * dotted[0], 99),
  );
  return whole > bar && whole < 1000;
}

/** Called at the first cell whose value depends on the mark. */
function markOfColumn(source: ColumnSource, row: number): DecimalMark {
  const { grid, column } = source;
  const shown = wayShown(MARKS, parseNumber, cellsOf(source, row)) ?? source.tableMark();
  if (shown) return shown;
  const cell = grid.cell(row, column);
  const isCustomary = cell.includes(".")
    ? grid.separator !== ";" && !mayBeThousands([...cellsOf(source, 0)])
    : grid.separator === ",";
  if (!isCustomary)
    throw source.refusal(
      row,
      say`${theOption("decimal")}, "." or ",", to tell decimals from thousands`,
    );
  source.guess(row, `has ${describe(cell)}, which is read as ${parseNumber(cell, ".")}`);
  return ".";
}

/** The numbers of a column, with NaN for every other cell. */
export function numbersOf(source: ColumnSource): Float64Array {
  const { grid, column, options } = source;
  const { text, bounds, firsts, ends, rows } = grid;
  const values = new Float64Array(rows);
  const units = new Map<string, number>();
  let mark = options.decimal;
  let markCode = mark?.charCodeAt(0) ?? NO_MARK;

  for (let row = 0; row < rows; row++) {
    const at = firsts[row] + 2 * column;
    let value =
      at < ends[row] ? plainNumber(text, bounds[at], bounds[at + 1], markCode) : Number.NaN;
    if (Number.isNaN(value)) {
      const cell = grid.cell(row, column);
      if (source.isMarker(cell)) {
        values[row] = Number.NaN;
        continue;
      }
      if (!mark && !Object.is(parseNumber(cell, "."), parseNumber(cell, ","))) {
        mark = markOfColumn(source, row);
        markCode = mark.charCodeAt(0);
      }
      value = parseNumber(cell, mark ?? ".");
      if (!Number.isNaN(value) && unitOf(cell)) units.set(unitOf(cell), row);
    }

    values[row] = value;
  }
  if (options.missingValues) blankMarkers(values, options.missingValues, mark);
  else for (const end of extremesOf(values).slice(0, 2)) checkNoMarker(source, values, end);
  if (units.size > 0) checkOneUnit(source, values, units);
  return values;
}

function blankMarkers(
  values: Float64Array,
  markers: readonly (number | string)[],
  mark: DecimalMark = ".",
): void {
  const numbers = new Set(
    markers.map((own) => (Number.isNaN(+own) || own === "" ? parseNumber(`${own}`, mark) : +own)),
  );
  for (let row = 0; row < values.length; row++)
    if (numbers.has(values[row])) values[row] = Number.NaN;
}

/** The least and the greatest of the numbers other than one, and how many those are. */
function extremesOf(values: Float64Array, except = Number.NaN): number[] {
  let least = Number.POSITIVE_INFINITY;
  let greatest = Number.NEGATIVE_INFINITY;
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value === except || Number.isNaN(value)) continue;
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    count++;
  }
  return [least, greatest, count];
}

/** Refuses a usual marker of missing values, such as -99.99, that lies far from all other numbers. */
function checkNoMarker(source: ColumnSource, values: Float64Array, end: number): void {
  if (!/^(-9\.99+|-99+(\.9+)?|9999+(\.9+)?|999\.9)$/.test(`${end}`)) return;
  const [low, high, others] = extremesOf(values, end);
  // A price may well be 9999, so it must lie much further off.
  const isFar = end < 0 ? low - end > high - low : end > 20 * Math.max(high, -low);
  if (others < 3 || !isFar) return;
  const row = values.indexOf(end);
  // So small a marker may be a price, which is no reason to refuse a column that nothing analyses.
  if (Math.abs(end) < 99 && !source.isAnalysed)
    source.guess(row, `has ${end}, which is read as a number but may mark a missing value`);
  else {
    throw source.refusal(row, [
      "a number like the others, as this one often marks a missing value. List such markers with ",
      say`${theOption("missingValues")}, or give it an empty list to keep them as numbers`,
    ]);
  }
}

/** 5% beside 0.05, or $5 beside €5, would be read as wrong values. `units` has a row of each. */
function checkOneUnit(
  source: ColumnSource,
  values: Float64Array,
  units: Map<string, number>,
): void {
  const { grid, column } = source;
  const [[unit, shown]] = units;
  const odd = values.findIndex((value, row) => {
    const own = unitOf(grid.cell(row, column));
    return Math.abs(value) > 0 && own !== unit && (own !== "" || unit === "%");
  });
  if (odd >= 0) throw source.refusal(odd, `a number in ${unit}, as on line ${grid.line(shown)}`);
}
