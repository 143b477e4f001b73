import { readOptions } from "../core/options.js";
import { badInput, describe, listNames } from "../core/refusal.js";
import { say, theOption, type Words } from "../core/words.js";
import type { QuernError } from "../index.js";
import { distinctNames } from "./layout/names.js";
import { takeLayout } from "./layout/table.js";
import { badCell, checkLimit } from "./messages.js";
import type { Note } from "./notes.js";
import { type DecimalMark, TABLE_CHECKS, type TableOptions } from "./options.js";
import type { Grid } from "./scan/grid.js";
import { MAX_CELLS } from "./scan/scanner.js";
import { openGrid } from "./scan/separator.js";
import { type FileContents, fold, textOf, tidy } from "./scan/text.js";
import { type CellKind, isNoValue, kindOf, usualKind } from "./values/cell-kind.js";
import type { ColumnSource } from "./values/column-source.js";
import { areDatesInDigits, areFalseDates, datesOf, mostAre } from "./values/date-column.js";
import { SHORT_DATE } from "./values/dates.js";
import { markOfTable, numbersOf } from "./values/number-column.js";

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
 * const table = readColumns("year,sales\n2023,1.5");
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
  /** @internal The names as they are written. */
  readonly header: string[];
  /** @internal Whether a name that is written twice means its first column, as in a saved model. */
  findsFirst = false;
  readonly #grid: Grid;
  readonly #options: TableOptions;
  readonly #markers: Set<string> | undefined;
  readonly #kinds = new Map<number, CellKind | undefined>();
  /** The columns that are not in the file, and the one that each was counted from. */
  readonly #added = new Map<number, { values: Float64Array; from?: number }>();
  #shown: { mark: DecimalMark | undefined } | undefined;

  /** @internal */
  constructor(grid: Grid, options: TableOptions, holdsItems = false) {
    this.#grid = grid;
    this.#options = { ...options };
    this.#markers = options.missingValues && new Set(options.missingValues.map(String));
    const { header, width } = takeLayout(grid, options, () => this.decimal, holdsItems);
    if (width === 0) throw badInput("The file holds nothing but comments.");
    checkLimit(grid.rows * width, MAX_CELLS, "cells, with those that short rows lack");
    this.header = header ?? [];
    this.names = distinctNames(this.header.map(tidy), width);
    this.length = grid.rows;
    this.hasHeader = header !== undefined;
    this.separator = grid.separator;
  }

  /** Each line that is neither data nor the header, and each guess so far, in the file's order. */
  get notes(): Note[] {
    return this.#grid.notes.list;
  }

  /** The decimal mark that the table shows, or else ".". */
  get decimal(): DecimalMark {
    return this.#options.decimal ?? this.#tableMark() ?? ".";
  }

  #tableMark(): DecimalMark | undefined {
    this.#shown ??= { mark: markOfTable(this.#grid) };
    return this.#shown.mark;
  }

  /** The column of a name, in any letter case, or of a place such as "2", which counts from 1. */
  find(name: string): number {
    const { names } = this;
    const written = (i: number): string =>
      (!this.findsFirst && tidy(this.header[i] ?? "")) || names[i];
    const matching = (same: (own: string) => boolean): number[] =>
      [...names.keys()].filter((i) => same(names[i]) || same(written(i)));
    const loose = (text: string): string => fold(text).replace(/^# ?(?=.)/, "");
    const exact = matching((own) => own === name);
    const found = exact.length > 0 ? exact : matching((own) => loose(own) === loose(name));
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
    if (!this.#kinds.has(column)) this.#kinds.set(column, this.#findKind(column));
    return this.#kinds.get(column);
  }

  #findKind(column: number): CellKind | undefined {
    const cells = this.#sample(column);
    const kind = areCodes(cells) ? "text" : usualKind(cells);
    if (this.#options.dateOrder === "ymd" && mostAre(SHORT_DATE, cells)) return "date";
    if (kind === "date" && areFalseDates(cells, this.names[column])) return "text";
    if (kind !== "number") return kind;
    const areDates = areDatesInDigits(cells, this.names[column], this.#options.decimal);
    return areDates === undefined ? undefined : areDates ? "date" : kind;
  }

  #sample(column: number): string[] {
    const cells: string[] = [];
    const step = Math.ceil(this.length / SAMPLE_CELLS);
    for (let row = 0; row < this.length; row++) {
      const cell = this.text(row, column);
      if (isNoValue(cell) || this.isMarker(cell)) continue;
      cells.push(cell);
      row += step - 1;
    }
    return cells;
  }

  /** A cell as it is written, without its quotes and outer blanks. */
  text(row: number, column: number): string {
    return this.#grid.cell(row, column);
  }

  /** @internal A cell with its blanks, or the number in a column that was added. */
  written(row: number, column: number): string | number {
    return this.#added.get(column)?.values[row] ?? this.#grid.written(row, column);
  }

  /** The line of the file on which a row starts, from 1. */
  line(row: number): number {
    return this.#grid.line(row);
  }

  /** The error for a cell, with its line in the file and the name of its column. */
  refusal(row: number, column: number, expected: Words): QuernError {
    return badCell(this.line(row), this.names[column], this.text(row, column), expected);
  }

  /** @internal Whether a cell is one of the option `missingValues`. */
  isMarker(cell: string): boolean {
    return this.#markers?.has(cell) === true;
  }

  /** @internal Appends a column of numbers once, with a note, and gives its index. */
  add(name: string, values: Float64Array, note: string, from?: number): number {
    for (const [column, own] of this.#added) if (own.from === from) return column;
    const column = this.names.length;
    this.names.push(distinctNames([...this.names, name], column + 1)[column]);
    this.#added.set(column, { values, from });
    this.#kinds.set(column, "number");
    this.#grid.note(0, note);
    return column;
  }

  /** @internal */
  incomplete(row: number, column: number, expected: Words): QuernError {
    const remedy = say`Correct it, or leave out such rows with ${theOption("skipIncomplete")}`;
    return this.refusal(row, column, say`${expected}. ${remedy}`);
  }

  /** A column's numbers, or dates in milliseconds. Any other cell is an error, or else NaN. */
  values(column: number, { skipIncomplete = false } = {}): Float64Array {
    return this.read(column, skipIncomplete, false);
  }

  /** @internal */
  read(column: number, skipIncomplete: boolean, isAnalysed: boolean): Float64Array {
    const kind = this.#kind(column);
    if (!kind)
      throw this.refusal(
        0,
        column,
        say`${theOption("decimal")}: "." for numbers, or "," for months`,
      );
    const source: ColumnSource = {
      grid: this.#grid,
      column,
      options: this.#options,
      isAnalysed,
      tableMark: () => this.#tableMark(),
      isMarker: (cell) => this.isMarker(cell),
      refusal: (row, expected) => this.refusal(row, column, expected),
      guess: (row, finding) =>
        this.#grid.note(row, `Column ${describe(this.names[column])} ${finding}.`),
    };
    const added = this.#added.get(column);
    const values =
      added?.values.slice() ??
      (kind === "date" ? datesOf(source, this.#sample(column)) : numbersOf(source));
    for (let row = 0; row < values.length && !skipIncomplete; row++) {
      if (!Number.isNaN(values[row])) continue;
      if (added?.from !== undefined)
        throw this.incomplete(row, added.from, "a period like the others");
      throw this.#notAValue(row, column, kind === "date");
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
    if (this.isMarker(cell)) return this.incomplete(row, column, `a ${kind} that is not missing`);
    if (areDates && kindOf(cell) === "number") return this.incomplete(row, column, FULL_DATE);
    const notation = kindOf(cell) === kind ? " written like those above" : "";
    return this.incomplete(row, column, `a ${kind}${notation}`);
  }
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
  return new Columns(openGrid(textOf(input, options.encoding), options, true), options);
}
