// Tells the layouts of basket files apart, by their first rows.

import { badInput, listNames } from "../../core/refusal.js";
import { say, theOption } from "../../core/words.js";
import { isIdName, REMARK, SUBJECT } from "../layout/words.js";
import type { BasketOptions } from "../options.js";
import { mostCommon } from "../scan/grid.js";
import { isNumber } from "../values/numbers.js";
import { PLAIN_ID, startsWithIds } from "./ids.js";
import { numberedHeader } from "./lines.js";
import { isFlag, rolesOf } from "./one-hot.js";
import { areDistinct, filledColumns, nearlyAll, standsApart } from "./samples.js";

/** How far to the right ids are looked for, and the most values of an attribute. */
const ID_COLUMNS = 20;
const FEW_VALUES = 12;
const TITLE_ROWS = 10;

const BASKET_NAME = /^tid$|basket|transaction|order|invoice|receipt|订单/i;
export const ITEM_NAME = /item|product|description|article|sku|商品/i;

/** Refuses any other table, since its ids and dates would be mined as items. */
export function findLayout(
  sample: string[][],
  titles: number,
  header?: boolean,
): NonNullable<BasketOptions["layout"]> {
  const remarks =
    sample[titles].length > 2 ? sample[titles].findIndex((name) => REMARK.test(name)) : -1;
  const rows = sample
    .slice(titles)
    .map((cells) => (remarks < 0 ? cells : cells.toSpliced(remarks, 1)));
  const width = mostCommon(rows.slice(rows.length >> 1).map((cells) => cells.length));
  const table = rows.slice(rows.findIndex((cells) => cells.length >= width));
  const [top, ...rest] = table;
  const isNamed = header ?? standsApart(top, rest);
  const named = sample
    .slice(0, TITLE_ROWS)
    .find((cells, row) => isLongHeader(cells, sample.slice(row + 1)));
  const areBits = top.length > 2 && top.every((cell) => /^([01]|true|false)$/i.test(cell));
  const hasFlags = (cells: string[]): boolean => cells.some((cell) => cell !== "" && isFlag(cell));
  const roles =
    top.length > 1 && (isNamed || areBits) && rest.some(hasFlags) ? rolesOf(top, rest) : [];
  const count = (role: string): number => roles.filter((own) => own === role).length;
  const isOneHot = 2 * count("item") > roles.length && count("number") === 0 && count("remark") < 2;
  if (isOneHot && count("remark") === 0) return "one-hot";
  const isNumbered = numberedHeader(rows) >= 0;
  if (!named && (isNamed ? areAttributes(rest, top, !isNumbered) : areAttributes(table, [], false)))
    return "attributes";
  if (isOneHot) return "one-hot";
  if (isNumbered) return "rows";
  // A table may number its rows too, but then it has further columns of digits.
  const hasDigits = (cells: string[]): boolean =>
    cells.length === width && /\d/.test(cells.slice(1).join());
  const isLong = startsWithIds(rows)
    ? table.every(hasDigits) && isTable(table, width)
    : named || isTable(table, width);
  if (!isLong) return "rows";
  throw badInput([
    `The file looks like a table, with the columns ${listNames(named ?? top)}. Name those that `,
    say`identify a basket with ${theOption("basket")}, and that of the items with ${theOption("item")}. `,
    say`Or set ${theOption("layout")} to "rows" if each line is a basket, "one-hot" if each column is `,
    'an item, or "attributes" for items such as color=red.',
  ]);
}

function isLongHeader(top: string[], rest: string[][]): boolean {
  const basket = top.findIndex((name) => BASKET_NAME.test(name));
  const hasItem = top.some((name, column) => column !== basket && ITEM_NAME.test(name));
  return basket >= 0 && hasItem && standsApart(top, rest);
}

/**
 * A few repeating values in each column. Baskets of one size have those too, so either rows often have a
 * value twice, or the `names` count and each column has values of its own.
 */
function areAttributes(rows: string[][], names: string[], doNamesCount: boolean): boolean {
  const width = names.length || rows[0].length;
  if (rows.length < 4 || width < 2 || rows.some((cells) => cells.length > width)) return false;
  if (!nearlyAll(rows, (cells) => cells.length === width)) return false;
  if (names.some((name) => isIdName(name) || ITEM_NAME.test(name) || isNumber(name))) return false;
  const isWord = (cell: string): boolean =>
    !/^(|na|nan|null|-)$/i.test(cell) && (width > 3 || !/^\d+$/.test(cell));
  const repeats = rows.filter((cells) => !areDistinct(cells.filter(isWord))).length;
  const values = filledColumns(rows, width).map((cells) => [...new Set(cells)]);
  const isNamedSo =
    doNamesCount &&
    (width > 2 || !SUBJECT.test(names[0])) &&
    (repeats > 0 || areDistinct(values.flat().filter(isWord)));
  if (!isNamedSo && 4 * repeats < rows.length) return false;
  // The lines of an order stand together under its number.
  const runs = rows.filter(([id], row) => id !== rows[row - 1]?.[0]).length;
  if (!isNamedSo && /\d/.test(rows[0][0]) && runs > 2 && runs === values[0].length) return false;
  const most = Math.min(0.75 * rows.length, Math.max(FEW_VALUES, rows.length / 20));
  return values.every((own) => own.length <= most);
}

/** Rows with a column of recurring ids, or of one width below a header. */
function isTable(rows: string[][], width: number): boolean {
  if (width < 2 || rows.length < 3) return false;
  const columns = Array.from({ length: width }, (_, column) =>
    rows.map((row) => row[column] ?? ""),
  );
  const isEven =
    nearlyAll(rows, (row) => row.length === width) && rows.every((row) => row.length <= width + 1);
  const hasWords = columns.some((cells) => nearlyAll(cells, (cell) => /^\D+$/.test(cell)));
  if (!isEven && !hasWords) return false;
  // Many columns of whole numbers are the coded attributes of the classic mining benchmarks.
  const areCodes = width > 3 && columns.every((cells) => cells.every((cell) => /^\d+$/.test(cell)));
  if (hasWords && columns[0].every((id) => PLAIN_ID.test(id)) && new Set(columns[0]).size > 1)
    return true;
  if (isEven && standsApart(rows[0], rows.slice(1)) && !areCodes) return true;
  return columns.slice(0, ID_COLUMNS).some((cells, column) => {
    const distinct = new Set(cells).size;
    const hasDigits = nearlyAll(cells.slice(1), (cell) => /\d/.test(cell));
    const mayBeIds = hasDigits
      ? distinct > (areCodes ? FEW_VALUES : 1)
      : isEven && width === 2 && distinct > 2;
    if (!mayBeIds || distinct === cells.length) return false;
    const runs = cells.filter((cell, row) => cell !== cells[row - 1]).length;
    if (column === 0 && hasDigits && runs === distinct) return true;
    return !areCodes && standsApart(cells, columns.toSpliced(column, 1));
  });
}
