// Tells the layouts of basket files apart, by their first rows.

import { badInput, listNames } from "../../core/refusal.js";
import { say, theOption } from "../../core/words.js";
import type { BasketOptions } from "../options.js";
import { type Grid, usualWidth } from "../scan/grid.js";
import { isDate } from "../values/dates.js";
import { isPlainId, startsWithIds } from "./basket-ids.js";
import {
  checkFirstBasket,
  isLoneName,
  nearlyAll,
  numberedHeader,
  standsApart,
  TITLE_ROWS,
  titleRows,
} from "./basket-top.js";
import { filledColumns, isFlag, roleOf } from "./one-hot.js";

const SAMPLE_ROWS = 1000;

/** How far to the right ids are looked for, and the most values of what is no id but a code. */
const ID_COLUMNS = 20;
const ATTRIBUTE_VALUES = 12;

const BASKET_NAME = /^tid$|basket|transaction|order|invoice|receipt|订单/i;
export const ITEM_NAME = /item|product|description|article|sku|商品/i;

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
  const hasIds = !options.layout && startsWithIds(rows);
  if (!options.layout) {
    const width = usualWidth(rows.slice(rows.length >> 1).map((cells) => cells.length));
    const table = rows.slice(rows.findIndex((cells) => cells.length >= width));
    if (isOneHot(table)) return "one-hot";
    const named = sample
      .slice(0, TITLE_ROWS)
      .find((top, row) => isLongHeader(top, sample.slice(row + 1)));
    // A table may number its rows too, but then it has further columns of digits.
    const isLong = hasIds
      ? table.every((cells) => cells.length === width && /\d/.test(cells.slice(1).join())) &&
        isTable(table, width)
      : named || isTable(table, width);
    if (numbered < 0 && isLong) {
      throw badInput([
        `The file looks like a table, with the columns ${listNames(named ?? table[0])}. Name those that `,
        say`identify a basket with ${theOption("basket")}, and that of the items with ${theOption("item")}. `,
        say`If each line is a basket, set ${theOption("layout")} to "rows".`,
      ]);
    }
  }
  const namesIds = hasIds && !/\d/.test(rows[0][0]);
  const hasHeader = options.header ?? (numbered >= 0 || namesIds || isLoneName(rows));
  if (!hasHeader && options.header === undefined && !options.layout && !hasIds)
    checkFirstBasket(grid, title, rows, options.knownItems);
  const firstRow = title + Number(hasHeader);
  if (firstRow > 0 && firstRow < grid.rows) {
    options.onNote?.(`The baskets start on line ${grid.line(firstRow)}, below a title or header.`);
  }
  const skipsIds = hasIds || (hasHeader && numbered > 0);
  if (skipsIds) options.onNote?.("The first cell of each line is taken as its id, and is no item.");
  const skipsDates =
    skipsIds && !options.layout && rows.slice(Number(hasHeader)).every(hasDateAfterId);
  if (skipsDates) options.onNote?.("The date that follows each id is no item.");
  return { firstRow, firstColumn: Number(skipsIds) + Number(skipsDates) };
}

/** Digits alone may be a product's code, and so may a cell like the next one. */
function hasDateAfterId([, second = "", third = ""]: string[]): boolean {
  return /\D/.test(second) && isDate(second) && !isDate(third);
}

function columnsOf(rows: string[][], width: number): string[][] {
  return Array.from({ length: width }, (_, column) => rows.map((row) => row[column] ?? ""));
}

/** Mostly yes-or-no columns, below names or made of 0 and 1 alone. */
function isOneHot([top = [], ...rest]: string[][]): boolean {
  if (top.length < 2 || !rest.some((row) => row.some((cell) => cell !== "" && isFlag(cell))))
    return false;
  const roles = filledColumns(rest, top.length).map((cells, column) =>
    roleOf(cells, rest.length, top[column]),
  );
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
  if (hasWords && columns[0].every(isPlainId) && new Set(columns[0]).size > 1) return true;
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
