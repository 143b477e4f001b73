import { readOptions } from "../core/options.js";
import { badInput, describe, listNames } from "../core/refusal.js";
import { atLine, say, theOption, type Words } from "../core/words.js";
import type { QuernError } from "../index.js";
import { type Extent, findExtent } from "./layout/table-extent.js";
import { badCell, checkLimit } from "./messages.js";
import { type DecimalMark, TABLE_CHECKS, type TableOptions } from "./options.js";
import type { Grid } from "./scan/grid.js";
import { BLANKS, MAX_CELLS } from "./scan/scanner.js";
import { openGrid } from "./scan/separator.js";
import { type FileContents, fold, textOf, tidy } from "./scan/text.js";
import { type CellKind, isNoValue, kindOf, usualKind } from "./values/cell-kind.js";
import { datesOf, markOfTable, numbersOf } from "./values/column-values.js";
import { SHORT_DATE } from "./values/dates.js";
import { areCompactDates, areFalseDates, areMonths, mostAre } from "./values/numeric-dates.js";

/** How many cells, spread over a column, decide its kind. */
const SAMPLE_CELLS = 100;

const FULL_DATE = "a calendar date with its full year, such as 2024-01-31";

/** Whether cells are no quantities, as numbers would not keep their digits: 0042, or cards' numbers. */
function areCodes(cells: string[]): boolean {
  if (!cells.every((cell) => /^\d+$/.test(cell))) return false;
  const losesDigits = (cell: string): boolean => Number(cell) >= 2 ** 53 && !cell.endsWith("000");
  const areLong = cells.every((cell) => cell.length >= 15);
  return cells.some((cell) => /^0\d\d/.test(cell) || (areLong && losesDigits(cell)));
}

/**
 * A table whose columns are read on request. Rows and columns count from 0.
 *
 * @example
 * const table: Columns = readColumns("year,sales\n2023,1.5");
 * table.kind(table.find("sales")); // "number"
 */
export class Columns {
  /** All different. A column without a name is "column 1", and a second "x" is "x (2)". */
  readonly names: string[];
  /** The number of rows below the header. */
  readonly length: number;
  readonly hasHeader: boolean;
  /** " " for runs of blanks, and "\n" where there is one column. */
  readonly separator: string;
  readonly #grid: Grid;
  readonly #extent: Extent;
  readonly #options: TableOptions;
  readonly #header: string[];
  #shown: { mark: DecimalMark | undefined } | undefined;

  /** @internal */
  constructor(grid: Grid, options: TableOptions, holdsItems = false) {
    const extent = findExtent(grid, options, holdsItems);
    this.#grid = grid;
    this.#extent = extent;
    this.#options = { ...options };
    this.#header = extent.hasHeader ? grid.cells(extent.first - 1).map(tidy) : [];
    const labels = Number(hasLabel(grid, extent));
    this.#header.splice(0, labels);
    const indexes = Number(hasRowNumbers(grid, extent));
    if (indexes) this.#header.unshift("");
    const width = indexes ? this.#header.length : widthOf(grid, extent) - labels;
    this.names = distinctNames(this.#header, width);
    if (grid.separator === BLANKS) checkNoHoles(grid, extent, this.names.length);
    this.length = extent.end - extent.first;
    checkLimit(
      this.length * this.names.length,
      MAX_CELLS,
      "cells, with those that short rows lack",
    );
    this.hasHeader = extent.hasHeader;
    this.separator = grid.separator;
  }

  /** The decimal mark that the table shows, or else ".". */
  get decimal(): DecimalMark {
    return this.#options.decimal ?? this.#tableMark() ?? ".";
  }

  #tableMark(): DecimalMark | undefined {
    this.#shown ??= { mark: markOfTable(this.#grid, this.#extent) };
    return this.#shown.mark;
  }

  /** The column of a name, in any letter case, or of a place such as "2", which counts from 1. */
  find(name: string): number {
    const { names } = this;
    const matching = (same: (own: string) => boolean): number[] =>
      [...names.keys()].filter((i) => same(names[i]) || same(this.#header[i] || names[i]));
    const exact = matching((own) => own === name);
    const found = exact.length > 0 ? exact : matching((own) => fold(own) === fold(name));
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      const places = found.map((column) => column + 1).join(" and ");
      throw badInput(`Columns ${places} are each named ${describe(name)}. Give the number of one.`);
    }
    if (/^[1-9]\d*$/.test(name) && Number(name) <= names.length) return Number(name) - 1;
    const known = this.hasHeader
      ? `Its columns are ${listNames(names)}`
      : `It has no header, so give a number from 1 to ${names.length}`;
    throw badInput(`The file has no column ${describe(name)}. ${known}.`);
  }

  /** What most of a column holds. Codes such as 0042 are text. */
  kind(column: number): CellKind {
    return this.#kind(column) ?? "number";
  }

  /** undefined for cells such as 12.2023 that may be months or numbers. */
  #kind(column: number): CellKind | undefined {
    if (!Number.isInteger(column) || !this.names[column]) {
      throw badInput(
        `There is no column ${describe(String(column))}; expected an index that find gave.`,
      );
    }
    const cells = this.#sample(column);
    const kind = areCodes(cells) ? "text" : usualKind(cells);
    if (this.#options.dateOrder === "ymd" && mostAre(SHORT_DATE, cells)) return "date";
    if (kind === "date" && areFalseDates(cells, this.names[column])) return "text";
    if (kind !== "number") return kind;
    if (areCompactDates(cells, this.names[column])) return "date";
    const months = areMonths(cells, this.names[column], this.separator, this.#options.decimal);
    return months === undefined ? undefined : months ? "date" : kind;
  }

  #sample(column: number): string[] {
    const cells: string[] = [];
    const step = Math.ceil(this.length / SAMPLE_CELLS);
    for (let row = 0; row < this.length; row++) {
      const cell = this.text(row, column);
      if (isNoValue(cell)) continue;
      cells.push(cell);
      row += step - 1;
    }
    return cells;
  }

  /** A cell as it is written, without its quotes and outer blanks. */
  text(row: number, column: number): string {
    return this.#grid.cell(this.#extent.first + row, column);
  }

  /** The line of the file on which a row starts, from 1. */
  line(row: number): number {
    return this.#grid.line(this.#extent.first + row);
  }

  /** The error for a cell, with its line in the file and the name of its column. */
  refusal(row: number, column: number, expected: Words): QuernError {
    return badCell(this.line(row), this.names[column], this.text(row, column), expected);
  }

  /** @internal */
  cells(row: number): string[] {
    return this.#grid.cells(this.#extent.first + row);
  }

  /** @internal The rows of separators alone that lie just above a row. */
  emptyRowsAbove(row: number): number {
    const at = this.#extent.first + row;
    const isBare = (line: string): boolean =>
      line.includes(this.separator) && /^[\s"]*$/.test(line.replaceAll(this.separator, ""));
    return at > 0 ? this.#grid.gapAbove(at).filter(isBare).length : 0;
  }

  /** @internal */
  incomplete(row: number, column: number, expected: Words): QuernError {
    const remedy = say`Correct it, or leave out such rows with ${theOption("skipIncomplete")}`;
    return this.refusal(row, column, say`${expected}. ${remedy}`);
  }

  /** A column's numbers, or dates in milliseconds. Any other cell is an error, or else NaN. */
  values(column: number, { skipIncomplete = false } = {}): Float64Array {
    const kind = this.#kind(column);
    if (!kind)
      throw this.refusal(
        0,
        column,
        say`${theOption("decimal")}: "." for numbers, or "," for months`,
      );
    const areDates = kind === "date";
    const values = (areDates ? datesOf : numbersOf)({
      ...this.#extent,
      grid: this.#grid,
      column,
      name: this.names[column],
      options: this.#options,
      tableMark: () => this.#tableMark(),
    });
    for (let row = 0; row < values.length && !skipIncomplete; row++) {
      if (Number.isNaN(values[row])) throw this.#notAValue(row, column, areDates);
    }
    return values;
  }

  #notAValue(row: number, column: number, areDates: boolean): QuernError {
    const cell = this.text(row, column);
    if (this.kind(column) === "text") {
      if (usualKind(this.#sample(column)) === "date") return this.refusal(row, column, FULL_DATE);
      if (SHORT_DATE.test(cell))
        return this.refusal(row, column, say`${theOption("dateOrder")}, "ymd"`);
      return this.refusal(row, column, "a number. The column holds text, so choose another");
    }
    const kind = areDates ? "date" : "number";
    if (areDates && kindOf(cell) === "number") return this.incomplete(row, column, FULL_DATE);
    const notation = kindOf(cell) === kind ? " written like those above" : "";
    return this.incomplete(row, column, `a ${kind}${notation}`);
  }
}

/** Whether blank-separated names follow a label that stands above no column: "# x y", "Data: y x". */
function hasLabel(grid: Grid, { hasHeader, first, end }: Extent): boolean {
  if (!hasHeader || grid.separator !== BLANKS || !/^[#%]$|:$/.test(grid.cell(first - 1, 0)))
    return false;
  for (let row = first; row < end; row++)
    if (grid.filled(row) >= grid.filled(first - 1)) return false;
  return first < end;
}

/** Whether rows start with their number under no name, as R writes and pandas prints them. */
function hasRowNumbers(grid: Grid, { hasHeader, first, end }: Extent): boolean {
  if (!hasHeader || grid.separator !== BLANKS || !/^[\s"]/.test(grid.source(first - 1)))
    return false;
  const [width, start] = [grid.filled(first - 1) + 1, Number(grid.cell(first, 0))];
  for (let row = first; row < end; row++)
    if (grid.filled(row) !== width || Number(grid.cell(row, 0)) !== start + row - first)
      return false;
  return first < end && start <= 1;
}

/** A row with more cells than the header has them in the wrong columns, so it is refused. */
function widthOf(grid: Grid, { hasHeader, first, end }: Extent): number {
  const top = hasHeader ? first - 1 : first;
  let width = grid.filled(top);
  for (let row = first; row < end; row++) {
    if (grid.width(row) <= width) continue;
    width = Math.max(width, grid.filled(row));
    if (width <= grid.width(top)) continue;
    throw badInput([
      say`${atLine(grid.line(row))} has ${width} cells, but line ${grid.line(top)} has `,
      `${grid.width(top)}. Name every column, and quote any cell that holds the separator.`,
    ]);
  }
  return width;
}

/** Among runs of blanks, an empty cell would move those after it to the wrong columns. */
function checkNoHoles(grid: Grid, { first, end }: Extent, width: number): void {
  let full = first;
  while (full < end && !grid.reaches(full, width)) full++;
  const isPadded = (row: number): boolean => /^\s|\s\s/.test(grid.source(row));
  const isAligned = full < end && isPadded(full);
  for (let row = first; row < end && full < end; row++) {
    if (grid.reaches(row, width)) continue;
    const filled = grid.filled(row);
    if (!isPadded(row) || (isAligned && grid.linesUp(row, full, filled - 1))) continue;
    throw badInput([
      say`${atLine(grid.line(row))} has ${filled} of ${width} cells, and blanks do not show which are `,
      "empty. Write NA in those.",
    ]);
  }
}

function distinctNames(header: string[], width: number): string[] {
  const uses = new Map<string, number>();
  return Array.from({ length: width }, (_, column) => {
    let name = header[column] || `column ${column + 1}`;
    for (let used = uses.get(name); used; used = uses.get(name)) {
      uses.set(name, used + 1);
      name = `${name} (${used + 1})`;
    }
    uses.set(name, 1);
    return name;
  });
}

/**
 * Reads a table as typed columns, which is several times as fast and as small as records.
 *
 * @example
 * const table = readColumns("Year;Sales\n2023;1,5\n2024;2,25");
 * table.values(table.find("sales")); // Float64Array [1.5, 2.25]
 */
export function readColumns(input: FileContents, options: TableOptions = {}): Columns {
  readOptions("readColumns", options, TABLE_CHECKS);
  return new Columns(openGrid(textOf(input, options.encoding), options.separator, true), options);
}
