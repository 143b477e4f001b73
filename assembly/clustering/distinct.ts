import { f64At, i32At, offset, setI32 } from "../common/memory";
import { pointAt, Source } from "./source";

function slotCount(most: i32): i32 {
  return 4 << (32 - clz(most));
}

export function distinctScratchBytes(most: i32, columns: i32): i32 {
  return 16 * columns + 4 * slotCount(most);
}

/** Adding zero makes -0 and 0 the same bits. */
function stepsAt(point: usize, j: i32, resolution: f64): f64 {
  return nearest(f64At(point, j) / resolution) + 0;
}

function isSame(a: usize, b: usize, columns: i32, resolution: f64): bool {
  for (let j = 0; j < columns; j++)
    if (stepsAt(a, j, resolution) !== stepsAt(b, j, resolution)) return false;
  return true;
}

/**
 * Lists the first row of each point that differs by `resolution`, up to `most`, and returns how many.
 * Out: found i32[most]. Scratch: distinctScratchBytes of zeros, for two points and a hash table of rows from 1.
 */
export function findDistinct(
  block: usize,
  rows: i32,
  resolution: f64,
  most: i32,
  found: usize,
  scratch: usize,
): i32 {
  const source = changetype<Source>(block);
  const columns = source.columns;
  const slots = offset(scratch, columns, 16);
  const mask = slotCount(most) - 1;
  let count = 0;
  for (let row = 0; row < rows && count < most; row++) {
    const point = pointAt(source, row, scratch);
    let hash: u64 = 0;
    for (let j = 0; j < columns; j++) {
      hash = (hash ^ reinterpret<u64>(stepsAt(point, j, resolution))) * 0x9e3779b97f4a7c15;
      hash ^= hash >> 29;
    }
    let slot = <i32>((hash * 0x9e3779b97f4a7c15) >> 32) & mask;
    while (i32At(slots, slot) > 0) {
      const other = pointAt(source, i32At(slots, slot) - 1, offset(scratch, columns, 8));
      if (isSame(point, other, columns, resolution)) break;
      slot = (slot + 1) & mask;
    }
    if (i32At(slots, slot) > 0) continue;
    setI32(slots, slot, row + 1);
    setI32(found, count++, row);
  }
  return count;
}
