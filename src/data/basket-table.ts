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
import { checkSize } from "../core/refusal.js";
import { timeOf } from "../core/shapes.js";
import { countCodes, encodeColumns, MISSING, type Reading } from "./coded-column.js";
import type { Column } from "./column.js";
import { Dictionary, type Key, keyOf, MAX_KEYS } from "./dictionary.js";
import { MAX_VALUES } from "./numbers.js";

/** Baskets as places in a list of items. */
export interface CodedBaskets {
  /** Some may be in no basket. */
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
  const coded = encodeColumns([...ids, item], [...ids.map(() => AS_IDS), AS_ITEMS]);
  const parts = coded.slice(0, -1).map(({ codes }) => codes);
  const basketOf = parts.reduce(combine);
  const [codes, items] = [coded[ids.length].codes, coded[ids.length].keys()];
  const runEnds = endsIfTogether(basketOf);
  if (runEnds) return { items, codes, ends: runEnds };

  const ends = new Int32Array(countCodes(basketOf));
  for (let row = 0; row < basketOf.length; row++) {
    if (basketOf[row] !== MISSING) ends[basketOf[row]]++;
    else onMissingId(ids[parts.findIndex((part) => part[row] === MISSING)], row);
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
  const coded = encodeColumns(columns, Array(width).fill(AS_ATTRIBUTES));
  const itemsOfCodes = coded.map(({ keys }, at) => {
    const values = keys();
    checkSize(argument, items.keys.length + values.length, "distinct item", MAX_KEYS);
    return Int32Array.from(values, (value) => items.idOf(`${columns[at].key}=${value}`));
  });
  for (let row = 0, next = 0; row < rows; row++) {
    for (let at = 0; at < width; at++) {
      const code = coded[at].codes[row];
      codes[next++] = code === MISSING ? MISSING : itemsOfCodes[at][code];
    }
  }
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

const AS_ITEMS: Reading = {
  convert: (value) => (typeof value === "boolean" ? Number(value) : keyOf(value)),
};

const AS_IDS: Reading = {
  convert: (value) => timeOf(value) ?? AS_ITEMS.convert(value),
  areIds: true,
};

const AS_ATTRIBUTES: Reading = {
  convert(value) {
    const time = timeOf(value);
    if (time === undefined) return typeof value === "boolean" ? String(value) : keyOf(value);
    return Number.isNaN(time) ? time : new Date(time).toISOString().replace("T00:00:00.000Z", "");
  },
};

/** Where each basket ends, if every row has one and the rows of each stand together. */
function endsIfTogether(basketOf: Int32Array): Int32Array | undefined {
  const ends = new Int32Array((basketOf.at(-1) ?? MISSING) + 1);
  for (let row = 0, last = 0; row < basketOf.length; row++) {
    if (basketOf[row] < last) return undefined;
    last = basketOf[row];
    ends[last] = row + 1;
  }
  return ends;
}

/** Codes the pairs of two columns' codes. */
function combine(first: Int32Array, second: Int32Array): Int32Array {
  const dictionary = new Dictionary<number>();
  const width = countCodes(second);
  const codes = new Int32Array(first.length);
  for (let row = 0; row < codes.length; row++) {
    if (first[row] === MISSING || second[row] === MISSING) codes[row] = MISSING;
    else if (row > 0 && first[row] === first[row - 1] && second[row] === second[row - 1])
      codes[row] = codes[row - 1];
    else {
      codes[row] = dictionary.idOf(first[row] * width + second[row]);
      checkSize("baskets", dictionary.keys.length, "basket", MAX_KEYS);
    }
  }
  return codes;
}
