// A basis is a recurrence in u = x · xScale:
//
//   p[0] = 1, or u through the origin
//   p[k + 1] = (u - node[k]) · slope[k] · p[k] - back · p[k - 1]
//
// With back = 1 and every node at the centre these are Chebyshev's polynomials. With back = 0 they
// are Newton's, on nodes that the driver picks from the data. Neither outgrows p[0] on the data.
// What is fitted is v = y · yScale - yShift, with each point's row times sqrt(weight) · rootScale.
//
// Layout, f64: xScale, yScale, yShift, rootScale, throughOrigin, back, then each node and slope.
import { powerOfTwoScale } from "../common/exponent";
import { f64At, setF64 } from "../common/memory";

const HEADER = 6;

export function xScaleOf(basis: usize): f64 {
  return f64At(basis, 0);
}

export function yScaleOf(basis: usize): f64 {
  return f64At(basis, 1);
}

export function yShiftOf(basis: usize): f64 {
  return f64At(basis, 2);
}

export function rootScaleOf(basis: usize): f64 {
  return f64At(basis, 3);
}

export function isThroughOrigin(basis: usize): bool {
  return f64At(basis, 4) !== 0;
}

export function backOf(basis: usize): f64 {
  return f64At(basis, 5);
}

export function nodeOf(basis: usize, k: i32): f64 {
  return f64At(basis, HEADER + 2 * k);
}

export function slopeOf(basis: usize, k: i32): f64 {
  return f64At(basis, HEADER + 2 * k + 1);
}

function setStep(basis: usize, k: i32, node: f64, slope: f64): void {
  setF64(basis, HEADER + 2 * k, node);
  setF64(basis, HEADER + 2 * k + 1, slope);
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
  setF64(basis, 0, xScale);
  setF64(basis, 1, yScale);
  // The y nearest to zero removes an offset and makes no value larger.
  setF64(basis, 2, throughOrigin ? 0 : max(yMin, min(0, yMax)) * yScale);
  setF64(basis, 3, powerOfTwoScale(sqrt(maxWeight), 0));
  setF64(basis, 4, throughOrigin);
  setF64(basis, 5, 1);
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
  setF64(basis, 5, 0);
  if (k > 0) setStep(basis, k - 1, nodeOf(basis, k - 1), 1 / peak);
  setStep(basis, k, node, 1);
}
