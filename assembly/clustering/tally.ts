// A tally is the partial result of one range of an assignment, and lasts between iterations:
// f64 changed labels, f64 work, then an Entry for each cluster.
//
// Sums are taken about a member, so they keep their digits at any offset and the mean of equal
// points is exact. A running sum would lose its digits when a far or heavy point leaves, so then
// the cluster turns stale and is summed again.
import { f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { rowOf, squaredDistance } from "./distance";
import { Lloyd, weightOf } from "./lloyd-state";

/** It is followed by f64[columns]: Σ weight · (member - anchor). */
@unmanaged
export class Entry {
  mass: f64;
  /** The witness's squared distance from the anchor: the cluster is at least that wide. */
  width: f64;
  members: i32;
  anchor: i32;
  witness: i32;
}

const HEADER_BYTES: usize = 16;
const ENTRY_BYTES: i32 = 32;

/** A point may leave a running sum if it is no more than this much further or heavier than the rest. */
const MAX_EXCESS: f64 = 1000;

export function tallyBytes(k: i32, columns: i32): f64 {
  return <f64>HEADER_BYTES + <f64>k * (ENTRY_BYTES + 8 * columns);
}

export function entryOf(tally: usize, cluster: i32, columns: i32): Entry {
  return changetype<Entry>(offset(tally + HEADER_BYTES, cluster, ENTRY_BYTES + (columns << 3)));
}

export function sumsOf(entry: Entry): usize {
  return changetype<usize>(entry) + ENTRY_BYTES;
}

function addGap(sums: usize, point: usize, anchor: usize, weight: f64, columns: i32): void {
  const weights = f64x2.splat(weight);
  let j = 0;
  for (; j + 2 <= columns; j += 2) {
    const gap = f64x2.sub(v128.load(offset(point, j, 8)), v128.load(offset(anchor, j, 8)));
    v128.store(
      offset(sums, j, 8),
      f64x2.add(v128.load(offset(sums, j, 8)), f64x2.mul(gap, weights)),
    );
  }
  if (j < columns) setF64(sums, j, f64At(sums, j) + weight * (f64At(point, j) - f64At(anchor, j)));
}

export function join(entry: Entry, row: i32, points: usize, weight: f64, columns: i32): void {
  const sums = sumsOf(entry);
  if (entry.members++ === 0) {
    entry.mass = weight;
    entry.width = 0;
    entry.anchor = row;
    entry.witness = row;
    for (let j = 0; j < columns; j++) setF64(sums, j, 0);
    return;
  }
  const point = rowOf(points, row, columns);
  const anchor = rowOf(points, entry.anchor, columns);
  entry.mass += weight;
  inline.always(addGap(sums, point, anchor, weight, columns));
  if (entry.width > 0) return;
  entry.width = squaredDistance(point, anchor, columns);
  if (entry.width > 0) entry.witness = row;
}

/** Returns false if the cluster has turned stale. */
export function leave(entry: Entry, row: i32, points: usize, weight: f64, columns: i32): bool {
  const point = rowOf(points, row, columns);
  const anchor = rowOf(points, entry.anchor, columns);
  if (row === entry.anchor || row === entry.witness) return false;
  if (weight > MAX_EXCESS * (entry.mass - weight)) return false;
  if (squaredDistance(point, anchor, columns) > MAX_EXCESS * MAX_EXCESS * entry.width) return false;
  entry.members--;
  entry.mass -= weight;
  addGap(sumsOf(entry), point, anchor, -weight, columns);
  return true;
}

/** Sums the stale clusters of a range again. In: stale u8[k], 1 or 0. Scratch: list i32[to - from]. */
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
  const weights = lloyd.weights;
  let anyStale = false;
  for (let c = 0; c < lloyd.k; c++) {
    if (!load<u8>(stale + c)) continue;
    entryOf(tally, c, columns).members = 0;
    anyStale = true;
  }
  if (!anyStale) return;
  let count = 0;
  for (let i = from; i < to; i++) {
    setI32(list, count, i);
    count += load<u8>(stale + i32At(labels, i));
  }
  for (let at = 0; at < count; at++) {
    const row = i32At(list, at);
    const entry = entryOf(tally, i32At(labels, row), columns);
    const weight = weightOf(weights, row);
    inline.always(join(entry, row, points, weight, columns));
  }
}
