// The normal equations. A matrix is its lower triangle, row by row, so that the equations of a
// lower degree are the start of those of a higher one.
import { clear, f64At, offset, setF64 } from "../common/memory";
import { addScaled, dot, scale } from "../common/vectors";
import { sumError } from "./compensated";

export function triangleLength(rows: i32): i32 {
  return (rows * (rows + 1)) >> 1;
}

export function triangleRow(triangle: usize, row: i32): usize {
  return offset(triangle, triangleLength(row), 8);
}

/** Turns `gram` into its Cholesky factor. */
export function factorInPlace(gram: usize, terms: i32): void {
  for (let i = 0; i < terms; i++) {
    const row = triangleRow(gram, i);
    for (let j = 0; j < i; j++) {
      const above = triangleRow(gram, j);
      setF64(row, j, (f64At(row, j) - inline.always(dot(row, above, j))) / f64At(above, j));
    }
    setF64(row, i, sqrt(f64At(row, i) - dot(row, row, i)));
  }
}

export function invertFactor(factor: usize, terms: i32, inverse: usize): void {
  clear(inverse, triangleLength(terms), 8);
  for (let i = 0; i < terms; i++) {
    const row = triangleRow(factor, i);
    const inverseRow = triangleRow(inverse, i);
    setF64(inverseRow, i, 1);
    for (let j = 0; j < i; j++)
      addScaled(inverseRow, triangleRow(inverse, j), -f64At(row, j), j + 1);
    scale(inverseRow, i + 1, 1 / f64At(row, i));
  }
}

/**
 * Turns `gram` into its Cholesky factor and writes that factor's inverse.
 * Out: conditions f64[terms]: for each degree, about how much its equations magnify rounding
 * errors; infinite from the first degree that cannot be solved.
 */
export function factorGram(gram: usize, terms: i32, inverse: usize, conditions: usize): void {
  const points = f64At(gram, 0);
  let condition: f64 = 0;
  factorInPlace(gram, terms);
  invertFactor(gram, terms, inverse);
  for (let i = 0; i < terms; i++) {
    condition += points * dot(triangleRow(inverse, i), triangleRow(inverse, i), i + 1);
    setF64(conditions, i, condition >= 0 ? condition : Infinity);
  }
}

/**
 * Adds the least-squares fit of the residuals to the fit so far, and returns the part of Σ r² that
 * it explains.
 * In:     sums, the totals of a pass; inverse, from `factorGram`.
 * In/out: factors f64[2 · terms], the high parts and then the low;
 *         effects f64[terms], the same fit in the basis that is orthonormal on the data.
 * Scratch: f64[terms].
 */
export function improveFit(
  sums: usize,
  inverse: usize,
  terms: i32,
  factors: usize,
  effects: usize,
  scratch: usize,
): f64 {
  let explained: f64 = 0;
  clear(scratch, terms, 8);
  for (let i = 0; i < terms; i++) {
    const inverseRow = triangleRow(inverse, i);
    const effect = dot(inverseRow, sums + 8, i + 1);
    explained += effect * effect;
    setF64(effects, i, f64At(effects, i) + effect);
    addScaled(scratch, inverseRow, effect, i + 1);
  }
  for (let i = 0; i < terms; i++) {
    const high = f64x2.splat(f64At(factors, i));
    const step = f64x2.splat(f64At(factors, terms + i) + f64At(scratch, i));
    const sum = f64x2.add(high, step);
    setF64(factors, i, f64x2.extract_lane(sum, 0));
    setF64(factors, terms + i, f64x2.extract_lane(sumError(high, step, sum), 0));
  }
  return explained;
}
