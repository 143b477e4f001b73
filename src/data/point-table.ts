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
  /** The distance from one row to the next, there and in a copy. */
  readonly stride: number;
  /** Whether the lists are the caller's, which are only read. */
  readonly borrowed: boolean;
  /** The number of rows before any were left out. */
  readonly given: number;
  /** If rows were left out: the number that the user knows each remaining one by. */
  readonly sources?: Int32Array;
}

/** A table of values that nothing else holds. */
export function ownTable(
  { name, columns, given }: Pick<PointTable, "name" | "columns" | "given">,
  values: NumberArray,
  sources?: Int32Array,
): PointTable {
  const lists = [columnFrom(name, chunksOf(values))];
  return {
    name,
    rows: values.length / columns,
    columns,
    lists,
    stride: columns,
    borrowed: false,
    given,
    sources,
  };
}

/** The narrowest of doubles, floats and bytes that holds every value. */
export function storageOf({ lists }: PointTable): Float64ArrayConstructor {
  const widths = lists.map((list) => {
    const name = arrayTypeOf(list)?.name;
    return name === "Float32Array"
      ? 4
      : name === "Uint8Array" || name === "Uint8ClampedArray"
        ? 1
        : 8;
  });
  const Storage = widths.includes(8)
    ? Float64Array
    : widths.includes(4)
      ? Float32Array
      : Uint8Array;
  return Storage as Float64ArrayConstructor;
}

function locate({ lists, stride }: PointTable, row: number, column: number): [Column, number] {
  return lists.length === 1 ? [lists[0], row * stride + column] : [lists[column], row];
}

/** As `numberIn`. */
export function cellOf(table: PointTable, row: number, column: number): number | undefined {
  return numberIn(...locate(table, row, column));
}

/** Columns are put side by side in blocks of about this many values, which fit the second cache. */
const BLOCK_VALUES = 32_768;
const BLOCK_ROWS = { least: 128, most: 2048 };

/** Copies some rows, `stride` apart, with NaN for a missing value. It refuses one of the wrong type. */
export function copyPoints(
  table: PointTable,
  from: number,
  to: number,
  out: NumberArray,
  at = 0,
  dropsMissing = false,
): void {
  const { lists, stride, columns } = table;
  const copied =
    lists.length === 1
      ? from === to ||
        copyColumn(lists[0], from * stride, (to - from - 1) * stride + columns, out, at)
      : interleave(lists, from, to, out, at);
  if (!copied) throw firstBadCell(table, from, to, dropsMissing);
}

let scratch: Float64Array | undefined;

function interleave(
  lists: readonly Column[],
  from: number,
  to: number,
  out: NumberArray,
  at: number,
): boolean {
  const step = lists.length;
  const size = Math.max(
    BLOCK_ROWS.least,
    Math.min(BLOCK_ROWS.most, Math.floor(BLOCK_VALUES / step)),
  );
  // It is taken away while in use, as a getter in the user's records may call quern again.
  const part = scratch ?? new Float64Array(BLOCK_ROWS.most);
  scratch = undefined;
  for (let start = from; start < to; start += size) {
    const count = Math.min(size, to - start);
    for (let j = 0; j < step; j++) {
      if (!copyColumn(lists[j], start, count, part, 0)) return false;
      for (let i = 0, place = at + (start - from) * step + j; i < count; i++, place += step)
        out[place] = part[i];
    }
  }
  scratch = part;
  return true;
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

/** All the rows in one new list, `stride` apart. */
export function valuesOf(
  table: PointTable,
  Storage = storageOf(table),
  dropsMissing = false,
): NumberArray {
  const values = new Storage(table.rows * table.stride);
  copyPoints(table, 0, table.rows, values, 0, dropsMissing);
  return values;
}

/** Some rows of a table, in ascending order. `values` are its `valuesOf`, and are used up. */
export function selectRows(
  table: PointTable,
  rows: Int32Array,
  values = valuesOf(table),
): PointTable {
  const { columns, stride, sources } = table;
  for (let i = 0, at = 0; i < rows.length; i++)
    for (let j = 0; j < columns; j++) values[at++] = values[rows[i] * stride + j];
  return ownTable(
    table,
    values.subarray(0, rows.length * columns),
    sources ? rows.map((row) => sources[row]) : rows,
  );
}
