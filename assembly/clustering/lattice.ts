// A lattice cuts the box around points of up to 3 columns into cubes. Its outermost cells take all that
// lies beyond. It is followed by an i32 for each cell, which starts as 0.
import { f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { addProduct, nearestIntegers, sumIntegers, sumLanes } from "../common/vectors";
import { weightOf } from "./lloyd-state";
import { batchRows, pointsAt, Source } from "./source";

// The places in a lattice.
/** f64[4]: the middle of the first cell */
export const ORIGIN: usize = 0;
/** i32[4]: the last place along each column, and how far a step along it takes a cell's number */
export const LAST: usize = 32;
export const STRIDES: usize = 48;
/** f64: the side of a cell */
export const SIDE: usize = 64;
export const CELLS: usize = 128;

export function latticeBytes(cells: i32): i32 {
  return <i32>CELLS + 4 * cells;
}

/** In: a block of zeros; origin f64[columns]; counts i32[columns], the cells along each column. */
export function openLattice(
  lattice: usize,
  columns: i32,
  origin: usize,
  counts: usize,
  side: f64,
): void {
  for (let j = 0, stride = 1; j < columns; stride *= i32At(counts, j++)) {
    setF64(lattice + ORIGIN, j, f64At(origin, j));
    setI32(lattice + LAST, j, i32At(counts, j) - 1);
    setI32(lattice + STRIDES, j, stride);
  }
  store<f64>(lattice, side, SIDE);
}

/** Writes the cell of each point to i32[count]. It reads up to 3 doubles past the last point. */
export function findCells(
  lattice: usize,
  points: usize,
  count: i32,
  columns: i32,
  cells: usize,
): void {
  const perUnit = f64x2.splat(1 / load<f64>(lattice, SIDE));
  const last = f32x4.convert_i32x4_s(v128.load(lattice, LAST));
  for (let i = 0; i < count; i++, points += 8 * columns) {
    const low = f64x2.mul(f64x2.sub(v128.load(points), v128.load(lattice, ORIGIN)), perUnit);
    const high = f64x2.mul(
      f64x2.sub(v128.load(points, 16), v128.load(lattice, ORIGIN + 16)),
      perUnit,
    );
    const places = v128.shuffle<i64>(
      f32x4.demote_f64x2_zero(low),
      f32x4.demote_f64x2_zero(high),
      0,
      2,
    );
    const held = f32x4.pmin(last, f32x4.pmax(f32x4.splat(0), places));
    const whole = inline.always(nearestIntegers(held));
    setI32(cells, i, sumIntegers(i32x4.mul(whole, v128.load(lattice, STRIDES))));
  }
}

/** Room to decode a batch of rows, and for their cells. */
export function latticeScratchBytes(columns: i32): i32 {
  return batchRows(columns) * (4 + 8 * columns) + 24;
}

/**
 * Adds rows to the sums of their cells. A cell holds 1 more than its place among those in use.
 * In/out: sums f64[4 · most], each 3 weighted sums about the origin and then the weight;
 *         squares f64, the weighted squared distances from the origin.
 * Returns how many cells are in use, or -1 if they would be over `most`. Scratch: latticeScratchBytes.
 */
export function fillCells(
  from: i32,
  to: i32,
  scratch: usize,
  block: usize,
  weights: usize,
  lattice: usize,
  sums: usize,
  squares: usize,
  used: i32,
  most: i32,
): i32 {
  const source = changetype<Source>(block);
  const columns = source.columns;
  const batch = batchRows(columns);
  const lowLanes = i64x2(-1, columns > 1 ? -1 : 0);
  const highLanes = i64x2(columns > 2 ? -1 : 0, 0);
  let total = f64x2.splat(0);
  for (let start = from; start < to; start += batch) {
    const count = min(batch, to - start);
    let point = pointsAt(source, start, count, offset(scratch, batch, 4));
    findCells(lattice, point, count, columns, scratch);
    for (let i = 0; i < count; i++, point += 8 * columns) {
      const cell = offset(lattice + CELLS, i32At(scratch, i), 4);
      if (load<i32>(cell) === 0) {
        if (used === most) return -1;
        v128.store(offset(sums, used, 32), f64x2.splat(0));
        v128.store(offset(sums, used, 32), f64x2.splat(0), 16);
        store<i32>(cell, ++used);
      }
      const at = offset(sums, load<i32>(cell) - 1, 32);
      const weight = f64x2.splat(weightOf(weights, start + i));
      const low = v128.and(f64x2.sub(v128.load(point), v128.load(lattice, ORIGIN)), lowLanes);
      const high = v128.and(
        f64x2.sub(v128.load(point, 16), v128.load(lattice, ORIGIN + 16)),
        highLanes,
      );
      v128.store(at, addProduct(v128.load(at), low, weight));
      v128.store(at, addProduct(v128.load(at, 16), v128.or(high, f64x2(0, 1)), weight), 16);
      total = addProduct(total, addProduct(f64x2.mul(low, low), high, high), weight);
    }
  }
  store<f64>(squares, load<f64>(squares) + sumLanes(total));
  return used;
}

/**
 * Turns the sums of `fillCells` into means f64[used · columns] and weights f64[used]. Returns the
 * weighted squared distances of those means from the origin.
 */
export function averageCells(
  lattice: usize,
  sums: usize,
  used: i32,
  columns: i32,
  means: usize,
  weights: usize,
): f64 {
  let squares: f64 = 0;
  for (let cell = 0; cell < used; cell++) {
    const weight = f64At(sums, 4 * cell + 3);
    setF64(weights, cell, weight);
    for (let j = 0; j < columns; j++) {
      const mean = f64At(sums, 4 * cell + j) / weight;
      squares += weight * mean * mean;
      setF64(means, cell * columns + j, f64At(lattice + ORIGIN, j) + mean);
    }
  }
  return squares;
}
