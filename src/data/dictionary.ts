/** A label or a basket's item. 1 and "1" differ. */
export type Key = string | number;

/** What a BigInt or a boolean becomes as a key. */
export type KeyOf<Value> = Value extends Key ? Value : Value extends boolean ? number : Key;

export type Ids = Int16Array | Int32Array;

/** Whole numbers below this are looked up in an array, which is several times faster than a Map. */
const MAX_DIRECT_KEY = 1 << 20;

/** The most distinct keys: a Map holds no more. */
export const MAX_KEYS = 16_000_000;

/** Numbers before strings; numbers by value and strings by code unit, the same in every locale. */
export function compareKeys(a: Key, b: Key): number {
  if (typeof a !== typeof b) return typeof a === "number" ? -1 : 1;
  return a < b ? -1 : a > b ? 1 : 0;
}

function isDirect(value: unknown): value is number {
  return typeof value === "number" && (value & (MAX_DIRECT_KEY - 1)) === value;
}

/** Numbers keys from 0, in the order of their first appearance. */
export class Dictionary<K extends Key> {
  readonly keys: K[] = [];
  /** The ids of the keys that are not looked up directly. */
  hashed = new Map<unknown, number>();
  /** Holds id + 1, so that 0 is a number not seen yet. */
  #direct = new Int32Array(16);

  /** The id of a value, or -1 for one that has none yet. */
  find(value: unknown): number {
    if (isDirect(value)) return value < this.#direct.length ? this.#direct[value] - 1 : -1;
    return this.hashed.get(value) ?? -1;
  }

  /**
   * Writes the ids of a list's values to `out`, from `at` on, for as long as they are small whole
   * numbers that have one. Returns how many that is. It is `find` without the slow cases.
   */
  findLeading(list: ArrayLike<unknown>, length: number, out: Ids, at: number): number {
    const direct = this.#direct;
    let i = 0;
    for (; i < length; i++) {
      const value = list[i];
      if (typeof value !== "number" || !(value >= 0 && value < direct.length)) break;
      const found = direct[value];
      if (!(found > 0)) break;
      out[at + i] = found - 1;
    }
    return i;
  }

  idOf(key: K): number {
    const id = this.find(key);
    return id < 0 ? this.add(key) : id;
  }

  /** Gives a new key its id. */
  add(key: K): number {
    const id = this.keys.push(key) - 1;
    if (isDirect(key)) {
      if (key >= this.#direct.length) {
        const larger = new Int32Array(2 * key);
        larger.set(this.#direct);
        this.#direct = larger;
      }
      this.#direct[key] = id + 1;
    } else {
      this.hashed.set(key, id);
    }
    return id;
  }
}

/** A dictionary of different keys, whose ids are their places. */
export function dictionaryOf<K extends Key>(keys: readonly K[]): Dictionary<K> {
  const dictionary = new Dictionary<K>();
  for (const key of keys) dictionary.add(key);
  return dictionary;
}

const FILLERS_PER_KEY = 2;

/** A larger Map waits for memory, not for its chains. */
const MAX_SHORTENED_KEYS = 1 << 15;

/**
 * Speeds up later lookups, at the price of a few for each key. A Map chains up to two keys to a
 * bucket, the newest first, and compares strings all along a chain. So fillers that are never looked
 * up go in first, which takes more buckets, and the earliest keys, mostly the commonest, go in last.
 */
export function shortenChains(dictionary: Dictionary<Key>): void {
  const { keys } = dictionary;
  if (dictionary.hashed.size === 0 || keys.length > MAX_SHORTENED_KEYS) return;
  const hashed = new Map<unknown, number>();
  for (let filler = 0; filler < FILLERS_PER_KEY * keys.length; filler++) hashed.set(filler, -1);
  for (let id = keys.length - 1; id >= 0; id--) if (!isDirect(keys[id])) hashed.set(keys[id], id);
  dictionary.hashed = hashed;
}

export function isKey(value: unknown): value is Key {
  return typeof value === "string" || Number.isFinite(value);
}

/** A BigInt stands for the same number, or for its digits if a double would confuse it with others. */
export function keyOf(value: unknown): unknown {
  if (typeof value !== "bigint") return value;
  return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
}
