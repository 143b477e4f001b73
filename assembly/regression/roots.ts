// Every x at which a fit takes a value. Between two roots of its derivative a polynomial is
// monotonic, so the roots of each derivative, from the highest down, bracket those of the next.
import { clear, f64At, offset, setF64 } from "../common/memory";
import { backOf, isThroughOrigin, nodeOf, slopeOf, xScaleOf, yScaleOf, yShiftOf } from "./basis";

/** A value this many roundings from the target is a root, so that a curve may just touch it. */
const ROUNDINGS: f64 = 8;

const MOST_GROWTH: f64 = 1e200;

export function rootsScratchBytes(terms: i32): i32 {
  return 8 * 3 * (terms + 3);
}

/** The Taylor coefficient of an order at u, in steps of `width`: Clenshaw's rule on series. */
function taylor(
  basis: usize,
  factors: usize,
  terms: i32,
  u: f64,
  width: f64,
  order: i32,
  scratch: usize,
): f64 {
  let last = scratch + 8; // each series has a zero before its constant
  let older = offset(last, order + 2, 8);
  clear(scratch, 2 * (order + 2), 8);
  for (let k = terms - 1; k >= 0; k--) {
    const slope = k + 1 < terms ? slopeOf(basis, k) : 0;
    for (let m = 0; m <= order; m++) {
      const product =
        (u - nodeOf(basis, k)) * slope * f64At(last, m) + width * slope * f64At(last - 8, m);
      setF64(
        older,
        m,
        (m === 0 ? f64At(factors, k) : 0) + (product - backOf(basis) * f64At(older, m)),
      );
    }
    const next = older;
    older = last;
    last = next;
  }
  return isThroughOrigin(basis)
    ? u * f64At(last, order) + width * f64At(last - 8, order)
    : f64At(last, order);
}

/** The size of the largest term at u, and at least 1. Rounding grows with it. */
function growthAt(basis: usize, terms: i32, u: f64): f64 {
  let last = isThroughOrigin(basis) ? u : 1;
  let older: f64 = 0;
  let largest = max(1, abs(last));
  for (let k = 0; k + 1 < terms; k++) {
    const next = (u - nodeOf(basis, k)) * slopeOf(basis, k) * last - backOf(basis) * older;
    older = last;
    last = next;
    largest = max(largest, abs(last));
  }
  return largest;
}

/** Draws an end of the search towards the domain's `edge`, until the curve is clear of overflow. */
function withinReach(basis: usize, terms: i32, u: f64, edge: f64): f64 {
  u = max(-MOST_GROWTH, min(u, MOST_GROWTH));
  while (u !== edge && !(growthAt(basis, terms, u) <= MOST_GROWTH)) u = edge + (u - edge) / 16;
  return u;
}

/**
 * Searches from x = `from` to `to`, which may be infinite; xMin and xMax are the fit's domain.
 * Out: roots f64[terms + 2], ascending. Returns their number, or -1 if the fit has that value all
 * the way. Scratch: rootsScratchBytes.
 */
export function findRoots(
  basis: usize,
  factors: usize,
  terms: i32,
  y: f64,
  xMin: f64,
  xMax: f64,
  from: f64,
  to: f64,
  roots: usize,
  scratch: usize,
): i32 {
  const uMin = xMin * xScaleOf(basis);
  const uMax = xMax * xScaleOf(basis);
  const width = uMax > uMin ? uMax - uMin : 1;
  const bounds = offset(scratch, 2 * (terms + 3), 8);
  let size = abs(yShiftOf(basis));
  for (let k = 0; k < terms; k++) size += abs(f64At(factors, k));
  const rounding = ROUNDINGS * f64.EPSILON * size;
  let start = from * xScaleOf(basis);
  let end = to * xScaleOf(basis);
  if (start < uMin || end > uMax) {
    // Far enough out, a term that is only rounding would outgrow the curve and give it roots.
    while (terms > 1 && abs(f64At(factors, terms - 1)) <= 4 * rounding) terms--;
    if (start < uMin) start = withinReach(basis, terms, start, uMin);
    if (end > uMax) end = withinReach(basis, terms, end, uMax);
    if (start > end) return 0;
  }
  let count = 0;
  let level = true;
  for (let order = max(0, terms + <i32>isThroughOrigin(basis) - 2); order >= 0; order--) {
    const target = order === 0 ? y * yScaleOf(basis) - yShiftOf(basis) : 0;
    setF64(bounds, 0, start);
    memory.copy(bounds + 8, roots, (<usize>count) << 3);
    setF64(bounds, count + 1, end);
    const pieces = count + 1;
    let before: f64 = 0;
    count = 0;
    level = true;
    for (let piece = 0; piece <= pieces; piece++) {
      let high = f64At(bounds, piece);
      const value = taylor(basis, factors, terms, high, width, order, scratch) - target;
      const growth = high < uMin || high > uMax ? growthAt(basis, terms, high) : 1;
      const noise = order === 0 ? rounding * growth : 0;
      const sign = abs(value) <= noise ? 0 : Math.sign(value);
      level = level && sign === 0;
      if (sign * before < 0) {
        let low = f64At(bounds, piece - 1);
        for (
          let middle = low + (high - low) / 2;
          low < middle && middle < high;
          middle = low + (high - low) / 2
        ) {
          const gap =
            sign * (taylor(basis, factors, terms, middle, width, order, scratch) - target);
          if (gap >= 0) high = middle;
          if (gap <= 0) low = middle;
          if (isNaN(gap)) break;
        }
      }
      // Neighbours that both touch the target are one root, as the curve is monotonic between them.
      if (sign * before < 0 || (sign === 0 && (piece === 0 || before !== 0)))
        setF64(roots, count++, high);
      before = sign;
    }
  }
  for (let i = 0; i < count; i++) setF64(roots, i, f64At(roots, i) / xScaleOf(basis) + 0);
  return level && end > start ? -1 : count;
}
