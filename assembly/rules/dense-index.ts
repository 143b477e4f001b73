// Dense baskets are mined from one bitset for each rank: a frequent item's place in the search.
import { clear, i32At, offset } from "../common/memory";
import { GROUP_BASKETS, groupStart } from "./database";

export function tileBytes(frequent: i32): f64 {
  return <f64>(frequent + 1) * GROUP_BASKETS;
}

/**
 * A group is first marked in a tile with a byte for each bit, so that no store waits for a load.
 * In:      ranks i32[-1 to items], -1 for what is left out.
 * Out:     bitsets, `bytes` for each of the `frequent` ranks.
 * Scratch: tileBytes.
 */
export function fillBitsets(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  entries: usize,
  marks: usize,
  ranks: usize,
  frequent: i32,
  bitsets: usize,
  bytes: i32,
): void {
  const tile = scratch + GROUP_BASKETS;
  for (let group = from; group < to; group++) {
    clear(tile, frequent, GROUP_BASKETS);
    const end = groupStart(entries, marks, group + 1);
    for (let at = groupStart(entries, marks, group), column = tile; at < end; at += 4) {
      const item = load<i32>(at);
      store<i8>(offset(column, i32At(ranks, item), GROUP_BASKETS), -1);
      column += item >>> 31;
    }
    for (let rank = 0, at = tile; rank < frequent; rank++) {
      const out = offset(offset(bitsets, rank, bytes), group, GROUP_BASKETS / 8);
      for (let word = 0; word < GROUP_BASKETS / 32; word++, at += 32) {
        const bits = i8x16.bitmask(v128.load(at)) | (i8x16.bitmask(v128.load(at, 16)) << 16);
        store<i32>(offset(out, word, 4), bits);
      }
    }
  }
}
