import { readOptions } from "../../core/options.js";
import { badInput, badOption, describe, listNames } from "../../core/refusal.js";
import { optionFirst, say, theOption } from "../../core/words.js";
import { Columns } from "../columns.js";
import { isIdName, SUBJECT } from "../layout/header-words.js";
import { checkLimit } from "../messages.js";
import { BASKET_CHECKS, type BasketOptions } from "../options.js";
import type { Grid } from "../scan/grid.js";
import { openGrid } from "../scan/separator.js";
import { type FileContents, fold, textOf } from "../scan/text.js";
import { isNoValue, isValue } from "../values/cell-kind.js";
import { openBaskets } from "./basket-grid.js";
import { findLayout, ITEM_NAME, type RowsLayout } from "./basket-layout.js";
import { LIST_NAME } from "./basket-top.js";
import { areListsOfItems, areOftenLists, isItemList, listMark, splitList } from "./item-lists.js";
import { ItemNames, isWord, MAX_DISTINCT } from "./items.js";
import { filledColumns, flagOf, isFlag, roleOf } from "./one-hot.js";

/** Many more would exhaust the heap of a default Node. */
const MAX_ROWS = MAX_DISTINCT;

/** The rows that tell what a column of a table holds. */
const SAMPLE_ROWS = 1000;

const ASK_HEADER = say`Tell whether it is a header with ${theOption("header")}.`;

/**
 * Reads baskets for `apriori`: one on each line, a one-hot table, or with `basket` and `item` a
 * table with one item a row. Items are strings.
 *
 * @example
 * readBaskets("order,product\n1,tea\n1,milk\n2,tea", { basket: "order", item: "product" });
 * // [["tea", "milk"], ["tea"]]
 */
export function readBaskets(input: FileContents, options: BasketOptions = {}): string[][] {
  readOptions("readBaskets", options, BASKET_CHECKS);
  const { basket, item } = options;
  if (basket !== undefined && item === undefined) {
    throw badOption(
      say`${optionFirst("basket")} needs ${theOption("item")}, which names the column of items.`,
    );
  }
  if (item !== undefined && options.layout) {
    throw badOption(
      say`${optionFirst("layout")} does not go with ${theOption("item")}. Leave one out.`,
    );
  }
  const text = textOf(input, options.encoding);
  const grid =
    item === undefined ? openBaskets(text, options) : openGrid(text, options.separator, true);
  checkLimit(grid.rows, MAX_ROWS, "rows of baskets");
  const names = new ItemNames();
  return names.unify(basketsOf(grid, names, options), options.onNote);
}

function basketsOf(grid: Grid, names: ItemNames, options: BasketOptions): string[][] {
  const { basket, item } = options;
  if (item === undefined) {
    const layout = findLayout(grid, options);
    return layout === "one-hot" ? fromOneHot(grid, options) : fromRows(grid, names, layout);
  }
  const table = new Columns(grid, options, true);
  if (basket === undefined) return fromLists(table, names, item, options);
  const keys = [basket].flat().map((name) => table.find(name));
  const column = table.find(item);
  if (options.header === undefined && /^\d+$/.test(item)) checkHeader(table, column);
  for (const own of [...keys, column]) checkWholeCodes(table, own);
  return splitListedItems(fromLong(table, names, keys, column, options), names);
}

/** Among rows of text alone the first passes for a header, so its names must read like one. */
function checkHeader(table: Columns, item: number): void {
  const { names, hasHeader } = table;
  if (!hasHeader || names.some((_, column) => isValue(table.kind(column)))) return;
  if (names.some((name) => SUBJECT.test(name) || ITEM_NAME.test(name) || isIdName(name))) return;
  throw badInput(
    say`${describe(names[item])} may be the first item, or name the column. ${ASK_HEADER}`,
  );
}

/** A spreadsheet saves a long code as 4.00638E+12, which makes many of them one. */
function checkWholeCodes(table: Columns, column: number): void {
  for (let row = 0; row < Math.min(table.length, SAMPLE_ROWS); row++) {
    if (/^\d([.,]\d{1,5})?E\+1\d$/.test(table.text(row, column)))
      throw table.refusal(row, column, "a code with all its digits. Save the column as text");
  }
}

function fromRows(grid: Grid, names: ItemNames, { firstRow, firstColumn }: RowsLayout): string[][] {
  const baskets: string[][] = [];
  const items: string[] = [];
  for (let row = firstRow; row < grid.rows; row++) {
    let size = 0;
    for (let column = firstColumn, width = grid.width(row); column < width; column++) {
      const item = names.of(grid.cell(row, column));
      if (item !== "") items[size++] = item;
    }
    baskets.push(items.slice(0, size));
  }
  return baskets;
}

function itemsOf(list: string, mark: string, names: ItemNames): string[] {
  return splitList(list, mark).flatMap((item) => names.of(item) || []);
}

function fromLists(
  table: Columns,
  names: ItemNames,
  item: string,
  { header }: BasketOptions,
): string[][] {
  const column = table.find(item);
  const name = table.names[column];
  const cells = Array.from({ length: table.length }, (_, row) => table.text(row, column));
  const mark = listMark([name, ...cells]);
  const mayBeData = table.hasHeader && header === undefined && fold(name) !== fold(item);
  if (mayBeData && isFirstBasket(table, name, cells, mark)) cells.unshift(name);
  if (!areOftenLists(cells, mark)) {
    throw badInput([
      `Column ${describe(name)} holds single items, not lists of them. Name the `,
      say`column that identifies a basket with ${theOption("basket")}.`,
    ]);
  }
  return cells.map((cell) => itemsOf(cell, mark, names));
}

/** Among rows of text alone the first passes for a header, though its `name` may be a basket. */
function isFirstBasket(table: Columns, name: string, lists: string[], mark: string): boolean {
  if (LIST_NAME.test(name)) return false;
  if (isItemList(name, mark) || lists.some((list) => splitList(list, mark).includes(name)))
    return true;
  // An id is like the one below it, as T1 is above T2.
  const [top, next] = [table.names[0], table.text(0, 0)].map((id) => id.replace(/\d+/g, "0"));
  if (table.names.length > 1) return top === next;
  throw badInput(say`${describe(name)} may be the first basket, or name the column. ${ASK_HEADER}`);
}

/** The baskets of a long table, whose cells may each list several items. */
function splitListedItems(baskets: string[][], names: ItemNames): string[][] {
  const cells = names.list();
  const mark = listMark(cells);
  const isOneRowEach = baskets.every((basket) => basket.length === 1);
  if (!areListsOfItems(cells, mark, isOneRowEach)) return baskets;
  return baskets.map((basket) => basket.flatMap((cell) => itemsOf(cell, mark, names)));
}

/** Visits each row. `take` gives the column of a cell that it cannot use, or else -1. */
function takeRows(
  table: Columns,
  expected: string,
  { skipIncomplete, onNote }: BasketOptions,
  take: (row: number) => number,
): void {
  let skipped = 0;
  for (let row = 0; row < table.length; row++) {
    const bad = take(row);
    if (bad >= 0 && !skipIncomplete) throw table.incomplete(row, bad, expected);
    if (bad >= 0) skipped++;
  }
  if (skipped > 0) onNote?.(`Incomplete rows left out: ${skipped}.`);
}

function fromLong(
  table: Columns,
  names: ItemNames,
  keys: number[],
  item: number,
  options: BasketOptions,
): string[][] {
  if (keys.includes(item))
    throw badOption(say`${optionFirst("item")} names a column of ${theOption("basket")}.`);
  const itemName = table.names[item];
  const keyName = keys.map((column) => table.names[column]).join("\0");
  const baskets = new Map<string, string[]>();
  let lastKey: string | undefined;
  let basket: string[] = [];
  takeRows(table, "a value", options, (row) => {
    let key = "";
    for (const column of keys) {
      const part = table.text(row, column);
      if (part !== lastKey && isNoValue(part)) return column;
      key = key === "" ? part : `${key}\0${part}`;
    }
    const name = names.of(table.text(row, item));
    if (name === "") return item;
    if (key !== lastKey) {
      // Files that were joined end to end repeat their header.
      if (name === itemName && key === keyName) return -1;
      lastKey = key;
      const spelled = key.normalize("NFKC");
      basket = baskets.get(spelled) ?? [];
      if (basket.length === 0) baskets.set(spelled, basket);
    }
    basket.push(name);
    return -1;
  });
  return mergeByCase(baskets, options);
}

/** Keys that are all words, such as names, count in any letter case. Codes such as xKqP keep theirs. */
function mergeByCase(baskets: Map<string, string[]>, { onNote }: BasketOptions): string[][] {
  const merged = new Map<string, string[]>();
  for (const [key, items] of baskets) {
    if (!isWord(key) || /\p{Ll}\p{Lu}/u.test(key)) return [...baskets.values()];
    merged.set(fold(key), merged.get(fold(key))?.concat(items) ?? items);
  }
  if (merged.size < baskets.size)
    onNote?.("Baskets whose names differ only in their letter case count as one.");
  return [...merged.values()];
}

function fromOneHot(grid: Grid, options: BasketOptions): string[][] {
  const header = options.header ?? !grid.cells(0).every(isFlag);
  const table = new Columns(grid, { ...options, header });
  const items = table.names;
  const sample = Array.from({ length: Math.min(table.length, SAMPLE_ROWS) }, (_, row) =>
    table.cells(row),
  );
  const samples = filledColumns(sample, items.length);
  const roles = samples.map((cells, column) =>
    roleOf(cells, sample.length, header && items[column] === "column 1" ? "" : items[column]),
  );
  const isLeftOut = (column: number): boolean =>
    roles[column] === "id" || roles[column] === "remark";
  const columns = [...items.keys()].filter((column) => !isLeftOut(column));
  const leftOut = table.names.filter((_, column) => isLeftOut(column));
  if (columns.length === 0) throw badInput("No column holds yes or no, such as 1 or 0.");
  if (leftOut.length > 0) options.onNote?.(`Columns that are no items: ${listNames(leftOut)}.`);
  const flags = new Map<string, boolean | undefined>();
  const baskets: string[][] = [];
  // Where an empty cell is the only no, a row of them is a basket without items.
  const isNoSpelled = columns.some((column) =>
    samples[column].some((cell) => flagOf(cell) === false),
  );
  const hasEmptyRows = !isNoSpelled && leftOut.length === 0;
  takeRows(table, "yes or no, such as 1 or 0", options, (row) => {
    for (let empty = hasEmptyRows ? table.emptyRowsAbove(row) : 0; empty > 0; empty--)
      baskets.push([]);
    const basket: string[] = [];
    for (const column of columns) {
      const cell = table.text(row, column);
      const flag = flags.get(cell) ?? flagOf(cell);
      if (flag === undefined) return column;
      if (!flags.has(cell)) flags.set(cell, flag);
      if (flag) basket.push(items[column]);
    }
    baskets.push(basket);
    return -1;
  });
  return baskets;
}
