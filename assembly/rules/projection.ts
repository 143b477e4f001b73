// A rare item's branch works on the baskets that hold it and no others. Its pairs are counted from
// those baskets, and its bitsets have one bit for each of them, so all that lies deeper is cheap.
import { clear, i32At, offset, setI32 } from "../common/memory";
import { bitsetBytes, setBit } from "./bitset";
import { ALL, extensionOf, Miner, Node } from "./miner-state";
import { addExtension, hashWith, isPerfect, isWanted, looksBeyond, pushNode } from "./nodes";
import { advance } from "./trace";

/** The occurrences of 64 baskets. */
const AHEAD_BYTES: usize = 256;

/**
 * Baskets lie far apart and WebAssembly cannot prefetch. Loads with no branch between them overlap
 * their cache misses, though; the sum goes to `sink` only so that they are kept.
 */
function touchBaskets(packed: usize, from: usize, to: usize, sink: usize): void {
  let sum = 0;
  for (let at = from; at < to; at += 4) {
    const basket = offset(packed, load<i32>(at), 4);
    sum += load<i32>(basket) + load<i32>(basket, 64);
  }
  store<i32>(sink, sum);
}

/** Copies packed ranks up to the next -1, and up to 16 values more. Returns where the ranks end. */
function copyBasket(from: usize, out: usize): usize {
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

/**
 * Copies what follows a rank's occurrences end to end, each led by the pseudo-rank `frequent`, so that the passes
 * over them have no inner loop to mispredict. Returns the end of the copy.
 */
function gatherBaskets(miner: Miner, rank: i32): usize {
  const packed = miner.packed;
  const separator = miner.frequent;
  const end = offset(miner.occurrences, i32At(miner.occurrenceEnds, rank), 4);
  const start = end - ((<usize>i32At(miner.counts, rank)) << 2);
  let out = miner.projected;
  for (let at = start; at < end; at += 4) {
    if (((at - start) & (AHEAD_BYTES - 1)) === 0)
      touchBaskets(packed, at, min(at + AHEAD_BYTES, end), out);
    const from = offset(packed + 4, load<i32>(at), 4);
    store<i32>(out, separator);
    out = inline.always(copyBasket(from, out + 4));
  }
  return out;
}

/** Counts the copied ranks, lists in `reached` those that are frequent, and returns how many. */
function countRanks(miner: Miner, end: usize): i32 {
  const counters = miner.counters;
  const reached = miner.reached;
  const minCount = miner.minCount;
  let size = 0;
  for (let at = miner.projected; at < end; at += 4) {
    const rank = load<i32>(at);
    const count = i32At(counters, rank) + 1;
    setI32(counters, rank, count);
    if (count === minCount) setI32(reached, size++, rank);
  }
  return size;
}

/** Clears the counters, and fills the bitsets of the ranks that have a slot. */
function fillProjectedBitsets(miner: Miner, end: usize, spare: usize): void {
  const counters = miner.counters;
  const slots = miner.slots;
  const separator: usize = 1;
  setI32(slots, miner.frequent, <i32>separator);
  let kept = miner.projected;
  for (let at = kept; at < end; at += 4) {
    const rank = load<i32>(at);
    const slot = i32At(slots, rank);
    setI32(counters, rank, 0);
    store<i32>(kept, slot);
    kept += (<usize>(slot !== 0)) << 2;
  }
  // A separator's bit goes to the spare bitset, which saves a branch.
  let basket = -1;
  for (let at = miner.projected; at < kept; at += 4) {
    const slot = load<usize>(at);
    basket += <i32>(slot === separator);
    setBit(select(spare, slot, slot === separator), basket);
  }
}

/** Shell sort, as a few extensions are usual and thousands possible. */
function sortByCount(ranks: usize, size: i32, counts: usize): void {
  for (let gap = size; gap > 1; ) {
    gap = (gap / 3) | 1;
    for (let i = gap; i < size; i++) {
      const rank = i32At(ranks, i);
      let at = i;
      for (; at >= gap && i32At(counts, i32At(ranks, at - gap)) > i32At(counts, rank); at -= gap) {
        setI32(ranks, at, i32At(ranks, at - gap));
      }
      setI32(ranks, at, rank);
    }
  }
}

function addProjected(miner: Miner, node: Node, rank: i32, withBitset: bool): void {
  addExtension(node, rank, i32At(miner.counters, rank), node.end);
  if (!withBitset) return;
  clear(node.end, 1, miner.bitsetBytes);
  setI32(miner.slots, rank, <i32>node.end);
  node.end += miner.bitsetBytes;
}

/**
 * Makes `miner.node` the node of a single item, or returns null if the stack is too small. For
 * closed and maximal sets, the earlier ranks come first among its extensions, as already searched.
 */
export function project(miner: Miner, branch: i32): Node | null {
  const count = i32At(miner.counts, branch);
  const end = looksBeyond(miner, 1) ? gatherBaskets(miner, branch) : miner.projected;
  const size = countRanks(miner, end);
  miner.bitsetBytes = bitsetBytes(count);
  const node = pushNode(miner, null, size, miner.bitsetBytes);
  if (!node) return null;
  miner.node = node;
  node.depth = 1;
  node.hash = hashWith(miner, 0, branch);
  advance(miner, branch, count, false);

  const reached = miner.reached;
  const withBitsets = looksBeyond(miner, 2);
  let later = 0;
  for (let i = 0; i < size; i++) {
    const rank = i32At(reached, i);
    if (rank < branch && miner.kind !== ALL) addProjected(miner, node, rank, true);
    if (rank <= branch || rank === miner.frequent || !isWanted(miner, node.hash, rank)) continue;
    if (isPerfect(miner, i32At(miner.counters, rank), count)) advance(miner, rank, count, true);
    else setI32(reached, later++, rank);
  }
  node.cursor = node.size;
  sortByCount(reached, later, miner.counters);
  for (let i = 0; i < later; i++) addProjected(miner, node, i32At(reached, i), withBitsets);
  fillProjectedBitsets(miner, end, node.end);
  for (let i = 0; i < node.size; i++) setI32(miner.slots, extensionOf(node, i).rank, 0);
  miner.candidates += size;
  return node;
}
