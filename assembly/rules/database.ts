// From the baskets as they came to the forms that the miner reads.
//
//   entries: item ids, with -1 after each basket
//   packed:  -1, then for each basket with a frequent item those items' ranks and -1
//
// A rank is a frequent item's place in the order of the search.
import { clear, i32At, offset, setI32 } from "../common/memory";
import { sumIntegers } from "../common/vectors";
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
 * Out: packed, with room for one more value than it will hold. Returns its length.
 */
export function packBaskets(entries: usize, length: i32, ranks: usize, packed: usize): i32 {
  let next = 1;
  store<i32>(packed, -1);
  for (let at = entries, end = offset(entries, length, 4); at < end; at += 4) {
    const item = load<i32>(at);
    if (item >= 0) {
      const rank = i32At(ranks, item);
      setI32(packed, next, rank);
      next += <i32>(rank >= 0);
    } else if (i32At(packed, next - 1) >= 0) {
      setI32(packed, next++, -1);
    }
  }
  return next;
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
  for (let at = 1, basket = 0; at < length; at++) {
    const rank = i32At(packed, at);
    if (rank < 0) basket++;
    else setBit(offset(bitsets, rank, bytes), basket);
  }
}

/**
 * Sorts each basket, and lists for each rank the places in `packed` after which its projections
 * start: its own place, or for `wholeBaskets` that before the basket.
 * In/out:  ends i32[frequent]: where each rank's list starts on entry, and where it ends on return.
 * Scratch: i32[frequent + 16].
 */
export function fillOccurrences(
  packed: usize,
  length: i32,
  wholeBaskets: i32,
  ends: usize,
  occurrences: usize,
  scratch: usize,
): void {
  for (let first = 1; first < length; ) {
    const basket = offset(packed, first, 4);
    const size = <i32>((inline.always(copyBasket(basket, scratch)) - scratch) >> 2);
    const padding = i32x4.splat(i32.MAX_VALUE);
    v128.store(offset(scratch, size, 4), padding);
    v128.store(offset(scratch, size, 4), padding, 16);
    for (let i = 0; i < size; i++) {
      const rank = i32At(scratch, i);
      // Counting the smaller ranks has no branch to mispredict.
      let smaller = i32x4.splat(0);
      for (let at = scratch; at < offset(scratch, size, 4); at += 32) {
        smaller = i32x4.sub(smaller, i32x4.lt_s(v128.load(at), i32x4.splat(rank)));
        smaller = i32x4.sub(smaller, i32x4.lt_s(v128.load(at, 16), i32x4.splat(rank)));
      }
      const place = sumIntegers(smaller);
      const end = offset(ends, rank, 4);
      setI32(basket, place, rank);
      setI32(occurrences, load<i32>(end), wholeBaskets ? first - 1 : first + place);
      store<i32>(end, load<i32>(end) + 1);
    }
    first += size + 1;
  }
}

/** Copies packed ranks up to the next -1, and up to 16 values more. Returns where the ranks end. */
export function copyBasket(from: usize, out: usize): usize {
  let signs: i32;
  do {
    const a = v128.load(from);
    const b = v128.load(from, 16);
    const c = v128.load(from, 32);
    const d = v128.load(from, 48);
    v128.store(out, a);
    v128.store(out, b, 16);
    v128.store(out, c, 32);
    v128.store(out, d, 48);
    signs = i8x16.bitmask(
      i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d)),
    );
    from += 64;
    out += 64;
  } while (!signs);
  return out - 64 + ((<usize>ctz(signs)) << 2);
}
