import { accumulate, clear, f64At, offset, setF64 } from "../common/memory";
import { addProduct, sumLanes } from "../common/vectors";
import { BLOCK, ROW_BYTES } from "../linear/rows";
import { triangleRow } from "../linear/solve";
import { BACK, isThroughOrigin, NODE, pairAt, SLOPE, X_SCALE, Y_SCALE, Y_SHIFT } from "./basis";
import { fillBlock } from "./block";

/**
 * A pass as in sums.ts for a Chebyshev basis, whose whole Gram matrix follows from 2 · terms sums.
 * O(n · terms).
 * Partial: f64[1 + 3 · terms], ending in each Σ p[k]² and then each Σ p[k] · p[k - 1].
 */
export function sumMoments(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  x: usize,
  y: usize,
  w: usize,
  basis: usize,
  terms: i32,
): void {
  const leadsWithOne = !w && !isThroughOrigin(basis);
  clear(partial, 1 + 3 * terms, 8);
  for (let start = from; start < to; start += BLOCK) {
    let padded = BLOCK;
    if (leadsWithOne && start + BLOCK <= to) {
      sumOneAndT(partial, scratch, offset(x, start, 8), offset(y, start, 8), basis, terms);
    } else {
      padded = fillBlock(scratch, x, y, w, start, to, basis, 1);
      sumFirstTerms(partial, scratch, padded, basis, terms);
    }
    const end = offset(scratch, padded, 8);
    for (let k = 2; k + 1 < terms; k += 2) sumTwoTerms(partial, scratch, end, k, terms);
    if (terms > 2 && terms & 1) sumLastTerm(partial, scratch, end, terms);
  }
}

// Between the steps of `sumMoments` a block's rows are 2t, v, the last term that was summed and
// the one that is due. t is u mapped to [-1, 1].
const V = ROW_BYTES;
const LAST = 2 * ROW_BYTES;
const DUE = 3 * ROW_BYTES;

/** Sums the terms 0 and 1 of a block that `fillBlock` has filled. */
function sumFirstTerms(sums: usize, block: usize, padded: i32, basis: usize, terms: i32): void {
  const node = pairAt(basis, NODE);
  const slope = pairAt(basis, SLOPE);
  let squares = f64x2.splat(0);
  let withV = squares;
  let withSelf = squares;
  let nextWithV = squares;
  let nextWithSelf = squares;
  let nextWithLast = squares;
  for (let at = block, end = offset(block, padded, 8); at < end; at += 16) {
    const t = f64x2.mul(f64x2.sub(v128.load(at), node), slope);
    const v = v128.load(at, V);
    const term = v128.load(at, DUE);
    const twiceT = f64x2.add(t, t);
    const next = f64x2.mul(t, term);
    v128.store(at, twiceT);
    v128.store(at, next, LAST);
    v128.store(at, f64x2.sub(f64x2.mul(twiceT, next), term), DUE);
    squares = addProduct(squares, v, v);
    withV = addProduct(withV, term, v);
    withSelf = addProduct(withSelf, term, term);
    nextWithV = addProduct(nextWithV, next, v);
    nextWithSelf = addProduct(nextWithSelf, next, next);
    nextWithLast = addProduct(nextWithLast, next, term);
  }
  accumulate(sums, 0, sumLanes(squares));
  addMoments(sums, 0, terms, withV, withSelf, nextWithLast);
  addMoments(sums, 1, terms, nextWithV, nextWithSelf, nextWithLast);
}

/** The same bits straight from BLOCK points whose term 0 is 1, in half the time. */
function sumOneAndT(sums: usize, block: usize, x: usize, y: usize, basis: usize, terms: i32): void {
  const xScale = pairAt(basis, X_SCALE);
  const yScale = pairAt(basis, Y_SCALE);
  const yShift = pairAt(basis, Y_SHIFT);
  const node = pairAt(basis, NODE);
  const slope = pairAt(basis, SLOPE);
  const one = pairAt(basis, BACK); // as in every Chebyshev basis
  let sumV = f64x2.splat(0);
  let sumT = sumV;
  let sumVV = sumV;
  let sumTV = sumV;
  let sumTT = sumV;
  for (let at = block; at < offset(block, BLOCK, 8); at += 16, x += 16, y += 16) {
    const t = f64x2.mul(f64x2.sub(f64x2.mul(v128.load(x), xScale), node), slope);
    const v = f64x2.sub(f64x2.mul(v128.load(y), yScale), yShift);
    const twiceT = f64x2.add(t, t);
    v128.store(at, twiceT);
    v128.store(at, v, V);
    v128.store(at, t, LAST);
    v128.store(at, f64x2.sub(f64x2.mul(twiceT, t), one), DUE);
    sumV = f64x2.add(sumV, v);
    sumT = f64x2.add(sumT, t);
    sumVV = addProduct(sumVV, v, v);
    sumTV = addProduct(sumTV, t, v);
    sumTT = addProduct(sumTT, t, t);
  }
  accumulate(sums, 0, sumLanes(sumVV));
  addMoments(sums, 0, terms, sumV, f64x2.splat(BLOCK / 2), sumT);
  addMoments(sums, 1, terms, sumTV, sumTT, sumT);
}

/** Sums the terms k and k + 1. */
function sumTwoTerms(sums: usize, block: usize, end: usize, k: i32, terms: i32): void {
  let withV = f64x2.splat(0);
  let withSelf = withV;
  let withLast = withV;
  let nextWithV = withV;
  let nextWithSelf = withV;
  let nextWithLast = withV;
  for (let at = block; at < end; at += 16) {
    const twiceT = v128.load(at);
    const v = v128.load(at, V);
    const last = v128.load(at, LAST);
    const term = v128.load(at, DUE);
    const next = f64x2.sub(f64x2.mul(twiceT, term), last);
    v128.store(at, next, LAST);
    v128.store(at, f64x2.sub(f64x2.mul(twiceT, next), term), DUE);
    withV = addProduct(withV, term, v);
    withSelf = addProduct(withSelf, term, term);
    withLast = addProduct(withLast, term, last);
    nextWithV = addProduct(nextWithV, next, v);
    nextWithSelf = addProduct(nextWithSelf, next, next);
    nextWithLast = addProduct(nextWithLast, next, term);
  }
  addMoments(sums, k, terms, withV, withSelf, withLast);
  addMoments(sums, k + 1, terms, nextWithV, nextWithSelf, nextWithLast);
}

function sumLastTerm(sums: usize, block: usize, end: usize, terms: i32): void {
  let withV = f64x2.splat(0);
  let withSelf = withV;
  let withLast = withV;
  for (let at = block; at < end; at += 16) {
    const last = v128.load(at, LAST);
    const term = v128.load(at, DUE);
    withV = addProduct(withV, term, v128.load(at, V));
    withSelf = addProduct(withSelf, term, term);
    withLast = addProduct(withLast, term, last);
  }
  addMoments(sums, terms - 1, terms, withV, withSelf, withLast);
}

function addMoments(
  sums: usize,
  k: i32,
  terms: i32,
  withV: v128,
  withSelf: v128,
  withLast: v128,
): void {
  if (k >= terms) return;
  accumulate(sums, 1 + k, sumLanes(withV));
  accumulate(sums, 1 + terms + k, sumLanes(withSelf));
  accumulate(sums, 1 + 2 * terms + k, sumLanes(withLast));
}

/** Σ T[order] from the sums of `sumMoments`, by 2 · T[i] · T[j] = T[i + j] + T[i - j]. */
function momentOf(sums: usize, terms: i32, order: i32): f64 {
  const products = offset(sums, order & 1 ? 2 + 2 * terms : 1 + terms, 8);
  return 2 * f64At(products, order >> 1) - f64At(products, 0);
}

/** Writes the Gram matrix of a Chebyshev basis, from the totals of `sumMoments`. */
export function gramFromMoments(sums: usize, terms: i32, gram: usize): void {
  for (let i = 0; i < terms; i++) {
    for (let j = 0; j <= i; j++) {
      setF64(
        triangleRow(gram, i),
        j,
        (momentOf(sums, terms, i + j) + momentOf(sums, terms, i - j)) / 2,
      );
    }
  }
}
