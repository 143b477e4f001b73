// Baskets from the columns of a table, a row for each: lists in cells, and attributes.

import { badInput, describe } from "../../core/refusal.js";
import { say, theOption } from "../../core/words.js";
import { basketsOfAttributes, listBaskets } from "../../data/basket-table.js";
import { type Column, chunksOf, columnFrom } from "../../data/column.js";
import { Columns } from "../columns.js";
import { askHeader } from "../layout/header.js";
import { isIdName, SUBJECT } from "../layout/words.js";
import type { BasketOptions } from "../options.js";
import { type Grid, range } from "../scan/grid.js";
import { holdsValue } from "../values/cell-kind.js";
import { type IdentifiedBaskets, identified } from "./identified.js";
import type { ItemNames } from "./items.js";
import { ITEM_NAME } from "./layout.js";
import { areOftenLists, isItemList, LIST_NAME, listMark, splitList } from "./lists.js";

export const columnOf = (cells: ArrayLike<unknown>, name?: string): Column =>
  columnFrom("file", chunksOf(cells), false, name);

/** Among text alone a first row passes for a header, so columns given by place need more proof. */
export function openTable(grid: Grid, item: string, options: BasketOptions): Columns {
  const open = (header?: boolean): Columns => new Columns(grid, { ...options, header }, true);
  const place = /^(?:column )?(\d+)$/i.exec(item)?.[1];
  if (options.header !== undefined || !place) return open(options.header ?? true);
  const [top = [], next = []] = grid.top(2);
  const isName = (cell: string): boolean =>
    isIdName(cell) || [SUBJECT, ITEM_NAME, LIST_NAME].some((form) => form.test(cell));
  if (top.some(isName) || [...top, ...next].some(holdsValue) || top.length < next.length)
    return open();
  // An id is like the one below it, as T1 is above T2.
  const isLikeNext =
    /\d/.test(top[0]) && top[0].replace(/\d+/g, "") === next[0]?.replace(/\d+/g, "");
  if (isLikeNext || isItemList(top[Number(place) - 1] ?? "", listMark(top))) return open(false);
  throw askHeader(grid, 0, "may be data, or name the columns");
}

export const itemsOf = (list: string, mark: string, names: ItemNames): string[] =>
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
  const baskets = cells.map((cell) => itemsOf(cell, mark, names));
  const others = [...table.names.keys()].toSpliced(column, 1);
  return identified(names.unify(baskets, grid), table, others, (row) => row);
}

export function fromAttributes(
  grid: Grid,
  names: ItemNames,
  options: BasketOptions,
): IdentifiedBaskets {
  const table = new Columns(grid, options, true);
  if (grid.isDeclared || !options.exactItems) names.pad("?");
  const rows = range(0, table.length);
  const short = rows.find((row) => grid.width(row) < table.names.length);
  if (short !== undefined)
    grid.note(short, "Rows that lack cells are taken to lack the last ones.");
  grid.note(0, "Each cell is an item of the form column=value.");
  const cellsOf = (column: number): string[] => rows.map((row) => names.of(grid.cell(row, column)));
  const coded = basketsOfAttributes(table.names.map((name, i) => columnOf(cellsOf(i), name)));
  const baskets = names.unify(listBaskets(coded), grid, coded.items as string[]);
  return identified(baskets, table, [], (row) => row);
}
