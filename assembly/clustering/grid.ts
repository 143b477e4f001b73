// The grid holds the points once more as 16-bit integers, where one instruction does eight
// multiplications. It covers a ball about the bulk of the data, so that a stray point does not
// coarsen it. Rounding to the grid moves a point by at most sqrt(columns) / 2 steps.
import { clear, f64At, offset, setF64 } from "../common/memory";
import { addProduct, sumLanes } from "../common/vectors";
import { rowOf, squaredDistance } from "./distance";
import { pointAt, Source } from "./source";

/** The ball's radius in steps: half a squared diameter, with rounding, still fits an i32. */
const RADIUS: f64 = 31800;

/** A row outside the ball is this and zeros, which is longer than any inside. */
export const OUTSIDE: i16 = -32768;

/** No step is so fine that its square underflows: this is 2^480. */
const MAX_STEPS_PER_UNIT: f64 = 3.1217485503159922e144;

const ORIGIN_SAMPLE = 15;
const RADIUS_SAMPLE = 128;

/** The radius is twice the distance of the sample's third farthest point. */
const RADIUS_RANK = 3;

export function gridScratchBytes(columns: i32): i32 {
  return 8 * ORIGIN_SAMPLE * (1 + columns);
}

/** A row of the grid is i16[2 · pairs]; an odd column count is padded with a zero. */
export function pairsOf(columns: i32): i32 {
  return (columns + 1) >> 1;
}

/** Spreads samples over the rows by the golden ratio, which no period in the data follows. */
export function sampleRow(sample: i32, samples: i32, rows: i32): i32 {
  return samples === rows ? sample : <i32>((<u64>(<u32>sample * 0x9e3779b9) * <u64>rows) >> 32);
}

function insertSorted(sorted: usize, count: i32, value: f64): void {
  let at = count;
  for (; at > 0 && f64At(sorted, at - 1) > value; at--) setF64(sorted, at, f64At(sorted, at - 1));
  setF64(sorted, at, value);
}

/** Writes the ball's centre to origin f64[columns] and returns the steps in one unit of the data. */
export function chooseGrid(block: usize, rows: i32, origin: usize, scratch: usize): f64 {
  const source = changetype<Source>(block);
  const columns = source.columns;
  const sample = offset(scratch, ORIGIN_SAMPLE, 8);
  let samples = min(rows, ORIGIN_SAMPLE);
  for (let s = 0; s < samples; s++) {
    const copy = rowOf(sample, s, columns);
    const point = pointAt(source, sampleRow(s, samples, rows), copy);
    for (let j = 0; j < columns; j++) setF64(copy, j, f64At(point, j));
  }
  for (let j = 0; j < columns; j++) {
    for (let s = 0; s < samples; s++) insertSorted(scratch, s, f64At(sample, s * columns + j));
    setF64(origin, j, f64At(scratch, samples >> 1));
  }
  samples = min(rows, RADIUS_SAMPLE);
  for (let s = 0; s < samples; s++) {
    const point = pointAt(source, sampleRow(s, samples, rows), sample);
    insertSorted(scratch, min(s, RADIUS_RANK), -squaredDistance(point, origin, columns));
  }
  const radius = 2 * sqrt(-f64At(scratch, min(samples, RADIUS_RANK) - 1));
  return min(RADIUS / radius, MAX_STEPS_PER_UNIT);
}

/** Adding 1.5 · 2^52 leaves the nearest whole number in the low bits of a double. */
const ROUNDER: f64 = 6755399441055744;

/**
 * Rounds a point's difference from the origin, times a factor, to i16[2 · pairs] at `out`. Returns
 * its squared length before rounding; the result means nothing if that is beyond the ball.
 */
function roundToGrid(point: usize, columns: i32, origin: usize, factor: v128, out: usize): f64 {
  const rounder = f64x2.splat(ROUNDER);
  let squares = f64x2.splat(0);
  let left = columns;
  for (; left >= 4; left -= 4, point += 32, origin += 32, out += 8) {
    const low = f64x2.mul(f64x2.sub(v128.load(point), v128.load(origin)), factor);
    const high = f64x2.mul(f64x2.sub(v128.load(point, 16), v128.load(origin, 16)), factor);
    squares = f64x2.add(squares, addProduct(f64x2.mul(low, low), high, high));
    const words = v128.shuffle<i32>(f64x2.add(low, rounder), f64x2.add(high, rounder), 0, 2, 4, 6);
    v128.store64_lane(out, i16x8.narrow_i32x4_s(words, words), 0);
  }
  for (; left > 0; left -= 2, point += 16, origin += 16, out += 4) {
    const gap =
      left > 1
        ? f64x2.sub(v128.load(point), v128.load(origin))
        : f64x2.sub(v128.load64_zero(point), v128.load64_zero(origin));
    const steps = f64x2.mul(gap, factor);
    squares = addProduct(squares, steps, steps);
    v128.store16_lane(out, f64x2.add(steps, rounder), 0);
    v128.store16_lane(out, f64x2.add(steps, rounder), 4, 2);
  }
  return sumLanes(squares);
}

/**
 * Rounds a centre to the grid, as i16[2 · pairs] at `out`, negated if `stepsPerUnit` is. One outside the ball is pulled in to its
 * surface, which brings it no further from any point inside. Returns whether it was inside.
 */
export function snapToGrid(
  center: usize,
  columns: i32,
  origin: usize,
  stepsPerUnit: f64,
  out: usize,
): bool {
  const squared = roundToGrid(center, columns, origin, f64x2.splat(stepsPerUnit), out);
  if (squared <= RADIUS * RADIUS) return true;
  const reach = sqrt(squaredDistance(center, origin, columns));
  roundToGrid(center, columns, origin, f64x2.splat(copysign(RADIUS / reach, stepsPerUnit)), out);
  return false;
}

/** Out: grid i16[rows · 2 · pairs]. Scratch: f64[columns]. */
export function fillGrid(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  block: usize,
  origin: usize,
  stepsPerUnit: f64,
  grid: usize,
): void {
  const source = changetype<Source>(block);
  const columns = source.columns;
  const factor = f64x2.splat(stepsPerUnit);
  const rowBytes = 4 * pairsOf(columns);
  for (let i = from; i < to; i++) {
    const out = offset(grid, i, rowBytes);
    const point = inline.always(pointAt(source, i, scratch));
    if (inline.always(roundToGrid(point, columns, origin, factor, out)) <= RADIUS * RADIUS)
      continue;
    clear(out, 1, rowBytes);
    store<i16>(out, OUTSIDE);
  }
}
