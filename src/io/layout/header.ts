// Finds the row that names the columns. What lies above it is a title.

import { badInput, listNames } from "../../core/refusal.js";
import { atLine, say, theOption } from "../../core/words.js";
import type { QuernError } from "../../index.js";
import { type Grid, range } from "../scan/grid.js";
import { BLANKS } from "../scan/scanner.js";
import { holdsValue, kindOf } from "../values/cell-kind.js";
import { isNumber } from "../values/numbers.js";
import type { Shape } from "./shape.js";
import { areValuedNames, isSubjectByPeriod } from "./valued-names.js";
import { DETAIL, isUsualName, LACKING } from "./words.js";

/** How far down the details above a table may reach. */
const DETAIL_ROWS = 10;

const TITLE = /^[^([]+ (report|export|summary|overview|by)\b/i;

export function askHeader(grid: Grid, row: number, doubt: string): QuernError {
  return badInput([
    say`${atLine(grid.line(row))} (${listNames(grid.cells(row))}) ${doubt}. `,
    say`Tell whether it is a header with ${theOption("header")}.`,
  ]);
}

/** The row on which a table starts, and whether it is a header. */
export type Top = [row: number, isHeader: boolean];

/** The first rows of a file, and what each could be. */
export class Head {
  readonly #grid: Grid;
  readonly #shape: Shape;
  readonly #rows: string[][];

  constructor(grid: Grid, shape: Shape, rows: string[][]) {
    this.#grid = grid;
    this.#shape = shape;
    this.#rows = rows;
  }

  /** `header` is the option. */
  findTop(header: true | undefined): Top {
    const [grid, shape, rows] = [this.#grid, this.#shape, this.#rows];
    if (shape.valued.length === 0) return this.#topOfText(header);
    let top = -1;
    let first = -1;
    for (const [row, cells] of rows.entries()) {
      if (!shape.hasValues(cells)) {
        if (this.#isWordy(row) && (top < 0 || this.#replaces(row, top, header))) top = row;
      } else if (this.#isDetail(row, top)) top = -1;
      else {
        const isBelowTitle = top < 0 || (DETAIL.test(rows[top][0]) && grid.followsGap(row));
        if (isBelowTitle && first < 0 && this.#namesPeriods(row)) return [row, true];
        if (first < 0) first = row;
        if (shape.words(cells).length === 0) break;
      }
    }
    if (top >= 0 || first < 0) return [Math.max(top, 0), true];
    const isHeader = header ?? areValuedNames(rows[first], rows.slice(first + 1), shape.valued);
    if (isHeader === undefined)
      throw askHeader(grid, first, "may be data, or name the columns by years");
    // Without a header, a row above that has the table's width may just lack its values.
    const lacksValues = (row: number): boolean =>
      grid.width(row) >= shape.width &&
      shape.words(rows[row]).length === 0 &&
      !grid.followsGap(row + 1);
    while (!isHeader && first > 0 && lacksValues(first - 1)) first--;
    return [first, isHeader];
  }

  /** Whether a row without values has several words, or is the names beside an index that has none. */
  #isWordy(row: number): boolean {
    const [shape, cells] = [this.#shape, this.#rows[row]];
    const isBesideIndex = cells[0] === "" && cells.length === shape.width;
    if (shape.words(cells).length === 0)
      return isBesideIndex && shape.valued.join() === "0" && !this.#recurs(row);
    return isBesideIndex || cells.filter(Boolean).length >= Math.min(2, shape.width);
  }

  /** Among text alone, a title is narrower than the table, and names do not come again. */
  #topOfText(header: true | undefined): Top {
    const [grid, rows, { width }] = [this.#grid, this.#rows, this.#shape];
    const isTitle = (cells: string[], row: number): boolean =>
      cells.length < width &&
      !(isUsualName(cells[0]) && grid.width(row) >= width && !DETAIL.test(cells[0])) &&
      (cells.length === 1 ||
        grid.width(row) < width ||
        DETAIL.test(cells[0]) ||
        grid.followsGap(row + 1));
    const top = Math.max(
      0,
      rows.findIndex((cells, row) => !isTitle(cells, row)),
    );
    const again = rows[top].filter((cell, column) =>
      rows.some((cells, row) => row > top && cell !== "" && cells[column] === cell),
    );
    return [top, header ?? (isUsualName(rows[top][0]) || 2 * again.length < rows[top].length)];
  }

  /** Whether one of a row's cells comes again in its column, other than in a copy of the row. */
  #recurs(row: number): boolean {
    const own = this.#rows[row];
    const isAgain = (cell: string, column: number): boolean => cell !== "" && cell === own[column];
    return this.#rows.slice(row + 1).some((cells) => cells.some(isAgain) && !cells.every(isAgain));
  }

  /** Whether it has text for each column of values, which is not that of a row of data. */
  #mayName(row: number): boolean {
    const [shape, cells] = [this.#shape, this.#rows[row]];
    const isProse = this.#grid.separator === BLANKS && cells.length > shape.kinds.length + 1;
    if (isProse || this.#grid.width(row) < shape.width || shape.hasValues(cells)) return false;
    const words = shape.words(cells);
    const needed = shape.valued.length - Number(shape.startsWithValues && cells[0] === "");
    return (
      words.length >= needed && !words.some((word) => LACKING.test(word)) && !this.#recurs(row)
    );
  }

  #namesPeriods(row: number): boolean {
    const cells = this.#rows[row];
    return (
      cells.length >= this.#shape.width &&
      cells[0] !== "" &&
      isSubjectByPeriod(cells, this.#rows.slice(row + 1))
    );
  }

  /** Whether a label and a value, such as "Year,2024", stand above the header and are no data. */
  #isDetail(row: number, top: number): boolean {
    const rows = this.#rows;
    const isPair = (cells: string[]): boolean =>
      cells.filter(Boolean).length <= 2 && !holdsValue(cells.find(Boolean));
    const isKnown = DETAIL.test(rows[row].find(Boolean) ?? "");
    if (top >= 0 && this.#mayName(top) && !(isKnown && DETAIL.test(rows[top][0]))) return false;
    const next = range(row + 1, Math.min(rows.length - 1, DETAIL_ROWS)).find(
      (own) => this.#mayName(own) || (isKnown && this.#namesPeriods(own)),
    );
    if (next === undefined || !rows.slice(row, next).every(isPair)) return false;
    return (
      (isKnown && (top < 0 || isUsualName(rows[next][0]))) ||
      this.#shape.width > 2 ||
      this.#grid.followsGap(next)
    );
  }

  /** Two rows of text are a title and the header, or the header and a row with bad cells. */
  #replaces(lower: number, upper: number, header: true | undefined): boolean {
    const [grid, shape] = [this.#grid, this.#shape];
    const [above, cells] = [this.#rows[upper], this.#rows[lower]];
    if (!this.#mayName(lower) || (grid.separator === BLANKS && isNumber(cells[cells.length - 1])))
      return false;
    const isMisfit =
      grid.separator === BLANKS
        ? above.length !== cells.length && cells.length >= shape.width
        : grid.width(upper) < shape.width;
    if (isMisfit || (TITLE.test(above.join(" ").slice(0, 200)) && isUsualName(cells[0])))
      return true;
    if (
      !this.#mayName(upper) &&
      (lower > upper + 1 || grid.followsGap(lower) || grid.separator === BLANKS)
    )
      return true;
    if (isUsualName(cells[0]) && !isUsualName(above[0]) && !hasGroups(above, shape)) return true;
    if (!grid.followsGap(lower) || isUsualName(above[0])) return false;
    const isProse = DETAIL.test(above[0]) || above.some((cell) => cell.split(" ").length > 2);
    if (isProse || isNoRecord(cells, shape)) return true;
    if (header) return false;
    throw askHeader(grid, upper, "may name the columns, or be a title to remove");
  }
}

/** Whether a row of names leaves some columns without one of their own. */
export function hasGroups(names: string[], { width }: Shape): boolean {
  return new Set(names.slice(1).filter(Boolean)).size < width - 1;
}

/** Whether a row has more text in place of values than a slip or an "absent" would explain. */
export function isNoRecord(cells: string[], shape: Shape): boolean {
  const words = shape.words(cells);
  if (shape.hasValues(cells) || words.some((word) => LACKING.test(word))) return false;
  return new Set(words).size > 1 || (shape.startsWithValues && kindOf(cells[0]) === "text");
}
