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
 * Counts the pairs of the ranks `first + lane`, `first + lane + stride`, … with all later ranks, and offers
 * each pair to both its items.
 * In:      index, an open miner, which is only read; sides i32 for each item id.
 * Partial: the lists so far, i32[2 · most] for each rank: pairs of ~rank and shared baskets, which as u64
 *          descend. So of equals the lower rank comes first. Unused pairs are 0.
 * Scratch: minerBytes + bitsetBytes.
 */
export function findPartners(
  lane: i32,
  _to: i32,
  lists: usize,
  scratch: usize,
  index: usize,
  first: i32,
  stride: i32,
  sides: usize,
  minCount: i32,
  minConfidence: f64,
  minLift: f64,
  most: i32,
): void {
  const miner = copyMiner(changetype<Miner>(index), scratch, minCount);
  for (let rank = first + lane; rank < miner.frequent; rank += stride) {
    const count = i32At(miner.counts, rank);
    const ownSides = i32At(sides, i32At(miner.items, rank));
    const reached = miner.bitsets ? countOnBitsets(miner, rank) : countPairs(miner, rank);
    for (let i = 0; i < reached; i++) {
      const other = i32At(miner.reached, i);
      if (other === miner.frequent) continue;
      const shared = countWith(miner, other);
      const otherCount = <f64>i32At(miner.counts, other);
      if ((<f64>shared * <f64>miner.total) / (<f64>count * otherCount) < minLift) continue;
      const otherSides = i32At(sides, i32At(miner.items, other));
      if (ownSides & LEFT && otherSides & RIGHT && <f64>shared / <f64>count >= minConfidence)
        offer(offset(lists, rank, 8 * most), most, pairOf(other, shared));
      if (otherSides & LEFT && ownSides & RIGHT && <f64>shared / otherCount >= minConfidence)
        offer(offset(lists, other, 8 * most), most, pairOf(rank, shared));
    }
    miner.counterFloor += count;
  }
}

/** Offers the pairs in another lane's lists to `lists`. The result is the same in any order. */
export function mergePartners(lists: usize, others: usize, frequent: i32, most: i32): void {
  for (let rank = 0; rank < frequent; rank++) {
    for (let i = 0; i < most; i++, others += 8)
      offer(offset(lists, rank, 8 * most), most, load<u64>(others));
  }
}

function pairOf(rank: i32, shared: i32): u64 {
  return ((<u64>shared) << 32) | <u64>(<u32>~rank);
}

function offer(list: usize, most: i32, pair: u64): void {
  let at = offset(list, most - 1, 8);
  if (pair <= load<u64>(at)) return;
  for (; at > list && load<u64>(at - 8) < pair; at -= 8) store<u64>(at, load<u64>(at - 8));
  store<u64>(at, pair);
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
  for (let other = rank + 1; other < miner.frequent; other++) {
    const shared = intersect(own, offset(miner.bitsets, other, bytes), miner.projected, bytes);
    setI32(miner.counters, other, miner.counterFloor + shared);
    if (shared >= miner.minCount) setI32(miner.reached, reached++, other);
  }
  return reached;
}
