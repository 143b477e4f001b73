import { QuernError } from "../core/error.js";
import { type Check, optional, satisfying } from "../core/options.js";
import { badInput, badOption, checkSize, countOf, describe } from "../core/refusal.js";
import { everyPlace, isList } from "../core/shapes.js";
import { argument, say, theOption } from "../core/words.js";
import { type Chunk, chunksOf, columnFrom, isTyped, placeOfCell } from "./column.js";
import type { PointLayout } from "./forms/form.js";
import { MAX_VALUES, notANumber, numberOf } from "./numbers.js";
import {
  firstBadCell,
  ownTable,
  type PointTable,
  rowsInLists,
  selectRows,
  tableOfColumns,
  valuesOf,
} from "./point-table.js";
import { hasNames, layoutOf, tableOf } from "./source.js";

export interface PointsReading {
  /** With them the points must be a table with names. */
  readonly features?: readonly string[];
  /** Leave out the rows with null, undefined or NaN. */
  readonly dropMissing?: boolean;
}

const MAX_COLUMNS = 100_000;

/** The check of an option that names columns. */
export function featureNames(): Check<readonly string[] | undefined> {
  return optional(
    satisfying(
      "an array of different column names",
      (value) =>
        Array.isArray(value) &&
        value.length > 0 &&
        everyPlace(value, (name) => typeof name === "string") &&
        new Set(value).size === value.length,
    ),
  );
}

/** Reads every form of points. */
export function readPoints(
  name: string,
  points: unknown,
  { features, dropMissing = false }: PointsReading = {},
): PointTable {
  const table = features
    ? readNamed(name, points, features)
    : readUnnamed(name, points, dropMissing);
  return dropMissing ? completeRows(table) : table;
}

function checkSizes(name: string, rows: number, columns: number): void {
  checkSize(name, columns, "column", MAX_COLUMNS);
  checkSize(name, rows * columns, "value", MAX_VALUES);
}

function readNamed(name: string, points: unknown, features: readonly string[]): PointTable {
  const columnNamed = tableOf(name, points);
  const table = tableOfColumns(features.map((key) => columnNamed(key, true)));
  checkSizes(name, table.rows, table.columns);
  return table;
}

function readUnnamed(name: string, points: unknown, dropMissing: boolean): PointTable {
  if (hasNames(name, points))
    throw badOption(
      say`${argument(name)} has named columns. Name the numeric ones with ${theOption("features")}.`,
    );
  const layout = layoutOf(name, points);
  const { rows, columns, kept } = layout;
  checkSizes(name, rows, columns);
  const table = tableFrom(name, layout, dropMissing);
  return kept ? selectRows(table, kept) : table;
}

function tableFrom(name: string, layout: PointLayout, dropMissing: boolean): PointTable {
  const { rows, columns } = layout;
  const size = { name, rows, columns, given: rows };
  const borrowing = (lists: Chunk[][], stride = columns): PointTable => ({
    ...size,
    lists: lists.map((chunks) => columnFrom(name, chunks)),
    stride,
    borrowed: true,
  });
  if ("byRow" in layout) return ownTable(size, [flatten(name, layout.byRow, columns, dropMissing)]);
  if ("byColumn" in layout) return borrowing(layout.byColumn);
  const { flat, stride } = layout;
  const table = borrowing([flat], stride);
  if (stride === columns || (stride <= 2 * columns && isTyped(table.lists[0]))) return table;
  // Gaps are copied along with the rows, unless they are wide or may hold anything.
  const cellAt = (_: unknown, at: number) =>
    flat[0].values[Math.floor(at / columns) * stride + (at % columns)];
  return borrowing([chunksOf(Array.from({ length: rows * columns }, cellAt))]);
}

function flatten(
  name: string,
  list: ArrayLike<unknown>,
  columns: number,
  dropMissing: boolean,
): Float64Array {
  const values = new Float64Array(list.length * columns);
  for (let i = 0, at = 0; i < list.length; i++, at += columns) {
    const row = list[i];
    if (!isList(row) || row.length !== columns) {
      if (!dropMissing || (row !== null && row !== undefined)) throw badRow(name, i, row, columns);
      values[at] = Number.NaN;
      continue;
    }
    for (let j = 0; j < columns; j++) {
      const cell = row[j];
      const value = typeof cell === "number" ? cell : (numberOf(cell) ?? Number.POSITIVE_INFINITY);
      if (value - value !== 0 && !(dropMissing && Number.isNaN(value)))
        throw notANumber(placeOfCell(name, i, j), cell);
      values[at + j] = value;
    }
  }
  return values;
}

function badRow(name: string, index: number, row: unknown, columns: number): QuernError {
  const found = isList(row) ? `has ${countOf(row.length, "value")}` : `is ${describe(row)}`;
  return badInput(
    say`${placeOfCell(name, index)} ${found}; expected a row of ${countOf(columns, "number")}, like the first.`,
  );
}

function completeRows(table: PointTable): PointTable {
  const { rows, lists } = table;
  const { width, step } = rowsInLists(table);
  const values = table.borrowed
    ? valuesOf(table, true)
    : lists.map(({ chunks }) => chunks[0].values as Float64Array);
  const complete = new Int32Array(rows);
  let infinite = false;
  for (const list of values) {
    for (let row = 0; row < rows; row++) {
      for (let at = row * step, end = at + width; at < end; at++) {
        if (list[at] - list[at] === 0) continue;
        complete[row] = -1;
        infinite ||= !Number.isNaN(list[at]);
      }
    }
  }
  if (infinite) throw firstBadCell(table, 0, rows, true);
  let count = 0;
  for (let row = 0; row < rows; row++) if (complete[row] === 0) complete[count++] = row;
  if (count < rows) return selectRows(table, complete.subarray(0, count), values);
  return step === width ? ownTable(table, values, table.sources) : table;
}

export function checkNotEmpty({ name, rows, sources }: PointTable): void {
  if (rows > 0) return;
  const what = sources ? "has no row that counts" : "is empty";
  throw new QuernError(
    "TOO_FEW_POINTS",
    say`${argument(name)} ${what}; expected at least one point.`,
  );
}
