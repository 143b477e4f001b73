// A hash table of itemsets. A set's hash is the exclusive or of its items' hashes, so one step
// adds or removes an item. A slot is i32[2]: the hash's upper half as a tag, and a record + 1.
import { splitMix } from "../common/hash";
import { clear, i32At, offset } from "../common/memory";

@unmanaged
export class SetTable {
  slots: usize;
  size: u32;
  salt: u32;
}

const HEADER_BYTES: i32 = 16;

export function setTableBytes(records: i32): f64 {
  return HEADER_BYTES + 8 * (2 * <f64>records + 1);
}

/** With a salt of 0 all items collide. */
export function hashOf(table: SetTable, item: i32): u64 {
  return splitMix(<u64>(item + 1) * <u64>table.salt);
}

/** The slot with a hash's tag, or else the free one where it belongs. */
function slotOf(table: SetTable, hash: u64): usize {
  let index = <u32>((<u64>(<u32>hash) * <u64>table.size) >> 32);
  let slot = offset(table.slots, index, 8);
  while (load<i32>(slot) !== <i32>(hash >> 32) && load<i32>(slot, 4) !== 0) {
    index = index + 1 === table.size ? 0 : index + 1;
    slot = offset(table.slots, index, 8);
  }
  return slot;
}

/** The record of a set, or -1. */
export function find(table: SetTable, hash: u64): i32 {
  return load<i32>(slotOf(table, hash), 4) - 1;
}

/**
 * Fills a block of `setTableBytes` with the sets of a tree, and returns the number of clashes. With
 * none, `find` is exact for each of those sets, as it retraces the path of the insertion.
 * In:      parents and items i32[records]; omitted i32[items] or 0, nonzero for items to leave out.
 * Scratch: hashes u64[records].
 */
export function fillSetTable(
  block: usize,
  parents: usize,
  items: usize,
  records: i32,
  omitted: usize,
  salt: u32,
  hashes: usize,
): i32 {
  const table = changetype<SetTable>(block);
  table.slots = block + HEADER_BYTES;
  table.size = 2 * records + 1;
  table.salt = salt;
  clear(table.slots, table.size, 8);
  let clashes = 0;
  for (let record = 0; record < records; record++) {
    const parent = i32At(parents, record);
    const item = i32At(items, record);
    let hash = parent < 0 ? 0 : load<u64>(offset(hashes, parent, 8));
    if (!omitted || !i32At(omitted, item)) hash ^= hashOf(table, item);
    store<u64>(offset(hashes, record, 8), hash);
    const slot = slotOf(table, hash);
    clashes += <i32>(load<i32>(slot, 4) !== 0);
    store<i32>(slot, <i32>(hash >> 32));
    store<i32>(slot, record + 1, 4);
  }
  return clashes;
}
