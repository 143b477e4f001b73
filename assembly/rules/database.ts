// From the baskets as they came to the forms that the miner reads.
//
//   entries: item ids, with -1 after each basket
//   marks:   where each group of 256 baskets starts in the entries, and where the last one ends
//   packed:  for each range of groups a -1, then each basket's ranks and -1; gaps lie between ranges
//
// A rank is a frequent item's place in the order of the search. Ranges count in groups.
import { clear, i32At, offset, setI32 } from "../common/memory";
import { sumIntegers } from "../common/vectors";
import { setBit } from "./bitset";

/** The baskets of a group fill this much of a bitset, so no two ranges write to one byte. */
const GROUP_BYTES: i32 = 32;

/**
 * Counts the baskets that hold each item. A repeat within a basket becomes the id `items`.
 * Partial: i32[items]. Scratch: i32[items].
 */
export function countItems(
  from: i32,
  to: i32,
  counts: usize,
  lastSeen: usize,
  entries: usize,
  marks: usize,
  items: i32,
): void {
  clear(counts, items, 4);
  clear(lastSeen, items, 4);
  let basket = 1;
  const end = offset(entries, i32At(marks, to), 4);
  for (let at = offset(entries, i32At(marks, from), 4); at < end; at += 4) {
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

/** Out: totals i32[items], the sums of the partials of `countItems`. */
export function totalCounts(partials: usize, ranges: i32, items: i32, totals: usize): void {
  clear(totals, items, 4);
  for (let range = 0; range < ranges; range++, partials = offset(partials, items, 4)) {
    for (let item = 0; item < items; item++)
      setI32(totals, item, i32At(totals, item) + i32At(partials, item));
  }
}

/**
 * Finds where each range starts in each rank's list of occurrences.
 * In: the partials of `countItems`; ids i32[frequent]. Out: starts i32[ranges · frequent].
 */
export function placeOccurrences(
  partials: usize,
  ranges: i32,
  items: i32,
  ids: usize,
  frequent: i32,
  starts: usize,
): void {
  for (let rank = 0, next = 0; rank < frequent; rank++) {
    for (let range = 0; range < ranges; range++) {
      setI32(starts, range * frequent + rank, next);
      next += i32At(partials, range * items + i32At(ids, rank));
    }
  }
}

/**
 * Fills the bitsets, or the packed baskets and their occurrences, or both; what is not wanted is 0.
 * An occurrence is the place in `packed` after which a projection starts: the rank's own, or for
 * `wholeBaskets` that before the basket. Otherwise baskets are sorted.
 * In:      ranks i32[items + 1], -1 for an item that is left out.
 * Out:     packed i32[entries + groups + 16]; bitsets, `bytes` for each of the `frequent` ranks.
 * Partial: i32[frequent], from `placeOccurrences`; on return where the range's occurrences end.
 * Scratch: i32[frequent + 9].
 */
export function indexBaskets(
  from: i32,
  to: i32,
  ends: usize,
  kept: usize,
  entries: usize,
  marks: usize,
  ranks: usize,
  frequent: i32,
  bitsets: usize,
  bytes: i32,
  packed: usize,
  occurrences: usize,
  wholeBaskets: i32,
): void {
  for (let rank = 0; bitsets && rank < frequent; rank++)
    clear(offset(offset(bitsets, rank, bytes), from, GROUP_BYTES), to - from, GROUP_BYTES);
  let before = i32At(marks, from) + from;
  if (packed) setI32(packed, before, -1);
  const end = offset(entries, i32At(marks, to), 4);
  let at = offset(entries, i32At(marks, from), 4);
  for (let basket = 8 * GROUP_BYTES * from; at < end; basket++, at += 4) {
    let size = 0;
    for (let item = load<i32>(at); item >= 0; at += 4, item = load<i32>(at)) {
      const rank = i32At(ranks, item);
      setI32(kept, size, rank);
      size += <i32>(rank >= 0);
    }
    for (let i = 0; bitsets && i < size; i++)
      setBit(offset(bitsets, i32At(kept, i), bytes), basket);
    if (!packed || size === 0) continue;
    v128.store(offset(kept, size, 4), i32x4.splat(i32.MAX_VALUE));
    v128.store(offset(kept, size, 4), i32x4.splat(i32.MAX_VALUE), 16);
    for (let i = 0; i < size; i++) {
      const rank = i32At(kept, i);
      const place = before + 1 + (wholeBaskets ? i : inline.always(countBelow(rank, kept, size)));
      const next = i32At(ends, rank);
      setI32(packed, place, rank);
      setI32(occurrences, next, wholeBaskets ? before : place);
      setI32(ends, rank, next + 1);
    }
    before += size + 1;
    setI32(packed, before, -1);
  }
}

/** Sorting by counting has no branch to mispredict. In: ranks, padded high to a multiple of 8. */
function countBelow(rank: i32, ranks: usize, size: i32): i32 {
  const end = offset(ranks, size, 4);
  let below = i32x4.splat(0);
  do {
    below = i32x4.sub(below, i32x4.lt_s(v128.load(ranks), i32x4.splat(rank)));
    below = i32x4.sub(below, i32x4.lt_s(v128.load(ranks, 16), i32x4.splat(rank)));
    ranks += 32;
  } while (ranks < end);
  return sumIntegers(below);
}
