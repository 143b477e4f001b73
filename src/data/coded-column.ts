// Columns as small whole numbers, which are equal where the values are.
import { checkSize, refusal } from "../core/refusal.js";
import {
  badValue,
  type Chunk,
  type Column,
  copyColumn,
  fieldOf,
  placeIn,
  valueIn,
} from "./column.js";
import { Dictionary, isKey, type Key, MAX_KEYS } from "./dictionary.js";
import { MAX_VALUES } from "./numbers.js";

/** The code of null, undefined, NaN and "". */
export const MISSING = -1;

/** How a column's values are told apart. */
export interface Reading {
  /** What a value counts as, if it is no string or number. Anything but a key is then refused. */
  readonly convert: (value: unknown) => unknown;
  /** Ids are only compared, and mostly come in runs. */
  readonly areIds?: boolean;
}

/** Row i has the value `keys()[codes[i]]`. Codes count up from 0 in the order of their first rows. */
export interface CodedColumn {
  readonly codes: Int32Array;
  keys(): Key[];
}

/** Columns take turns of this many rows, so that records are fetched from memory only once. */
const WINDOW = 1024;

/** Codes the columns of one table. */
export function encodeColumns(columns: readonly Column[], readings: Reading[]): CodedColumn[] {
  checkSize(columns[0].argument, columns[0].length, "row", MAX_VALUES);
  let turns: Iterator<void>[] = [];
  const coded = columns.map((column, at) => {
    const tokens = column.chunks[0].tokens?.();
    if (tokens) return { codes: tokens, keys: () => textsOf(tokens, column) };
    const encoder = new Encoder(column, readings[at]);
    turns.push(encoder.windows());
    return { codes: encoder.codes, keys: () => encoder.dictionary.keys };
  });
  while (turns.length > 0) turns = turns.filter((turn) => !turn.next().done);
  return coded;
}

/** The number of different codes. */
export function countCodes(codes: Int32Array): number {
  let highest = MISSING;
  for (let row = 0; row < codes.length; row++) if (codes[row] > highest) highest = codes[row];
  return highest + 1;
}

function textsOf(tokens: Int32Array, column: Column): string[] {
  checkSize(column.argument, countCodes(tokens), "distinct value", MAX_KEYS);
  const texts: string[] = [];
  for (let row = 0; row < tokens.length; row++)
    if (tokens[row] === texts.length) texts.push(valueIn(column, row) as string);
  return texts;
}

/** Each loop reads the field itself: in `fieldOf`, which meets every name, that is slower. */
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

class Encoder {
  readonly dictionary = new Dictionary<Key>();
  readonly codes: Int32Array;
  readonly #column: Column;
  readonly #reading: Reading;
  #numbers: Float64Array | undefined;

  constructor(column: Column, reading: Reading) {
    this.#column = { ...column, takesTimes: reading.areIds ?? false };
    this.#reading = reading;
    this.codes = new Int32Array(column.length);
  }

  *windows(): Generator<void> {
    const column = this.#column;
    for (const [at, chunk] of column.chunks.entries()) {
      const start = column.starts[at];
      const isPlain = !chunk.get && (chunk.field !== undefined || Array.isArray(chunk.values));
      for (let from = 0; from < chunk.length; from += WINDOW) {
        const to = Math.min(from + WINDOW, chunk.length);
        if (isPlain && this.#reading.areIds) this.#addIds(chunk, from, to, start);
        else if (isPlain) this.#addValues(chunk, from, to, start);
        else if (chunk.get || !this.#addNumbers(start + from, to - from))
          for (let row = start + from; row < start + to; row++)
            this.codes[row] = this.#codeOf(valueIn(column, row), row);
        yield;
      }
    }
  }

  /** The value `i` is that of the row `start + i`, as in the next. */
  #addValues({ values, field }: Chunk, from: number, to: number, start: number): void {
    const { codes, dictionary } = this;
    for (let i = from; i < to; i++) {
      let value = values[i];
      if (field !== undefined) value = isObject(value) ? value[field] : fieldOf(value, field);
      const code = dictionary.find(value);
      codes[start + i] = code >= 0 ? code : this.#codeOf(value, start + i);
    }
  }

  /** A comparison with the last id is cheaper than a lookup. */
  #addIds({ values, field }: Chunk, from: number, to: number, start: number): void {
    const { codes } = this;
    let last: unknown;
    for (let i = from, code = MISSING; i < to; i++) {
      let value = values[i];
      if (field !== undefined) value = isObject(value) ? value[field] : fieldOf(value, field);
      if (i === from || value !== last) code = this.#codeOf(value, start + i);
      last = value;
      codes[start + i] = code;
    }
  }

  /** Gives false for rows of a typed array that doubles cannot stand for. */
  #addNumbers(start: number, count: number): boolean {
    this.#numbers ??= new Float64Array(Math.min(WINDOW, this.codes.length));
    const { codes, dictionary } = this;
    const numbers = this.#numbers;
    if (!copyColumn(this.#column, start, count, numbers, 0)) return false;
    for (let i = 0, code = MISSING; i < count; i++) {
      if (i === 0 || numbers[i] !== numbers[i - 1]) code = dictionary.find(numbers[i]);
      if (code < 0) {
        // A huge BigInt counts as its digits, even where a double holds it.
        const isHuge = Math.abs(numbers[i]) > Number.MAX_SAFE_INTEGER;
        code = this.#codeOf(isHuge ? valueIn(this.#column, start + i) : numbers[i], start + i);
      }
      codes[start + i] = code;
    }
    return true;
  }

  #codeOf(value: unknown, row: number): number {
    if (value === null || value === undefined || value === "") return MISSING;
    const key = isKey(value) ? value : this.#reading.convert(value);
    if (Number.isNaN(key)) return MISSING;
    if (!isKey(key)) {
      // `badValue` tells of a row that is no record.
      if (typeof key === "symbol") throw badValue(this.#column, row);
      throw refusal(placeIn(this.#column, row), key, "a string or a finite number");
    }
    const code = this.dictionary.idOf(key);
    checkSize(this.#column.argument, code + 1, "distinct value", MAX_KEYS);
    return code;
  }
}
