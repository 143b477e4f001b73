import { exponentOf, powerOfTwoScale } from "../common/exponent";
import { clear, f64At, offset, roundUp, setF64 } from "../common/memory";
import { scale } from "../common/vectors";
import { backOf, nodeOf, slopeOf, xScaleOf, yScaleOf, yShiftOf } from "./basis";
import { addScaledCompensated, productLow } from "./compensated";

/** Three polynomials in u, each with room to be shifted up by one power, then their low parts. */
export function powersScratchBytes(terms: i32): i32 {
  return 6 * 8 * (roundUp(terms, 2) + 1);
}

/**
 * Rewrites a fit in powers of the raw x, in twice the precision, as its terms cancel heavily.
 * In:  weights f64[2 · terms], the high parts and then the low.
 * Out: coefficients f64[terms], constant first; infinite where a double cannot hold one.
 */
export function toPowers(
  basis: usize,
  weights: usize,
  terms: i32,
  coefficients: usize,
  scratch: usize,
): void {
  const count = roundUp(terms, 2);
  const stride = count + 1;
  const lowBytes = <usize>(3 * 8 * stride);
  const zero = f64x2.splat(0);
  const total = scratch;
  let current = offset(scratch, stride, 8);
  let other = offset(scratch, 2 * stride, 8); // the term before, and then the term after
  let exponent = 0; // everything in scratch is to be multiplied by 2^exponent
  clear(scratch, 6 * stride, 8);
  setF64(current, 0, 1);
  addScaledCompensated(total, current, lowBytes, yShiftOf(basis), 0, count);
  for (let k = 0; k < terms; k++) {
    const weightLow = f64At(weights, terms + k);
    addScaledCompensated(total, current, lowBytes, f64At(weights, k), weightLow, count);
    if (k + 1 === terms) break;

    const slope = slopeOf(basis, k);
    const minusNode = -nodeOf(basis, k);
    const low = productLow(f64x2.splat(slope), zero, f64x2.splat(minusNode), zero);
    const constantLow = f64x2.extract_lane(low, 0);
    scale(other, stride, -backOf(basis));
    scale(other + lowBytes, stride, -backOf(basis));
    addScaledCompensated(other, current, lowBytes, slope * minusNode, constantLow, count);
    addScaledCompensated(other + 8, current, lowBytes, slope, 0, count);
    const next = other;
    other = current;
    current = next;

    const shrink = powerOfTwoScale(f64At(current, k + 1), 0);
    scale(scratch, 6 * stride, shrink);
    exponent -= exponentOf(shrink);
  }
  exponent -= exponentOf(yScaleOf(basis));
  for (let j = 0; j < terms; j++) {
    const value = f64At(total, j) + f64At(total + lowBytes, j);
    setF64(coefficients, j, NativeMath.scalbn(value, exponent + j * exponentOf(xScaleOf(basis))));
  }
}
