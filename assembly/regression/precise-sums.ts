import { offset, setF64 } from "../common/memory";
import { productLow, sumError } from "../linear/compensated";
import { projectPrecisely } from "../linear/precise-rows";
import { ROW_BYTES } from "../linear/rows";
import { backOf, isThroughOrigin, nodeOf, slopeOf, yScaleOf, yShiftOf } from "./basis";
import { blockBytes, fillBlock, rootsAt, rowP, rowU, rowV } from "./block";

/**
 * `sumResiduals` in twice the precision, for at most BLOCK points.
 * In:      factors f64[2 · terms], the high parts and then the low.
 * Scratch: 2 · blockBytes(terms): a block, then the low parts of its rows.
 */
export function sumResidualsPrecisely(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  x: usize,
  y: usize,
  w: usize,
  basis: usize,
  terms: i32,
  factors: usize,
): void {
  const lowBytes = <usize>blockBytes(terms);
  const padded = fillBlock(scratch, x, y, w, from, to, basis, terms);
  fillFirstErrors(scratch, lowBytes, y, w, from, to - from, padded, basis);
  for (let k = 0; k + 1 < terms; k++) fillNextTermErrors(scratch, lowBytes, padded, basis, k);
  projectPrecisely(partial, rowV(scratch), rowP(scratch, 0), lowBytes, padded, terms, factors);
}

/** The low parts of the rows v, p[-1] and p[0]. */
function fillFirstErrors(
  block: usize,
  lowBytes: usize,
  y: usize,
  w: usize,
  from: i32,
  count: i32,
  padded: i32,
  basis: usize,
): void {
  const scale = f64x2.splat(yScaleOf(basis));
  const shift = f64x2.splat(-yShiftOf(basis));
  const zero = f64x2.splat(0);
  const lows = block + lowBytes;
  for (let i = 0; i < padded; i += 2) {
    const scaled = f64x2.mul(v128.load(offset(y, from + i, 8)), scale);
    const v = f64x2.add(scaled, shift);
    let vLow = sumError(scaled, shift, v);
    let leadLow = zero;
    if (w) {
      const root = rootsAt(w, from + i, basis);
      vLow = productLow(v, vLow, root, zero);
      if (isThroughOrigin(basis))
        leadLow = productLow(v128.load(offset(rowU(block), i, 8)), zero, root, zero);
    }
    v128.store(offset(rowV(lows), i, 8), vLow);
    v128.store(offset(rowP(lows, -1), i, 8), zero);
    v128.store(offset(rowP(lows, 0), i, 8), leadLow);
  }
  for (let i = count; i < padded; i++) {
    setF64(rowV(lows), i, 0);
    setF64(rowP(lows, 0), i, 0);
  }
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
