// The rows of a regression. Their values are checked as they pass through the arena.

import { type Column, numberIn, placeOfCell } from "../../data/column.js";
import { locate, ownTable, type PointTable, valuesOf } from "../../data/point-table.js";
import { readPoints } from "../../data/points.js";
import { isUsable, unusable } from "../linear/values.js";

export interface Rows {
  /** Every row that was given, with text as places among its column's values. */
  readonly table: PointTable;
  /** None for rows to predict. */
  readonly y?: Column;
  readonly weights?: Column;
  readonly dropMissing: boolean;
}

/** Points without names. A row that their form leaves out keeps its place, as missing values. */
export function readUnnamed(points: unknown, dropMissing: boolean): PointTable {
  // An array of rows is checked as it is read. The other forms stay where they lie.
  const table = readPoints("points", points, { dropMissing: dropMissing && Array.isArray(points) });
  const { sources, columns, given } = table;
  if (!sources) return table;
  const [kept] = valuesOf(table);
  const all = new Float64Array(given * columns).fill(Number.NaN);
  sources.forEach((row, i) => {
    for (let j = 0; j < columns; j++) all[row * columns + j] = kept[i * columns + j];
  });
  return ownTable(table, [all]);
}

export function isIncomplete(table: PointTable, row: number): boolean {
  for (let j = 0; j < table.columns; j++)
    if (Number.isNaN(numberIn(...locate(table, row, j)))) return true;
  return false;
}

/** The error for the first invalid value in a row, if it has one. */
export function flawInRow(
  { table, y, weights, dropMissing }: Rows,
  row: number,
): Error | undefined {
  for (let j = 0; j < table.columns; j++) {
    const [list, at] = locate(table, row, j);
    if (!isUsable(numberIn(list, at), false, dropMissing))
      return unusable(list, at, false, placeOfCell(table.name, row, list.key ?? j));
  }
  if (y && !isUsable(numberIn(y, row), false, dropMissing)) return unusable(y, row, false);
  if (weights && !isUsable(numberIn(weights, row), true, dropMissing))
    return unusable(weights, row, true);
  return undefined;
}

/** The error for the first invalid value, given that there is one. */
export function firstFlaw(rows: Rows): Error {
  for (let row = 0; row < rows.table.rows; row++) {
    const flaw = flawInRow(rows, row);
    if (flaw) return flaw;
  }
  return new Error("the rows changed while they were read");
}
