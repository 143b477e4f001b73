import { Dictionary, isKey, type Key, MAX_KEYS } from "./dictionary.js";
import { MAX_VALUES } from "./numbers.js";
import { type Check, optional, satisfying } from "./options.js";
import { checkSize, refusal } from "./refusal.js";
import { isCollection, isList } from "./shapes.js";

/** Any iterable of arrays or Sets. `""`, `null` and `undefined` are padding, not items. */
export type Baskets<Item extends Key> =
  | readonly (readonly (Item | null | undefined)[])[] // named so that TypeScript infers the item
  | Iterable<Iterable<Item | null | undefined>>;

/** Items to ask about, which need not have occurred: any strings, where the items are strings. */
export type Items<Item> = Iterable<
  Item extends string ? string : Item extends number ? number : Item
>;

/** Follows the last item of each basket in `entries`. */
const END_OF_BASKET = -1;

/** As in assembly/rules/database.ts. */
const GROUP_BASKETS = 256;

/** Baskets as item ids. An id may repeat within a basket. */
export interface FlatBaskets {
  readonly entries: Int32Array;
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

function withRoomFor(size: number, entries: Int32Array): Int32Array<ArrayBuffer> {
  checkSize("baskets", size, "value", MAX_VALUES);
  const larger = new Int32Array(Math.min(2 * size, MAX_VALUES));
  larger.set(entries);
  return larger;
}

/** The values of a collection, which may be endless. */
function collect(place: string, values: unknown): unknown[] {
  if (!isCollection(values)) throw refusal(place, values, "an array or Set of items");
  if (isList(values)) checkSize(place, values.length, "value", MAX_KEYS);
  const list: unknown[] = [];
  for (const value of values) checkSize(place, list.push(value), "value", MAX_KEYS);
  return list;
}

/** A Set cannot be endless, and is copied faster whole. */
function listIn(basket: unknown, index: number): unknown[] {
  return basket instanceof Set ? Array.from(basket) : collect(`baskets[${index}]`, basket);
}

/** The items of a collection, without its padding. */
export function readItems(place: string, values: unknown): Key[] {
  return collect(place, values).filter((value, index) => isItem(value, place, index));
}

function isPadding(value: unknown): boolean {
  return value === "" || value === null || value === undefined;
}

/** False for padding. Anything else that is no item is refused as `list[index]`. */
function isItem(value: unknown, list: string, index: number): value is Key {
  if (isPadding(value)) return false;
  if (isKey(value)) return true;
  throw refusal(`${list}[${index}]`, value, "a string or a finite number");
}

/** The check of an option that lists items. */
export function itemSet(): Check<Set<Key> | undefined> {
  return optional((name, value) => {
    const list = satisfying<Iterable<unknown>>("an array or Set of items", isCollection)(
      name,
      value,
    );
    return new Set(readItems(`Option ${name}`, list));
  });
}

export function readBaskets<Item extends Key>(baskets: unknown): FlatBaskets & { items: Item[] } {
  if (!isCollection(baskets)) throw refusal("baskets", baskets, "an iterable of arrays or Sets");
  if (isList(baskets)) checkSize("baskets", baskets.length, "basket", MAX_VALUES);
  const dictionary = new Dictionary<Item>();
  let entries = new Int32Array(estimateEntries(baskets));
  let size = 0;
  let total = 0;
  const marks: number[] = [];
  for (const basket of baskets) {
    if (total % GROUP_BASKETS === 0) marks.push(size);
    const list = isList(basket) ? basket : listIn(basket, total);
    const { length } = list;
    if (size + length + 1 > entries.length) entries = withRoomFor(size + length + 1, entries);
    const known = dictionary.findLeading(list, entries, size);
    size += known;
    for (let i = known; i < length; i++) {
      const item = list[i];
      let id = dictionary.find(item);
      if (id < 0) {
        if (isPadding(item) || !isItem(item, `baskets[${total}]`, i)) continue;
        id = dictionary.add(item as Item);
        checkSize("baskets", id + 1, "distinct item", MAX_KEYS);
      }
      entries[size++] = id;
    }
    entries[size++] = END_OF_BASKET;
    total++;
  }
  marks.push(size);
  return { entries: entries.subarray(0, size), marks, total, items: dictionary.keys };
}
