// The baskets as they came, and the counts of their items.
//
//   entries: item ids, with -1 after each basket
//   marks:   where each group of 256 baskets starts in the entries, and where the last one ends
//
// Ranges count in groups. A pass takes the end of a basket for an item of its own, with a place
// before the first in its tables, so that it has no inner loop to mispredict.
import { clear, i32At, offset, setI32 } from "../common/memory";

export const GROUP_BASKETS: i32 = 256;

export function groupStart(entries: usize, marks: usize, group: i32): usize {
  return offset(entries, i32At(marks, group), 4);
}

/**
 * Counts the baskets that hold each item. A repeat within a basket becomes the id `items`.
 * Partial: i32[items]. Scratch: i32[2 · (items + 1)], each item's count and its last basket.
 */
export function countItems(
  from: i32,
  to: i32,
  counts: usize,
  scratch: usize,
  entries: usize,
  marks: usize,
  items: i32,
): void {
  clear(scratch, items + 1, 8);
  const tallies = scratch + 8;
  const end = groupStart(entries, marks, to);
  for (let at = groupStart(entries, marks, from), basket = 1; at < end; at += 4) {
    const item = load<i32>(at);
    const tally = offset(tallies, item, 8);
    if (load<i32>(tally, 4) === basket) {
      store<i32>(at, items);
    } else {
      store<i32>(tally, load<i32>(tally) + 1);
      store<i32>(tally, basket, 4);
    }
    basket -= item >> 31;
  }
  for (let item = 0; item < items; item++) setI32(counts, item, i32At(tallies, 2 * item));
}

/** Out: totals i32[items], the sums of the partials of `countItems`. */
export function totalCounts(partials: usize, ranges: i32, items: i32, totals: usize): void {
  clear(totals, items, 4);
  for (let range = 0; range < ranges; range++, partials = offset(partials, items, 4)) {
    for (let item = 0; item < items; item++)
      setI32(totals, item, i32At(totals, item) + i32At(partials, item));
  }
}
