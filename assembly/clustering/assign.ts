import { clear, f64At, i32At, offset, roundUp, setF64, setI32 } from "../common/memory";
import { isOnGrid, keepRivals, searchAll, searchRivals } from "./exact";
import { Lloyd, weightOf } from "./lloyd-state";
import { listNeighbours } from "./neighbours";
import { FAR, gatherTile, MARGINS, NEAR, screenTile, TILE, tileBytes, WINNERS } from "./screen";
import { pointAt } from "./source";
import { moveRows, RESTS, retally } from "./tally";

/** The scratch of one range. */
@unmanaged
class Pass {
  changed: i32;
  lloyd: Lloyd;
  tile: usize;
  /** f64[2 · columns], for decoding */
  points: usize;
  /** u8[k]: the clusters to sum again */
  stale: usize;
  /** i32[k + 4] each */
  neighbours: usize;
  ends: usize;
  /** i32[rangeSize + TILE] each */
  due: usize;
  sorted: usize;
  /** i32[2 · (rangeSize + TILE)]: for each changed label, the row and what it was. */
  moves: usize;
}

const PASS_BYTES: i32 = 64;

/** For each mask of four bits, the lanes that are set in it. It lists rows without a branch. */
const SET_LANES = memory.data<i32>([
  0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 1, 2, 0, 0, 0, 1, 2, 0, 3,
  0, 0, 0, 0, 3, 0, 0, 1, 3, 0, 0, 0, 1, 3, 0, 2, 3, 0, 0, 0, 2, 3, 0, 1, 2, 3, 0, 0, 1, 2, 3,
]);

/** A cluster with fewer rows due is not worth a tile of its own. */
const LEAST_OWN_ROWS = 3;

/** After this many clusters in a row with too many neighbours, a range stops trying. */
const MAX_CROWDED = 6;

/** It then spares itself the sorting for this many iterations. */
const CROWDED_RESTS = 7;

export function assignScratchBytes(rangeSize: i32, k: i32, columns: i32): f64 {
  return (
    PASS_BYTES +
    16 * columns +
    tileBytes(k, columns) +
    9 * roundUp(k + 4, 4) +
    16 * <f64>(rangeSize + TILE)
  );
}

function openPass(lloyd: Lloyd, rows: i32, scratch: usize): Pass {
  const pass = changetype<Pass>(scratch);
  const padded = roundUp(lloyd.k + 4, 4);
  pass.changed = 0;
  pass.lloyd = lloyd;
  pass.points = scratch + PASS_BYTES;
  pass.tile = offset(pass.points, lloyd.columns, 16);
  pass.stale = pass.tile + tileBytes(lloyd.k, lloyd.columns);
  pass.neighbours = pass.stale + padded;
  pass.ends = offset(pass.neighbours, padded, 4);
  pass.due = offset(pass.ends, padded, 4);
  pass.sorted = offset(pass.due, rows + TILE, 4);
  pass.moves = offset(pass.sorted, rows + TILE, 4);
  return pass;
}

/**
 * Gives each row the label of its nearest centre, the first of them on a tie: exactly the labels
 * of a full search by `squaredDistance`. Rows with margin left are skipped, the rest are screened
 * on the grid, and the close calls are settled in doubles.
 * In:      fresh, 1 when the expiries and the tally hold nothing yet.
 * Partial: the range's tally, or 0 for labels alone and no spacings.
 * Scratch: assignScratchBytes.
 */
export function assign(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  state: usize,
  fresh: i32,
): void {
  const lloyd = changetype<Lloyd>(state);
  const pass = openPass(lloyd, to - from, scratch);
  const due = pass.due;
  let count = fresh ? listAll(lloyd, from, to, due) : listDue(lloyd, from, to, due);
  if (lloyd.spacings) {
    const rests = fresh ? 0 : load<i32>(partial, RESTS);
    store<i32>(partial, rests - 1, RESTS);
    if (rests <= 0) count = screenByCluster(pass, count, partial);
  }
  for (let lane = 0; lane < TILE; lane++) setI32(due, count + lane, from);
  for (let start = 0; start < count; start += TILE) {
    gatherTile(lloyd, offset(due, start, 4), pass.tile);
    labelTile(pass, offset(due, start, 4), min(TILE, count - start), lloyd.everyone, lloyd.k);
  }
  if (!partial) return;
  memory.fill(pass.stale, <u8>fresh, lloyd.k);
  if (!fresh) moveRows(lloyd, pass.moves, pass.changed, partial, pass.stale, pass.points);
  retally(lloyd, from, to, partial, pass.stale, due, pass.points);
  store<i32>(partial, pass.changed);
}

function listAll(lloyd: Lloyd, from: i32, to: i32, due: usize): i32 {
  const labels = lloyd.labels;
  const last = <u32>lloyd.k - 1;
  for (let i = from; i < to; i++) {
    setI32(due, i - from, i);
    setI32(labels, i, min(<u32>i32At(labels, i), last));
  }
  return to - from;
}

/** Lists the rows whose margin is used up. */
function listDue(lloyd: Lloyd, from: i32, to: i32, due: usize): i32 {
  const labels = lloyd.labels;
  const expiries = lloyd.expiries;
  const drifts = lloyd.drifts;
  let count = 0;
  let i = from;
  for (; i + 4 <= to; i += 4) {
    const four = offset(labels, i, 4);
    let drift = v128.load32_zero(offset(drifts, load<i32>(four), 4));
    drift = v128.load32_lane(offset(drifts, load<i32>(four, 4), 4), drift, 1);
    drift = v128.load32_lane(offset(drifts, load<i32>(four, 8), 4), drift, 2);
    drift = v128.load32_lane(offset(drifts, load<i32>(four, 12), 4), drift, 3);
    const left = i32x4.sub(v128.load(offset(expiries, i, 4)), drift);
    const mask = i32x4.bitmask(i32x4.le_s(left, i32x4.splat(0)));
    v128.store(
      offset(due, count, 4),
      i32x4.add(i32x4.splat(i), v128.load(offset(SET_LANES, mask, 16))),
    );
    count += popcnt(mask);
  }
  for (; i < to; i++) {
    setI32(due, count, i);
    count += <i32>(i32At(expiries, i) - i32At(drifts, i32At(labels, i)) <= 0);
  }
  return count;
}

/** A counting sort of the due rows by label. */
function sortDue(pass: Pass, count: i32): void {
  const labels = pass.lloyd.labels;
  const due = pass.due;
  const ends = pass.ends;
  const sorted = pass.sorted;
  clear(ends, pass.lloyd.k + 1, 4);
  for (let i = 0; i < count; i++) {
    const next = offset(ends + 4, i32At(labels, i32At(due, i)), 4);
    store<i32>(next, load<i32>(next) + 1);
  }
  for (let c = 1; c < pass.lloyd.k; c++) setI32(ends, c, i32At(ends, c) + i32At(ends, c - 1));
  for (let i = 0; i < count; i++) {
    const end = offset(ends, i32At(labels, i32At(due, i)), 4);
    setI32(sorted, load<i32>(end), i32At(due, i));
    store<i32>(end, load<i32>(end) + 1);
  }
}

/** Labels the rows that a few neighbours settle. The rest go back in `due`; returns their number. */
function screenByCluster(pass: Pass, count: i32, tally: usize): i32 {
  const lloyd = pass.lloyd;
  const k = lloyd.k;
  let left = 0;
  let crowded = 0;
  sortDue(pass, count);
  for (let c = 0, at = 0; c < k; c++) {
    const end = i32At(pass.ends, c);
    let listed = 0;
    while (
      end - at >= LEAST_OWN_ROWS &&
      crowded < MAX_CROWDED &&
      4 * listed * TILE < 3 * k * min(TILE, end - at)
    ) {
      let rows = offset(pass.sorted, at, 4);
      const lanes = min(TILE, end - at);
      if (lanes < TILE) {
        // The spare lanes repeat a row, so that they add no neighbours.
        for (let lane = 0; lane < TILE; lane++)
          setI32(pass.due, left + lane, i32At(rows, min(lane, lanes - 1)));
        rows = offset(pass.due, left, 4);
      }
      gatherTile(lloyd, rows, pass.tile);
      listed = listNeighbours(lloyd, pass.tile, c, pass.neighbours);
      labelTile(pass, rows, lanes, pass.neighbours, listed);
      crowded = 4 * listed < 3 * k ? 0 : crowded + 1;
      at += lanes;
    }
    for (; at < end; at++) setI32(pass.due, left++, i32At(pass.sorted, at));
  }
  if (crowded >= MAX_CROWDED) store<i32>(tally, CROWDED_RESTS, RESTS);
  return left;
}

/** Screens the gathered tile against some centres, and gives its rows their labels and expiries. */
function labelTile(pass: Pass, rows: usize, lanes: i32, centers: usize, count: i32): void {
  const lloyd = pass.lloyd;
  const labels = lloyd.labels;
  const expiries = lloyd.expiries;
  const drifts = lloyd.drifts;
  const tile = pass.tile;
  const doubtful = screenTile(lloyd, tile, centers, count) & ((1 << lanes) - 1);
  if (doubtful) settleLanes(pass, rows, doubtful, count);
  const moves = pass.moves;
  let changed = pass.changed;
  for (let lane = tile, end = offset(rows, lanes, 4); rows < end; rows += 4, lane += 4) {
    const row = load<i32>(rows);
    const label = load<i32>(lane, WINNERS);
    const before = i32At(labels, row);
    setI32(labels, row, label);
    setI32(expiries, row, i32At(drifts, label) + load<i32>(lane, MARGINS));
    store<i32>(offset(moves, changed, 8), row);
    store<i32>(offset(moves, changed, 8), before, 4);
    changed += <i32>(label !== before);
  }
  pass.changed = changed;
}

/** Searches in doubles for the lanes of a mask, as far as the screen has not proved their winners. */
function settleLanes(pass: Pass, rows: usize, mask: i32, count: i32): void {
  const lloyd = pass.lloyd;
  const rivals = keepRivals(lloyd, pass.tile, count, 1);
  for (; mask; mask &= mask - 1) {
    const row = i32At(rows, ctz(mask));
    const lane = offset(pass.tile, ctz(mask), 4);
    if (!isOnGrid(lloyd.inside, lane)) {
      searchAll(lloyd, pointAt(lloyd.source, row, pass.points), lane);
    } else if (load<i32>(lane, MARGINS) <= 0) {
      searchRivals(lloyd, pointAt(lloyd.source, row, pass.points), lane, rivals);
    }
  }
}

/** Spans this many errors apart are precise enough to estimate with. */
const CLEAR: f32 = 4;

/**
 * For each centre, about how much the inertia would rise without it.
 * Partial: f64[k]. Scratch: assignScratchBytes.
 */
export function sumUtilities(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  state: usize,
): void {
  const lloyd = changetype<Lloyd>(state);
  const pass = openPass(lloyd, to - from, scratch);
  const unit = 2 / lloyd.stepsPerUnit / lloyd.stepsPerUnit;
  clear(partial, lloyd.k, 8);
  for (let start = from; start < to; start += TILE) {
    for (let lane = 0; lane < TILE; lane++) setI32(pass.due, lane, min(start + lane, to - 1));
    gatherTile(lloyd, pass.due, pass.tile);
    screenTile(lloyd, pass.tile, lloyd.everyone, lloyd.k);
    let rivals = 0;
    for (let row = start, lane = pass.tile; row < min(start + TILE, to); row++, lane += 4) {
      const near = <f64>load<f32>(lane, NEAR);
      const far = <f64>load<f32>(lane, FAR);
      let rise = (far * far - near * near) * unit;
      if (!isOnGrid(lloyd.inside, lane))
        rise = searchAll(lloyd, pointAt(lloyd.source, row, pass.points), lane);
      else if (far < 4 * CLEAR * lloyd.spanError) {
        if (!rivals) rivals = keepRivals(lloyd, pass.tile, lloyd.k, CLEAR);
        rise = searchRivals(lloyd, pointAt(lloyd.source, row, pass.points), lane, rivals);
      }
      const label = load<i32>(lane, WINNERS);
      setF64(partial, label, f64At(partial, label) + weightOf(lloyd.weights, row) * rise);
    }
  }
}
