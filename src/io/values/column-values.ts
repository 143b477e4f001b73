import { say, theOption } from "../../core/words.js";
import type { Extent } from "../layout/table-extent.js";
import { badCell } from "../messages.js";
import type { DateOrder, DecimalMark, TableOptions } from "../options.js";
import type { Grid } from "../scan/grid.js";
import { usualKind } from "./cell-kind.js";
import { parseDate, plainDateReader } from "./dates.js";
import {
  customaryMark,
  DATE_ORDERS,
  DECIMAL_MARKS,
  mayStartWithYears,
  wayShown,
} from "./notation.js";
import { parseNumber, unitOf } from "./numbers.js";
import { isDottedMonth } from "./numeric-dates.js";
import { plainNumber } from "./plain-number.js";

/** One column of a table in a grid. */
export interface ColumnSource extends Extent {
  readonly grid: Grid;
  readonly column: number;
  readonly name: string;
  readonly options: TableOptions;
  /** The decimal mark that the table shows, if it does. */
  readonly tableMark: () => DecimalMark | undefined;
}

/** How many cells of a table are asked for the decimal mark, where a column does not show it. */
const SAMPLE_CELLS = 10_000;

const SAMPLE_ROWS = 20;
const SAMPLE_DATES = 200;

const NO_MARK = -1;

function* cellsOf({ grid, column, first, end }: ColumnSource): Generator<string> {
  for (let row = first; row < end; row++) yield grid.cell(row, column);
}

/** Those with a mark in columns of numbers. Between commas, 555.123.456 is a code. */
function* topCells(grid: Grid, { first, end }: Extent): Generator<string> {
  const telling = grid.separator === "," ? /,|^[^.]*\.[^.]*$/ : /[.,]/;
  const areText: boolean[] = [];
  const holdsText = (column: number): boolean => {
    const length = Math.min(end - first, SAMPLE_ROWS);
    areText[column] ??=
      usualKind(Array.from({ length }, (_, i) => grid.cell(first + i, column))) === "text";
    return areText[column];
  };
  for (let row = first, seen = 0; row < end && seen < SAMPLE_CELLS; seen += grid.width(row++)) {
    for (const [column, cell] of grid.cells(row).entries())
      if (telling.test(cell) && !isDottedMonth(cell) && !holdsText(column)) yield cell;
  }
}

/** The decimal mark that the top of a table shows, if it does. */
export function markOfTable(grid: Grid, extent: Extent): DecimalMark | undefined {
  return wayShown(DECIMAL_MARKS, topCells(grid, extent));
}

/** Called at the first cell whose value depends on the mark. */
function markOfColumn(source: ColumnSource, row: number): DecimalMark {
  const { grid, column, name } = source;
  const cell = grid.cell(row, column);
  const mark =
    wayShown(DECIMAL_MARKS, cellsOf({ ...source, first: row })) ??
    source.tableMark() ??
    customaryMark(cell, cellsOf(source), grid.separator);
  if (mark) return mark;
  const expected = say`${theOption("decimal")}, "." or ",", to tell decimals from thousands`;
  throw badCell(grid.line(row), name, cell, expected);
}

/** The numbers of a column, with NaN for every other cell. */
export function numbersOf(source: ColumnSource): Float64Array {
  const { grid, column, first, end } = source;
  const { text, bounds, firsts } = grid;
  const values = new Float64Array(end - first);
  const units = new Map<string, number>();
  let mark = source.options.decimal;
  let markCode = mark?.charCodeAt(0) ?? NO_MARK;
  for (let row = first; row < end; row++) {
    const at = firsts[row] + 2 * column;
    let value =
      at < firsts[row + 1] ? plainNumber(text, bounds[at], bounds[at + 1], markCode) : Number.NaN;
    if (Number.isNaN(value)) {
      const cell = grid.cell(row, column);
      if (!mark && !Object.is(parseNumber(cell, "."), parseNumber(cell, ","))) {
        mark = markOfColumn(source, row);
        markCode = mark.charCodeAt(0);
      }
      value = parseNumber(cell, mark ?? ".");
      if (!Number.isNaN(value) && unitOf(cell)) units.set(unitOf(cell), row);
    }
    values[row - first] = value;
  }
  if (units.size > 0) checkOneUnit(source, values, units);
  return values;
}

/** 5% beside 0.05, or $5 beside €5, would be read as wrong values. `units` has a row of each. */
function checkOneUnit(
  source: ColumnSource,
  values: Float64Array,
  units: Map<string, number>,
): void {
  const { grid, column, first, name } = source;
  const [[unit, shown]] = units;
  const odd = values.findIndex((value, i) => {
    const own = unitOf(grid.cell(first + i, column));
    return Math.abs(value) > 0 && own !== unit && (own !== "" || unit === "%");
  });
  if (odd < 0) return;
  const expected = `a number in ${unit}, as on line ${grid.line(shown)}`;
  throw badCell(grid.line(first + odd), name, grid.cell(first + odd, column), expected);
}

/** The dates of a column in milliseconds, with NaN for every other cell. */
export function datesOf(source: ColumnSource): Float64Array {
  const { grid, column, first, end, name } = source;
  const values = new Float64Array(end - first);
  const plainDate = plainDateReader();
  let order: DateOrder | undefined = source.options.dateOrder;
  const step = Math.ceil(values.length / SAMPLE_DATES);
  const sample = Array.from({ length: Math.ceil(values.length / step) }, (_, i) =>
    grid.cell(first + i * step, column),
  );
  if (!order && mayStartWithYears(sample)) {
    const expected = say`${theOption("dateOrder")}, "ymd", "dmy" or "mdy", to tell the year from the day`;
    throw badCell(grid.line(first), name, sample[0], expected);
  }
  // Among dates that are spelled out, 200105 is a slip and no month.
  const areSpelled = usualKind(sample) === "date";
  for (let row = first; row < end; row++) {
    const cell = grid.cell(row, column);
    values[row - first] = plainDate(cell);
    if (!Number.isNaN(values[row - first]) || (areSpelled && /^\d{6}$/.test(cell))) continue;
    if (!order && !Object.is(parseDate(cell, "dmy"), parseDate(cell, "mdy"))) {
      order = wayShown(DATE_ORDERS, cellsOf({ ...source, first: row }));
      const expected = say`${theOption("dateOrder")}, "dmy" or "mdy", to tell the day from the month`;
      if (!order) throw badCell(grid.line(row), name, cell, expected);
    }
    // Points mean that the day is first, unless the option says otherwise.
    const isMonthFirst = source.options.dateOrder === "mdy";
    const spelled = isMonthFirst ? cell.replace(/^(\d\d?)\.(\d\d?)\./, "$1/$2/") : cell;
    values[row - first] = parseDate(spelled, order ?? "dmy");
  }
  return values;
}
