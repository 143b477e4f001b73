// Points of any form, as a job holds them.
import type { QuernError } from "../core/error.js";
import {
  arrayTypeOf,
  badValue,
  type Column,
  chunksOf,
  columnFrom,
  copyColumn,
  numberIn,
  placeOfCell,
} from "./column.js";
import type { NumberArray } from "./numbers.js";

/** Whoever copies the values in checks that they are finite, which a kernel does several times faster. */
export interface PointTable {
  readonly name: string;
  readonly rows: number;
  readonly columns: number;
  /** One for each column, or just one that goes row after row. */
  readonly lists: readonly Column[];
  /** The distance from one row to the next in that one, and in a copy of either kind. */
  readonly stride: number;
  /** Whether the lists are the caller's, which are only read. */
  readonly borrowed: boolean;
  /** The number of rows before any were left out. */
  readonly given: number;
  /** If rows were left out: the number that the user knows each remaining one by. */
  readonly sources?: Int32Array;
}

/** A table of the caller's columns, which are equally long. */
export function tableOfColumns(lists: Column[]): PointTable {
  const [{ argument: name, length: rows }, columns] = [lists[0], lists.length];
  return { name, rows, columns, lists, stride: columns, borrowed: true, given: rows };
}

/** A table of values that nothing else holds: a list for each column, or one without gaps. */
export function ownTable(
  { name, columns, given }: Pick<PointTable, "name" | "columns" | "given">,
  values: NumberArray[],
  sources?: Int32Array,
): PointTable {
  const lists = values.map((list) => columnFrom(name, chunksOf(list)));
  const rows = (values[0].length * values.length) / columns;
  return { name, rows, columns, lists, stride: columns, borrowed: false, given, sources };
}

/** The narrowest of doubles, floats and bytes that holds every value. */
export function storageOf({ lists }: PointTable): Float64ArrayConstructor {
  let Storage: unknown = Uint8Array;
  for (const list of lists) {
    const Type: unknown = arrayTypeOf(list);
    if (Type === Float32Array) Storage = Type;
    else if (Type !== Uint8Array && Type !== Uint8ClampedArray) return Float64Array;
  }
  return Storage as Float64ArrayConstructor;
}

/** How many values a row has in each list, and how far apart the rows are there. */
export function rowsInLists({ lists, columns, stride }: PointTable): {
  width: number;
  step: number;
} {
  return lists.length === 1 ? { width: columns, step: stride } : { width: 1, step: 1 };
}

/** The list that holds a cell, and its place there. */
export function locate(
  { lists, stride }: PointTable,
  row: number,
  column: number,
): [Column, number] {
  return lists.length === 1 ? [lists[0], row * stride + column] : [lists[column], row];
}

/** Copies some rows' part of one list, with NaN for a missing value. It refuses one of the wrong type. */
export function copyList(
  table: PointTable,
  list: number,
  from: number,
  to: number,
  out: NumberArray,
  at: number,
  dropsMissing = false,
): void {
  const { width, step } = rowsInLists(table);
  if (
    from < to &&
    !copyColumn(table.lists[list], from * step, (to - from - 1) * step + width, out, at)
  )
    throw firstBadCell(table, 0, to, dropsMissing);
}

/** The error for the first value in some rows that is not a finite number, if there is one. */
export function firstBadCell(
  table: PointTable,
  from = 0,
  to = table.rows,
  dropsMissing = false,
): QuernError | undefined {
  for (let row = from; row < to; row++) {
    for (let j = 0; j < table.columns; j++) {
      const [list, index] = locate(table, row, j);
      const value = numberIn(list, index);
      if (Number.isFinite(value) || (dropsMissing && Number.isNaN(value))) continue;
      return badValue(
        list,
        index,
        undefined,
        placeOfCell(table.name, table.sources?.[row] ?? row, list.key ?? j),
      );
    }
  }
  return undefined;
}

/** A copy of each list. */
export function valuesOf(table: PointTable, dropsMissing = false): NumberArray[] {
  return table.lists.map((list, j) => {
    const values = new (arrayTypeOf(list) ?? Float64Array)(table.rows * rowsInLists(table).step);
    copyList(table, j, 0, table.rows, values, 0, dropsMissing);
    return values;
  });
}

/** For reading most of the cells in any order. */
export function cellsOf(table: PointTable): (row: number, column: number) => number {
  const values = valuesOf(table);
  const [[flat], { stride }] = [values, table];
  return values.length === 1
    ? (row, column) => flat[row * stride + column]
    : (row, column) => values[column][row];
}

/** Some rows of a table, in ascending order. `values` are its `valuesOf`, and are used up. */
export function selectRows(
  table: PointTable,
  rows: Int32Array,
  values = valuesOf(table),
): PointTable {
  const { width, step } = rowsInLists(table);
  const { sources } = table;
  const kept = values.map((list) => {
    for (let i = 0, at = 0; i < rows.length; i++)
      for (let j = 0; j < width; j++) list[at++] = list[rows[i] * step + j];
    return list.subarray(0, rows.length * width);
  });
  return ownTable(table, kept, sources ? rows.map((row) => sources[row]) : rows);
}
