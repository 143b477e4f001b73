// A basis is a recurrence in u = x · xScale:
//
//   p[0] = 1, or u through the origin
//   p[k + 1] = (u - node[k]) · slope[k] · p[k] - back · p[k - 1]
//
// With back = 1 and every node at the centre these are Chebyshev's polynomials. With back = 0 they
// are Newton's, on nodes that the driver picks from the data. Neither outgrows p[0] on the data.
// What is fitted is v = y · yScale - yShift, with each point's row times sqrt(weight) · rootScale.
// In memory it is f64[6 + 2 · terms], with the places below.
import { powerOfTwoScale } from "../common/exponent";
import { f64At, offset, setF64 } from "../common/memory";

export const X_SCALE = 0;
export const Y_SCALE = 1;
export const Y_SHIFT = 2;
export const ROOT_SCALE = 3;
const THROUGH_ORIGIN = 4;
export const BACK = 5;

/** Those of step 0. Each further step lies two places on. */
export const NODE = 6;
export const SLOPE = 7;

/** A place of a basis in both lanes. V8 repeats a splat in every turn of a loop, but not a load. */
export function pairAt(basis: usize, place: i32): v128 {
  return v128.load64_splat(offset(basis, place, 8));
}

export function xScaleOf(basis: usize): f64 {
  return f64At(basis, X_SCALE);
}

export function yScaleOf(basis: usize): f64 {
  return f64At(basis, Y_SCALE);
}

export function yShiftOf(basis: usize): f64 {
  return f64At(basis, Y_SHIFT);
}

export function isThroughOrigin(basis: usize): bool {
  return f64At(basis, THROUGH_ORIGIN) !== 0;
}

export function backOf(basis: usize): f64 {
  return f64At(basis, BACK);
}

export function nodeOf(basis: usize, k: i32): f64 {
  return f64At(basis, NODE + 2 * k);
}

export function slopeOf(basis: usize, k: i32): f64 {
  return f64At(basis, SLOPE + 2 * k);
}

function setStep(basis: usize, k: i32, node: f64, slope: f64): void {
  setF64(basis, NODE + 2 * k, node);
  setF64(basis, SLOPE + 2 * k, slope);
}

/** Writes the Chebyshev basis for data within the given extremes. */
export function setChebyshevBasis(
  basis: usize,
  terms: i32,
  throughOrigin: i32,
  xMin: f64,
  xMax: f64,
  yMin: f64,
  yMax: f64,
  maxWeight: f64,
): void {
  const xScale = powerOfTwoScale(max(-xMin, xMax), 0);
  const yScale = powerOfTwoScale(max(-yMin, yMax), 0);
  setF64(basis, X_SCALE, xScale);
  setF64(basis, Y_SCALE, yScale);
  // The y nearest to zero removes an offset and makes no value larger.
  setF64(basis, Y_SHIFT, throughOrigin ? 0 : max(yMin, min(0, yMax)) * yScale);
  setF64(basis, ROOT_SCALE, powerOfTwoScale(sqrt(maxWeight), 0));
  setF64(basis, THROUGH_ORIGIN, throughOrigin);
  setF64(basis, BACK, 1);
  const halfWidth = (xMax * xScale - xMin * xScale) / 2;
  const slope = halfWidth > 0 ? 1 / halfWidth : 0;
  for (let k = 0; k < terms; k++) {
    setStep(basis, k, xMin * xScale + halfWidth, k === 0 ? slope : 2 * slope);
  }
}

/**
 * Makes term k a Newton term: it is divided by `peak`, and all later terms vanish at u = `node`.
 * Call it for k = 0, 1, … in turn.
 */
export function setNewtonNode(basis: usize, k: i32, node: f64, peak: f64): void {
  setF64(basis, BACK, 0);
  if (k > 0) setStep(basis, k - 1, nodeOf(basis, k - 1), 1 / peak);
  setStep(basis, k, node, 1);
}
