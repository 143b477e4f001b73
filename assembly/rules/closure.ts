// On sparse data a set is tested against the items before its branch in the baskets themselves:
// two or three baskets usually have no such item in common, so it is over at once.
import { i32At, offset, setI32 } from "../common/memory";
import { Miner } from "./miner-state";
import { rankBytes } from "./sparse-index";

/** Whether an earlier rank is in every basket of a bitset of the branch, or with 0 in all its baskets. */
export function sharesEarlierItem(miner: Miner, bitset: usize): bool {
  return rankBytes(miner.frequent) === 2
    ? sharesEarlierRank<i16>(miner, bitset)
    : sharesEarlierRank<i32>(miner, bitset);
}

function sharesEarlierRank<Rank>(miner: Miner, bitset: usize): bool {
  const branch = miner.branch;
  const count = i32At(miner.counts, branch);
  const occurrences = offset(miner.occurrences, i32At(miner.occurrenceEnds, branch) - count, 4);
  const shared = miner.reached; // descending, as the baskets are read backwards
  let size = -1;
  for (let first = 0; first < count; first += 64) {
    for (let bits = bitset ? load<u64>(bitset + (first >> 3)) : <u64>-1; bits; bits &= bits - 1) {
      const basket = first + <i32>ctz(bits);
      if (basket >= count) break;
      let at = offset(miner.packed, i32At(occurrences, basket) - 1, sizeof<Rank>());
      let kept = 0;
      for (; size < 0 && <i32>load<Rank>(at) >= 0; at -= sizeof<Rank>())
        setI32(shared, kept++, <i32>load<Rank>(at));
      for (let i = 0; i < size; i++) {
        const rank = i32At(shared, i);
        while (<i32>load<Rank>(at) > rank) at -= sizeof<Rank>();
        if (<i32>load<Rank>(at) === rank) setI32(shared, kept++, rank);
      }
      size = kept;
      if (size === 0) return false;
    }
  }
  return true;
}
