// The one way in which values are read, whatever form they came in.
import type { QuernError } from "../core/error.js";
import { describe, refusal } from "../core/refusal.js";
import { timeOf } from "../core/shapes.js";
import { placed, type Words } from "../core/words.js";
import { copyLongs, isLongArray } from "./longs.js";
import { isNumberArray, type NumberArray, notANumber, numberOf } from "./numbers.js";

/** Some neighbouring values of a column, as a form describes them. */
export interface Chunk {
  readonly length: number;
  /** Exactly `length` of them, unless `get` gives them. */
  readonly values: ArrayLike<unknown>;
  /** If `values` are records: the field to read. */
  readonly field?: string;
  /** If `values` is a typed array of times: a value, times the first and over the second, is milliseconds. */
  readonly toMilliseconds?: readonly [times: number, over: number];
  /** For a typed array with gaps. */
  readonly isPresent?: (index: number) => boolean;
  /** For values that only their own library can decode. */
  readonly get?: (index: number) => unknown;
  /**
   * For a column of text that is this one chunk, and slow to `get`: its strings numbered from 0, in the order
   * of their first appearance. A missing or empty one has -1.
   */
  readonly tokens?: () => Int32Array;
}

/** Values that are read a window at a time, so that they need never be copied whole. */
export interface Column {
  readonly argument: string;
  /** Its name, if the argument is a table. */
  readonly key: string | undefined;
  readonly length: number;
  readonly chunks: readonly Chunk[];
  /** The first row of each chunk. */
  readonly starts: readonly number[];
  /** Whether a time is a value, in milliseconds. */
  readonly takesTimes: boolean;
}

export function columnFrom(
  argument: string,
  chunks: readonly Chunk[],
  takesTimes = false,
  key?: string,
): Column {
  const starts = [0];
  for (let i = 1; i < chunks.length; i++) starts.push(starts[i - 1] + chunks[i - 1].length);
  const length = starts[chunks.length - 1] + chunks[chunks.length - 1].length;
  return { argument, key, length, chunks, starts, takesTimes };
}

export const chunksOf = (values: ArrayLike<unknown>): Chunk[] => [
  { length: values.length, values },
];

/** The place of the last chunk that starts at a row or before it. */
function chunkAt({ starts }: Column, row: number): number {
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (starts[middle] <= row) low = middle;
    else high = middle;
  }
  return low;
}

export function placeOfCell(argument: string, row: number, column?: string | number): Words {
  const inRow = column === undefined ? "" : `, column ${describe(column)}`;
  return placed(`${argument}: row ${row}${inRow}`, { argument, row, column });
}

export function placeIn({ argument, key }: Column, row: number): Words {
  return key === undefined
    ? placed(`${argument}[${row}]`, { argument, row })
    : placeOfCell(argument, row, key);
}

function valueInChunk(
  { values, field, toMilliseconds, isPresent, get }: Chunk,
  index: number,
): unknown {
  if (get) return get(index);
  if (isPresent && !isPresent(index)) return null;
  const value = values[index];
  if (toMilliseconds) return new Date((Number(value) * toMilliseconds[0]) / toMilliseconds[1]);
  return field === undefined ? value : fieldOf(value, field);
}

export function fieldOf(record: unknown, field: string): unknown {
  if (typeof record !== "object") return record === undefined ? undefined : NO_RECORD;
  return (record as Record<string, unknown> | null)?.[field];
}

/** Stands for the field of a value that has none. It is no number, and is not missing. */
const NO_RECORD = Symbol();

/** The value as its user would see it. */
export function valueIn(column: Column, row: number): unknown {
  const at = chunkAt(column, row);
  return valueInChunk(column.chunks[at], row - column.starts[at]);
}

/** A value as a double. It is NaN if it is missing, and undefined if it is of the wrong type. */
export function numberIn(column: Column, row: number): number | undefined {
  return numberOf(valueIn(column, row), column.takesTimes);
}

/** The error for a value that is not usable. Without `expected` it asks for a finite number. */
export function badValue(
  column: Column,
  row: number,
  expected?: Words,
  place = placeIn(column, row),
): QuernError {
  const at = chunkAt(column, row);
  const { values, field } = column.chunks[at];
  const record = field === undefined ? {} : values[row - column.starts[at]];
  if (typeof record !== "object" || record === null)
    return refusal(placeOfCell(column.argument, row), record, "a record");
  const value = valueIn(column, row);
  return expected && numberIn(column, row) !== undefined
    ? refusal(place, value, expected)
    : notANumber(place, value, column.takesTimes);
}

/** By the first value that is not missing. */
export function holdsTimes(column: Column): boolean {
  for (let row = 0; row < column.length; row++) {
    const value = valueIn(column, row);
    if (value !== null && value !== undefined) return timeOf(value) !== undefined;
  }
  return false;
}

/** The kind of typed array that holds the values as they are, if there is one. */
export function arrayTypeOf({ chunks }: Column): Float64ArrayConstructor | undefined {
  const [{ values: first }] = chunks;
  if (!isNumberArray(first)) return undefined;
  const name = first[Symbol.toStringTag];
  const isPlain = ({ values, toMilliseconds, isPresent }: Chunk): boolean =>
    (values as NumberArray)[Symbol.toStringTag] === name && !toMilliseconds && !isPresent;
  return chunks.every(isPlain) ? globalThis[name] : undefined;
}

/**
 * Copies `count` values from `from` on into `out`, starting at `at`. A missing one becomes NaN. Gives false,
 * and leaves `out` meaningless, if one is of the wrong type.
 */
export function copyColumn(
  column: Column,
  from: number,
  count: number,
  out: NumberArray,
  at: number,
): boolean {
  const { chunks, starts, takesTimes } = column;
  for (let next = chunkAt(column, from), row = from; row < from + count; next++) {
    const [chunk, first] = [chunks[next], row - starts[next]];
    const end = Math.min(chunk.length, from + count - starts[next]);
    const shift = at + starts[next] - from;
    const mayBeWrong = chunk.toMilliseconds && !takesTimes;
    if (
      (mayBeWrong || !copyAtOnce(chunk, first, end, out, shift)) &&
      !copyEach(chunk, first, end, out, shift, takesTimes)
    )
      return false;
    row = starts[next] + end;
  }
  return true;
}

/** Like the next, it writes a chunk's value `i` to `out[i + shift]`. */
function copyAtOnce(
  chunk: Chunk,
  from: number,
  to: number,
  out: NumberArray,
  shift: number,
): boolean {
  const { values, field, toMilliseconds, isPresent, get } = chunk;
  const isWhole = to - from === values.length;
  if (get || field !== undefined) return false;
  if (isLongArray(values)) {
    if (!copyLongs(values, from, to, toMilliseconds?.[1], out, shift)) return false;
  } else if (isNumberArray(values))
    out.set(isWhole ? values : values.subarray(from, to), from + shift);
  else if (Array.isArray(values) && holdsNumbers(values, from, to))
    out.set(isWhole ? values : values.slice(from, to), from + shift);
  else return false;
  const times = toMilliseconds?.[0] ?? 1;
  if (times !== 1) for (let i = from; i < to; i++) out[i + shift] *= times;
  if (isPresent) for (let i = from; i < to; i++) if (!isPresent(i)) out[i + shift] = Number.NaN;
  return true;
}

function copyEach(
  chunk: Chunk,
  from: number,
  to: number,
  out: NumberArray,
  shift: number,
  takesTimes: boolean,
): boolean {
  const { values, field } = chunk;
  for (let i = from; i < to; i++) {
    const value = field === undefined ? valueInChunk(chunk, i) : fieldOf(values[i], field);
    const number = typeof value === "number" ? value : numberOf(value, takesTimes);
    if (number === undefined) return false;
    out[i + shift] = number;
  }
  return true;
}

/** Checking and then copying natively takes half the time of one loop that does both. */
function holdsNumbers(list: unknown[], from: number, to: number): list is number[] {
  let i = from;
  // Four at a time, as the loop costs more than the tests.
  for (; i + 4 <= to; i += 4) {
    if (typeof list[i] !== "number" || typeof list[i + 1] !== "number") return false;
    if (typeof list[i + 2] !== "number" || typeof list[i + 3] !== "number") return false;
  }
  for (; i < to; i++) if (typeof list[i] !== "number") return false;
  return true;
}

/** All the values as doubles, with NaN for a missing one. It refuses one of the wrong type. */
export function numbersIn(column: Column): Float64Array {
  const values = new Float64Array(column.length);
  if (copyColumn(column, 0, column.length, values, 0)) return values;
  throw badValue(
    column,
    values.findIndex((_, row) => numberIn(column, row) === undefined),
  );
}
