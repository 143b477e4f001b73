// Greedy k-means++ weighs its candidates on the grid. They stand as the centres of a state.
//
//   trials: for each tile of rows, i32[8] half squared distances from each of 8 candidates
import { clear, f64At, i32At, offset, setF64 } from "../common/memory";
import { sumLanes } from "../common/vectors";
import { summarize } from "./costs";
import { rowOf, squaredDistance } from "./distance";
import { pairsOf } from "./grid";
import { Lloyd, weightOf } from "./lloyd-state";
import {
  gatherTile,
  HALF_NORMS,
  keysOf,
  listTile,
  multiplyTile,
  OUTSIDE_NORM,
  TILE,
  tileBytes,
} from "./screen";
import { pointAt } from "./source";

const CANDIDATES = 8;

/** A span of fewer errors than this is measured again in doubles. */
const PRECISE: f32 = 32;

/** A row's weights and costs in the units of the grid, and its number. */
const LANES_BYTES = 20 * TILE;

export function seedingScratchBytes(columns: i32): i32 {
  return LANES_BYTES + 8 * columns + tileBytes(CANDIDATES, columns);
}

function trialOf(trials: usize, row: i32, candidate: i32): usize {
  return offset(
    offset(trials, row / TILE, 4 * TILE * CANDIDATES),
    candidate * TILE + (row % TILE),
    4,
  );
}

function exactGap(lloyd: Lloyd, row: i32, candidate: i32, scratch: usize): f64 {
  const center = rowOf(lloyd.centers, candidate, lloyd.columns);
  return (
    weightOf(lloyd.weights, row) *
    squaredDistance(pointAt(lloyd.source, row, scratch), center, lloyd.columns)
  );
}

function addLeast(sum: v128, halfSquares: v128, lanes: usize): v128 {
  const costs = f64x2.mul(f64x2.convert_low_i32x4_s(halfSquares), v128.load(lanes));
  return f64x2.add(sum, f64x2.pmin(costs, v128.load(lanes, 8 * TILE)));
}

/**
 * Partial: f64[8], about what the costs would sum to with each candidate. `from` is a multiple of 8.
 * Out: trials. Scratch: seedingScratchBytes.
 */
export function tryCandidates(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  state: usize,
  costs: usize,
  trials: usize,
): void {
  const lloyd = changetype<Lloyd>(state);
  const rows = scratch + 16 * TILE;
  const point = scratch + LANES_BYTES;
  const tile = offset(point, lloyd.columns, 8);
  const keys = keysOf(lloyd, tile);
  const unit = 2 / lloyd.stepsPerUnit / lloyd.stepsPerUnit;
  const keyBits = i32x4.splat(~lloyd.indexBits);
  clear(partial, CANDIDATES, 8);
  for (let start = from; start < to; start += TILE) {
    listTile(rows, start, to);
    gatherTile(lloyd, rows, tile);
    multiplyTile(tile, pairsOf(lloyd.columns), lloyd.everyone, lloyd.k, lloyd.indexBits);
    let outside = 0;
    for (let lane = 0; lane < TILE; lane++) {
      const row = i32At(rows, lane);
      const isOutside = start + lane < to && i32At(tile + HALF_NORMS, lane) === OUTSIDE_NORM;
      outside |= (<i32>isOutside) << lane;
      setF64(
        scratch,
        lane,
        start + lane < to && !isOutside ? unit * weightOf(lloyd.weights, row) : 0,
      );
      setF64(scratch, TILE + lane, f64At(costs, row));
    }
    for (let c = 0; c < lloyd.k; c++) {
      let sum = f64x2.splat(0);
      for (let half: usize = 0; half < 32; half += 16) {
        const key = v128.and(v128.load(offset(keys + half, c, 32)), keyBits);
        const halfSquares = i32x4.add(key, v128.load(tile + half, HALF_NORMS));
        v128.store(trialOf(trials, start, c) + half, halfSquares);
        sum = addLeast(sum, halfSquares, scratch + 2 * half);
        sum = addLeast(
          sum,
          v128.shuffle<i64>(halfSquares, halfSquares, 1, 1),
          scratch + 2 * half + 16,
        );
      }
      let total = sumLanes(sum);
      for (let mask = outside; mask; mask &= mask - 1) {
        const row = start + ctz(mask);
        store<i32>(trialOf(trials, row, c), 0);
        total += min(f64At(costs, row), exactGap(lloyd, row, c, point));
      }
      setF64(partial, c, f64At(partial, c) + total);
    }
  }
}

/** Narrows the costs by one of the candidates that were tried, as `lowerCosts` does but for rounding. */
export function takeCandidate(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  state: usize,
  costs: usize,
  trials: usize,
  candidate: i32,
): void {
  const lloyd = changetype<Lloyd>(state);
  const unit = 2 / lloyd.stepsPerUnit / lloyd.stepsPerUnit;
  const span = PRECISE * lloyd.spanError;
  const precise = i32At(lloyd.inside, candidate) ? <i32>(span * span) : i32.MAX_VALUE;
  for (let row = from; row < to; row++) {
    const halfSquare = load<i32>(trialOf(trials, row, candidate));
    const cost =
      halfSquare < precise
        ? exactGap(lloyd, row, candidate, scratch)
        : unit * halfSquare * weightOf(lloyd.weights, row);
    const at = offset(costs, row, 8);
    v128.store64_lane(at, f64x2.pmin(v128.load64_zero(at), f64x2.splat(cost)), 0);
  }
  summarize(from, to, partial, costs);
}
