import type { Records } from "./search.js";

/** MurmurHash3's finaliser. A set's hash is the exclusive or over its items. */
function hashOf(id: number): number {
  let bits = Math.imul(id + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** Finds any set among a result's records, or that it is absent, outside any arena. */
export class SetIndex {
  readonly #records: Records;
  /** Record + 1, by open addressing. */
  readonly #slots: Int32Array;

  constructor(records: Records, shown: Int32Array | undefined) {
    const { parents, items } = records;
    const hashes = new Int32Array(parents.length);
    for (let r = 0; r < hashes.length; r++) {
      hashes[r] = hashOf(items[r]) ^ (parents[r] < 0 ? 0 : hashes[parents[r]]);
    }
    const { length } = shown ?? parents;
    const slots = new Int32Array(2 * length + 1);
    for (let i = 0; i < length; i++) {
      const record = shown ? shown[i] : i;
      let at = (hashes[record] >>> 1) % slots.length;
      while (slots[at] !== 0) at = (at + 1) % slots.length;
      slots[at] = record + 1;
    }
    this.#records = records;
    this.#slots = slots;
  }

  /** The record with just these items, or -1. */
  find(ids: Set<number>): number {
    const slots = this.#slots;
    let hash = 0;
    for (const id of ids) hash ^= hashOf(id);
    for (let at = (hash >>> 1) % slots.length; slots[at] !== 0; at = (at + 1) % slots.length) {
      if (this.#holdsJust(slots[at] - 1, ids)) return slots[at] - 1;
    }
    return -1;
  }

  #holdsJust(record: number, ids: Set<number>): boolean {
    const { parents, items } = this.#records;
    let length = 0;
    for (let r = record; r >= 0; r = parents[r], length++) if (!ids.has(items[r])) return false;
    return length === ids.size;
  }
}
