// A tally is the partial result of one range of an assignment. It lasts between iterations, and
// only the clusters that gained or lost a member in the range are summed again, from scratch.
//
//   i32 changed labels, i32 unused, then for each cluster:
//   i32 members, i32 anchor (its first row), f64[columns] Σ (member - anchor)
//
// Sums about a member keep their digits at any offset, and make the mean of equal points exact.
import { f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { rowOf } from "./distance";
import { Lloyd } from "./lloyd-state";

export function tallyBytes(k: i32, columns: i32): f64 {
  return 8 + 8 * <f64>k * (1 + columns);
}

export function entryOf(tally: usize, cluster: i32, columns: i32): usize {
  return offset(tally + 8, cluster, 8 + (columns << 3));
}

/**
 * Sums the stale clusters of a range again.
 * In: stale u8[k], 1 or 0. Scratch: list i32[to - from].
 */
export function retally(
  lloyd: Lloyd,
  from: i32,
  to: i32,
  tally: usize,
  stale: usize,
  list: usize,
): void {
  const columns = lloyd.columns;
  const labels = lloyd.labels;
  const points = lloyd.points;
  for (let c = 0; c < lloyd.k; c++) {
    if (load<u8>(stale + c)) store<i32>(entryOf(tally, c, columns), 0);
  }
  let count = 0;
  for (let i = from; i < to; i++) {
    setI32(list, count, i);
    count += load<u8>(stale + i32At(labels, i));
  }
  for (let at = 0; at < count; at++) {
    const row = i32At(list, at);
    const entry = entryOf(tally, i32At(labels, row), columns);
    const members = load<i32>(entry);
    store<i32>(entry, members + 1);
    if (members === 0) {
      store<i32>(entry, row, 4);
      for (let j = 0; j < columns; j++) setF64(entry + 8, j, 0);
      continue;
    }
    const point = rowOf(points, row, columns);
    const anchor = rowOf(points, load<i32>(entry, 4), columns);
    let j = 0;
    for (; j + 2 <= columns; j += 2) {
      const gap = f64x2.sub(v128.load(offset(point, j, 8)), v128.load(offset(anchor, j, 8)));
      v128.store(offset(entry, j, 8), f64x2.add(v128.load(offset(entry, j, 8), 8), gap), 8);
    }
    if (j < columns)
      setF64(entry + 8, j, f64At(entry + 8, j) + (f64At(point, j) - f64At(anchor, j)));
  }
}
