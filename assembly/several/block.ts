// A block of the design matrix, as in linear/rows.ts. Its rows are: r, the roots of the weights, the terms.
// In: x, y and w are readable up to a multiple of 4 points; y or w is 0 where there is none.
import { offset, roundUp, setF64 } from "../common/memory";
import { productLow, sumError } from "../linear/compensated";
import { BLOCK, ROW_BYTES, rowAt } from "../linear/rows";
import {
  cellAt,
  columnsOf,
  levelOf,
  loadPair,
  parentOf,
  rootScaleAt,
  scalingOf,
  sourceOf,
  stepOf,
  termsOf,
} from "./design";

export function termRow(block: usize, term: i32): usize {
  return rowAt(block, 2 + term);
}

export function blockBytes(terms: i32): i32 {
  return (2 + terms) * ROW_BYTES;
}

/**
 * Fills a block with the points from `from` on, up to BLOCK of them and before `to`, and returns the
 * padded length of its rows. Unless `lowBytes` is 0, what was rounded away is kept that far after each row.
 */
export function fillBlock(
  block: usize,
  lowBytes: usize,
  x: usize,
  y: usize,
  w: usize,
  from: i32,
  to: i32,
  design: usize,
  frame: usize,
): i32 {
  const count = min(BLOCK, to - from);
  const padded = roundUp(count, 4);
  if (w) fillRoots(rowAt(block, 1), padded, offset(w, from, 8), rootScaleAt(frame, design));
  if (y)
    fillScaled(block, lowBytes, padded, offset(y, from, 8), 8, scalingOf(frame, columnsOf(design)));
  for (let k = 0; k < termsOf(design); k++) {
    const row = termRow(block, k);
    const source = sourceOf(design, k);
    const parent = parentOf(design, k);
    const values = cellAt(x, design, from, source);
    if (parent >= 0)
      multiply(row, termRow(block, source), termRow(block, parent), lowBytes, padded);
    else if (source < 0) fillWith(row, padded, 1);
    else if (levelOf(design, k) >= 0)
      fillMatches(row, padded, values, stepOf(design), levelOf(design, k));
    else fillScaled(row, lowBytes, padded, values, stepOf(design), scalingOf(frame, source));
    if (lowBytes && (source < 0 || levelOf(design, k) >= 0)) fillWith(row + lowBytes, padded, 0);
  }
  if (w && lowBytes) fillWith(rowAt(block, 1) + lowBytes, padded, 0);
  for (let k = y ? -1 : 0; k < termsOf(design); k++) {
    const row = k < 0 ? block : termRow(block, k);
    if (w) multiply(row, row, rowAt(block, 1), lowBytes, padded);
    for (let i = count; i < padded; i++) {
      setF64(row, i, 0);
      setF64(row + lowBytes, i, 0);
    }
  }
  return padded;
}

export function fillWith(row: usize, padded: i32, value: f64): void {
  const pair = f64x2.splat(value);
  for (const end = offset(row, padded, 8); row < end; row += 32) {
    v128.store(row, pair);
    v128.store(row, pair, 16);
  }
}

function fillRoots(row: usize, padded: i32, w: usize, rootScale: usize): void {
  const scale = v128.load64_splat(rootScale);
  for (const end = offset(row, padded, 8); row < end; row += 16, w += 16)
    v128.store(row, f64x2.mul(f64x2.sqrt(v128.load(w)), scale));
}

function fillMatches(row: usize, padded: i32, values: usize, step: usize, level: i32): void {
  for (const end = offset(row, padded, 8); row < end; row += 16, values += 2 * step) {
    const pair = loadPair(values, step);
    const matches = v128.and(f64x2.eq(pair, f64x2.splat(level)), f64x2.splat(1));
    v128.store(row, f64x2.add(matches, f64x2.sub(pair, pair))); // a missing value stays NaN
  }
}

function fillScaled(
  row: usize,
  lowBytes: usize,
  padded: i32,
  values: usize,
  step: usize,
  scaling: usize,
): void {
  const scale = v128.load64_splat(scaling);
  const shift = v128.load64_splat(scaling, 8);
  const end = offset(row, padded, 8);
  for (let at = row, next = values; at < end; at += 32, next += 4 * step) {
    v128.store(at, f64x2.sub(f64x2.mul(loadPair(next, step), scale), shift));
    v128.store(at, f64x2.sub(f64x2.mul(loadPair(next + 2 * step, step), scale), shift), 16);
  }
  for (; lowBytes && row < end; row += 16, values += 2 * step) {
    const scaled = f64x2.mul(loadPair(values, step), scale);
    v128.store(row + lowBytes, sumError(scaled, f64x2.neg(shift), v128.load(row)));
  }
}

/** `row` may be `a`. */
function multiply(row: usize, a: usize, b: usize, lowBytes: usize, padded: i32): void {
  const end = (<usize>padded) << 3;
  for (let at: usize = 0; lowBytes && at < end; at += 16) {
    const aLow = v128.load(a + at + lowBytes);
    const bLow = v128.load(b + at + lowBytes);
    v128.store(row + at + lowBytes, productLow(v128.load(a + at), aLow, v128.load(b + at), bLow));
  }
  for (let at: usize = 0; at < end; at += 16)
    v128.store(row + at, f64x2.mul(v128.load(a + at), v128.load(b + at)));
}
