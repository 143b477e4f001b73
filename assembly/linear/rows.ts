// The design matrix exists only a block of points at a time. `rows` holds an f64[BLOCK] for each term,
// and `r` one for what is left of y to explain. All are padded with zeros to a multiple of 4.
import { accumulate, f64At, offset } from "../common/memory";
import { addProduct, addScaled, dot, scale, sumLanes } from "../common/vectors";
import { triangleRow } from "./solve";

export const BLOCK = 256;
export const ROW_BYTES = BLOCK * 8;

export function rowAt(rows: usize, k: i32): usize {
  return offset(rows, k, ROW_BYTES);
}

/** In/out: sums f64[1 + terms]: Σ r², then Σ r · term for each term. */
export function addProjections(sums: usize, r: usize, rows: usize, padded: i32, terms: i32): void {
  accumulate(sums, 0, dot(r, r, padded));
  for (let k = 0; k < terms; k++) accumulate(sums, 1 + k, dot(r, rowAt(rows, k), padded));
}

export function subtractFit(r: usize, rows: usize, padded: i32, terms: i32, factors: usize): void {
  for (let k = 0; k < terms; k++) addScaled(r, rowAt(rows, k), -f64At(factors, k), padded);
}

/** Rewrites the rows in the basis that is orthonormal on the data; see solve.ts. */
export function orthonormalize(rows: usize, padded: i32, inverse: usize, terms: i32): void {
  for (let k = terms - 1; k >= 0; k--) {
    const factors = triangleRow(inverse, k);
    scale(rowAt(rows, k), padded, f64At(factors, k));
    for (let j = 0; j < k; j++)
      addScaled(rowAt(rows, k), rowAt(rows, j), f64At(factors, j), padded);
  }
}

/** Uses up the rows, writes each point's leverage to `out`, and returns zero if all are finite. */
export function leveragesOf(rows: usize, padded: i32, inverse: usize, terms: i32, out: usize): f64 {
  let zeroIfFinite = f64x2.splat(0);
  orthonormalize(rows, padded, inverse, terms);
  for (let i = 0; i < padded; i += 2) {
    let sum = f64x2.splat(0);
    for (let k = 0; k < terms; k++) {
      const term = v128.load(offset(rowAt(rows, k), i, 8));
      sum = addProduct(sum, term, term);
    }
    v128.store(offset(out, i, 8), sum);
    zeroIfFinite = f64x2.mul(zeroIfFinite, sum);
  }
  return sumLanes(zeroIfFinite);
}
