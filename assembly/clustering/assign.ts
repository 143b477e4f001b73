import { clear, i32At, offset, setI32 } from "../common/memory";
import { assignByBounds } from "./bounds";
import { isOnGrid, keepRivals, searchAll, searchRivals } from "./exact";
import { Lloyd } from "./lloyd-state";
import { listNeighbours } from "./neighbours";
import { openPass, Pass, relabel } from "./pass";
import { gatherTile, MARGINS, screenTile, TILE, WINNERS } from "./screen";
import { pointAt } from "./source";
import { moveRows, RESTS, retally } from "./tally";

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
  if (lloyd.bounds) assignByBounds(pass, from, to, fresh !== 0);
  else assignByMargins(pass, from, to, partial, fresh !== 0);
  if (!partial) return;
  memory.fill(pass.stale, <u8>fresh, lloyd.k);
  if (!fresh) moveRows(lloyd, pass.moves, pass.changed, partial, pass.stale, pass.points);
  retally(lloyd, from, to, partial, pass.stale, pass.due, pass.points);
  store<i32>(partial, pass.changed);
}

function assignByMargins(pass: Pass, from: i32, to: i32, tally: usize, fresh: bool): void {
  const lloyd = pass.lloyd;
  const due = pass.due;
  let count = fresh ? listAll(lloyd, from, to, due) : listDue(lloyd, from, to, due);
  if (lloyd.spacings) {
    const rests = fresh ? 0 : load<i32>(tally, RESTS);
    store<i32>(tally, rests - 1, RESTS);
    if (rests <= 0) count = screenByCluster(pass, count, tally);
  }
  for (let lane = 0; lane < TILE; lane++) setI32(due, count + lane, from);
  for (let start = 0; start < count; start += TILE) {
    gatherTile(lloyd, offset(due, start, 4), pass.tile);
    labelTile(pass, offset(due, start, 4), min(TILE, count - start), lloyd.everyone, lloyd.k);
  }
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
    setI32(expiries, row, i32At(drifts, label) + load<i32>(lane, MARGINS));
    changed = inline.always(relabel(labels, row, label, moves, changed));
  }
  pass.changed = changed;
}

/** Searches in doubles for the lanes of a mask, as far as the screen has not proved their winners. */
function settleLanes(pass: Pass, rows: usize, mask: i32, count: i32): void {
  const lloyd = pass.lloyd;
  let rivals = 0;
  for (; mask; mask &= mask - 1) {
    const row = i32At(rows, ctz(mask));
    const lane = offset(pass.tile, ctz(mask), 4);
    if (!isOnGrid(lloyd.inside, lane)) {
      searchAll(lloyd, pointAt(lloyd.source, row, pass.points), lane);
    } else if (load<i32>(lane, MARGINS) <= 0) {
      if (!rivals) rivals = keepRivals(lloyd, pass.tile, count, 1);
      searchRivals(lloyd, pointAt(lloyd.source, row, pass.points), lane, rivals);
    }
  }
}
