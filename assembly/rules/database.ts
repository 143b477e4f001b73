// From the baskets as they came to the forms that the miner reads.
//
//   entries: item ids, with -1 after each basket
//   packed:  for each basket with a frequent item, its length and then those items' ranks
//
// A rank is a frequent item's place in the order of the search.
import { clear, i32At, offset, setI32 } from "../common/memory";
import { bitsetBytes, setBit } from "./bitset";

/**
 * Counts the baskets that hold each item. A repeat within a basket becomes the id `items`.
 * Out: counts i32[items + 1]. Scratch: lastSeen i32[items].
 */
export function countItems(
  entries: usize,
  length: i32,
  items: i32,
  counts: usize,
  lastSeen: usize,
): void {
  clear(counts, items + 1, 4);
  clear(lastSeen, items, 4);
  let basket = 1;
  for (let at = entries, end = offset(entries, length, 4); at < end; at += 4) {
    const item = load<i32>(at);
    if (item < 0) {
      basket++;
    } else if (i32At(lastSeen, item) === basket) {
      store<i32>(at, items);
    } else {
      setI32(lastSeen, item, basket);
      setI32(counts, item, i32At(counts, item) + 1);
    }
  }
}

/**
 * In:  ranks i32[items + 1], -1 for an item that is left out.
 * Out: packed, with room for 2 more values than it will hold. Returns its length.
 */
export function packBaskets(entries: usize, length: i32, ranks: usize, packed: usize): i32 {
  let start = 0;
  let next = 1;
  for (let at = entries, end = offset(entries, length, 4); at < end; at += 4) {
    const item = load<i32>(at);
    if (item >= 0) {
      const rank = i32At(ranks, item);
      setI32(packed, next, rank);
      next += <i32>(rank >= 0);
    } else if (next > start + 1) {
      setI32(packed, start, next - start - 1);
      start = next++;
    }
  }
  return start;
}

/** Out: bitsets, one of `total` bits for each of the `frequent` ranks. */
export function fillBitsets(
  packed: usize,
  length: i32,
  total: i32,
  frequent: i32,
  bitsets: usize,
): void {
  const bytes = bitsetBytes(total);
  clear(bitsets, frequent, bytes);
  for (let at = 0, basket = 0; at < length; basket++) {
    const last = at + i32At(packed, at);
    while (++at <= last) setBit(offset(bitsets, i32At(packed, at), bytes), basket);
  }
}

/**
 * Lists, for each rank, where its baskets start in `packed`.
 * In/out: ends i32[frequent]: where each rank's list starts on entry, and where it ends on return.
 */
export function fillOccurrences(packed: usize, length: i32, ends: usize, occurrences: usize): void {
  for (let at = 0; at < length; ) {
    const start = at;
    const last = at + i32At(packed, at);
    while (++at <= last) {
      const end = offset(ends, i32At(packed, at), 4);
      setI32(occurrences, load<i32>(end), start);
      store<i32>(end, load<i32>(end) + 1);
    }
  }
}
