// The passes over the points, in range form.
// In:      x, y and w f64[to], readable up to a multiple of 4; w is 0 without weights.
// Scratch: 2 · blockBytes(terms).
// Partial: f64 sums that start with Σ r², then Σ r · p[k] for each term, where r is what is left of
//          v to explain. The rest depends on the pass.
import { accumulate, clear, f64At, offset, setF64 } from "../common/memory";
import { addProduct, addScaled, sumLanes } from "../common/vectors";
import { addGram } from "../linear/gram";
import { addProjections, BLOCK, orthonormalize, subtractFit } from "../linear/rows";
import { triangleLength } from "../linear/solve";
import { fillBlock, rowP, rowU, rowV } from "./block";

/**
 * For any basis. O(n · terms²).
 * Partial: f64[1 + terms], then the triangle of the Gram matrix.
 */
export function sumGram(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  x: usize,
  y: usize,
  w: usize,
  basis: usize,
  terms: i32,
): void {
  clear(partial, 1 + terms + triangleLength(terms), 8);
  for (let start = from; start < to; start += BLOCK) {
    const padded = fillBlock(scratch, x, y, w, start, to, basis, terms);
    addProjections(partial, rowV(scratch), rowP(scratch, 0), padded, terms);
    addGram(offset(partial, 1 + terms, 8), rowP(scratch, 0), padded, terms, rowP(scratch, -1));
  }
}

/** The sums of the residuals of `factors` f64[terms]. Partial: f64[1 + terms]. */
export function sumResiduals(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  x: usize,
  y: usize,
  w: usize,
  basis: usize,
  terms: i32,
  factors: usize,
): void {
  clear(partial, 1 + terms, 8);
  for (let start = from; start < to; start += BLOCK) {
    const padded = fillBlock(scratch, x, y, w, start, to, basis, terms);
    subtractFit(rowV(scratch), rowP(scratch, 0), padded, terms, factors);
    addProjections(partial, rowV(scratch), rowP(scratch, 0), padded, terms);
  }
}

/** Where the last term is largest. Partial: f64[2] = that size and its u, not sums. */
export function findPeak(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  x: usize,
  y: usize,
  w: usize,
  basis: usize,
  terms: i32,
): void {
  clear(partial, 2, 8);
  for (let start = from; start < to; start += BLOCK) {
    const padded = fillBlock(scratch, x, y, w, start, to, basis, terms);
    for (let i = 0; i < padded; i++) {
      const size = abs(f64At(rowP(scratch, terms - 1), i));
      if (size <= f64At(partial, 0)) continue;
      setF64(partial, 0, size);
      setF64(partial, 1, f64At(rowU(scratch), i));
    }
  }
}

/** A point with a leverage this near to 1 decides its own fit, and cannot be left out. */
const LEAST_SLACK: f64 = 1e-9;

/**
 * For each number of terms, the sum of the squared errors at each point when it is left out of the
 * fit. O(n · terms²). In: inverse and effects, as in solve.ts. Partial: f64[terms], nothing else.
 */
export function sumLeftOut(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  x: usize,
  y: usize,
  w: usize,
  basis: usize,
  terms: i32,
  inverse: usize,
  effects: usize,
): void {
  const residuals = rowV(scratch);
  const leverages = rowP(scratch, -1);
  clear(partial, terms, 8);
  for (let start = from; start < to; start += BLOCK) {
    const padded = fillBlock(scratch, x, y, w, start, to, basis, terms);
    orthonormalize(rowP(scratch, 0), padded, inverse, terms);
    for (let k = 0; k < terms; k++) {
      addScaled(residuals, rowP(scratch, k), -f64At(effects, k), padded);
      let sum = f64x2.splat(0);
      for (let at: usize = 0; at < (<usize>padded) << 3; at += 16) {
        const term = v128.load(rowP(scratch, k) + at);
        const leverage = addProduct(v128.load(leverages + at), term, term);
        v128.store(leverages + at, leverage);
        const slack = f64x2.sub(f64x2.splat(1), leverage);
        const error = f64x2.div(v128.load(residuals + at), slack);
        const usable = f64x2.gt(slack, f64x2.splat(LEAST_SLACK));
        sum = f64x2.add(
          sum,
          v128.bitselect(f64x2.mul(error, error), f64x2.splat(Infinity), usable),
        );
      }
      accumulate(partial, k, sumLanes(sum));
    }
  }
}
