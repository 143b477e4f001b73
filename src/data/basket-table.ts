// Baskets from a table: of order lines, with one item in each row, or of attributes.
//
// The analyses pass the columns of `tableOf`. A file's reader makes its own, from cells that it has
// already cleaned, and gives null or "" for one without a value:
//
//   const column = (name: string, get: (row: number) => unknown): Column =>
//     columnFrom("file", [{ length: rows, values: [], get }], false, name);
//
//   listBaskets(basketsOfLines([column("order", orderAt)], column("item", itemAt), onMissingId));
//   listBaskets(basketsOfAttributes([column("colour", colourAt), column("size", sizeAt)]));
//
// `chunksOf(cells)` serves for cells in an array. Values are compared exactly, so 1 and "1" differ.
import { checkSize, refusal } from "../core/refusal.js";
import { timeOf } from "../core/shapes.js";
import {
  badValue,
  type Chunk,
  type Column,
  copyColumn,
  fieldOf,
  placeIn,
  valueIn,
} from "./column.js";
import { Dictionary, isKey, type Key, keyOf, MAX_KEYS } from "./dictionary.js";
import { MAX_VALUES } from "./numbers.js";

/** The code of a missing value. */
const MISSING = -1;

/** Baskets as places in a list of items. */
export interface CodedBaskets {
  /** Each is different. Some may be in no basket. */
  readonly items: Key[];
  /** Basket after basket. A negative code stands for no item, and a code may repeat in a basket. */
  readonly codes: Int32Array;
  /** Where each basket ends in `codes`. */
  readonly ends: Int32Array;
}

/**
 * Groups the rows that agree in all of `ids`, which is one column or more. Baskets and their items keep
 * the order of the rows. A row without an item adds none, but its basket counts. For a row without an
 * id `onMissingId` is called, which either throws or has the row left out.
 */
export function basketsOfLines(
  ids: readonly Column[],
  item: Column,
  onMissingId: (column: Column, row: number) => void,
): CodedBaskets {
  const parts = ids.map((column) => encode(column, asId));
  const { codes: basketOf, keys: baskets } = parts.reduce(combine);
  const { codes, keys: items } = encode(item, asItem);
  const ends = new Int32Array(baskets.length);
  for (let row = 0; row < basketOf.length; row++) {
    if (basketOf[row] !== MISSING) ends[basketOf[row]]++;
    else onMissingId(ids[parts.findIndex((part) => part.codes[row] === MISSING)], row);
  }
  let size = 0;
  for (let basket = 0; basket < ends.length; basket++) {
    size += ends[basket];
    ends[basket] = size - ends[basket];
  }
  const grouped = new Int32Array(size);
  for (let row = 0; row < basketOf.length; row++)
    if (basketOf[row] !== MISSING) grouped[ends[basketOf[row]]++] = codes[row];
  return { items, codes: grouped, ends };
}

/**
 * Makes a basket of each row, with an item "key=value" from each column that has a value there. It
 * takes one column or more, of one length.
 */
export function basketsOfAttributes(columns: readonly Column[]): CodedBaskets {
  const [{ argument, length: rows }] = columns;
  const width = columns.length;
  checkSize(argument, rows * width, "value", MAX_VALUES);
  const items = new Dictionary<string>();
  const codes = new Int32Array(rows * width);
  columns.forEach((column, at) => {
    const values = encode(column, asAttribute);
    checkSize(argument, items.keys.length + values.keys.length, "distinct item", MAX_KEYS);
    const itemOf = values.keys.map((value) => items.idOf(`${column.key}=${value}`));
    for (let row = 0; row < rows; row++) {
      const code = values.codes[row];
      codes[row * width + at] = code === MISSING ? MISSING : itemOf[code];
    }
  });
  return {
    items: items.keys,
    codes,
    ends: new Int32Array(rows).map((_, row) => (row + 1) * width),
  };
}

/** The baskets as arrays. Equal items are one and the same string. */
export function listBaskets<Item extends Key>({ items, codes, ends }: CodedBaskets): Item[][] {
  const found: Key[] = [];
  let at = 0;
  return Array.from(ends, (end) => {
    let size = 0;
    for (; at < end; at++) if (codes[at] >= 0) found[size++] = items[codes[at]];
    return found.slice(0, size) as Item[];
  });
}

/** Row i has the value `keys[codes[i]]`. The keys are in the order of their first rows. */
interface CodedColumn {
  readonly codes: Int32Array;
  readonly keys: Key[];
}

/** What a value counts as. Anything but a key is then refused. */
type Reading = (value: unknown) => unknown;

const asItem: Reading = (value) => (typeof value === "boolean" ? Number(value) : keyOf(value));

const asId: Reading = (value) => timeOf(value) ?? asItem(value);

const asAttribute: Reading = (value) => {
  const time = timeOf(value);
  if (time === undefined) return typeof value === "boolean" ? String(value) : keyOf(value);
  return Number.isNaN(time) ? time : new Date(time).toISOString().replace("T00:00:00.000Z", "");
};

function encode(column: Column, read: Reading): CodedColumn {
  checkSize(column.argument, column.length, "row", MAX_VALUES);
  const encoder = new Encoder(column, read);
  column.chunks.forEach((chunk, at) => {
    encoder.add(chunk, column.starts[at]);
  });
  return { codes: encoder.codes, keys: encoder.dictionary.keys };
}

/** Typed arrays are read as doubles, this many at a time. */
const WINDOW = 4096;

/** Each way of reading has a loop of its own, in which the engine meets one kind of list. */
class Encoder {
  readonly dictionary = new Dictionary<Key>();
  readonly codes: Int32Array;
  readonly #column: Column;
  readonly #read: Reading;
  #window: Float64Array | undefined;
  // The lines of an order mostly stand together, and a comparison is cheaper than a lookup.
  #lastValue: unknown = null;
  #lastCode = MISSING;

  constructor(column: Column, read: Reading) {
    this.#column = { ...column, takesTimes: read === asId };
    this.#read = read;
    this.codes = new Int32Array(column.length);
  }

  add({ length, values, field, get, tokens }: Chunk, start: number): void {
    if (tokens) this.#addTokens(tokens(), start);
    else if (get) this.#addEach(start, start + length);
    else if (field !== undefined) this.#addFields(values, field, start);
    else if (Array.isArray(values)) this.#addValues(values, start);
    else
      for (let at = 0; at < length; at += WINDOW)
        this.#addNumbers(start + at, Math.min(WINDOW, length - at));
  }

  #addTokens(tokens: Int32Array, start: number): void {
    const firstRows = new Int32Array(tokens.length);
    for (let i = 0, row = start; i < tokens.length; i++, row++) {
      const token = tokens[i];
      if (token < 0) this.codes[row] = MISSING;
      else if (firstRows[token] > 0) this.codes[row] = this.codes[firstRows[token] - 1];
      else {
        firstRows[token] = row + 1;
        this.#addEach(row, row + 1);
      }
    }
  }

  #addEach(from: number, to: number): void {
    for (let row = from; row < to; row++)
      this.codes[row] = this.#codeOf(valueIn(this.#column, row), row);
  }

  #addFields(records: ArrayLike<unknown>, field: string, start: number): void {
    for (let i = 0; i < records.length; i++)
      this.codes[start + i] = this.#codeOf(fieldOf(records[i], field), start + i);
  }

  #addValues(values: unknown[], start: number): void {
    for (let i = 0; i < values.length; i++)
      this.codes[start + i] = this.#codeOf(values[i], start + i);
  }

  #addNumbers(start: number, count: number): void {
    this.#window ??= new Float64Array(Math.min(WINDOW, this.codes.length));
    const [numbers, { codes, dictionary }] = [this.#window, this];
    if (!copyColumn(this.#column, start, count, numbers, 0)) {
      this.#addEach(start, start + count);
      return;
    }
    for (let i = 0, row = start; i < count; i++, row++) {
      const code =
        i > 0 && numbers[i] === numbers[i - 1] ? codes[row - 1] : dictionary.find(numbers[i]);
      codes[row] = code >= 0 ? code : this.#codeOfOther(numbers[i], row);
    }
  }

  #codeOf(value: unknown, row: number): number {
    if (value === this.#lastValue) return this.#lastCode;
    const code = this.dictionary.find(value);
    this.#lastValue = value;
    this.#lastCode = code >= 0 ? code : this.#codeOfOther(value, row);
    return this.#lastCode;
  }

  /** For a value that is new, missing, or no key as it stands. */
  #codeOfOther(value: unknown, row: number): number {
    const { dictionary } = this;
    if (value === null || value === undefined || value === "") return MISSING;
    const key = this.#read(value);
    if (Number.isNaN(key)) return MISSING;
    if (!isKey(key)) {
      // `badValue` tells of a row that is no record.
      if (typeof key === "symbol") throw badValue(this.#column, row);
      throw refusal(placeIn(this.#column, row), key, "a string or a finite number");
    }
    const code = key === value ? dictionary.add(key) : dictionary.idOf(key);
    checkSize(this.#column.argument, code + 1, "distinct value", MAX_KEYS);
    return code;
  }
}

/** Codes the pairs of two columns' values. */
function combine(first: CodedColumn, second: CodedColumn): CodedColumn {
  const dictionary = new Dictionary<number>();
  const codes = first.codes.map((code, row) => {
    if (code === MISSING || second.codes[row] === MISSING) return MISSING;
    checkSize("baskets", dictionary.keys.length, "basket", MAX_KEYS);
    return dictionary.idOf(code * second.keys.length + second.codes[row]);
  });
  return { codes, keys: dictionary.keys };
}
