import { i32At, offset } from "../common/memory";
import { ALL, EXTENSION_BYTES, extensionOf, Miner, NODE_BYTES, Node } from "./miner-state";
import { find, hashOf, SetTable } from "./set-table";

export function hasRoom(miner: Miner, at: usize, bytes: u64): bool {
  return bytes <= <u64>(miner.stackEnd - at);
}

/**
 * Puts an empty node on the stack, with room for `room` extensions and two spare bitsets.
 * Returns null if the stack is too small.
 */
export function pushNode(
  miner: Miner,
  parent: Node | null,
  room: i32,
  bitsetBytes: i32,
): Node | null {
  const at = parent ? parent.end : miner.stack;
  const bytes = <u64>(room + 2) * <u64>(EXTENSION_BYTES + bitsetBytes) + NODE_BYTES + 32;
  if (!hasRoom(miner, at, bytes)) return null;
  const node = changetype<Node>(at);
  node.parent = parent;
  node.searched = null;
  node.bitsetBytes = bitsetBytes;
  node.size = 0;
  node.cursor = 0;
  node.height = 0;
  node.depth = 0;
  node.hash = 0;
  node.end = (offset(at + NODE_BYTES, room, EXTENSION_BYTES) + 31) & ~31;
  return node;
}

export function addExtension(node: Node, rank: i32, count: i32, bitset: usize): void {
  setExtension(node, node.size++, rank, count, bitset);
}

function setExtension(node: Node, index: i32, rank: i32, count: i32, bitset: usize): void {
  const extension = extensionOf(node, index);
  extension.rank = rank;
  extension.count = count;
  extension.bitset = bitset;
}

/** Puts the rarest of the extensions to come first. Shell sort, as thousands are possible. */
export function sortExtensions(node: Node): void {
  const first = node.cursor;
  for (let gap = node.size - first; gap > 1; ) {
    gap = (gap / 3) | 1;
    for (let i = first + gap; i < node.size; i++) {
      const moved = extensionOf(node, i);
      const rank = moved.rank;
      const count = moved.count;
      const bitset = moved.bitset;
      let at = i;
      for (; at - gap >= first && extensionOf(node, at - gap).count > count; at -= gap) {
        const other = extensionOf(node, at - gap);
        setExtension(node, at, other.rank, other.count, other.bitset);
      }
      setExtension(node, at, rank, count, bitset);
    }
  }
}

/** The hash of a set with one more item, in a search for wanted sets. */
export function hashWith(miner: Miner, hash: u64, rank: i32): u64 {
  if (!miner.wanted) return 0;
  return hash ^ hashOf(changetype<SetTable>(miner.wanted), i32At(miner.items, rank));
}

export function isWanted(miner: Miner, hash: u64, rank: i32): bool {
  return (
    !miner.wanted || find(changetype<SetTable>(miner.wanted), hashWith(miner, hash, rank)) >= 0
  );
}

/** A search for wanted sets takes none, as their subsets would bring back unwanted ones. */
export function isPerfect(miner: Miner, count: i32, nodeCount: i32): bool {
  return count === nodeCount && !miner.wanted;
}

/** Whether the sets of this many items need to know their extensions. */
export function looksBeyond(miner: Miner, depth: i32): bool {
  return depth < miner.maxLength || miner.kind !== ALL;
}
