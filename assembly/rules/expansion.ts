// Spells a trace out as a tree of records (parent, item, count), where a parent of -1 is the empty
// set. Records that only lead to others are hidden; `shown` lists the itemsets of the result.
import { i32At, offset, setI32 } from "../common/memory";
import { ENTRY_BYTES, FOUND, PERFECT } from "./trace";

@unmanaged
class Expansion {
  records: i32;
  sets: i32;
  minLength: i32;
  /** The longest set for the count at hand, and how many more of just that length may follow. */
  maxLength: i32;
  quota: i32;
  maxSets: i32;
  maxRecords: i32;
  count: i32;
  parents: usize;
  items: usize;
  counts: usize;
  shown: usize;
  /** i32[]: the perfect extensions on the path. */
  optional: usize;
  optionalCount: i32;
}

const HEADER_BYTES: i32 = 64;

export function expansionBytes(longestPath: i32): f64 {
  return HEADER_BYTES + 12 * <f64>(longestPath + 1);
}

function addRecord(out: Expansion, parent: i32, item: i32, count: i32): i32 {
  if (out.parents) {
    setI32(out.parents, out.records, parent);
    setI32(out.items, out.records, item);
    setI32(out.counts, out.records, count);
  }
  return out.records++;
}

function admits(out: Expansion, length: i32): bool {
  if (out.sets >= out.maxSets || out.records > out.maxRecords) return false;
  return length < out.maxLength || (length === out.maxLength && out.quota > 0);
}

function show(out: Expansion, record: i32, length: i32): void {
  if (length < out.minLength) return;
  if (length === out.maxLength) out.quota--;
  if (out.shown) setI32(out.shown, out.sets, record);
  out.sets++;
}

/** Adds to a record of `length` items every choice of the optional items from `first` on. */
function addChoices(out: Expansion, record: i32, length: i32, first: i32): void {
  const last = min(out.optionalCount, out.optionalCount + length + 1 - out.minLength);
  const next = max(length + 1, out.minLength);
  for (let i = first; i < last && admits(out, next); i++) {
    const child = addRecord(out, record, i32At(out.optional, i), out.count);
    show(out, child, length + 1);
    if (i + 1 < out.optionalCount) addChoices(out, child, length + 1, i + 1);
  }
}

/**
 * Expands the sets that lie above a cut, up to `maxSets` of them. Of those with just `cutCount`
 * baskets it takes the ones shorter than `cutLength`, and `cutQuota` of that length.
 * Out: block (expansionBytes) starts with i32 records, i32 sets; parents, items and counts
 *      i32[records], or 0 to count only; shown i32[sets], or 0. It gives up past `maxRecords`.
 */
export function expand(
  block: usize,
  longestPath: i32,
  trace: usize,
  entries: i32,
  minLength: i32,
  maxLength: i32,
  cutCount: i32,
  cutLength: i32,
  cutQuota: i32,
  maxSets: i32,
  maxRecords: i32,
  parents: usize,
  items: usize,
  counts: usize,
  shown: usize,
): void {
  const out = changetype<Expansion>(block);
  out.records = 0;
  out.sets = 0;
  out.minLength = minLength;
  out.maxSets = maxSets;
  out.maxRecords = maxRecords;
  out.parents = parents;
  out.items = items;
  out.counts = counts;
  out.shown = shown;
  out.optional = block + HEADER_BYTES;
  // For each length of the path: the record of its required items, and how many are optional.
  const bases = offset(out.optional, longestPath + 1, 4);
  const optionals = offset(bases, longestPath + 1, 4);
  setI32(bases, 0, -1);
  setI32(optionals, 0, 0);

  for (let at = trace; at < offset(trace, entries, ENTRY_BYTES); at += ENTRY_BYTES) {
    const place = load<i32>(at) >> 2;
    const count = load<i32>(at, 8);
    let base = i32At(bases, place);
    let optional = i32At(optionals, place);
    if (load<i32>(at) & PERFECT) setI32(out.optional, optional++, load<i32>(at, 4));
    else if (count >= cutCount) base = addRecord(out, base, load<i32>(at, 4), count);
    setI32(bases, place + 1, base);
    setI32(optionals, place + 1, optional);
    if (!(load<i32>(at) & FOUND) || count < cutCount) continue;

    const length = place + 1 - optional;
    const atCut = count === cutCount && cutLength <= maxLength;
    out.count = count;
    out.optionalCount = optional;
    out.maxLength = atCut ? cutLength : maxLength;
    out.quota = atCut ? cutQuota : i32.MAX_VALUE;
    if (admits(out, length)) show(out, base, length);
    if (optional > 0) addChoices(out, base, length, 0);
    if (atCut) cutQuota = out.quota;
  }
}
