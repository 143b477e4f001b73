// Baskets from the named columns of a table: order lines, lists in cells, and attributes.

import { badInput, badOption, describe } from "../../core/refusal.js";
import { optionFirst, say, theOption } from "../../core/words.js";
import { basketsOfAttributes, basketsOfLines, listBaskets } from "../../data/basket-table.js";
import { type Column, chunksOf, columnFrom } from "../../data/column.js";
import { Columns } from "../columns.js";
import { askHeader } from "../layout/header.js";
import { isIdName, SUBJECT } from "../layout/words.js";
import type { BasketOptions } from "../options.js";
import { type Grid, range } from "../scan/grid.js";
import { fold } from "../scan/text.js";
import { holdsValue, isNoValue } from "../values/cell-kind.js";
import { parseNumber } from "../values/numbers.js";
import { plainNumber } from "../values/plain-number.js";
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

const columnOf = (cells: unknown[], name?: string): Column =>
  columnFrom("file", chunksOf(cells), false, name);

/** Among text alone a first row passes for a header, so columns given by place need more proof. */
function openTable(grid: Grid, item: string, options: BasketOptions): Columns {
  const [top = [], next = []] = grid.top(2);
  const isNamed = top.some(
    (name) => [SUBJECT, ITEM_NAME, LIST_NAME].some((form) => form.test(name)) || isIdName(name),
  );
  const isByPlace = /^(column )?\d+$/i.test(item);
  if (options.header !== undefined || !isByPlace)
    return new Columns(grid, { ...options, header: options.header ?? true }, true);
  if (isNamed || [...top, ...next].some(holdsValue) || top.length < next.length)
    return new Columns(grid, options, true);
  // An id is like the one below it, as T1 is above T2.
  const isLikeNext =
    /\d/.test(top[0]) && top[0].replace(/\d+/g, "") === next[0]?.replace(/\d+/g, "");
  if (isLikeNext || isItemList(top[Number(item.replace(/\D/g, "")) - 1] ?? "", listMark(top)))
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

/** The ids of the rows that have `items`, else "". Ids that are all words, such as names, count in any case. */
function idsIn(
  grid: Grid,
  table: Columns,
  column: number,
  items: string[],
  { exactItems: isExact, missingValues }: BasketOptions,
): (string | number)[] {
  const isName = (cell: string): boolean =>
    cell === "" || (isWord(cell) && !/\p{Ll}\p{Lu}/u.test(cell));
  const areNames = !isExact && items.every((_, row) => isName(grid.cell(row, column)));
  const spellings = new Map<string, string>();
  const idOf = (cell: string): string | number => {
    if (table.isMarker(cell)) return "";
    if (/^[1-9]\d{0,8}$/.test(cell)) return Number(cell);

    if (isExact) return cell;
    if (isNoValue(cell)) return "";
    if (!areNames) return /^[ -~]*$/.test(cell) ? cell : idOfWide(cell);
    if ((spellings.get(fold(cell)) ?? cell) !== cell)
      grid.notes.guess(
        table.line(0),
        "Baskets whose names differ only in their letter case count as one.",
      );
    spellings.set(fold(cell), cell);
    return fold(cell);
  };
  const idOfWide = (cell: string): string | number =>
    cell.normalize("NFKC") === cell ? cell : idOf(cell.normalize("NFKC"));
  let last = "";
  let id: string | number = "";
  const ids = new Array<string | number>(items.length);
  for (let row = 0; row < ids.length; row++) {
    // Most ids are whole numbers, which are read in place and looked up several times as fast as text.
    const start = grid.place(row, column);
    const isPlain = column < grid.width(row) && grid.text[start] !== "0" && !missingValues;
    const whole = isPlain ? plainNumber(grid.text, start, grid.place(row, column, 1), -1) : 0;
    const cell = whole > 0 && whole < 1e9 ? undefined : grid.cell(row, column);
    if (cell !== undefined && cell !== last) [last, id] = [cell, idOf(cell)];
    ids[row] = items[row] && (cell === undefined ? whole | 0 : id);
  }
  return ids;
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
  const counts = quantity ? table.find(quantity) : -1;
  const isReturn = (row: number): boolean => {
    const cell = counts < 0 ? "" : grid.cell(row, counts);
    return cell !== "" && !/^[1-9]\d*$/.test(cell) && parseNumber(cell.replace(",", "."), ".") <= 0;
  };
  const items = new Array<string>(table.length);
  for (let row = 0; row < items.length; row++)
    items[row] = isReturn(row) ? "" : names.of(grid.cell(row, column));
  const idColumns = keys.map((key) => columnOf(idsIn(grid, table, key, items, options)));
  const [returns, skipped]: number[][] = [[], []];
  const leaveOut = (id: Column, row: number): void => {
    if (isReturn(row)) returns.push(grid.line(row));
    else if (options.skipIncomplete) skipped.push(grid.line(row));
    else throw table.incomplete(row, items[row] ? keys[idColumns.indexOf(id)] : column, "a value");
  };
  let baskets = listBaskets<string>(basketsOfLines(idColumns, columnOf(items), leaveOut));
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
    rows ??= listBaskets(basketsOfLines(idColumns, columnOf([...items.keys()]), () => {}));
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
  const rows = range(0, table.length);
  const short = rows.find((row) => grid.width(row) < table.names.length);
  if (short !== undefined) {
    const line = grid.line(short);
    grid.notes.guess(
      line,
      `Rows that lack cells, from line ${line} on, are taken to lack the last ones.`,
    );
  }
  const coded = basketsOfAttributes(
    table.names.map((name, column) =>
      columnOf(
        rows.map((row) => names.of(grid.cell(row, column))),
        name,
      ),
    ),
  );
  return identified(
    names.unify(listBaskets(coded), grid, coded.items as string[]),
    table,
    [],
    Number,
  );
}
