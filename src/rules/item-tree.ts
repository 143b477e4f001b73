import { compareKeys, type Dictionary, dictionaryOf, type Key } from "../data/dictionary.js";
import type { Records } from "./search.js";

/**
 * The same keys, held as integers if all are. V8 learns that arrays of integers live long and
 * then spares them two copies by its collector; it does not for arrays of doubles.
 */
function unboxed<Item extends Key>(keys: Item[]): Item[] {
  const areWhole = keys.every((key) => typeof key === "number" && Object.is(key, key | 0));
  return areWhole ? (Array.from(new Int32Array(keys as number[])) as Item[]) : keys;
}

/** Records whose item ids index `keys`, which are sorted: numbers by value, then strings. */
export class ItemTree<Item extends Key> implements Records {
  readonly parents: Int32Array;
  readonly items: Int32Array;
  readonly counts: Int32Array;
  readonly keys: Item[];
  /** Scratch for one record's ids. */
  readonly #ids: Int32Array;
  #dictionary: Dictionary<Item> | undefined;

  /** Takes the records over, and keeps only the keys that they use. */
  constructor({ parents, items, counts }: Records, keys: Item[]) {
    const renamed = new Int32Array(keys.length);
    for (let r = 0; r < items.length; r++) renamed[items[r]] = 1;
    const used: number[] = [];
    for (let id = 0; id < keys.length; id++) if (renamed[id]) used.push(id);
    used.sort((a, b) => compareKeys(keys[a], keys[b]));
    for (let i = 0; i < used.length; i++) renamed[used[i]] = i;
    for (let r = 0; r < items.length; r++) items[r] = renamed[items[r]];
    this.parents = parents;
    this.items = items;
    this.counts = counts;
    this.keys = unboxed(used.map((id) => keys[id]));
    this.#ids = renamed;
  }

  /** The items of a record, sorted. */
  itemsOf(record: number): Item[] {
    if (this.keys.length <= 64) return this.#itemsByBits(record);
    const { parents, items, keys } = this;
    const ids = this.#ids;
    let length = 0;
    for (let r = record; r >= 0; r = parents[r]) {
      const id = items[r];
      let at = length++;
      for (; at > 0 && ids[at - 1] > id; at--) ids[at] = ids[at - 1];
      ids[at] = id;
    }
    const found = new Array<Item>(length);
    for (let i = 0; i < length; i++) found[i] = keys[ids[i]];
    return found;
  }

  /** Long sets come from few items, which two words of bits sort with no branch to mispredict. */
  #itemsByBits(record: number): Item[] {
    const { parents, items, keys } = this;
    let [low, high, length] = [0, 0, 0];
    for (let r = record; r >= 0; r = parents[r], length++) {
      const id = items[r];
      low |= (1 - (id >> 5)) << id;
      high |= (id >> 5) << id;
    }
    const found = new Array<Item>(length);
    let at = 0;
    for (; low !== 0; low &= low - 1) found[at++] = keys[31 - Math.clz32(low & -low)];
    for (; high !== 0; high &= high - 1) found[at++] = keys[63 - Math.clz32(high & -high)];
    return found;
  }

  /** The ids of some items, each once. One that no record holds is -1. */
  idsOf(items: Key[]): Set<number> {
    this.#dictionary ??= dictionaryOf(this.keys);
    const ids = new Set<number>();
    for (const item of items) ids.add(this.#dictionary.find(item));
    return ids;
  }
}
