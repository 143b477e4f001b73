// Baskets from the named columns of a table: order lines, lists in cells, and attributes.

import { badInput, badOption, describe } from "../../core/refusal.js";
import { optionFirst, say, theOption } from "../../core/words.js";
import { basketsOfAttributes, basketsOfLines, listBaskets } from "../../data/basket-table.js";
import { type Column, columnFrom } from "../../data/column.js";
import { Columns } from "../columns.js";
import { askHeader } from "../layout/header.js";
import { isIdName, SUBJECT } from "../layout/words.js";
import type { BasketOptions } from "../options.js";
import { type Grid, range } from "../scan/grid.js";
import { fold } from "../scan/text.js";
import { holdsValue, isNoValue } from "../values/cell-kind.js";
import { parseNumber } from "../values/numbers.js";
import { type IdentifiedBaskets, identified } from "./identified.js";
import { type ItemNames, isWord } from "./items.js";
import { ITEM_NAME } from "./layout.js";
import {
  areListsOfItems,
  areOftenLists,
  isItemList,
  LIST_NAME,
  listMark,
  splitList,
} from "./lists.js";
import { SAMPLE_ROWS } from "./samples.js";

const QUANTITY_NAME = /^(qty|quantity|units|menge|anzahl|quantité|cantidad|quantidade|数量)$/i;

const columnOf = (table: Columns, column: number, get: (row: number) => unknown): Column =>
  columnFrom("file", [{ length: table.length, values: [], get }], false, table.names[column]);

/** Among text alone a first row passes for a header, so columns given by place need more proof. */
function openTable(grid: Grid, item: string, options: BasketOptions): Columns {
  const [top = [], next = []] = grid.top(2);
  const isNamed = top.some(
    (name) => [SUBJECT, ITEM_NAME, LIST_NAME].some((form) => form.test(name)) || isIdName(name),
  );
  if (
    options.header !== undefined ||
    !/^\d+$/.test(item) ||
    isNamed ||
    [...top, ...next].some(holdsValue) ||
    top.length < next.length
  )
    return new Columns(grid, options, true);
  // An id is like the one below it, as T1 is above T2.
  const isLikeNext =
    /\d/.test(top[0]) && top[0].replace(/\d+/g, "") === next[0]?.replace(/\d+/g, "");
  if (isLikeNext || isItemList(top[Number(item) - 1] ?? "", listMark(top)))
    return new Columns(grid, { ...options, header: false }, true);
  throw askHeader(grid, 0, "may be data, or name the columns");
}

const itemsOf = (list: string, mark: string, names: ItemNames): string[] =>
  splitList(list, mark).flatMap((item) => names.of(item) || []);

export function fromLists(
  grid: Grid,
  item: string,
  names: ItemNames,
  options: BasketOptions,
): IdentifiedBaskets {
  const table = openTable(grid, item, options);
  const column = table.find(item);
  const cells = range(0, table.length).map((row) => table.text(row, column));
  const mark = listMark(cells);
  if (!areOftenLists(cells, mark)) {
    throw badInput([
      `Column ${describe(table.names[column])} holds single items, not lists of them. Name the `,
      say`column that identifies a basket with ${theOption("basket")}.`,
    ]);
  }
  const baskets = names.unify(
    cells.map((cell) => itemsOf(cell, mark, names)),
    grid,
  );
  return identified(baskets, table, [...table.names.keys()].toSpliced(column, 1), (row) => row);
}

/** Gives a row's id in a column, or "". Ids that are all words, such as names, count in any case. */
function idReader(
  grid: Grid,
  table: Columns,
  column: number,
  isExact?: boolean,
): (row: number) => string {
  const isName = (cell: string): boolean =>
    cell === "" || (isWord(cell) && !/\p{Ll}\p{Lu}/u.test(cell));
  let words = 0;
  while (!isExact && words < grid.rows && isName(grid.cell(words, column))) words++;
  const spellings = new Map<string, string>();
  let [last, id] = ["", ""];
  return (row) => {
    const cell = grid.cell(row, column);
    if (cell === last) return id;
    last = cell;
    id = table.isMarker(cell) || (!isExact && isNoValue(cell)) ? "" : cell;
    if (isExact || id === "") return id;
    id = words < grid.rows ? cell.normalize("NFKC") : fold(cell);
    if (words < grid.rows) return id;
    if (!spellings.has(id)) spellings.set(id, cell);
    else if (spellings.get(id) !== cell)
      grid.notes.guess(
        table.line(0),
        "Baskets whose names differ only in their letter case count as one.",
      );
    return id;
  };
}

export function fromOrderLines(
  grid: Grid,
  item: string,
  names: ItemNames,
  options: BasketOptions,
): IdentifiedBaskets {
  const table = openTable(grid, item, options);
  const keys = [options.basket ?? []].flat().map((name) => table.find(name));
  const column = table.find(item);
  if (keys.includes(column))
    throw badOption(say`${optionFirst("item")} names a column of ${theOption("basket")}.`);
  for (const own of [...keys, column]) checkWholeCodes(table, own);
  const { quantity = table.names.find((name) => QUANTITY_NAME.test(name)) } = options;
  const counts = quantity
    ? table.names.includes(quantity)
      ? table.names.indexOf(quantity)
      : table.find(quantity)
    : -1;
  const isReturn = (row: number): boolean => {
    const cell = counts < 0 ? "" : grid.cell(row, counts);
    return cell !== "" && !/^[1-9]\d*$/.test(cell) && parseNumber(cell.replace(",", "."), ".") <= 0;
  };
  const items = new Array<string>(table.length);
  for (let row = 0; row < items.length; row++)
    items[row] = isReturn(row) ? "" : names.of(grid.cell(row, column));
  const idColumns = keys.map((key) => {
    const idAt = idReader(grid, table, key, options.exactItems);
    return columnOf(table, key, (row) => items[row] && idAt(row));
  });
  const [returns, skipped]: number[][] = [[], []];
  const leaveOut = (id: Column, row: number): void => {
    if (isReturn(row)) returns.push(grid.line(row));
    else if (options.skipIncomplete) skipped.push(grid.line(row));
    else throw table.incomplete(row, items[row] ? keys[idColumns.indexOf(id)] : column, "a value");
  };
  let baskets = listBaskets<string>(
    basketsOfLines(
      idColumns,
      columnOf(table, column, (row) => items[row]),
      leaveOut,
    ),
  );
  grid.notes.leaveOut(returns, "is no purchase, as its quantity is 0 or less");
  grid.notes.leaveOut(skipped, "is incomplete");
  const mark = listMark(names.list());
  if (!options.exactItems && areListsOfItems(names.list(), mark)) {
    grid.notes.guess(
      table.line(0),
      `Column ${describe(table.names[column])} holds lists of items, which are split.`,
    );
    baskets = baskets.map((basket) => basket.flatMap((cell) => itemsOf(cell, mark, names)));
  }
  let rows: number[][] | undefined;
  return identified(names.unify(baskets, grid), table, keys, (basket) => {
    rows ??= listBaskets(basketsOfLines(idColumns, columnOf(table, column, Number), () => {}));
    return rows[basket][0];
  });
}

/** A spreadsheet saves a long code as 4.00638E+12, which makes many of them one. */
function checkWholeCodes(table: Columns, column: number): void {
  for (let row = 0; row < Math.min(table.length, SAMPLE_ROWS); row++) {
    if (/^\d([.,]\d{1,5})?E\+1\d$/.test(table.text(row, column)))
      throw table.refusal(row, column, "a code with all its digits. Save the column as text");
  }
}

export function fromAttributes(
  grid: Grid,
  names: ItemNames,
  options: BasketOptions,
): IdentifiedBaskets {
  const table = new Columns(grid, options, true);
  if (grid.isDeclared || !options.exactItems) names.pad("?");
  const short = range(0, table.length).find((row) => grid.width(row) < table.names.length);
  if (short !== undefined) {
    const line = grid.line(short);
    grid.notes.guess(
      line,
      `Rows that lack cells, from line ${line} on, are taken to lack the last ones.`,
    );
  }
  const coded = basketsOfAttributes(
    table.names.map((_, column) =>
      columnOf(table, column, (row) => names.of(grid.cell(row, column))),
    ),
  );
  return identified(
    names.unify(listBaskets(coded), grid, coded.items as string[]),
    table,
    [],
    Number,
  );
}
