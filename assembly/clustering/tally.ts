// A tally is the partial result of one range of an assignment, and lasts between iterations:
// i32 changed labels, i32 rests, then an Entry for each cluster.
//
// Sums are taken about a member, so they keep their digits at any offset and the mean of equal
// points is exact. A running sum loses its digits when that anchor leaves, or far or heavy points
// do. Then the cluster is stale, and is summed again.
import { i32At, offset, setF64, setI32 } from "../common/memory";
import { addProduct, dot, sumLanes } from "../common/vectors";
import { Lloyd, weightOf } from "./lloyd-state";
import { pointAt, Source } from "./source";

/** It is followed by f64[columns]: Σ weight · (member - anchor). */
@unmanaged
export class Entry {
  mass: f64;
  /** Σ weight · |member - anchor|² */
  squares: f64;
  /** The most that those two have been. */
  peakMass: f64;
  peakSquares: f64;
  members: i32;
  anchor: i32;
  /** Whether its members have changed since the centre was last moved. */
  changed: bool;
}

/** Where the header counts the iterations for which a range goes without neighbour lists. */
export const RESTS: usize = 4;

const HEADER_BYTES: usize = 8;
const ENTRY_BYTES: i32 = 48;

/** A running sum may have been this much heavier or wider than its members now are. */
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

/** Adds a row to the sums, or with a negative weight takes it out. */
function addRow(entry: Entry, point: usize, anchor: usize, weight: f64, columns: i32): void {
  const weights = f64x2.splat(weight);
  let sums = sumsOf(entry);
  let squares = f64x2.splat(0);
  let left = columns;
  for (; left > 1; left -= 2, point += 16, anchor += 16, sums += 16) {
    const gap = f64x2.sub(v128.load(point), v128.load(anchor));
    v128.store(sums, addProduct(v128.load(sums), gap, weights));
    squares = addProduct(squares, gap, gap);
  }
  let squared = sumLanes(squares);
  if (left) {
    const gap = load<f64>(point) - load<f64>(anchor);
    store<f64>(sums, load<f64>(sums) + gap * weight);
    squared += gap * gap;
  }
  entry.changed = true;
  const totals = changetype<usize>(entry);
  const moments = addProduct(v128.load(totals), f64x2(1, squared), weights);
  v128.store(totals, moments);
  v128.store(totals, f64x2.pmax(v128.load(totals, 16), moments), 16);
}

/** Scratch: f64[columns]. */
function join(
  entry: Entry,
  row: i32,
  point: usize,
  source: Source,
  weight: f64,
  scratch: usize,
): void {
  const columns = source.columns;
  if (entry.members++ === 0) {
    entry.anchor = row;
    for (let j = 0; j < 4; j++) setF64(changetype<usize>(entry), j, 0);
    for (let j = 0; j < columns; j++) setF64(sumsOf(entry), j, 0);
  }
  const first = entry.anchor;
  const anchor = inline.always(pointAt(source, first, scratch));
  inline.always(addRow(entry, point, anchor, weight, columns));
}

function isStale(lloyd: Lloyd, entry: Entry, cluster: i32): bool {
  const columns = lloyd.columns;
  const scatter = entry.squares - dot(sumsOf(entry), sumsOf(entry), columns) / entry.mass;
  return (
    entry.members > 0 &&
    (i32At(lloyd.labels, entry.anchor) !== cluster ||
      entry.peakMass > MAX_EXCESS * entry.mass ||
      entry.peakSquares / (MAX_EXCESS * MAX_EXCESS) > scatter)
  );
}

/**
 * Moves rows to the clusters of their new labels.
 * In:     moves i32[2 · count + 1], a row and its former label each, and a spare.
 * In/out: stale u8[k], zeros that turn 1 for the clusters that are.
 * Scratch: f64[2 · columns].
 */
export function moveRows(
  lloyd: Lloyd,
  moves: usize,
  count: i32,
  tally: usize,
  stale: usize,
  scratch: usize,
): void {
  const lostRows = stale; // only such a cluster can go stale, so its flag waits there to be judged
  const columns = lloyd.columns;
  const labels = lloyd.labels;
  const source = lloyd.source;
  const spare = offset(scratch, columns, 8);
  const weights = lloyd.weights;
  const end = offset(moves, count, 8);
  // WebAssembly cannot prefetch, but the misses of a loop that only touches the rows overlap.
  let touched = 0;
  for (let at = moves; at < end; at += 8) {
    const values = offset(source.values, load<i32>(at), source.rowBytes);
    touched |= <i32>load<u8>(values) | <i32>load<u8>(values + source.rowBytes - 1);
  }
  store<i32>(end, touched);
  for (; moves < end; moves += 8) {
    const row = load<i32>(moves);
    const weight = weightOf(weights, row);
    const before = entryOf(tally, load<i32>(moves, 4), columns);
    const after = entryOf(tally, i32At(labels, row), columns);
    store<u8>(lostRows + load<i32>(moves, 4), 1);
    before.members--;
    const first = before.anchor;
    const point = inline.always(pointAt(source, row, scratch));
    const anchor = inline.always(pointAt(source, first, spare));
    inline.always(addRow(before, point, anchor, -weight, columns));
    inline.always(join(after, row, point, source, weight, spare));
  }
  for (let c = 0; c < lloyd.k; c++) {
    if (load<u8>(lostRows + c))
      store<u8>(stale + c, <u8>isStale(lloyd, entryOf(tally, c, columns), c));
  }
}

/** Sums the stale clusters of a range again. In: stale u8[k], 1 or 0. Scratch: list i32[to - from], and f64[2 · columns]. */
export function retally(
  lloyd: Lloyd,
  from: i32,
  to: i32,
  tally: usize,
  stale: usize,
  list: usize,
  scratch: usize,
): void {
  const columns = lloyd.columns;
  const labels = lloyd.labels;
  const source = lloyd.source;
  const spare = offset(scratch, columns, 8);
  const weights = lloyd.weights;
  let anyStale = false;
  for (let c = 0; c < lloyd.k; c++) {
    if (!load<u8>(stale + c)) continue;
    entryOf(tally, c, columns).members = 0;
    entryOf(tally, c, columns).changed = true;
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
    const point = inline.always(pointAt(source, row, scratch));
    inline.always(join(entry, row, point, source, weight, spare));
  }
}
