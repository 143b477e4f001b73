// Tells the layouts of basket files apart, by their first rows.

import { badInput } from "../input/error.js";
import { listNames } from "../input/names.js";
import { type Grid, usualWidth } from "./grid.js";
import { isNumber } from "./numbers.js";
import { isFlag, roleOf } from "./one-hot.js";
import type { BasketOptions } from "./options.js";
import { BLANKS } from "./scanner.js";

const SAMPLE_ROWS = 1000;

/** The share of cells or rows that makes a pattern, so that a few bad ones do not hide it. */
const NEARLY_ALL = 0.8;

/** How far down a title may reach. */
const TITLE_ROWS = 10;

/** How far to the right ids are looked for, and the most values of what is no id but a code. */
const ID_COLUMNS = 20;
const ATTRIBUTE_VALUES = 12;

/** What titles and an export's details have, and the names of products do not. */
const TITLE =
  /^# |:( |$)|\d{4}-\d\d|\b(baskets|transactions|orders|purchases|sales|report|export(ed)?|generated)\b/i;

/** The name of a column of whole baskets. */
export const LIST_NAME = /^(item|product|basket|transaction|order|purchase|cart)s?([ _]?list)?$/i;

const BASKET_NAME = /^tid$|basket|transaction|order|invoice|receipt|订单/i;
const ITEM_NAME = /item|product|description|article|sku|商品/i;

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
    const named = sample
      .slice(0, TITLE_ROWS)
      .find((top, row) => isLongHeader(top, sample.slice(row + 1)));
    if (numbered < 0 && (named || isTable(table, width))) {
      throw badInput(
        `The file looks like a table, with the columns ${listNames(named ?? table[0])}. Name those that ` +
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

/** The rows at the top that hold no known item, and read like a title or end at an empty line. */
function titleRows(grid: Grid, rows: string[][]): number {
  let title = 0;
  for (let row = 1; row < Math.min(rows.length - 1, TITLE_ROWS); row++) {
    const above = rows[row - 1];
    if (!standsApart(above, rows.slice(row))) break;
    const isSetApart = above.length === 1 && grid.followsGap(row) && !grid.followsGap(row + 1);
    const isShort = above.length <= 2 || grid.separator === BLANKS;
    if (isSetApart || (isShort && TITLE.test(above.join(" ")))) title = row;
  }
  return title;
}

function isLoneName([top = [], ...rest]: string[][]): boolean {
  // pandas names an unnamed column 0.
  const isName = LIST_NAME.test(top[0]) || (top[0] === "0" && !rest.flat().some(isNumber));
  return top.length === 1 && isName && standsApart(top, rest);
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

function columnsOf(rows: string[][], width: number): string[][] {
  return Array.from({ length: width }, (_, column) => rows.map((row) => row[column] ?? ""));
}

/** Mostly yes-or-no columns, below names or made of 0 and 1 alone. */
function isOneHot([top = [], ...rest]: string[][]): boolean {
  if (top.length < 2 || !rest.some((row) => row.some((cell) => cell !== "" && isFlag(cell))))
    return false;
  const roles = columnsOf(rest, top.length).map(roleOf);
  const count = (role: string): number => roles.filter((own) => own === role).length;
  if (2 * count("item") <= roles.length || count("other") > 0 || count("remark") > 1) return false;
  const areBits = top.length > 2 && top.every((cell) => /^([01]|true|false)$/i.test(cell));
  return areBits || standsApart(top, rest);
}

function isLongHeader(top: string[], rest: string[][]): boolean {
  const basket = top.findIndex((name) => BASKET_NAME.test(name));
  const hasItem = top.some((name, column) => column !== basket && ITEM_NAME.test(name));
  return basket >= 0 && hasItem && standsApart(top, rest);
}

/** Rows with a column of recurring ids, or of one width below a header. */
function isTable(rows: string[][], width: number): boolean {
  if (width < 2 || rows.length < 3) return false;
  const columns = columnsOf(rows, width);
  const isEven =
    nearlyAll(rows, (row) => row.length === width) && rows.every((row) => row.length <= width + 1);
  const hasDigits = columns.map((cells) => nearlyAll(cells.slice(1), (cell) => /\d/.test(cell)));
  const hasWords = columns.some((cells) => nearlyAll(cells, (cell) => /^\D+$/.test(cell)));
  // Many columns of whole numbers are the coded attributes of the classic mining benchmarks.
  const areCodes = width > 3 && columns.every((cells) => cells.every((cell) => /^\d+$/.test(cell)));
  if (!isEven && !hasWords) return false;
  if (isEven && standsApart(rows[0], rows.slice(1)) && !areCodes) return true;
  return columns.slice(0, ID_COLUMNS).some((cells, column) => {
    const distinct = new Set(cells).size;
    const mayBeIds = hasDigits[column] ? distinct > 1 : isEven && width === 2 && distinct > 2;
    if (!mayBeIds || distinct === cells.length) return false;
    if (areCodes && distinct <= ATTRIBUTE_VALUES) return false;
    const runs = cells.filter((cell, row) => cell !== cells[row - 1]).length;
    const isSortedKey = column === 0 && hasDigits[0] && runs === distinct;
    if (areCodes) return isSortedKey;
    return (
      isSortedKey ||
      standsApart(
        cells,
        columns.filter((_, other) => other !== column),
      )
    );
  });
}
