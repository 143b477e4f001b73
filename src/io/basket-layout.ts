// Tells the layouts of basket files apart, by their first rows.

import { type Grid, usualWidth } from "./grid.js";
import { badInput, quoteAll } from "./messages.js";
import { isNumber } from "./numbers.js";
import type { BasketOptions } from "./options.js";

const SAMPLE_ROWS = 1000;

/** The share of cells or rows that makes a pattern, so that a few bad ones do not hide it. */
const NEARLY_ALL = 0.8;

const YES = /^(1([.,]0+)?|true|t|yes|y|x|✓|wahr|vrai|是)$/i;
const NO = /^(|0([.,]0+)?|false|f|no|n|[-?]|falsch|faux|否)$/i;

/** What a cell of a one-hot table says, if it is a yes or a no. */
export function flagOf(cell: string): boolean | undefined {
  return YES.test(cell) || (NO.test(cell) ? false : undefined);
}

export const isFlag = (cell: string): boolean => flagOf(cell) !== undefined;

function nearlyAll<Value>(values: Value[], test: (value: Value) => boolean): boolean {
  return values.length > 0 && values.filter(test).length >= NEARLY_ALL * values.length;
}

/** Where the baskets of a file with one on each line begin. */
export interface RowsLayout {
  readonly firstRow: number;
  readonly firstColumn: number;
}

/** Refuses what looks like a table, since its ids and dates would be mined as items. */
export function findLayout(grid: Grid, options: BasketOptions): RowsLayout | "one-hot" {
  if (options.layout === "one-hot") return "one-hot";
  const sample = grid.top(SAMPLE_ROWS);
  const title = titleRows(grid, sample);
  const rows = sample.slice(title);
  const numbered = numberedHeader(rows);
  if (!options.layout) {
    const width = usualWidth(rows.slice(rows.length >> 1).map((cells) => cells.length));
    const table = rows.slice(rows.findIndex((cells) => cells.length >= width));
    if (isOneHot(table)) return "one-hot";
    if (numbered < 0 && isTable(table, width)) {
      throw badInput(
        `The file looks like a table, with the columns ${quoteAll(table[0])}. Name those that ` +
          "identify a basket with the option basket, and that of the items with the option item. " +
          'If each line is a basket, set the option layout to "rows".',
      );
    }
  }
  const hasHeader = options.header ?? (numbered >= 0 || isLoneName(rows));
  const firstRow = title + Number(hasHeader);
  if (firstRow > 0 && firstRow < grid.rows) {
    options.onNote?.(`The baskets start on line ${grid.line(firstRow)}, below a title or header.`);
  }
  return { firstRow, firstColumn: hasHeader ? Math.max(numbered, 0) : 0 };
}

/** Whether no cell of `top` occurs in `rest`, as is so for titles and names but not for items. */
function standsApart(top: string[], rest: string[][]): boolean {
  const cells = new Set(top.filter((cell) => cell !== ""));
  return rest.length > 0 && !rest.some((row) => row.some((cell) => cells.has(cell)));
}

/** The number of rows above the first empty line, if they are few and hold no known item. */
function titleRows(grid: Grid, rows: string[][]): number {
  for (let row = 1; row < Math.min(rows.length / 2, 10); row++) {
    if (grid.line(row) === grid.line(row - 1) + 1) continue;
    const isHeader = row === 1 && rows[0].length > 1 && rows[0].length >= rows[1].length;
    return !isHeader && standsApart(rows.slice(0, row).flat(), rows.slice(row)) ? row : 0;
  }
  return 0;
}

function isLoneName([top = [], ...rest]: string[][]): boolean {
  return (
    top.length === 1 && /^(items?|products?|baskets?)$/i.test(top[0]) && standsApart(top, rest)
  );
}

/** For a header such as "Item 1, Item 2" or "id, Item 1, Item 2", its first column of items; or -1. */
function numberedHeader([top = [], ...rest]: string[][]): number {
  return [0, 1].findIndex((from) => {
    const names = top.slice(from);
    const [, stem, start] = /^(\D*)([01])$/.exec(names[0] ?? "") ?? [];
    const items = rest.map((cells) => cells.slice(from));
    return (
      names.length > 1 &&
      names.every((name, i) => name === `${stem}${Number(start) + i}`) &&
      items.every((cells) => cells.length <= names.length) &&
      (stem !== "" || !items.flat().some(isNumber)) &&
      standsApart(names, items)
    );
  });
}

/** Below names, yes or no in all but the first column; or without names, only 0 and 1. */
function isOneHot([top = [], ...rest]: string[][]): boolean {
  const cells = rest.flatMap((row) => row.slice(1)).filter((cell) => cell !== "");
  if (!nearlyAll(cells, isFlag)) return false;
  const areBits = top.length > 2 && top.every((cell) => /^([01]|true|false)$/i.test(cell));
  return areBits || standsApart(top.slice(1), rest);
}

/** Rows of one width that have a header, or a column of recurring ids. */
function isTable(rows: string[][], width: number): boolean {
  if (width < 2 || rows.length < 3 || !nearlyAll(rows, (row) => row.length === width)) return false;
  if (rows.some((row) => row.length > width + 1)) return false;
  const columns = rows[0].map((_, column) => rows.map((row) => row[column] ?? ""));
  const hasDigits = (cells: string[]): boolean => nearlyAll(cells, (cell) => /\d/.test(cell));
  // Many columns of whole numbers are the coded attributes of the classic mining benchmarks.
  const areCodes = width > 3 && columns.every((cells) => cells.every((cell) => /^\d+$/.test(cell)));
  if (areCodes) return false;
  if (standsApart(rows[0], rows.slice(1))) return true;
  return columns.some((cells, column) => {
    const distinct = new Set(cells).size;
    const others = columns.filter((_, other) => other !== column);
    const runs = cells.filter((cell, row) => cell !== cells[row - 1]).length;
    if (distinct < 2 || distinct === cells.length) return false;
    if (hasDigits(cells)) return runs === distinct || standsApart(cells, others);
    return width === 2 && distinct > 2 && standsApart(cells, others);
  });
}
