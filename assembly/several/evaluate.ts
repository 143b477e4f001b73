// Kernels that give a number for each point, in range form. Their input is that of block.ts.
// Out: f64[to], writable up to a multiple of 4. Scratch: blockBytes(terms).
import { f64At, offset, setF64 } from "../common/memory";
import { BLOCK, leveragesOf, subtractFit } from "../linear/rows";
import { fillBlock, fillWith, termRow } from "./block";
import { columnsOf, scalingOf, termsOf } from "./design";

/** The model's value, in the units of y. In: factors f64[terms]. */
export function evaluate(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  x: usize,
  out: usize,
  design: usize,
  frame: usize,
  factors: usize,
): void {
  const unit = 1 / f64At(scalingOf(frame, columnsOf(design)), 0);
  const shift = f64At(scalingOf(frame, columnsOf(design)), 1);
  for (let start = from; start < to; start += BLOCK) {
    const padded = fillBlock(scratch, 0, x, 0, 0, start, to, design, frame);
    fillWith(scratch, padded, 0);
    subtractFit(scratch, termRow(scratch, 0), padded, termsOf(design), factors);
    for (let i = 0; i < padded; i++) setF64(out, start + i, (shift - f64At(scratch, i)) * unit);
  }
}

/** How much of one point's variance the fit has there, in units of 1 / rootScale². */
export function findLeverages(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  x: usize,
  out: usize,
  design: usize,
  frame: usize,
  inverse: usize,
): void {
  for (let start = from; start < to; start += BLOCK) {
    const padded = fillBlock(scratch, 0, x, 0, 0, start, to, design, frame);
    leveragesOf(termRow(scratch, 0), padded, inverse, termsOf(design), offset(out, start, 8));
  }
}
