// A block is the Vandermonde matrix of up to BLOCK points, built in scratch that fits the first
// cache. Its rows are f64[BLOCK]:  u, v, zeros (standing for p[-1]), p[0], p[1], …
// Rows are padded to a multiple of 4 with zeros, so padding adds nothing to any sum.
import { f64At, offset, roundUp, setF64 } from "../common/memory";
import { BLOCK, ROW_BYTES } from "../linear/rows";
import {
  BACK,
  isThroughOrigin,
  NODE,
  pairAt,
  ROOT_SCALE,
  SLOPE,
  X_SCALE,
  Y_SCALE,
  Y_SHIFT,
} from "./basis";

export function rowU(block: usize): usize {
  return block;
}

export function rowV(block: usize): usize {
  return block + ROW_BYTES;
}

export function rowP(block: usize, k: i32): usize {
  return offset(block, 3 + k, ROW_BYTES);
}

export function blockBytes(terms: i32): i32 {
  return (3 + terms) * ROW_BYTES;
}

/**
 * Fills a block with the points from `from` on, up to BLOCK of them and before `to`.
 * x, y and w are readable up to a multiple of 4; w is 0 without weights.
 * Returns the padded length of the rows.
 */
export function fillBlock(
  block: usize,
  x: usize,
  y: usize,
  w: usize,
  from: i32,
  to: i32,
  basis: usize,
  terms: i32,
): i32 {
  const count = min(BLOCK, to - from);
  const padded = roundUp(count, 4);
  const xScale = pairAt(basis, X_SCALE);
  const yScale = pairAt(basis, Y_SCALE);
  const yShift = pairAt(basis, Y_SHIFT);
  const zeros = f64x2.splat(0);
  const ones = f64x2.splat(1);
  const leadsWithU = i64x2.splat(isThroughOrigin(basis) ? -1 : 0);
  const end = offset(block, padded, 8);
  let atX = offset(x, from, 8);
  let atY = offset(y, from, 8);
  for (let at = block; at < end; at += 16, atX += 16, atY += 16) {
    const u = f64x2.mul(v128.load(atX), xScale);
    v128.store(at, u);
    v128.store(at, f64x2.sub(f64x2.mul(v128.load(atY), yScale), yShift), ROW_BYTES);
    v128.store(at, zeros, 2 * ROW_BYTES);
    v128.store(at, v128.bitselect(u, ones, leadsWithU), 3 * ROW_BYTES);
  }
  for (let i = 0; w && i < padded; i += 2) {
    const at = offset(block, i, 8);
    const root = rootsAt(w, from + i, basis);
    v128.store(at, f64x2.mul(v128.load(at, ROW_BYTES), root), ROW_BYTES);
    v128.store(at, f64x2.mul(v128.load(at, 3 * ROW_BYTES), root), 3 * ROW_BYTES);
  }
  for (let i = count; i < padded; i++) {
    setF64(rowU(block), i, f64At(rowU(block), 0));
    setF64(rowV(block), i, 0);
    setF64(rowP(block, 0), i, 0);
  }
  for (let k = 0; k + 1 < terms; k++) fillNextTerm(block, padded, basis, k);
  return padded;
}

/** What the rows of two points are multiplied by. */
export function rootsAt(w: usize, index: i32, basis: usize): v128 {
  return f64x2.mul(f64x2.sqrt(v128.load(offset(w, index, 8))), pairAt(basis, ROOT_SCALE));
}

function fillNextTerm(block: usize, padded: i32, basis: usize, k: i32): void {
  const node = pairAt(basis, NODE + 2 * k);
  const slope = pairAt(basis, SLOPE + 2 * k);
  const back = pairAt(basis, BACK);
  const end = offset(block, padded, 8);
  for (let u = block, at = rowP(block, k - 1); u < end; u += 32, at += 32) {
    const low = recur(v128.load(u), node, slope, v128.load(at, ROW_BYTES), back, v128.load(at));
    const high = recur(
      v128.load(u, 16),
      node,
      slope,
      v128.load(at, ROW_BYTES + 16),
      back,
      v128.load(at, 16),
    );
    v128.store(at, low, 2 * ROW_BYTES);
    v128.store(at, high, 2 * ROW_BYTES + 16);
  }
}

/** One step of the basis's recurrence, for two points. */
function recur(u: v128, node: v128, slope: v128, last: v128, back: v128, older: v128): v128 {
  return f64x2.sub(f64x2.mul(f64x2.mul(f64x2.sub(u, node), slope), last), f64x2.mul(back, older));
}
