// Column statistics of points f64[rows · columns].
// A transform is f64[4 · columns] = factors, anchors, means, deviations, and maps x to
// (x · factor - anchor - mean) / deviation. The factor is a power of two and the anchor the value
// nearest to zero, so that neither the scale nor the offset of a column costs any digits.
import { powerOfTwoScale } from "../common/exponent";
import { findExtremes } from "../common/extremes";
import { clear, f64At, offset, setF64 } from "../common/memory";
import { dot, scale } from "../common/vectors";
import { rowOf } from "./distance";

/** Partial: f64[2 · columns], the least and then the greatest value of each column. */
export function findColumnExtremes(
  from: i32,
  to: i32,
  partial: usize,
  _scratch: usize,
  points: usize,
  columns: i32,
): void {
  const greatest = offset(partial, columns, 8);
  memory.copy(partial, rowOf(points, from, columns), (<usize>columns) << 3);
  memory.copy(greatest, partial, (<usize>columns) << 3);
  for (let i = from; i < to; i++) {
    const row = rowOf(points, i, columns);
    for (let j = 0; j < columns; j++) {
      const value = f64At(row, j);
      if (value < f64At(partial, j)) setF64(partial, j, value);
      if (value > f64At(greatest, j)) setF64(greatest, j, value);
    }
  }
}

/** Sets factors and anchors, and zero means, from the partials of `findColumnExtremes`. */
export function anchorColumns(transform: usize, partials: usize, ranges: i32, columns: i32): void {
  for (let j = 0; j < columns; j++) {
    let least = Infinity;
    let greatest = -Infinity;
    for (let range = 0; range < ranges; range++) {
      least = min(least, f64At(partials, 2 * range * columns + j));
      greatest = max(greatest, f64At(partials, (2 * range + 1) * columns + j));
    }
    const factor = powerOfTwoScale(max(-least, greatest), 0);
    setF64(transform, j, factor);
    setF64(transform, columns + j, max(least, min(0, greatest)) * factor);
    setF64(transform, 2 * columns + j, 0);
  }
}

function centered(value: f64, transform: usize, j: i32, columns: i32): f64 {
  const anchored = value * f64At(transform, j) - f64At(transform, columns + j);
  return anchored - f64At(transform, 2 * columns + j);
}

/** Partial: f64[2 · columns], the sums of the centred values and then of their squares. */
export function sumColumns(
  from: i32,
  to: i32,
  partial: usize,
  _scratch: usize,
  points: usize,
  columns: i32,
  transform: usize,
): void {
  clear(partial, 2 * columns, 8);
  for (let i = from; i < to; i++) {
    const row = rowOf(points, i, columns);
    for (let j = 0; j < columns; j++) {
      const value = inline.always(centered(f64At(row, j), transform, j, columns));
      setF64(partial, j, f64At(partial, j) + value);
      setF64(partial, columns + j, f64At(partial, columns + j) + value * value);
    }
  }
}

/** Applies a transform in place. */
export function transformRows(
  from: i32,
  to: i32,
  _partial: usize,
  _scratch: usize,
  points: usize,
  columns: i32,
  transform: usize,
): void {
  for (let i = from; i < to; i++) {
    const row = rowOf(points, i, columns);
    for (let j = 0; j < columns; j++) {
      const value = inline.always(centered(f64At(row, j), transform, j, columns));
      setF64(row, j, value / f64At(transform, 3 * columns + j));
    }
  }
}

/** Multiplies rows by a factor in place. */
export function scaleRows(
  from: i32,
  to: i32,
  _partial: usize,
  _scratch: usize,
  points: usize,
  columns: i32,
  factor: f64,
): void {
  scale(rowOf(points, from, columns), (to - from) * columns, factor);
}

/** Gives each row the length 1, in place. Partial: f64, the first row of zeros or -1. Scratch: f64[2]. */
export function normalizeRows(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  points: usize,
  columns: i32,
): void {
  setF64(partial, 0, -1);
  for (let i = to - 1; i >= from; i--) {
    const row = rowOf(points, i, columns);
    findExtremes(row, 0, columns, scratch);
    const largest = max(-f64At(scratch, 0), f64At(scratch, 1));
    if (largest === 0) {
      setF64(partial, 0, i);
      continue;
    }
    // A true division gives exact multiples of a row the same bits.
    for (let j = 0; j < columns; j++) setF64(row, j, f64At(row, j) / largest);
    scale(row, columns, 1 / sqrt(dot(row, row, columns)));
  }
}
