import { f64At, offset, setF64 } from "../common/memory";
import { addProduct } from "../common/vectors";
import { backOf, isThroughOrigin, nodeOf, slopeOf, xScaleOf, yScaleOf, yShiftOf } from "./basis";
import { BLOCK, fillBlock, orthonormalize, rowP } from "./block";

/**
 * Evaluates a fit by Clenshaw's rule, eight points at a time. O(n · terms).
 * In:     factors f64[terms]; `from` is a multiple of 8.
 * In/out: values f64[to], writable up to a multiple of 8: x on entry, the fit at x on return.
 */
export function evaluate(
  from: i32,
  to: i32,
  _partial: usize,
  _scratch: usize,
  values: usize,
  basis: usize,
  terms: i32,
  factors: usize,
): void {
  const xScale = f64x2.splat(xScaleOf(basis));
  const yUnit = f64x2.splat(1 / yScaleOf(basis));
  const chebyshev = backOf(basis) !== 0;
  const top = f64x2.splat(f64At(factors, terms - 1));
  for (let at = offset(values, from, 8); at < offset(values, to, 8); at += 64) {
    const u0 = f64x2.mul(v128.load(at), xScale);
    const u1 = f64x2.mul(v128.load(at, 16), xScale);
    const u2 = f64x2.mul(v128.load(at, 32), xScale);
    const u3 = f64x2.mul(v128.load(at, 48), xScale);
    let last0 = top;
    let last1 = top;
    let last2 = top;
    let last3 = top;
    let older0 = f64x2.splat(0);
    let older1 = older0;
    let older2 = older0;
    let older3 = older0;
    for (let k = terms - 2; k >= 0; k--) {
      const node = f64x2.splat(nodeOf(basis, k));
      const slope = f64x2.splat(slopeOf(basis, k));
      const factor = f64x2.splat(f64At(factors, k));
      const next0 = step(u0, node, slope, last0, factor, older0);
      const next1 = step(u1, node, slope, last1, factor, older1);
      const next2 = step(u2, node, slope, last2, factor, older2);
      const next3 = step(u3, node, slope, last3, factor, older3);
      if (chebyshev) {
        older0 = last0;
        older1 = last1;
        older2 = last2;
        older3 = last3;
      }
      last0 = next0;
      last1 = next1;
      last2 = next2;
      last3 = next3;
    }
    if (isThroughOrigin(basis)) {
      last0 = f64x2.mul(last0, u0);
      last1 = f64x2.mul(last1, u1);
      last2 = f64x2.mul(last2, u2);
      last3 = f64x2.mul(last3, u3);
    }
    const yShift = f64x2.splat(yShiftOf(basis));
    v128.store(at, f64x2.mul(f64x2.add(last0, yShift), yUnit));
    v128.store(at, f64x2.mul(f64x2.add(last1, yShift), yUnit), 16);
    v128.store(at, f64x2.mul(f64x2.add(last2, yShift), yUnit), 32);
    v128.store(at, f64x2.mul(f64x2.add(last3, yShift), yUnit), 48);
  }
}

function step(u: v128, node: v128, slope: v128, last: v128, factor: v128, older: v128): v128 {
  return addProduct(f64x2.sub(factor, older), f64x2.mul(f64x2.sub(u, node), slope), last);
}

/**
 * How much of one point's variance the fit has at each x, in units of 1 / rootScale².
 * In: inverse, as in solve.ts. In/out: values, as for `evaluate`. Scratch: blockBytes(terms).
 */
export function findLeverages(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  values: usize,
  basis: usize,
  terms: i32,
  inverse: usize,
): void {
  for (let start = from; start < to; start += BLOCK) {
    const padded = fillBlock(scratch, values, values, 0, start, to, basis, terms);
    orthonormalize(scratch, padded, inverse, terms);
    for (let i = 0; i < padded; i++) {
      let sum: f64 = 0;
      for (let k = 0; k < terms; k++)
        sum += f64At(rowP(scratch, k), i) * f64At(rowP(scratch, k), i);
      setF64(values, start + i, sum);
    }
  }
}
