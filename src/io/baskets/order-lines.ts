// Baskets from a table with one item in each row.

import { badOption, describe } from "../../core/refusal.js";
import { optionFirst, say, theOption } from "../../core/words.js";
import { basketsOfLines, listBaskets } from "../../data/basket-table.js";
import type { Column } from "../../data/column.js";
import type { Columns } from "../columns.js";
import type { BasketOptions } from "../options.js";
import type { Grid } from "../scan/grid.js";
import { fold } from "../scan/text.js";
import { isNoValue } from "../values/cell-kind.js";
import { parseNumber } from "../values/numbers.js";
import { plainNumber } from "../values/plain-number.js";
import { type IdentifiedBaskets, identified } from "./identified.js";
import { type ItemNames, isWord } from "./items.js";
import { areOftenLists, listMark } from "./lists.js";
import { SAMPLE_ROWS } from "./samples.js";
import { columnOf, openTable } from "./tables.js";

const QUANTITY_NAME = /^(qty|quantity|units|menge|anzahl|quantité|cantidad|quantidade|数量)$/i;

/** Most ids are whole numbers, which are read in place and looked up several times as fast as text. */
function wholeIds(grid: Grid, column: number, items: string[]): Float64Array | undefined {
  const ids = new Float64Array(items.length);
  for (let row = 0; row < ids.length; row++) {
    const [start, end] = [grid.place(row, column), grid.place(row, column, 1)];
    const id = column < grid.width(row) ? plainNumber(grid.text, start, end, -1) : -1;
    if (!(id >= 0 && id < 2 ** 53) || (end > start + 1 && grid.text[start] === "0"))
      return undefined;
    ids[row] = items[row] === "" ? Number.NaN : id;
  }
  return ids;
}

/** The ids of the rows that have `items`, else "". If all are words, they count in any letter case. */
function textIds(
  grid: Grid,
  table: Columns,
  column: number,
  items: string[],
  isExact?: boolean,
): string[] {
  const isName = (cell: string): boolean =>
    cell === "" || (isWord(cell) && !/\p{Ll}\p{Lu}/u.test(cell));
  const areNames = !isExact && items.every((_, row) => isName(grid.cell(row, column)));
  const ids = new Map<string, string>();
  const cells = items.map((item, row) => {
    const cell = item && grid.cell(row, column);
    let id = ids.get(cell);
    if (id !== undefined) return id;
    id = isExact ? cell : isNoValue(cell) ? "" : areNames ? fold(cell) : cell.normalize("NFKC");
    if (table.isMarker(cell)) id = "";
    ids.set(cell, id);
    return id;
  });
  const names = areNames ? [...ids.values()].filter(Boolean) : [];
  if (new Set(names).size < names.length)
    grid.note(0, "Baskets whose names differ only in their letter case count as one.");
  return cells;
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
  const idColumns = keys.map((key) => {
    const whole = options.missingValues ? undefined : wholeIds(grid, key, items);
    return columnOf(whole ?? textIds(grid, table, key, items, options.exactItems));
  });
  const [returns, skipped]: number[][] = [[], []];
  const leaveOut = (id: Column, row: number): void => {
    if (isReturn(row)) returns.push(grid.line(row));
    else if (options.skipIncomplete) skipped.push(grid.line(row));
    else throw table.incomplete(row, items[row] ? keys[idColumns.indexOf(id)] : column, "a value");
  };
  const baskets = listBaskets<string>(basketsOfLines(idColumns, columnOf(items), leaveOut));
  grid.notes.leaveOut(returns, "is no purchase, as its quantity is 0 or less");
  grid.notes.leaveOut(skipped, "is incomplete");
  const kinds = names.list();
  if (kinds.length > 0 && areOftenLists(kinds, listMark(kinds)))
    grid.note(0, `Each cell of ${describe(table.names[column])} is one item, and is not split.`);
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
