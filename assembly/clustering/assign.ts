import { i32At, offset, roundUp, setI32 } from "../common/memory";
import { rowOf, squaredDistance } from "./distance";
import { OUTSIDE, pairsOf } from "./grid";
import { Lloyd, MAX_TICKS, TICKS_PER_STEP } from "./lloyd-state";
import { screenTile, TILE } from "./screen";
import { retally } from "./tally";

/** More than the relative rounding error of any distance. */
export const DISTANCE_SLACK: f64 = 1e-9;

export function assignScratchBytes(rangeSize: i32, k: i32, columns: i32): i32 {
  return 64 + 32 * pairsOf(columns) + roundUp(k, 4) + 4 * (rangeSize + TILE);
}

/**
 * Gives each row the label of its nearest centre, the first of them on a tie: exactly the labels
 * of a full search by `squaredDistance`. Rows with margin left are skipped, the rest are screened
 * on the grid, and the close calls are settled in doubles.
 * In:      fresh, 1 when the labels, expiries and tally hold nothing yet.
 * Partial: the range's tally. Scratch: assignScratchBytes.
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
  const labels = lloyd.labels;
  const expiries = lloyd.expiries;
  const drifts = lloyd.drifts;
  const grid = lloyd.grid;
  const inside = lloyd.inside;
  const rowBytes = 4 * pairsOf(lloyd.columns);
  const found = scratch;
  const tile = found + 64;
  const stale = offset(tile, rowBytes, TILE);
  const due = stale + roundUp(lloyd.k, 4);

  const count = fresh ? listAll(lloyd, from, to, due) : listDue(lloyd, from, to, due);
  for (let lane = 0; lane < TILE; lane++) setI32(due, count + lane, from);
  memory.fill(stale, <u8>fresh, lloyd.k);
  let changed = 0;
  for (let start = 0; start < count; start += TILE) {
    screenTile(lloyd, offset(due, start, 4), tile, found);
    const lanes = min(TILE, count - start);
    for (let lane = 0; lane < lanes; lane++) {
      const row = i32At(due, start + lane);
      const proven =
        i32At(found, TILE + lane) > 0 &&
        load<u8>(inside + i32At(found, lane)) !== 0 &&
        load<i16>(offset(grid, row, rowBytes)) !== OUTSIDE;
      if (!proven) searchExactly(lloyd, row, offset(found, lane, 4));
      const label = i32At(found, lane);
      const before = i32At(labels, row);
      setI32(expiries, row, i32At(drifts, label) + i32At(found, TILE + lane));
      if (label === before) continue;
      setI32(labels, row, label);
      store<u8>(stale + label, 1);
      store<u8>(stale + before, 1);
      changed++;
    }
  }
  store<i32>(partial, changed);
  if (fresh | changed) retally(lloyd, from, to, partial, stale, due);
}

function listAll(lloyd: Lloyd, from: i32, to: i32, due: usize): i32 {
  memory.fill(offset(lloyd.labels, from, 4), 0, (<usize>(to - from)) << 2);
  for (let i = from; i < to; i++) setI32(due, i - from, i);
  return to - from;
}

/** Lists the rows whose margin is used up, without a branch that could be mispredicted. */
function listDue(lloyd: Lloyd, from: i32, to: i32, due: usize): i32 {
  const labels = lloyd.labels;
  const expiries = lloyd.expiries;
  const drifts = lloyd.drifts;
  let count = 0;
  for (let i = from; i < to; i++) {
    setI32(due, count, i);
    count += <i32>(i32At(expiries, i) - i32At(drifts, i32At(labels, i)) <= 0);
  }
  return count;
}

/** Overwrites one lane of the screen's findings with a full search in doubles. */
function searchExactly(lloyd: Lloyd, row: i32, lane: usize): void {
  const columns = lloyd.columns;
  const point = rowOf(lloyd.points, row, columns);
  let label = 0;
  let best = Infinity;
  let second = Infinity;
  for (let c = 0; c < lloyd.k; c++) {
    const center = rowOf(lloyd.centers, c, columns);
    const distance = inline.always(squaredDistance(point, center, columns));
    if (distance >= second) continue;
    second = max(best, distance);
    if (distance >= best) continue;
    best = distance;
    label = c;
  }
  const margin = sqrt(min(second, f64.MAX_VALUE)) * (1 - DISTANCE_SLACK) - sqrt(best);
  const ticks = margin * lloyd.stepsPerUnit * TICKS_PER_STEP;
  store<i32>(lane, label);
  store<i32>(lane, <i32>max(0, min(ticks, MAX_TICKS)), 4 * TILE);
}
