// The passes over the points, in range form. Their input is that of block.ts.
// Scratch: 2 · blockBytes(terms). Partial: f64[1 + terms], the sums of `addProjections`, and what each pass adds.
import { sumLogs } from "../common/logarithm";
import { clear, offset, setF64 } from "../common/memory";
import { addGram } from "../linear/gram";
import { projectPrecisely } from "../linear/precise-rows";
import { addProjections, BLOCK, orthonormalize, rowAt, subtractFit } from "../linear/rows";
import { triangleLength } from "../linear/solve";
import { blockBytes, fillBlock, termRow } from "./block";
import { termsOf } from "./design";

/**
 * Adds the number of points, Σ ln w, and the triangle of the Gram matrix. O(n · terms²).
 * Unless `inverse` is 0, the terms are first made orthonormal with it.
 */
export function sumGram(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  x: usize,
  y: usize,
  w: usize,
  design: usize,
  frame: usize,
  inverse: usize,
): void {
  const terms = termsOf(design);
  const rows = termRow(scratch, 0);
  clear(partial, 3 + terms + triangleLength(terms), 8);
  setF64(partial, 1 + terms, to - from);
  if (w) setF64(partial, 2 + terms, sumLogs(w, from, to));
  for (let start = from; start < to; start += BLOCK) {
    const padded = fillBlock(scratch, 0, x, y, w, start, to, design, frame);
    if (inverse) orthonormalize(rows, padded, inverse, terms);
    addProjections(partial, scratch, rows, padded, terms);
    addGram(offset(partial, 3 + terms, 8), rows, padded, terms, rowAt(scratch, 1));
  }
}

/** The sums of the residuals of `factors` f64[terms]. */
export function sumResiduals(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  x: usize,
  y: usize,
  w: usize,
  design: usize,
  frame: usize,
  factors: usize,
): void {
  const terms = termsOf(design);
  clear(partial, 1 + terms, 8);
  for (let start = from; start < to; start += BLOCK) {
    const padded = fillBlock(scratch, 0, x, y, w, start, to, design, frame);
    subtractFit(scratch, termRow(scratch, 0), padded, terms, factors);
    addProjections(partial, scratch, termRow(scratch, 0), padded, terms);
  }
}

/** The same in twice the precision, for at most BLOCK points and factors with low parts. */
export function sumResidualsPrecisely(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  x: usize,
  y: usize,
  w: usize,
  design: usize,
  frame: usize,
  factors: usize,
): void {
  const terms = termsOf(design);
  const lowBytes = <usize>blockBytes(terms);
  const padded = fillBlock(scratch, lowBytes, x, y, w, from, to, design, frame);
  projectPrecisely(partial, scratch, termRow(scratch, 0), lowBytes, padded, terms, factors);
}
