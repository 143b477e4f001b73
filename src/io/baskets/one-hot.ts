// Tables with a column for each item, which holds a yes or no, or a quantity.

import { badInput, listNames } from "../../core/refusal.js";
import { Columns } from "../columns.js";
import { isIdName, SUBJECT } from "../layout/words.js";
import type { BasketOptions } from "../options.js";
import type { Grid } from "../scan/grid.js";
import { isNumber, parseNumber } from "../values/numbers.js";
import { type IdentifiedBaskets, identified } from "./identified.js";
import { areDistinct, filledColumns, nearlyAll, SAMPLE_ROWS } from "./samples.js";

const YES = /^(true|t|yes|y|x|✓|wahr|vrai|ja|oui|s[ií]|是)$/i;
const NO = /^(|false|f|no|n|[-?]|falsch|faux|nein|non|否)$/i;

/** In fewer rows, small quantities may all differ by chance. */
const LEAST_ID_ROWS = 5;

/** How many of an item a cell stands for, or NaN. */
function quantityOf(cell: string): number {
  if (cell === "0" || cell === "1") return Number(cell);
  return YES.test(cell) ? 1 : NO.test(cell) ? 0 : parseNumber(cell.replace(",", "."), ".");
}

export const isFlag = (cell: string): boolean => [0, 1].includes(quantityOf(cell));

/** What each column is for. An item's may have a few bad cells. A "number" is never 0, as in prices. */
export function rolesOf(
  names: string[],
  rows: string[][],
): ("item" | "id" | "remark" | "number")[] {
  return filledColumns(rows, names.length).map((cells, column) => {
    const flags = cells.filter(isFlag).length;
    // In a short table, quantities are all different too, so there ids must count up or be named.
    const countsUp = cells.every((cell, row) => row === 0 || Number(cell) > Number(cells[row - 1]));
    const isNamed = names[column] === "" || SUBJECT.test(names[column]) || isIdName(names[column]);
    const mayBeIds = flags < cells.length && (3 * flags < cells.length || countsUp || isNamed);
    const areNoQuantities =
      column === 0 && (rows.length >= LEAST_ID_ROWS || Number(cells[0]) >= 100);
    if (
      mayBeIds &&
      areDistinct(cells) &&
      cells.length === rows.length &&
      (areNoQuantities || isNamed || !isNumber(cells[0]))
    )
      return "id";
    if (cells.length > 0 && 2 * flags >= cells.length) return "item";
    if (!cells.some(isNumber)) return cells.length > 0 ? "remark" : "item";
    const hasNone = cells.length < rows.length || cells.some((cell) => quantityOf(cell) === 0);
    return hasNone &&
      !isNamed &&
      !isNumber(names[column]) &&
      nearlyAll(cells, (cell) => quantityOf(cell) % 1 === 0)
      ? "item"
      : "number";
  });
}

export function fromOneHot(grid: Grid, options: BasketOptions): IdentifiedBaskets {
  const header = options.header ?? !grid.cells(0).every(isFlag);
  const table = new Columns(grid, { ...options, header });
  const items = table.names;
  const sample = grid.top(SAMPLE_ROWS);
  const roles = rolesOf(
    items.map((name, column) => (header ? (table.header[column] ?? "") : name)),
    sample,
  );
  const having = (...wanted: string[]): number[] =>
    [...items.keys()].filter((i) => wanted.includes(roles[i]));
  const [columns, others] = [having("item", "number"), having("id", "remark")];
  if (columns.length === 0) throw badInput("No column holds yes or no, such as 1 or 0.");
  if (others.length > 0)
    grid.note(0, `Columns that are no items: ${listNames(others.map((i) => items[i]))}.`);
  const spellsNo = sample.some((cells) =>
    columns.some((i) => cells[i] && quantityOf(cells[i]) === 0),
  );
  // Where an empty cell is the only no, a row of them is a basket without items.
  const hasEmptyRows = others.length === 0 && !spellsNo;
  const quantities = new Map(options.missingValues?.map((marker) => [`${marker}`, 0]));
  const [baskets, rows, skipped]: [string[][], number[], number[]] = [[], [], []];
  for (let row = 0; row < table.length; row++) {
    for (const line of hasEmptyRows ? grid.gapAbove(row) : [])
      if (grid.separator !== " " && line.includes(grid.separator)) baskets.push([]);
    const basket: string[] = [];
    const bad = columns.find((column) => {
      const cell = grid.cell(row, column);
      let quantity = quantities.get(cell);
      if (quantity === undefined) {
        quantity = quantityOf(cell);
        quantities.set(cell, quantity);
        if (quantity > 1)
          grid.note(row, "The cells are quantities: any above 0 counts as present.");
      }
      if (quantity > 0) basket.push(items[column]);
      // A row that lacks a cell may lack any, and would have the later ones in the wrong columns.
      return Number.isNaN(quantity) || (cell === "" && spellsNo && column >= grid.width(row));
    });
    if (bad === undefined) rows[baskets.push(basket) - 1] = row;
    else if (options.skipIncomplete) skipped.push(grid.line(row));
    else throw table.incomplete(row, bad, "yes or no, such as 1 or 0, or a quantity");
  }
  grid.notes.leaveOut(skipped, "is incomplete");
  return identified(baskets, table, having("id"), (basket) => rows[basket]);
}
