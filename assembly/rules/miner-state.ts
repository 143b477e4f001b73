// The state of a depth-first search, all of it in the caller's memory so that it can be resumed.
import { clear, offset } from "../common/memory";

// The kinds of itemset. Any other is maximal.
export const ALL = 0;
export const CLOSED = 1;

/** An item that may extend a node, with the baskets that hold both. */
@unmanaged
export class Extension {
  rank: i32;
  count: i32;
  bitset: usize;
}

export const EXTENSION_BYTES: i32 = 12;

/**
 * A node of the search. On the stack it is followed by its extensions and then their bitsets.
 * Extensions before `cursor` have been searched, and serve to test later sets for closedness.
 */
@unmanaged
export class Node {
  parent: Node | null;
  /** For closed and maximal sets the parent, unless this node has copies of what was searched above. */
  searched: Node | null;
  bitsetBytes: i32;
  size: i32;
  cursor: i32;
  /** The cursor at which the node is finished. */
  stop: i32;
  /** The length of its path, perfect extensions included. */
  height: i32;
  /** The length of its path without them. */
  depth: i32;
  /** The first free byte after it. */
  end: usize;
  /** Its set's hash, in a search for wanted sets. */
  hash: u64;
}

export const NODE_BYTES: i32 = 48;

export function extensionOf(node: Node, index: i32): Extension {
  return changetype<Extension>(
    offset(changetype<usize>(node) + NODE_BYTES, index, EXTENSION_BYTES),
  );
}

/** What the miners of one search share. */
@unmanaged
export class Queue {
  nextBranch: i32;
  endBranch: i32;
  /** Set by a miner that pauses, so that the others do not keep it waiting. */
  pausing: i32;
}

@unmanaged
export class Miner {
  /** The itemsets found so far. */
  sets: f64;
  /** The candidates counted so far. */
  candidates: f64;
  /** The entries in `trace`. */
  traced: i32;

  kind: i32;
  minCount: i32;
  minLength: i32;
  maxLength: i32;
  /** A SetTable of the only sets to find, or 0. */
  wanted: usize;

  total: i32;
  frequent: i32;
  /** i32[frequent] each: the item of a rank, its count, and the end of its occurrences. */
  items: usize;
  counts: usize;
  occurrenceEnds: usize;
  occurrences: usize;
  packed: usize;
  /** One for each rank, over all baskets, or 0 if they are packed instead. */
  bitsets: usize;

  queue: Queue;
  /** The branch at hand: the sets whose least rank it is. */
  branch: i32;
  /** Why `mine` last returned. */
  status: i32;
  node: Node | null;
  stack: usize;
  stackEnd: usize;
  /** The items that lead to the node, as trace entries; the first `recorded` are in the trace. */
  path: usize;
  height: i32;
  recorded: i32;
  trace: usize;
  traceCapacity: i32;
  /** Scratch of a projection: i32[frequent + 1] each, and the copied baskets. */
  counters: usize;
  slots: usize;
  reached: usize;
  projected: usize;
  /** No counter was above this before the projection at hand, so none needs clearing. */
  counterFloor: i32;
}

const HEADER_BYTES: i32 = 192;

/** A trace holds this many entries more than the longest path. */
const TRACE_SLACK = 1 << 15;

export function minerBytes(frequent: i32, projectedLength: i32): f64 {
  return HEADER_BYTES + 36 * <f64>(frequent + 1) + 12 * TRACE_SLACK + 4 * <f64>projectedLength + 72;
}

/** Lays a miner out in a block of `minerBytes`, and gives it the baskets. */
export function openMiner(
  block: usize,
  total: i32,
  frequent: i32,
  items: usize,
  counts: usize,
  packed: usize,
  occurrences: usize,
  occurrenceEnds: usize,
  bitsets: usize,
): void {
  const miner = changetype<Miner>(block);
  miner.total = total;
  miner.frequent = frequent;
  miner.items = items;
  miner.counts = counts;
  miner.packed = packed;
  miner.occurrences = occurrences;
  miner.occurrenceEnds = occurrenceEnds;
  miner.bitsets = bitsets;
  miner.counters = block + HEADER_BYTES;
  miner.slots = offset(miner.counters, frequent + 1, 4);
  miner.reached = offset(miner.slots, frequent + 1, 4);
  miner.path = offset(miner.reached, frequent + 1, 4);
  miner.trace = offset(miner.path, frequent + 1, 12); // a multiple of 8, which shared copies need
  miner.traceCapacity = frequent + TRACE_SLACK;
  miner.projected = offset(miner.trace, miner.traceCapacity, 12);
}

/** Starts a search of the branches in a Queue. */
export function startSearch(
  block: usize,
  queue: usize,
  kind: i32,
  minCount: i32,
  minLength: i32,
  maxLength: i32,
  wanted: usize,
  stack: usize,
  stackBytes: usize,
): void {
  const miner = changetype<Miner>(block);
  clear(miner.counters, 2 * (miner.frequent + 1), 4);
  miner.counterFloor = 0;
  miner.sets = 0;
  miner.candidates = 0;
  miner.traced = 0;
  miner.queue = changetype<Queue>(queue);
  miner.kind = kind;
  miner.minCount = minCount;
  miner.minLength = minLength;
  miner.maxLength = maxLength;
  miner.wanted = wanted;
  miner.node = null;
  miner.recorded = 0;
  miner.stack = stack;
  miner.stackEnd = stack + stackBytes;
}

export function setsFound(block: usize): f64 {
  return changetype<Miner>(block).sets;
}

export function candidatesCounted(block: usize): f64 {
  return changetype<Miner>(block).candidates;
}

export function statusOf(block: usize): i32 {
  return changetype<Miner>(block).status;
}

export function traceOf(block: usize): usize {
  return changetype<Miner>(block).trace;
}

/** Empties the trace and returns the number of its entries, which stay readable until `mine`. */
export function takeTrace(block: usize): i32 {
  const miner = changetype<Miner>(block);
  const entries = miner.traced;
  miner.traced = 0;
  return entries;
}
