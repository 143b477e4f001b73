// From the stable basis to powers of x, in twice the precision, as the terms cancel heavily.
import { exponentOf, powerOfTwoScale } from "../common/exponent";
import { clear, f64At, offset, roundUp, setF64 } from "../common/memory";
import { scale } from "../common/vectors";
import { addScaledCompensated, productLow } from "../linear/compensated";
import { triangleRow } from "../linear/solve";
import { twoTailed } from "../linear/student";
import { backOf, isThroughOrigin, nodeOf, slopeOf, xScaleOf, yScaleOf, yShiftOf } from "./basis";

/** The doubles of one polynomial: its powers, padded to a pair, and room to shift it up by one. */
function strideOf(terms: i32): i32 {
  return roundUp(terms + 1, 2) + 1;
}

/** Three polynomials and their low parts, then the lists of `testCoefficients`. */
export function powersScratchBytes(terms: i32): i32 {
  return 8 * 9 * strideOf(terms);
}

/**
 * Expands constant + Σ factors[k] · p[k] in powers of u - origin, at the start of the scratch.
 * Returns the power of two that they are to be multiplied by, which depends on the basis alone.
 * In: factors f64[2 · terms], the high parts and then the low.
 */
function expand(
  basis: usize,
  factors: usize,
  terms: i32,
  constant: f64,
  origin: f64,
  scratch: usize,
): i32 {
  const stride = strideOf(terms);
  const count = stride - 1;
  const lowBytes = <usize>(3 * 8 * stride);
  const zero = f64x2.splat(0);
  const lead = <i32>isThroughOrigin(basis);
  const total = scratch;
  let current = offset(scratch, stride, 8);
  let other = offset(scratch, 2 * stride, 8); // the term before, and then the term after
  let exponent = 0;
  clear(scratch, 6 * stride, 8);
  setF64(total, 0, constant);
  setF64(current, 0, origin);
  setF64(current, lead, 1);
  for (let k = 0; k < terms; k++) {
    const factorLow = f64At(factors, terms + k);
    addScaledCompensated(total, current, lowBytes, f64At(factors, k), factorLow, count);
    if (k + 1 === terms) break;

    const slope = slopeOf(basis, k);
    const gap = origin - nodeOf(basis, k);
    const low = f64x2.extract_lane(productLow(f64x2.splat(slope), zero, f64x2.splat(gap), zero), 0);
    scale(other, stride, -backOf(basis));
    scale(other + lowBytes, stride, -backOf(basis));
    addScaledCompensated(other, current, lowBytes, slope * gap, low, count);
    addScaledCompensated(other + 8, current, lowBytes, slope, 0, count);
    const next = other;
    other = current;
    current = next;

    if (exponentOf(f64At(current, lead + k + 1)) < 32) continue;
    const shrink = powerOfTwoScale(f64At(current, lead + k + 1), 0);
    scale(scratch, 6 * stride, shrink);
    exponent -= exponentOf(shrink);
  }
  for (let j = 0; j <= terms; j++) setF64(total, j, f64At(total, j) + f64At(total + lowBytes, j));
  return exponent;
}

/** Infinite where a double cannot hold it. */
function inInputUnits(value: f64, power: i32, exponent: i32, basis: usize): f64 {
  const shift = exponent - exponentOf(yScaleOf(basis)) + power * exponentOf(xScaleOf(basis));
  return NativeMath.scalbn(value, shift) + 0;
}

/** Out: coefficients f64[terms + 1] of the powers of x - origin, constant first. */
export function toPowers(
  basis: usize,
  factors: usize,
  terms: i32,
  origin: f64,
  coefficients: usize,
  scratch: usize,
): void {
  const exponent = expand(
    basis,
    factors,
    terms,
    yShiftOf(basis),
    origin * xScaleOf(basis),
    scratch,
  );
  for (let j = 0; j <= terms; j++)
    setF64(coefficients, j, inInputUnits(f64At(scratch, j), j, exponent, basis));
}

/**
 * The standard error and p-value of the coefficient of each power of x - origin. The rows of `inverse`
 * are polynomials with independent errors of size `sigma`, so an error is the length of a column.
 * The tests take `sigma` to be at least `leastSigma`, or an exact fit would find rounding significant.
 * Out: errors and pValues f64[terms + 1].
 */
export function testCoefficients(
  basis: usize,
  factors: usize,
  inverse: usize,
  terms: i32,
  origin: f64,
  sigma: f64,
  leastSigma: f64,
  freedom: f64,
  errors: usize,
  pValues: usize,
  scratch: usize,
): void {
  const row = offset(scratch, 6 * strideOf(terms), 8);
  clear(errors, terms + 1, 8);
  clear(row, 2 * terms, 8);
  for (let i = 0; i < terms; i++) {
    memory.copy(row, triangleRow(inverse, i), (<usize>(i + 1)) << 3);
    expand(basis, row, terms, 0, origin * xScaleOf(basis), scratch);
    for (let j = 0; j <= terms; j++)
      setF64(errors, j, Math.hypot(f64At(errors, j), f64At(scratch, j)));
  }
  const exponent = expand(
    basis,
    factors,
    terms,
    yShiftOf(basis),
    origin * xScaleOf(basis),
    scratch,
  );
  for (let j = 0; j <= terms; j++) {
    const error = max(sigma, leastSigma) * f64At(errors, j);
    setF64(pValues, j, f64At(scratch, j) === 0 ? 1 : twoTailed(f64At(scratch, j) / error, freedom));
    setF64(errors, j, inInputUnits(sigma * f64At(errors, j), j, exponent, basis));
  }
}
