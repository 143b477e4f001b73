// On sparse data a branch works on the baskets that hold it and no others. Its pairs are counted from
// those baskets, and its bitsets have one bit for each of them, so all that lies deeper is cheap.
import { clear, i32At, offset, setI32 } from "../common/memory";
import { bitsetBytes, setBit } from "./bitset";
import { ALL, extensionOf, Miner, Node } from "./miner-state";
import {
  addExtension,
  hashWith,
  isPerfect,
  isWanted,
  looksBeyond,
  pushNode,
  sortExtensions,
} from "./nodes";
import { rankBytes } from "./sparse-index";
import { advance } from "./trace";

/** The occurrences of 64 baskets. */
const AHEAD_BYTES: usize = 256;

/**
 * Baskets lie far apart and WebAssembly cannot prefetch. Loads with no branch between them overlap
 * their cache misses, though; the sum goes to `sink` only so that they are kept.
 */
function touchBaskets<Rank>(packed: usize, from: usize, to: usize, sink: usize): void {
  let sum = 0;
  for (let at = from; at < to; at += 4) {
    const basket = offset(packed, load<i32>(at) + 1, sizeof<Rank>());
    sum += load<u8>(basket) + load<u8>(basket, 31);
  }
  store<i32>(sink, sum);
}

function signsOf<Rank>(ranks: v128): i32 {
  return sizeof<Rank>() === 2 ? i16x8.bitmask(ranks) : i32x4.bitmask(ranks);
}

/** Copies packed ranks up to a basket's end, and up to 32 bytes more. Returns where they end. */
function copyBasket<Rank>(from: usize, out: usize): usize {
  let signs: i32;
  do {
    const low = v128.load(from);
    const high = v128.load(from, 16);
    v128.store(out, low);
    v128.store(out, high, 16);
    signs = signsOf<Rank>(low) | (signsOf<Rank>(high) << (16 / sizeof<Rank>()));
    from += 32;
    out += 32;
  } while (!signs);
  return offset(out - 32, ctz(signs), sizeof<Rank>());
}

/**
 * Copies what follows a rank's occurrences end to end, each led by the pseudo-rank `frequent`, so
 * that the passes over them have no inner loop to mispredict. Returns the end of the copy, which
 * more of the pseudo-rank pad, as those passes take four ranks at a time.
 */
function gatherBaskets<Rank>(miner: Miner, rank: i32): usize {
  const packed = miner.packed;
  const separator = miner.frequent;
  const end = offset(miner.occurrences, i32At(miner.occurrenceEnds, rank), 4);
  const start = end - ((<usize>i32At(miner.counts, rank)) << 2);
  let out = miner.projected;
  for (let at = start; at < end; at += 4) {
    if (((at - start) & (AHEAD_BYTES - 1)) === 0)
      touchBaskets<Rank>(packed, at, min(at + AHEAD_BYTES, end), out);
    const from = offset(packed, load<i32>(at) + 1, sizeof<Rank>());
    store<Rank>(out, separator);
    out = inline.always(copyBasket<Rank>(from, out + sizeof<Rank>()));
  }
  v128.store(out, v128.splat<Rank>(<Rank>separator));
  return out;
}

function rankAt<Rank>(ranks: usize, index: i32): i32 {
  return <i32>load<Rank>(offset(ranks, index, sizeof<Rank>()));
}

/** Counts a rank, and lists it at `next` when it has enough. Returns the next place in that list. */
function countRank(rank: i32, counters: usize, floor: i32, enough: i32, next: usize): usize {
  const count = max(i32At(counters, rank), floor) + 1;
  setI32(counters, rank, count);
  if (count !== enough) return next;
  store<i32>(next, rank);
  return next + 4;
}

/** Counts the copied ranks, lists in `reached` those that are frequent, and returns how many. */
function countRanks<Rank>(miner: Miner, end: usize): i32 {
  const counters = miner.counters;
  const floor = miner.counterFloor;
  const enough = floor + miner.minCount;
  let next = miner.reached;
  setI32(counters, miner.frequent, 0); // padding has taken it above the floor
  for (let at = miner.projected; at < end; at += 4 * sizeof<Rank>()) {
    next = inline.always(countRank(rankAt<Rank>(at, 0), counters, floor, enough, next));
    next = inline.always(countRank(rankAt<Rank>(at, 1), counters, floor, enough, next));
    next = inline.always(countRank(rankAt<Rank>(at, 2), counters, floor, enough, next));
    next = inline.always(countRank(rankAt<Rank>(at, 3), counters, floor, enough, next));
  }
  return <i32>((next - miner.reached) >> 2);
}

/** As `countRanks`, in the baskets of a rank. The caller then raises the floor by that rank's count. */
export function countPairs(miner: Miner, rank: i32): i32 {
  return rankBytes(miner.frequent) === 2
    ? countRanks<i16>(miner, gatherBaskets<i16>(miner, rank))
    : countRanks<i32>(miner, gatherBaskets<i32>(miner, rank));
}

/** Writes a rank's slot at `kept`, and returns the place after it unless that is 0. */
function keepSlot<Rank>(rank: i32, slots: usize, kept: usize): usize {
  const slot = i32At(slots, rank);
  store<Rank>(kept, slot);
  return offset(kept, -slot >>> 31, sizeof<Rank>());
}

/**
 * Fills the bitsets of a node's extensions. Slot s is the sth bitset down from its spare one, counted
 * from 1; that one takes the separators, to save a branch.
 */
function fillProjectedBitsets<Rank>(miner: Miner, node: Node, end: usize): void {
  const slots = miner.slots;
  const bytes = node.bitsetBytes;
  clear(node.end, node.size, bytes);
  for (let i = 0; i < node.size; i++, node.end += bytes) {
    extensionOf(node, i).bitset = node.end;
    setI32(slots, extensionOf(node, i).rank, node.size - i + 1);
  }
  const top = node.end + bytes;
  setI32(slots, miner.frequent, 1);
  let kept = miner.projected;
  for (let at = kept; at < end; at += 4 * sizeof<Rank>()) {
    kept = inline.always(keepSlot<Rank>(rankAt<Rank>(at, 0), slots, kept));
    kept = inline.always(keepSlot<Rank>(rankAt<Rank>(at, 1), slots, kept));
    kept = inline.always(keepSlot<Rank>(rankAt<Rank>(at, 2), slots, kept));
    kept = inline.always(keepSlot<Rank>(rankAt<Rank>(at, 3), slots, kept));
  }
  for (let at = miner.projected, basket = -1; at < kept; at += sizeof<Rank>()) {
    const slot = <i32>load<Rank>(at);
    basket += <i32>(slot === 1);
    setBit(offset(top, -slot, bytes), basket);
  }
  for (let i = 0; i < node.size; i++) setI32(slots, extensionOf(node, i).rank, 0);
}

/**
 * Makes `miner.node` the node of a single item, or returns null if the stack is too small. From
 * whole baskets the earlier ranks come first among its extensions, as already searched.
 */
export function project(miner: Miner, branch: i32): Node | null {
  return rankBytes(miner.frequent) === 2
    ? projectRanks<i16>(miner, branch)
    : projectRanks<i32>(miner, branch);
}

function projectRanks<Rank>(miner: Miner, branch: i32): Node | null {
  const end = looksBeyond(miner, 1) ? gatherBaskets<Rank>(miner, branch) : miner.projected;
  const node = openNode(miner, branch, countRanks<Rank>(miner, end));
  miner.counterFloor += i32At(miner.counts, branch);
  if (node && needsBitsets(miner, node)) fillProjectedBitsets<Rank>(miner, node, end);
  return node;
}

/** Pairs have their counts already, and a lone extension has nothing to be joined with. */
function needsBitsets(miner: Miner, node: Node): bool {
  return looksBeyond(miner, 2) && node.size > (miner.kind === ALL ? 1 : 0);
}

/** The baskets that a rank shares with the one that was last counted. */
export function countWith(miner: Miner, rank: i32): i32 {
  return i32At(miner.counters, rank) - miner.counterFloor;
}

/** The node of a branch, with the extensions among the first `size` of the ranks reached. */
function openNode(miner: Miner, branch: i32, size: i32): Node | null {
  const count = i32At(miner.counts, branch);
  const node = pushNode(miner, null, size, bitsetBytes(count));
  if (!node) return null;
  miner.node = node;
  miner.candidates += size;
  node.depth = 1;
  node.hash = hashWith(miner, 0, branch);
  advance(miner, branch, count, false);
  for (let i = 0; i < size; i++) {
    const rank = i32At(miner.reached, i);
    if (rank < branch) addExtension(node, rank, countWith(miner, rank), 0);
  }
  node.cursor = node.size;
  for (let i = 0; i < size; i++) {
    const rank = i32At(miner.reached, i);
    if (rank <= branch || rank === miner.frequent || !isWanted(miner, node.hash, rank)) continue;
    const shared = countWith(miner, rank);
    if (isPerfect(miner, shared, count)) advance(miner, rank, count, true);
    else addExtension(node, rank, shared, 0);
  }
  sortExtensions(node);
  return node;
}
