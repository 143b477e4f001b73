// Apriori's joins and pruning, depth first: a node's extensions are the items that stay frequent
// with it, and a child tries only those that follow its own. Supports are counted on bitsets.
import { i32At, offset } from "../common/memory";
import { bitsetBytes, intersect, isSubset } from "./bitset";
import { sharesEarlierItem } from "./closure";
import { ALL, CLOSED, Extension, extensionOf, Miner, Node, Queue } from "./miner-state";
import {
  addExtension,
  hashWith,
  isPerfect,
  isWanted,
  looksBeyond,
  pushNode,
  sortExtensions,
} from "./nodes";
import { project } from "./projection";
import { isWorthSqueezing, squeezeNode } from "./squeeze";
import { advance, recordPath, retreat } from "./trace";

const DONE = 0;
const PAUSED = 1;
const STACK_FULL = 2;

/** The bytes of bitsets or baskets to pass over before pausing: a few milliseconds. */
const WORK_BYTES: i64 = 1 << 25;

/**
 * Continues the search that `startSearch` began. It pauses when the trace is nearly full, after a
 * share of work, once it has found more than `maxSets`, or when another miner has. After STACK_FULL,
 * start again. Partial: the miner.
 */
export function mine(_from: i32, _to: i32, block: usize, _scratch: usize, maxSets: f64): void {
  const miner = changetype<Miner>(block);
  miner.status = search(miner, maxSets);
  if (miner.status !== DONE) miner.queue.pausing = 1;
}

function search(miner: Miner, maxSets: f64): i32 {
  const queue = changetype<usize>(miner.queue);
  let work: i64 = 0;
  while (work < WORK_BYTES && miner.traced + miner.frequent < miner.traceCapacity) {
    if (miner.sets > maxSets || atomic.load<i32>(queue, offsetof<Queue>("pausing"))) break;
    const node = miner.node;
    if (!node) {
      miner.branch = atomic.add<i32>(queue, 1);
      if (miner.branch >= miner.queue.endBranch) return DONE;
      work += (<i64>i32At(miner.counts, miner.branch)) << 8;
      if (!openBranch(miner, miner.branch)) return STACK_FULL;
    } else if (
      node.cursor >= node.stop ||
      node.height + node.size - node.cursor < miner.minLength
    ) {
      miner.node = node.parent;
    } else {
      work += <i64>(node.size - node.cursor) * node.bitsetBytes;
      if (!visitNext(miner, node)) return STACK_FULL;
    }
  }
  return PAUSED;
}

/** Otherwise the earlier items have bitsets too. */
function testsInBaskets(miner: Miner): bool {
  return miner.kind === CLOSED && !miner.bitsets;
}

function openBranch(miner: Miner, branch: i32): bool {
  retreat(miner, 0);
  if (!isWanted(miner, 0, branch)) return true;
  const count = i32At(miner.counts, branch);
  if (!miner.bitsets) {
    if (testsInBaskets(miner) && sharesEarlierItem(miner, 0)) return true;
    const node = project(miner, branch);
    if (!node) return false;
    settleProjected(miner, node, count);
    return true;
  }
  const root = pushNode(miner, null, miner.frequent, 0);
  if (!root) return false;
  root.bitsetBytes = bitsetBytes(miner.total);
  for (let rank = 0; rank < miner.frequent; rank++) {
    const bitset = offset(miner.bitsets, rank, root.bitsetBytes);
    addExtension(root, rank, i32At(miner.counts, rank), bitset);
  }
  root.cursor = branch;
  root.stop = branch + 1;
  miner.node = root;
  return true;
}

function settleProjected(miner: Miner, node: Node, count: i32): void {
  for (let i = 0; i < node.cursor; i++) {
    if (extensionOf(node, i).count !== count) continue;
    miner.node = null; // an earlier item is in all these baskets, so no set here is closed
    return;
  }
  settle(miner, node, 0);
}

/** Makes the child of a node's next extension. False if the stack is too small. */
function visitNext(miner: Miner, node: Node): bool {
  const taken = extensionOf(node, node.cursor++);
  if (miner.kind !== ALL && isInSearchedItem(node, taken)) return true;
  if (testsInBaskets(miner) && sharesEarlierItem(miner, taken.bitset)) return true;
  const bytes = node.bitsetBytes;
  const depth = node.depth + 1;
  const last = looksBeyond(miner, depth) ? node.size : node.cursor;
  const child = pushNode(miner, node, last - node.cursor, bytes);
  if (!child) return false;
  if (miner.kind !== ALL) child.searched = node;
  child.depth = depth;
  child.hash = hashWith(miner, node.hash, taken.rank);
  retreat(miner, node.height);
  advance(miner, taken.rank, taken.count, false);

  const ours = taken.bitset;
  for (let i = node.cursor; i < last; i++) {
    const other = extensionOf(node, i);
    if (miner.wanted && !isWanted(miner, child.hash, other.rank)) continue;
    const theirs = other.bitset;
    const out = child.end;
    const count = inline.always(intersect(ours, theirs, out, bytes));
    if (count < miner.minCount) continue;
    if (isPerfect(miner, count, taken.count)) {
      advance(miner, other.rank, count, true);
    } else {
      addExtension(child, other.rank, count, child.end);
      child.end += bytes;
    }
  }
  miner.candidates += last - node.cursor + 1;
  miner.node = child;
  if (miner.kind !== ALL) sortExtensions(child); // their tests prune more with the rarest first
  settle(miner, child, ours);
  // A test in the baskets finds them by the places of their bits, so those must stay.
  if (testsInBaskets(miner) || !looksBeyond(miner, depth + 1)) return true;
  if (isWorthSqueezing(child, taken.count))
    miner.node = squeezeNode(miner, child, ours, taken.count);
  return miner.node !== null;
}

/** Records what a new node has found. `bitset` holds its baskets, or is 0 if that is all of them. */
function settle(miner: Miner, node: Node, bitset: usize): void {
  node.height = miner.height;
  node.stop = node.size;
  if (miner.kind === ALL) {
    recordPath(miner, node.depth);
    return;
  }
  if (node.height >= miner.maxLength) node.stop = 0;
  if (miner.kind === CLOSED) recordPath(miner, node.height);
  else settleMaximal(miner, node, bitset);
}

/** If a node's extensions are frequent all together, no smaller set below it can be maximal. */
function settleMaximal(miner: Miner, node: Node, bitset: usize): void {
  const spare = node.end;
  let count = 0;
  for (let i = node.cursor; i < node.size; i++) {
    const next = extensionOf(node, i).bitset;
    count = intersect(i === node.cursor ? next : spare, next, spare, node.bitsetBytes);
    if (count < miner.minCount) return;
    bitset = spare;
  }
  for (let i = node.cursor; i < node.size; i++)
    advance(miner, extensionOf(node, i).rank, count, true);
  node.stop = 0;
  const extendable = bitset ? isFrequentWithSearchedItem(miner, node, bitset) : node.size > 0;
  if (!extendable) recordPath(miner, miner.height);
}

/** Whether an item searched before is in all of these baskets, so that nothing here is closed. */
function isInSearchedItem(node: Node, taken: Extension): bool {
  const ours = taken.bitset;
  const bytes = node.bitsetBytes;
  for (let level: Node | null = node; level; level = level.searched) {
    for (let i = level.cursor - 2; i >= 0; i--) {
      const searched = extensionOf(level, i);
      if (searched.count < taken.count) continue;
      const theirs = searched.bitset;
      if (inline.always(isSubset(ours, theirs, bytes))) return true;
    }
  }
  return false;
}

function isFrequentWithSearchedItem(miner: Miner, node: Node, bitset: usize): bool {
  const spare = node.end + node.bitsetBytes;
  // In each node above, the extension just before the cursor is on the path.
  for (let level: Node | null = node, onPath = 0; level; level = level.searched, onPath = 1) {
    for (let i = level.cursor - 1 - onPath; i >= 0; i--) {
      const searched = extensionOf(level, i).bitset;
      miner.candidates++;
      if (intersect(bitset, searched, spare, node.bitsetBytes) >= miner.minCount) return true;
    }
  }
  return false;
}
