import { clear, f64At, offset, setF64 } from "../common/memory";
import { dot, sumLanes } from "../common/vectors";
import { backOf, nodeOf, slopeOf, yScaleOf, yShiftOf } from "./basis";
import { blockBytes, fillBlock, ROW_BYTES, rowP, rowU, rowV } from "./block";
import { addScaledCompensated, productLow, sumError } from "./compensated";

/**
 * `sumResiduals` in twice the precision, for at most BLOCK points.
 * In:      weights f64[2 · terms], the high parts and then the low.
 * Scratch: 2 · blockBytes(terms): a block, then the low parts of its rows.
 */
export function sumResidualsPrecisely(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  x: usize,
  y: usize,
  basis: usize,
  terms: i32,
  weights: usize,
): void {
  const lowBytes = <usize>blockBytes(terms);
  const padded = fillBlock(scratch, x, y, from, to, basis, terms);
  const r = rowV(scratch);
  fillShiftErrors(r + lowBytes, offset(y, from, 8), to - from, padded, basis);
  clear(rowP(scratch, -1) + lowBytes, padded, 8);
  clear(rowP(scratch, 0) + lowBytes, padded, 8);
  for (let k = 0; k < terms; k++) {
    if (k + 1 < terms) fillNextTermErrors(scratch, lowBytes, padded, basis, k);
    const weight = f64At(weights, k);
    addScaledCompensated(
      r,
      rowP(scratch, k),
      lowBytes,
      -weight,
      -f64At(weights, terms + k),
      padded,
    );
  }
  // The high parts have cancelled, so the low parts may be the larger.
  for (let at = r; at < offset(r, padded, 8); at += 16) {
    const high = v128.load(at);
    const low = v128.load(at + lowBytes);
    v128.store(at, f64x2.add(high, low));
    v128.store(at + lowBytes, sumError(high, low, f64x2.add(high, low)));
  }
  setF64(partial, 0, dot(r, r, padded));
  for (let k = 0; k < terms; k++) {
    setF64(partial, 1 + k, dotCompensated(r, rowP(scratch, k), lowBytes, padded));
  }
}

function fillShiftErrors(errors: usize, y: usize, count: i32, padded: i32, basis: usize): void {
  const scale = f64x2.splat(yScaleOf(basis));
  const shift = f64x2.splat(-yShiftOf(basis));
  for (let i = 0; i < count; i += 2) {
    const scaled = f64x2.mul(v128.load(offset(y, i, 8)), scale);
    v128.store(offset(errors, i, 8), sumError(scaled, shift, f64x2.add(scaled, shift)));
  }
  for (let i = count; i < padded; i++) setF64(errors, i, 0);
}

/** Follows the steps of `recur` and keeps what each of them rounded away. */
function fillNextTermErrors(
  block: usize,
  lowBytes: usize,
  padded: i32,
  basis: usize,
  k: i32,
): void {
  const minusNode = f64x2.splat(-nodeOf(basis, k));
  const slope = f64x2.splat(slopeOf(basis, k));
  const minusBack = f64x2.splat(-backOf(basis));
  for (let i = 0; i < padded; i += 2) {
    const at = offset(rowP(block, k - 1), i, 8);
    const u = v128.load(offset(rowU(block), i, 8));
    const gap = f64x2.add(u, minusNode);
    const factor = f64x2.mul(gap, slope);
    const gapLow = sumError(u, minusNode, gap);
    const factorLow = inline.always(productLow(gap, gapLow, slope, f64x2.splat(0)));
    const last = v128.load(at, ROW_BYTES);
    const lastLow = v128.load(at + lowBytes, ROW_BYTES);
    const carried = f64x2.add(
      inline.always(productLow(factor, factorLow, last, lastLow)),
      f64x2.mul(minusBack, v128.load(at + lowBytes)),
    );
    const older = f64x2.mul(minusBack, v128.load(at));
    const rounded = sumError(f64x2.mul(factor, last), older, v128.load(at, 2 * ROW_BYTES));
    v128.store(at + lowBytes, f64x2.add(carried, rounded), 2 * ROW_BYTES);
  }
}

function dotCompensated(a: usize, b: usize, lowBytes: usize, padded: i32): f64 {
  let high = f64x2.splat(0);
  let low = high;
  const end = offset(a, padded, 8);
  for (; a < end; a += 16, b += 16) {
    const term = f64x2.mul(v128.load(a), v128.load(b));
    const termLow = inline.always(
      productLow(v128.load(a), v128.load(a + lowBytes), v128.load(b), v128.load(b + lowBytes)),
    );
    const sum = f64x2.add(high, term);
    low = f64x2.add(low, f64x2.add(termLow, sumError(high, term, sum)));
    high = sum;
  }
  return sumLanes(high) + sumLanes(low);
}
