// Baskets from a column of a table, whose cells are lists.

import { badInput, describe } from "../../core/refusal.js";
import { say, theOption } from "../../core/words.js";
import { type Column, chunksOf, columnFrom } from "../../data/column.js";
import { Columns } from "../columns.js";
import { askHeader } from "../layout/header.js";
import { isIdName, SUBJECT } from "../layout/words.js";
import type { BasketOptions } from "../options.js";
import { type Grid, range } from "../scan/grid.js";
import { holdsValue } from "../values/cell-kind.js";
import { type IdentifiedBaskets, identified } from "./identified.js";
import { areAlike } from "./ids.js";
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
  const isLikeNext = areAlike([top[0], next[0] ?? ""]);
  if (isLikeNext || isItemList(top[Number(place) - 1] ?? "", listMark(top))) return open(false);
  throw askHeader(grid, 0, "may be data, or name the columns");
}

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
  const baskets = cells.map((cell) =>
    splitList(cell, mark).flatMap((item) => names.of(item) || []),
  );
  const others = [...table.names.keys()].toSpliced(column, 1);
  return identified(names.unify(baskets, grid), table, others, (row) => row);
}
