import { f64At, offset, setF64 } from "../common/memory";
import { backOf, isThroughOrigin, nodeOf, slopeOf, xScaleOf, yScaleOf, yShiftOf } from "./basis";
import { BLOCK, fillBlock, orthonormalize, recur, rowP } from "./block";

/**
 * Evaluates a fit by Clenshaw's rule, four points at a time. O(n · terms).
 * In:     factors f64[terms]; `from` is a multiple of 4.
 * In/out: values f64[to], writable up to a multiple of 4: x on entry, the fit at x on return.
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
  const yShift = f64x2.splat(yShiftOf(basis));
  const yUnit = f64x2.splat(1 / yScaleOf(basis));
  const back = f64x2.splat(backOf(basis));
  const throughOrigin = isThroughOrigin(basis);
  for (let i = from; i < to; i += 4) {
    const at = offset(values, i, 8);
    const u0 = f64x2.mul(v128.load(at), xScale);
    const u1 = f64x2.mul(v128.load(at, 16), xScale);
    let last0 = f64x2.splat(f64At(factors, terms - 1));
    let last1 = last0;
    let older0 = f64x2.splat(0);
    let older1 = older0;
    for (let k = terms - 2; k >= 0; k--) {
      const node = f64x2.splat(nodeOf(basis, k));
      const slope = f64x2.splat(slopeOf(basis, k));
      const factor = f64x2.splat(f64At(factors, k));
      const next0 = f64x2.add(factor, recur(u0, node, slope, last0, back, older0));
      const next1 = f64x2.add(factor, recur(u1, node, slope, last1, back, older1));
      older0 = last0;
      older1 = last1;
      last0 = next0;
      last1 = next1;
    }
    if (throughOrigin) {
      last0 = f64x2.mul(last0, u0);
      last1 = f64x2.mul(last1, u1);
    }
    v128.store(at, f64x2.mul(f64x2.add(last0, yShift), yUnit));
    v128.store(at, f64x2.mul(f64x2.add(last1, yShift), yUnit), 16);
  }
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
