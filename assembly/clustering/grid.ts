// The grid holds the points once more as 16-bit integers, where one instruction does eight
// multiplications. It covers a ball about the bulk of the data, so that a stray point does not
// coarsen it. Rounding to the grid moves a point by at most sqrt(columns) / 2 steps.
import { f64At, offset, setF64 } from "../common/memory";
import { rowOf, squaredDistance } from "./distance";

/** The ball's radius in steps: half a squared diameter, with rounding, still fits an i32. */
const RADIUS: f64 = 31800;

/** In the place of a row's first coordinate: the row lies outside the ball. */
export const OUTSIDE: i16 = -32768;

/** No step is so fine that its square underflows: this is 2^480. */
const MAX_STEPS_PER_UNIT: f64 = 3.1217485503159922e144;

const ORIGIN_SAMPLE = 15;
const RADIUS_SAMPLE = 128;

export function gridScratchBytes(): i32 {
  return 8 * RADIUS_SAMPLE;
}

/** A row of the grid is i16[2 · pairs]; an odd column count is padded with a zero. */
export function pairsOf(columns: i32): i32 {
  return (columns + 1) >> 1;
}

/** Spreads samples over the rows by the golden ratio, which no period in the data follows. */
function sampleRow(sample: i32, samples: i32, rows: i32): i32 {
  return samples === rows ? sample : <i32>((<u64>(<u32>sample * 0x9e3779b9) * <u64>rows) >> 32);
}

function insertSorted(sorted: usize, count: i32, value: f64): void {
  let at = count;
  for (; at > 0 && f64At(sorted, at - 1) > value; at--) setF64(sorted, at, f64At(sorted, at - 1));
  setF64(sorted, at, value);
}

/** Writes the ball's centre to origin f64[columns] and returns the steps in one unit of the data. */
export function chooseGrid(
  points: usize,
  rows: i32,
  columns: i32,
  origin: usize,
  scratch: usize,
): f64 {
  let samples = min(rows, ORIGIN_SAMPLE);
  for (let j = 0; j < columns; j++) {
    for (let s = 0; s < samples; s++) {
      insertSorted(scratch, s, f64At(rowOf(points, sampleRow(s, samples, rows), columns), j));
    }
    setF64(origin, j, f64At(scratch, samples >> 1));
  }
  samples = min(rows, RADIUS_SAMPLE);
  for (let s = 0; s < samples; s++) {
    const point = rowOf(points, sampleRow(s, samples, rows), columns);
    insertSorted(scratch, s, squaredDistance(point, origin, columns));
  }
  const radius = 2 * sqrt(f64At(scratch, max(0, samples - 3)));
  return min(RADIUS / radius, MAX_STEPS_PER_UNIT);
}

/**
 * Rounds a point to the grid, as i16[2 · pairs] at `out`. A point
 * outside the ball is pulled in to its surface, which brings it no further from any point inside.
 * Returns whether the point was inside.
 */
export function snapToGrid(
  point: usize,
  columns: i32,
  origin: usize,
  stepsPerUnit: f64,
  out: usize,
): bool {
  const reach = sqrt(inline.always(squaredDistance(point, origin, columns)));
  const inside = reach * stepsPerUnit <= RADIUS;
  const factor = f64x2.splat(inside ? stepsPerUnit : RADIUS / reach);
  // Adding 1.5 · 2^52 leaves the nearest whole number in the low bits of a double.
  const rounder = f64x2.splat(6755399441055744);
  for (let j = 0; j < columns; j += 2, out += 4) {
    const at = offset(point, j, 8);
    const from = offset(origin, j, 8);
    const gap =
      j + 1 < columns
        ? f64x2.sub(v128.load(at), v128.load(from))
        : f64x2.sub(v128.load64_zero(at), v128.load64_zero(from));
    const rounded = f64x2.add(f64x2.mul(gap, factor), rounder);
    v128.store16_lane(out, rounded, 0);
    v128.store16_lane(out, rounded, 4, 2);
  }
  return inside;
}

/** Out: grid i16[rows · 2 · pairs]. */
export function fillGrid(
  from: i32,
  to: i32,
  _partial: usize,
  _scratch: usize,
  points: usize,
  columns: i32,
  origin: usize,
  stepsPerUnit: f64,
  grid: usize,
): void {
  for (let i = from; i < to; i++) {
    const out = offset(grid, i, 4 * pairsOf(columns));
    const point = rowOf(points, i, columns);
    if (!inline.always(snapToGrid(point, columns, origin, stepsPerUnit, out))) {
      store<i16>(out, OUTSIDE);
    }
  }
}
