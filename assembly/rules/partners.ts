// An item's partners: the items that share the most baskets with it, of those that make a good rule.
import { clear, i32At, offset, setI32 } from "../common/memory";
import { bitsetBytes, intersect } from "./bitset";
import { LEFT, RIGHT } from "./generation";
import { Miner, openMiner } from "./miner-state";
import { countPairs, countWith } from "./projection";

/**
 * The pairs in all baskets, each in both orders, of the items that reach `minCount`.
 * In: entries i32[size], after `countItems`; counts i32[-1 to items], 0 at both ends.
 */
export function pairsInBaskets(entries: usize, size: i32, counts: usize, minCount: i32): f64 {
  let pairs: i64 = 0;
  for (let i = 0, length = 0; i < size; i++) {
    const item = i32At(entries, i);
    const isEnd = item >> 31;
    pairs += <i64>(length & isEnd) * length;
    length = (length + <i32>(i32At(counts, item) >= minCount)) & ~isEnd;
  }
  return <f64>pairs;
}

/**
 * Finds the partners of every `stride`th rank, from the rank `first` on.
 * In:      index, an open miner of whole baskets, which is only read; sides i32 for each item id.
 * Out:     partners i32[2 · most] for each rank: pairs of ~rank and shared baskets, which as u64
 *          descend. So of equals the lower rank comes first. Unused pairs are 0.
 * Scratch: minerBytes + bitsetBytes.
 */
export function findPartners(
  first: i32,
  _to: i32,
  _partial: usize,
  scratch: usize,
  index: usize,
  stride: i32,
  sides: usize,
  minCount: i32,
  minConfidence: f64,
  minLift: f64,
  most: i32,
  partners: usize,
): void {
  const miner = copyMiner(changetype<Miner>(index), scratch, minCount);
  for (let rank = first; rank < miner.frequent; rank += stride) {
    const best = offset(partners, rank, 8 * most);
    clear(best, most, 8);
    if (!(i32At(sides, i32At(miner.items, rank)) & LEFT)) continue;
    const count = i32At(miner.counts, rank);
    const reached = miner.bitsets ? countOnBitsets(miner, rank) : countPairs(miner, rank);
    for (let i = 0; i < reached; i++) {
      const other = i32At(miner.reached, i);
      const shared = countWith(miner, other);
      const key = ((<u64>shared) << 32) | <u64>(<u32>~other);
      let at = offset(best, most - 1, 8);
      if (key < load<u64>(at) || other === rank || other === miner.frequent) continue;
      const expected = <f64>count * <f64>i32At(miner.counts, other);
      if ((<f64>shared * <f64>miner.total) / expected < minLift) continue;
      if (<f64>shared / <f64>count < minConfidence) continue;
      if (!(i32At(sides, i32At(miner.items, other)) & RIGHT)) continue;
      for (; at > best && load<u64>(at - 8) < key; at -= 8) store<u64>(at, load<u64>(at - 8));
      store<u64>(at, key);
    }
    miner.counterFloor += count;
  }
}

/** A miner of the same baskets, with counters of its own. */
function copyMiner(index: Miner, block: usize, minCount: i32): Miner {
  openMiner(
    block,
    index.total,
    index.frequent,
    index.items,
    index.counts,
    index.packed,
    index.occurrences,
    index.occurrenceEnds,
    index.bitsets,
  );
  const miner = changetype<Miner>(block);
  clear(miner.counters, miner.frequent + 1, 4);
  miner.counterFloor = 0;
  miner.minCount = minCount;
  return miner;
}

/** What `countPairs` does, for dense baskets. */
function countOnBitsets(miner: Miner, rank: i32): i32 {
  const bytes = bitsetBytes(miner.total);
  const own = offset(miner.bitsets, rank, bytes);
  let reached = 0;
  for (let other = 0; other < miner.frequent; other++) {
    const shared = intersect(own, offset(miner.bitsets, other, bytes), miner.projected, bytes);
    setI32(miner.counters, other, miner.counterFloor + shared);
    if (shared >= miner.minCount) setI32(miner.reached, reached++, other);
  }
  return reached;
}
