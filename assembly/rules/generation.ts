// Rules from a tree of itemsets that holds all their subsets. A rule is i32[3]: the records of its
// antecedent and its consequent, and its count. Moving an item to the right never raises the
// confidence, so a consequent grows only while the rule holds.
import { i32At, offset, setI32 } from "../common/memory";
import { find, hashOf, SetTable } from "./set-table";
import { countChoices } from "./trace";

/** The bits of `sides`: where an item may stand. */
export const LEFT = 1;
export const RIGHT = 2;

/** A tree cannot hold all the subsets of a longer set. */
const MAX_LENGTH: i32 = 32;

@unmanaged
class Generator {
  total: f64;
  minConfidence: f64;
  minLift: f64;
  table: SetTable;
  parents: usize;
  items: usize;
  counts: usize;
  /** i32 for each item id: its sides, and its count. */
  sides: usize;
  itemCounts: usize;
  minLength: i32;
  maxConsequent: i32;
  prune: i32;
}

/** The itemset at hand and the output of a range, followed by u64[MAX_LENGTH] item hashes. */
@unmanaged
class Split {
  hash: u64;
  /** The hash of the items that may only stand on the right. */
  forcedHash: u64;
  found: f64;
  examined: f64;
  maxFound: f64;
  maxExamined: f64;
  capacity: f64;
  rules: usize;
  count: i32;
  length: i32;
  forced: i32;
  /** The hashes start with the `free` items that may change sides; those held left end the list. */
  free: i32;
  held: i32;
  /** The highest count of any of its items. */
  commonest: i32;
}

const SPLIT_BYTES: i32 = 96;

export function generatorBytes(): i32 {
  return offsetof<Generator>();
}

export function splitScratchBytes(): i32 {
  return SPLIT_BYTES + 16 * MAX_LENGTH;
}

export function openGenerator(
  block: usize,
  table: usize,
  parents: usize,
  items: usize,
  counts: usize,
  sides: usize,
  itemCounts: usize,
  total: f64,
  minConfidence: f64,
  minLift: f64,
  minLength: i32,
  maxConsequent: i32,
  prune: i32,
): void {
  const generator = changetype<Generator>(block);
  generator.table = changetype<SetTable>(table);
  generator.parents = parents;
  generator.items = items;
  generator.counts = counts;
  generator.sides = sides;
  generator.itemCounts = itemCounts;
  generator.total = total;
  generator.minConfidence = minConfidence;
  generator.minLift = minLift;
  generator.minLength = minLength;
  generator.maxConsequent = maxConsequent;
  generator.prune = prune;
}

function hashSlot(split: Split, index: i32): usize {
  return offset(changetype<usize>(split) + SPLIT_BYTES, index, 8);
}

/** Reads a record into `split`. False if it can give no rule. */
function readItemset(generator: Generator, record: i32, split: Split): bool {
  split.hash = 0;
  split.forcedHash = 0;
  split.count = i32At(generator.counts, record);
  split.forced = 0;
  split.free = 0;
  split.held = 0;
  split.commonest = 0;
  for (; record >= 0; record = i32At(generator.parents, record)) {
    const item = i32At(generator.items, record);
    const hash = hashOf(generator.table, item);
    const sides = i32At(generator.sides, item);
    split.hash ^= hash;
    split.commonest = max(split.commonest, i32At(generator.itemCounts, item));
    if (sides === (LEFT | RIGHT)) {
      store<u64>(hashSlot(split, split.free++), hash);
    } else if (sides === LEFT) {
      store<u64>(hashSlot(split, MAX_LENGTH - ++split.held), hash);
    } else {
      split.forcedHash ^= hash;
      split.forced++;
    }
  }
  split.length = split.free + split.held + split.forced;
  return (
    split.length >= max(generator.minLength, 2) && split.forced <= mostOnRight(generator, split)
  );
}

function mostOnRight(generator: Generator, split: Split): i32 {
  return min(generator.maxConsequent, split.length - 1);
}

/**
 * A quick lower bound on the splits that `generateRules` will examine: all of them, for each
 * itemset that is confident even from its commonest item alone. Partial: f64.
 */
export function forecastSplits(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  block: usize,
): void {
  const generator = changetype<Generator>(block);
  const split = changetype<Split>(scratch);
  let splits: f64 = 0;
  for (let record = from; record < to; record++) {
    if (!readItemset(generator, record, split)) continue;
    if (<f64>split.count / <f64>split.commonest < generator.minConfidence) continue;
    splits += countChoices(
      split.free,
      1 - split.forced,
      mostOnRight(generator, split) - split.forced,
    );
  }
  store<f64>(partial, splits);
}

/**
 * The rules of the records `first + from` to `first + to`.
 * Partial: f64 rules found, f64 splits examined, then the first `capacity` rules. It stops early
 *          once either number passes its maximum. Scratch: splitScratchBytes.
 */
export function generateRules(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  block: usize,
  first: i32,
  capacity: f64,
  maxFound: f64,
  maxExamined: f64,
): void {
  const generator = changetype<Generator>(block);
  const split = changetype<Split>(scratch);
  split.found = 0;
  split.examined = 0;
  split.capacity = capacity;
  split.maxFound = maxFound;
  split.maxExamined = maxExamined;
  split.rules = partial + 16;
  for (let record = first + from; record < first + to && hasBudget(split); record++) {
    if (!readItemset(generator, record, split)) continue;
    if (split.forced > 0 && !tryRule(generator, split, split.forcedHash, 0)) continue;
    growConsequent(generator, split, split.forcedHash, 0, split.forced, 0);
  }
  store<f64>(partial, split.found);
  store<f64>(partial, split.examined, 8);
}

function hasBudget(split: Split): bool {
  return split.found <= split.maxFound && split.examined <= split.maxExamined;
}

/** `moved` has a bit for each free item that is on the right. */
function growConsequent(
  generator: Generator,
  split: Split,
  right: u64,
  moved: u32,
  size: i32,
  next: i32,
): void {
  if (size >= mostOnRight(generator, split) || !hasBudget(split)) return;
  for (let i = next; i < split.free; i++) {
    const grown = right ^ load<u64>(hashSlot(split, i));
    if (!tryRule(generator, split, grown, moved | (1 << i))) continue;
    growConsequent(generator, split, grown, moved | (1 << i), size + 1, i + 1);
  }
}

/** Keeps a rule that meets every threshold. Returns whether it is confident enough. */
function tryRule(generator: Generator, split: Split, right: u64, moved: u32): bool {
  split.examined++;
  const antecedent = find(generator.table, split.hash ^ right);
  const antecedentCount = i32At(generator.counts, antecedent);
  if (<f64>split.count / <f64>antecedentCount < generator.minConfidence) return false;
  const consequent = find(generator.table, right);
  const expected = <f64>antecedentCount * <f64>i32At(generator.counts, consequent);
  if ((split.count * generator.total) / expected < generator.minLift) return true;
  if (generator.prune && isRedundant(generator, split, right, moved, antecedentCount)) return true;
  if (split.found < split.capacity) {
    const rule = offset(split.rules, <i32>split.found, 12);
    setI32(rule, 0, antecedent);
    setI32(rule, 1, consequent);
    setI32(rule, 2, split.count);
  }
  split.found++;
  return true;
}

/** Whether a non-empty proper subset of the antecedent is as confident. */
function isRedundant(
  generator: Generator,
  split: Split,
  right: u64,
  moved: u32,
  antecedentCount: i32,
): bool {
  const left = hashSlot(split, MAX_LENGTH);
  let size = 0;
  for (let i = 0; i < MAX_LENGTH; i++) {
    const isLeft = i < split.free ? !(moved & (1 << i)) : i >= MAX_LENGTH - split.held;
    if (isLeft) store<u64>(offset(left, size++, 8), load<u64>(hashSlot(split, i)));
  }
  // Each single item is dropped first, as that nearly always settles it; then Gray's code walks all.
  const whole = split.hash ^ right;
  let subset = whole;
  for (let step = -size; step < 1 << size; step++) {
    if (step < 0) subset = whole ^ load<u64>(offset(left, size + step, 8));
    else subset = step === 0 ? whole : subset ^ load<u64>(offset(left, ctz(step), 8));
    if (subset === 0 || subset === whole) continue;
    split.examined++;
    const alone = <i64>i32At(generator.counts, find(generator.table, subset));
    const together = <i64>i32At(generator.counts, find(generator.table, subset ^ right));
    if (together * antecedentCount >= alone * split.count) return true;
  }
  return false;
}
