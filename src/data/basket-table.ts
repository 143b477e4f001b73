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
import { badValue, type Column, placeIn, valueIn } from "./column.js";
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
  const dictionary = new Dictionary<Key>();
  const codes = new Int32Array(column.length);
  for (let row = 0; row < codes.length; row++) {
    const value = valueIn(column, row);
    const key = value === null ? value : read(value);
    if (key === null || key === undefined || key === "" || Number.isNaN(key)) codes[row] = MISSING;
    else if (isKey(key)) codes[row] = dictionary.idOf(key);
    else if (typeof key === "symbol") throw badValue(column, row);
    else throw refusal(placeIn(column, row), key, "a string or a finite number");
    checkSize(column.argument, dictionary.keys.length, "distinct value", MAX_KEYS);
  }
  return { codes, keys: dictionary.keys };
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
