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
  // Chebyshev's steps are all alike but the first, so their (u - node) · slope is found once.
  const alike = backOf(basis) !== 0 && terms > 2;
  const yUnit = f64x2.splat(1 / yScaleOf(basis));
  const lastAlike = offset(factors, terms - 2, 8);
  for (let at = offset(values, from, 8); at < offset(values, to, 8); at += 64) {
    const xScale = f64x2.splat(xScaleOf(basis));
    let last0 = f64x2.splat(f64At(factors, terms - 1));
    let last1 = f64x2.splat(f64At(factors, terms - 1));
    let last2 = f64x2.splat(f64At(factors, terms - 1));
    let last3 = f64x2.splat(f64At(factors, terms - 1));
    let older0 = f64x2.splat(0);
    let older1 = f64x2.splat(0);
    let older2 = f64x2.splat(0);
    let older3 = f64x2.splat(0);
    if (alike) {
      const node = f64x2.splat(nodeOf(basis, 1));
      const slope = f64x2.splat(slopeOf(basis, 1));
      const rise0 = riseOf(v128.load(at), xScale, node, slope);
      const rise1 = riseOf(v128.load(at, 16), xScale, node, slope);
      const rise2 = riseOf(v128.load(at, 32), xScale, node, slope);
      const rise3 = riseOf(v128.load(at, 48), xScale, node, slope);
      for (let next = lastAlike; next > factors; next -= 8) {
        const factor = v128.load64_splat(next);
        const next0 = addProduct(f64x2.sub(factor, older0), rise0, last0);
        const next1 = addProduct(f64x2.sub(factor, older1), rise1, last1);
        const next2 = addProduct(f64x2.sub(factor, older2), rise2, last2);
        const next3 = addProduct(f64x2.sub(factor, older3), rise3, last3);
        older0 = last0;
        older1 = last1;
        older2 = last2;
        older3 = last3;
        last0 = next0;
        last1 = next1;
        last2 = next2;
        last3 = next3;
      }
    }
    // Each of Newton's steps, or the first of Chebyshev's.
    for (let k = alike ? 0 : terms - 2; k >= 0; k--) {
      const node = f64x2.splat(nodeOf(basis, k));
      const slope = f64x2.splat(slopeOf(basis, k));
      const factor = f64x2.splat(f64At(factors, k));
      last0 = addProduct(
        f64x2.sub(factor, older0),
        riseOf(v128.load(at), xScale, node, slope),
        last0,
      );
      last1 = addProduct(
        f64x2.sub(factor, older1),
        riseOf(v128.load(at, 16), xScale, node, slope),
        last1,
      );
      last2 = addProduct(
        f64x2.sub(factor, older2),
        riseOf(v128.load(at, 32), xScale, node, slope),
        last2,
      );
      last3 = addProduct(
        f64x2.sub(factor, older3),
        riseOf(v128.load(at, 48), xScale, node, slope),
        last3,
      );
    }
    if (isThroughOrigin(basis)) {
      last0 = f64x2.mul(last0, f64x2.mul(v128.load(at), xScale));
      last1 = f64x2.mul(last1, f64x2.mul(v128.load(at, 16), xScale));
      last2 = f64x2.mul(last2, f64x2.mul(v128.load(at, 32), xScale));
      last3 = f64x2.mul(last3, f64x2.mul(v128.load(at, 48), xScale));
    }
    const yShift = f64x2.splat(yShiftOf(basis));
    v128.store(at, f64x2.mul(f64x2.add(last0, yShift), yUnit));
    v128.store(at, f64x2.mul(f64x2.add(last1, yShift), yUnit), 16);
    v128.store(at, f64x2.mul(f64x2.add(last2, yShift), yUnit), 32);
    v128.store(at, f64x2.mul(f64x2.add(last3, yShift), yUnit), 48);
  }
}

function riseOf(x: v128, xScale: v128, node: v128, slope: v128): v128 {
  return f64x2.mul(f64x2.sub(f64x2.mul(x, xScale), node), slope);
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
