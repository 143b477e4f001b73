import { type Check, optional, satisfying } from "../core/options.js";
import { checkSize, refusal } from "../core/refusal.js";
import { isCollection, isList, isRecord } from "../core/shapes.js";
import { atPath, option, optionFirst, placed, say, type Words } from "../core/words.js";
import type { CodedBaskets } from "../data/basket-table.js";
import {
  Dictionary,
  type Ids,
  isKey,
  type Key,
  keyOf,
  MAX_KEYS,
  shortenChains,
} from "../data/dictionary.js";
import { arrowTable } from "../data/forms/arrow.js";
import { MAX_VALUES } from "../data/numbers.js";
import { checkNotOneHot, oneHotRemedy } from "./mistakes.js";

/** Any iterable of arrays or Sets. `""`, `null` and `undefined` are padding, not items. */
export type Baskets<Item extends Key | bigint> =
  | readonly (readonly (Item | null | undefined)[])[] // named so that TypeScript infers the item
  | Iterable<Iterable<Item | null | undefined>>;

/** Items to ask about, which need not have occurred: any strings, where the items are strings. */
export type Items<Item> = Iterable<
  Item extends string ? string : Item extends number ? number | bigint : Item
>;

/** Follows the last item of each basket in `entries`. */
const END_OF_BASKET = -1;

/** As in assembly/rules/database.ts. */
const GROUP_BASKETS = 256;

/** Entries are 16 bits wide until there are more distinct items than this. */
const NARROW_IDS = 1 << 15;

/** The dictionary is tuned once its keys are in steady use, and again as the lookups multiply. */
const LOOKUPS_PER_KEY = 4;
const SHORTENING_STEP = 4;

/** Baskets as item ids. An id may repeat within a basket. */
export interface FlatBaskets {
  readonly entries: Ids;
  /** Where each group of baskets starts in `entries`, and where the last one ends. */
  readonly marks: number[];
  readonly total: number;
}

/** How many baskets an estimate of the whole size looks at. */
const SAMPLED_BASKETS = 64;

/** A first size for the entries, so that they seldom need to grow. */
function estimateEntries(baskets: unknown): number {
  if (!Array.isArray(baskets)) return 0;
  const step = Math.ceil(baskets.length / SAMPLED_BASKETS);
  let sampled = 0;
  for (let i = 0; i < baskets.length; i += step) {
    sampled += isList(baskets[i]) ? baskets[i].length + 1 : 1;
  }
  return Math.min(Math.ceil(1.25 * sampled * step), MAX_VALUES);
}

function withRoomFor(size: number, entries: Ids): Ids {
  checkSize("baskets", size, "value", MAX_VALUES);
  const length = Math.min(2 * size, MAX_VALUES);
  const larger = entries instanceof Int16Array ? new Int16Array(length) : new Int32Array(length);
  larger.set(entries);
  return larger;
}

/** The values of a collection, which may be endless. */
function collect(place: Words, values: unknown): unknown[] {
  if (!isCollection(values)) throw refusal(place, values, "an array or Set of items");
  if (isList(values)) checkSize(place, values.length, "value", MAX_KEYS);
  const list: unknown[] = [];
  for (const value of values) checkSize(place, list.push(value), "value", MAX_KEYS);
  return list;
}

const placeOfBasket = (row: number, item = ""): Words =>
  placed(`baskets[${row}]${item}`, { argument: "baskets", row });

/** A Set cannot be endless, and is copied faster whole. */
function listIn(basket: unknown, index: number): unknown[] {
  if (basket instanceof Set) return Array.from(basket);
  if (isRecord(basket) && !isCollection(basket))
    throw refusal(placeOfBasket(index), basket, ["an array or Set of items. ", tableRemedy()]);
  return collect(placeOfBasket(index), basket);
}

const tableRemedy = (): Words =>
  say`For a table, name its columns with the options ${option("basket")} and ${option("item")}, or ${option("attributes")}`;

/** The items of a collection, without its padding. */
export function readItems(place: Words, values: unknown): Key[] {
  return collect(place, values)
    .map(keyOf)
    .filter((value, index): value is Key => {
      if (isPadding(value)) return false;
      if (isKey(value)) return true;
      throw notAnItem([atPath(place), `[${index}]`], value);
    });
}

function isPadding(value: unknown): boolean {
  return value === "" || value === null || value === undefined;
}

function notAnItem(place: Words, value: unknown): Error {
  const remedy = typeof value === "boolean" ? `. ${oneHotRemedy(true)}` : "";
  return refusal(place, value, `a string or a finite number${remedy}`);
}

/** The check of an option that lists items. */
export function itemSet(): Check<Set<Key> | undefined> {
  return optional((name, value) => {
    const list = satisfying<Iterable<unknown>>("an array or Set of items", isCollection)(
      name,
      value,
    );
    return new Set(readItems(optionFirst(name), list));
  });
}

class BasketReader<Item extends Key> {
  readonly #dictionary = new Dictionary<Item>();
  readonly #marks: number[] = [];
  #entries: Ids;
  #size = 0;
  #total = 0;
  #shortenedAt = 0;

  constructor(expectedEntries: number) {
    this.#entries = new Int16Array(expectedEntries);
  }

  add(basket: unknown): void {
    const start = this.#size;
    if (this.#total % GROUP_BASKETS === 0) this.#startGroup();
    const list = isList(basket) ? basket : listIn(basket, this.#total);
    const { length } = list;
    if (start + length >= this.#entries.length)
      this.#entries = withRoomFor(start + length + 1, this.#entries);
    const known = this.#dictionary.findLeading(list, length, this.#entries, start);
    const end =
      known < length ? this.#addItems(list, known, length, start + known) : start + length;
    this.#entries[end] = END_OF_BASKET;
    this.#size = end + 1;
    this.#total++;
  }

  #startGroup(): void {
    const size = this.#size;
    this.#marks.push(size);
    if (size <= SHORTENING_STEP * this.#shortenedAt) return;
    if (size < LOOKUPS_PER_KEY * this.#dictionary.keys.length) return;
    shortenChains(this.#dictionary);
    this.#shortenedAt = size;
  }

  /** Writes the ids of a part of a list from `at` on, and returns where they end. */
  #addItems(list: ArrayLike<unknown>, from: number, to: number, at: number): number {
    const dictionary = this.#dictionary;
    let entries = this.#entries;
    for (let i = from; i < to; i++) {
      const item = keyOf(list[i]);
      let id = dictionary.find(item);
      if (id < 0) {
        if (isPadding(item)) continue;
        if (!isKey(item)) throw notAnItem(placeOfBasket(this.#total, `[${i}]`), item);
        id = dictionary.add(item as Item);
        checkSize("baskets", id + 1, "distinct item", MAX_KEYS);
        if (id === NARROW_IDS) entries = this.#entries = new Int32Array(entries);
      }
      entries[at++] = id;
    }
    return at;
  }

  finish(): FlatBaskets & { items: Item[] } {
    return {
      entries: this.#entries.subarray(0, this.#size),
      marks: [...this.#marks, this.#size],
      total: this.#total,
      items: this.#dictionary.keys,
    };
  }
}

export function flattenBaskets<Item extends Key>(
  baskets: unknown,
): FlatBaskets & { items: Item[] } {
  if (!isCollection(baskets) || arrowTable("baskets", baskets)) {
    const remedy = typeof baskets === "object" && baskets ? [". ", tableRemedy()] : [];
    throw refusal("baskets", baskets, ["an iterable of arrays or Sets", remedy]);
  }
  if (isList(baskets)) checkSize("baskets", baskets.length, "basket", MAX_VALUES);
  const reader = new BasketReader<Item>(estimateEntries(baskets));
  if (Array.isArray(baskets)) {
    // An iterator's garbage would age the entries, which then take a full collection to free.
    for (let i = 0; i < baskets.length; i++) reader.add(baskets[i]);
  } else {
    for (const basket of baskets) reader.add(basket);
  }
  const flat = reader.finish();
  checkNotOneHot(flat.entries, flat.total, flat.items);
  return flat;
}

/** Gives the ids that `flattenBaskets` would for the same baskets, and so the same result. */
export function flattenCoded<Item extends Key>({
  items: coded,
  codes,
  ends,
}: CodedBaskets): FlatBaskets & { items: Item[] } {
  const total = ends.length;
  checkSize("baskets", codes.length + total, "value", MAX_VALUES);
  const entries = new (coded.length > NARROW_IDS ? Int32Array : Int16Array)(codes.length + total);
  /** Holds id + 1, so that 0 is an item not seen yet. */
  const ids = new Int32Array(coded.length);
  const dictionary = new Dictionary<Item>();
  const marks: number[] = [];
  let size = 0;
  for (let basket = 0, at = 0; basket < total; basket++) {
    if (basket % GROUP_BASKETS === 0) marks.push(size);
    for (const end = ends[basket]; at < end; at++) {
      const code = codes[at];
      if (code < 0) continue;
      let id = ids[code];
      if (id === 0) id = ids[code] = dictionary.idOf(coded[code] as Item) + 1;
      entries[size++] = id - 1;
    }
    entries[size++] = END_OF_BASKET;
  }
  return {
    entries: entries.subarray(0, size),
    marks: [...marks, size],
    total,
    items: dictionary.keys,
  };
}
