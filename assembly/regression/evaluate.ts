// Kernels that map x in place.
// In/out:  values f64[to], writable up to a multiple of 8; `from` is a multiple of 8.
// Scratch: blockBytes(terms).
// Partial: f64[1], which is NaN unless every result is finite. It is zero times all of them.
import { exponentOf } from "../common/exponent";
import { f64At, offset, roundUp, setF64 } from "../common/memory";
import { addProduct, sumLanes } from "../common/vectors";
import {
  BACK,
  backOf,
  isThroughOrigin,
  NODE,
  nodeOf,
  pairAt,
  SLOPE,
  slopeOf,
  X_SCALE,
  xScaleOf,
  Y_SHIFT,
  yScaleOf,
  yShiftOf,
} from "./basis";

/** Scales within 2 to this power can be moved into a curve's constants without changing a bit. */
const MODERATE_EXPONENT = 400;

/**
 * The fit at each x by Clenshaw's rule. O(n · terms). An x that is not finite counts as such a
 * result. In: factors f64[terms].
 */
export function evaluate(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  values: usize,
  basis: usize,
  terms: i32,
  factors: usize,
): void {
  for (let i = to; i < roundUp(to, 8); i++) setF64(values, i, f64At(values, from));
  const start = offset(values, from, 8);
  const end = offset(values, to, 8);
  const exponent = max(abs(exponentOf(xScaleOf(basis))), abs(exponentOf(yScaleOf(basis))));
  const isUsual =
    backOf(basis) !== 0 && !isThroughOrigin(basis) && terms > 1 && exponent <= MODERATE_EXPONENT;
  const zeroIfFinite = isUsual
    ? evaluateChebyshev(start, end, basis, terms, factors, scratch)
    : evaluateAnyBasis(start, end, basis, terms, factors, scratch);
  setF64(partial, 0, sumLanes(zeroIfFinite));
}

/** Four points at a time. Scratch: f64[1]. */
function evaluateAnyBasis(
  start: usize,
  end: usize,
  basis: usize,
  terms: i32,
  factors: usize,
  scratch: usize,
): v128 {
  const xScale = pairAt(basis, X_SCALE);
  const yShift = pairAt(basis, Y_SHIFT);
  const back = pairAt(basis, BACK);
  const throughOrigin = isThroughOrigin(basis);
  let zeroIfFinite = f64x2.splat(0);
  setF64(scratch, 0, 1 / yScaleOf(basis)); // V8 would move the division into the loop
  for (let at = start; at < end; at += 32) {
    // Any curve but a constant passes a bad x on to its value.
    if (terms === 1) zeroIfFinite = timesBoth(zeroIfFinite, v128.load(at), v128.load(at, 16));
    const u0 = f64x2.mul(v128.load(at), xScale);
    const u1 = f64x2.mul(v128.load(at, 16), xScale);
    let last0 = f64x2.splat(f64At(factors, terms - 1));
    let last1 = last0;
    let older0 = f64x2.splat(0);
    let older1 = older0;
    for (let k = terms - 2; k >= 0; k--) {
      const node = pairAt(basis, NODE + 2 * k);
      const slope = pairAt(basis, SLOPE + 2 * k);
      const factor = v128.load64_splat(offset(factors, k, 8));
      const rest0 = f64x2.sub(factor, f64x2.mul(back, older0));
      const rest1 = f64x2.sub(factor, f64x2.mul(back, older1));
      older0 = last0;
      older1 = last1;
      last0 = addProduct(rest0, riseOf(u0, node, slope), last0);
      last1 = addProduct(rest1, riseOf(u1, node, slope), last1);
    }
    if (throughOrigin) {
      last0 = f64x2.mul(last0, u0);
      last1 = f64x2.mul(last1, u1);
    }
    const yUnit = v128.load64_splat(scratch);
    const y0 = f64x2.mul(f64x2.add(last0, yShift), yUnit);
    const y1 = f64x2.mul(f64x2.add(last1, yShift), yUnit);
    v128.store(at, y0);
    v128.store(at, y1, 16);
    zeroIfFinite = timesBoth(zeroIfFinite, y0, y1);
  }
  return zeroIfFinite;
}

/**
 * The same bits in half the operations, eight points at a time: the scales are moved into the
 * constants, and every step has the same rise but the lowest, which has half of it.
 * Scratch: f64[5 + terms]: the centre, the slope, the shift, a half, then the factors.
 */
function evaluateChebyshev(
  start: usize,
  end: usize,
  basis: usize,
  terms: i32,
  factors: usize,
  scratch: usize,
): v128 {
  const lowest = offset(scratch, 4, 8);
  const third = offset(lowest, max(terms - 3, 0), 8); // from the top; a line's top is zero
  setF64(scratch, 0, nodeOf(basis, 0) / xScaleOf(basis));
  setF64(scratch, 1, 2 * slopeOf(basis, 0) * xScaleOf(basis));
  setF64(scratch, 2, yShiftOf(basis) / yScaleOf(basis));
  setF64(scratch, 3, 0.5);
  setF64(lowest, 2, 0);
  for (let k = 0; k < terms; k++) setF64(lowest, k, f64At(factors, k) / yScaleOf(basis));
  setF64(third, 0, f64At(third, 0) - f64At(third, 2));

  let zeroIfFinite = f64x2.splat(0);
  for (let at = start; at < end; at += 64) {
    const centre = v128.load64_splat(scratch);
    const slope = v128.load64_splat(scratch, 8);
    const rise0 = riseOf(v128.load(at), centre, slope);
    const rise1 = riseOf(v128.load(at, 16), centre, slope);
    const rise2 = riseOf(v128.load(at, 32), centre, slope);
    const rise3 = riseOf(v128.load(at, 48), centre, slope);
    const second = v128.load64_splat(third, 8);
    const highest = v128.load64_splat(third, 16);
    let last0 = addProduct(second, rise0, highest);
    let last1 = addProduct(second, rise1, highest);
    let last2 = addProduct(second, rise2, highest);
    let last3 = addProduct(second, rise3, highest);
    // The next step's factor, less the sum before the last.
    let rest0 = v128.load64_splat(third);
    let rest1 = rest0;
    let rest2 = rest0;
    let rest3 = rest0;
    for (let next = third - 8; next >= lowest; next -= 8) {
      const factor = v128.load64_splat(next);
      const sum0 = addProduct(rest0, rise0, last0);
      const sum1 = addProduct(rest1, rise1, last1);
      const sum2 = addProduct(rest2, rise2, last2);
      const sum3 = addProduct(rest3, rise3, last3);
      rest0 = f64x2.sub(factor, last0);
      rest1 = f64x2.sub(factor, last1);
      rest2 = f64x2.sub(factor, last2);
      rest3 = f64x2.sub(factor, last3);
      last0 = sum0;
      last1 = sum1;
      last2 = sum2;
      last3 = sum3;
    }
    const shift = v128.load64_splat(scratch, 16);
    const half = v128.load64_splat(scratch, 24);
    const y0 = f64x2.add(addProduct(rest0, f64x2.mul(rise0, half), last0), shift);
    const y1 = f64x2.add(addProduct(rest1, f64x2.mul(rise1, half), last1), shift);
    const y2 = f64x2.add(addProduct(rest2, f64x2.mul(rise2, half), last2), shift);
    const y3 = f64x2.add(addProduct(rest3, f64x2.mul(rise3, half), last3), shift);
    v128.store(at, y0);
    v128.store(at, y1, 16);
    v128.store(at, y2, 32);
    v128.store(at, y3, 48);
    zeroIfFinite = timesBoth(timesBoth(zeroIfFinite, y0, y1), y2, y3);
  }
  return zeroIfFinite;
}

function riseOf(u: v128, node: v128, slope: v128): v128 {
  return f64x2.mul(f64x2.sub(u, node), slope);
}

function timesBoth(product: v128, a: v128, b: v128): v128 {
  return f64x2.mul(f64x2.mul(product, a), b);
}

/**
 * The derivative at each x, by Clenshaw's rule.
 * In: factors f64[terms + 1], ending in what turns a slope in the basis's units into the user's.
 */
export function differentiate(
  from: i32,
  to: i32,
  partial: usize,
  _scratch: usize,
  values: usize,
  basis: usize,
  terms: i32,
  factors: usize,
): void {
  const zero = f64x2.splat(0);
  const back = pairAt(basis, BACK);
  const unit = v128.load64_splat(offset(factors, terms, 8));
  let zeroIfFinite = zero;
  if (to & 1) setF64(values, to, f64At(values, from));
  for (let at = offset(values, from, 8); at < offset(values, to, 8); at += 16) {
    const u = f64x2.mul(v128.load(at), pairAt(basis, X_SCALE));
    let last = v128.load64_splat(offset(factors, terms - 1, 8));
    let older = zero;
    let lastSlope = zero;
    let olderSlope = zero;
    for (let k = terms - 2; k >= 0; k--) {
      const slope = pairAt(basis, SLOPE + 2 * k);
      const rise = riseOf(u, pairAt(basis, NODE + 2 * k), slope);
      const rest = f64x2.sub(v128.load64_splat(offset(factors, k, 8)), f64x2.mul(back, older));
      const restSlope = f64x2.sub(f64x2.mul(slope, last), f64x2.mul(back, olderSlope));
      older = last;
      olderSlope = lastSlope;
      last = addProduct(rest, rise, last);
      lastSlope = addProduct(restSlope, rise, lastSlope);
    }
    if (isThroughOrigin(basis)) lastSlope = addProduct(last, u, lastSlope);
    const result = f64x2.mul(lastSlope, unit);
    zeroIfFinite = timesBoth(zeroIfFinite, v128.load(at), result);
    v128.store(at, result);
  }
  setF64(partial, 0, sumLanes(zeroIfFinite));
}
