// Once a node lacks a quarter of the baskets that its bitsets span, they are squeezed: the bits of
// those baskets are taken out, so that all that lies deeper is cheaper.
//
// Within a word each bit moves down by the number of gaps below it, in six steps of 1, 2, 4 … 32
// places. A plan holds for every 16 bytes the baskets to keep, and the bits that each step moves.
import { offset } from "../common/memory";
import { bitsetBytes, intersect } from "./bitset";
import { Extension, extensionOf, Miner, Node } from "./miner-state";
import { addExtension, hasRoom, pushNode } from "./nodes";

const STEPS = 6;
const PLAN_VECTORS = STEPS + 1;

/** Squeezing a bitset costs as much as several intersections, which a small search never repays. */
const LEAST_EXTENSIONS = 12;

export function isWorthSqueezing(node: Node, count: i32): bool {
  return node.stop >= LEAST_EXTENSIONS && 4 * bitsetBytes(count) <= 3 * node.bitsetBytes;
}

/**
 * Returns a node to search in place of a new one that is in `count` baskets, or null if the stack
 * is too small. For closed and maximal sets, the items searched above it come first, if frequent.
 */
export function squeezeNode(miner: Miner, node: Node, baskets: usize, count: i32): Node | null {
  const bytes = node.bitsetBytes;
  let room = node.size;
  for (let level: Node | null = node; level; level = level.searched) room += level.cursor;
  const plan = node.end;
  if (!hasRoom(miner, plan, <u64>bytes * (PLAN_VECTORS + 1))) return null;
  const spare = offset(plan, PLAN_VECTORS, bytes);
  node.end = spare + bytes;
  const squeezed = pushNode(miner, node, room, bitsetBytes(count));
  if (!squeezed) return null;
  planSqueeze(baskets, bytes, plan);
  for (let level: Node | null = node; level; level = level.searched) {
    for (let i = 0; i < level.cursor - 1; i++) {
      const earlier = extensionOf(level, i);
      const shared = intersect(baskets, earlier.bitset, spare, bytes);
      if (shared >= miner.minCount) addSqueezed(squeezed, earlier, shared, plan, bytes);
    }
  }
  squeezed.cursor = squeezed.size;
  for (let i = 0; i < node.size; i++) {
    const later = extensionOf(node, i);
    addSqueezed(squeezed, later, later.count, plan, bytes);
  }
  squeezed.stop = squeezed.size;
  squeezed.height = node.height;
  squeezed.depth = node.depth;
  squeezed.hash = node.hash;
  node.stop = 0;
  return squeezed;
}

function addSqueezed(node: Node, extension: Extension, count: i32, plan: usize, bytes: i32): void {
  squeeze(extension.bitset, bytes, plan, node.end, node.end + node.bitsetBytes);
  addExtension(node, extension.rank, count, node.end);
  node.end += node.bitsetBytes;
}

function planSqueeze(baskets: usize, bytes: i32, plan: usize): void {
  for (const end = baskets + bytes; baskets < end; baskets += 16, plan += 16 * PLAN_VECTORS) {
    let kept = v128.load(baskets);
    let gaps = v128.not(kept);
    v128.store(plan, kept);
    for (let step = 0; step < STEPS; step++) {
      const odd = inline.always(runningParity(gaps));
      const moving = v128.and(kept, odd);
      v128.store(offset(plan, step + 1, 16), moving);
      kept = moveDown(kept, moving, 1 << step);
      gaps = v128.andnot(gaps, odd); // every second gap stays, and counts double
    }
  }
}

/** Whether the bits up to each place of a word are odd in number. */
function runningParity(bits: v128): v128 {
  bits = v128.xor(bits, i64x2.shl(bits, 1));
  bits = v128.xor(bits, i64x2.shl(bits, 2));
  bits = v128.xor(bits, i64x2.shl(bits, 4));
  bits = v128.xor(bits, i64x2.shl(bits, 8));
  bits = v128.xor(bits, i64x2.shl(bits, 16));
  return v128.xor(bits, i64x2.shl(bits, 32));
}

function moveDown(bits: v128, moving: v128, places: i32): v128 {
  const moved = v128.and(bits, moving);
  return v128.or(v128.xor(bits, moved), i64x2.shr_u(moved, places));
}

/** Writes the planned bits of a bitset end to end, then zeros up to `outEnd` and one word past it. */
function squeeze(bitset: usize, bytes: i32, plan: usize, out: usize, outEnd: usize): void {
  let pending: u64 = 0;
  let filled: u64 = 0;
  for (const end = bitset + bytes; bitset < end; bitset += 16, plan += 16 * PLAN_VECTORS) {
    let bits = v128.and(v128.load(bitset), v128.load(plan));
    bits = inline.always(moveDown(bits, v128.load(plan, 16), 1));
    bits = inline.always(moveDown(bits, v128.load(plan, 32), 2));
    bits = inline.always(moveDown(bits, v128.load(plan, 48), 4));
    bits = inline.always(moveDown(bits, v128.load(plan, 64), 8));
    bits = inline.always(moveDown(bits, v128.load(plan, 80), 16));
    bits = inline.always(moveDown(bits, v128.load(plan, 96), 32));
    let word = <u64>i64x2.extract_lane(bits, 0);
    for (let lane = 0; lane < 2; lane++, word = i64x2.extract_lane(bits, 1)) {
      pending |= word << filled;
      store<u64>(out, pending);
      const next = filled + popcnt(load<u64>(offset(plan, lane, 8)));
      const full = next >> 6;
      pending = (pending & (full - 1)) | ((word >> 1) >> (63 - filled));
      out += <usize>(full << 3);
      filled = next & 63;
    }
  }
  for (; out < outEnd; out += 8, pending = 0) store<u64>(out, pending);
}
