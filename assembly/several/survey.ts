// The looks at the points that come before a fit. Their input is that of block.ts.
import { f64At, offset, setF64 } from "../common/memory";
import { cellAt, columnsOf, rootScaleAt, scalingOf, stepOf } from "./design";

/** The address of a point's value, where y and then w follow the columns. */
function valueAt(x: usize, y: usize, w: usize, design: usize, point: i32, column: i32): usize {
  const columns = columnsOf(design);
  return column < columns
    ? cellAt(x, design, point, column)
    : offset(column > columns ? w : y, point, 8);
}

/**
 * Moves the points that count to the front, and returns how many they are. It drops those of weight
 * 0, and with `dropMissing` those with a NaN. A point that is otherwise invalid stays, to be found.
 */
export function keepUsable(
  x: usize,
  y: usize,
  w: usize,
  design: usize,
  count: i32,
  dropMissing: i32,
): i32 {
  const lists = columnsOf(design) + (w ? 2 : 1);
  const across = cellAt(x, design, 0, 1) - x;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const weight = w ? f64At(w, i) : 1;
    let sum = f64At(y, i);
    for (let j = columnsOf(design), at = cellAt(x, design, i, 0); j > 0; j--, at += across)
      sum += load<f64>(at);
    if (!(weight > 0) || isNaN(sum)) {
      let missing = false;
      let invalid = weight < 0;
      for (let j = 0; j < lists; j++) {
        const value = load<f64>(valueAt(x, y, w, design, i, j));
        if (isNaN(value)) missing = true;
        if (abs(value) === Infinity) invalid = true;
      }
      if (!invalid && (missing ? dropMissing !== 0 : weight === 0)) continue;
    }
    for (let j = 0; kept < i && j < lists; j++)
      store<f64>(valueAt(x, y, w, design, kept, j), load<f64>(valueAt(x, y, w, design, i, j)));
    kept++;
  }
  return kept;
}

/**
 * Partial: f64[2 · (columns + 2)]: for each column, y and w, the largest magnitude and the first value.
 * The magnitude is NaN if a value is not finite, or a weight is negative.
 */
export function findMagnitudes(
  from: i32,
  to: i32,
  partial: usize,
  _scratch: usize,
  x: usize,
  y: usize,
  w: usize,
  design: usize,
): void {
  const columns = columnsOf(design);
  v128.store(offset(partial, columns + 1, 16), f64x2.splat(1));
  for (let j = 0; j < columns + (w ? 2 : 1); j++) {
    const step = j < columns ? stepOf(design) : 8;
    const least: f64 = j > columns ? 0 : -f64.MAX_VALUE;
    const first = valueAt(x, y, w, design, from, j);
    let largest: f64 = 0;
    for (let i = from, at = first; i < to; i++, at += step) {
      const value = load<f64>(at);
      if (!(value >= least && value <= f64.MAX_VALUE)) largest = NaN;
      if (abs(value) > largest) largest = abs(value);
    }
    setF64(partial, 2 * j, largest);
    setF64(partial, 2 * j + 1, load<f64>(first));
  }
}

/** Partial: f64[columns + 2]: the weighted sum of u for each column and y, and the sum of the weights. */
export function sumColumns(
  from: i32,
  to: i32,
  partial: usize,
  _scratch: usize,
  x: usize,
  y: usize,
  w: usize,
  design: usize,
  frame: usize,
): void {
  const columns = columnsOf(design);
  const root = load<f64>(rootScaleAt(frame, design));
  for (let j = 0; j <= columns; j++) {
    const step = j < columns ? stepOf(design) : 8;
    const scale = f64At(scalingOf(frame, j), 0);
    const shift = f64At(scalingOf(frame, j), 1);
    let sum: f64 = 0;
    let total: f64 = 0;
    for (let i = from, at = valueAt(x, y, w, design, from, j); i < to; i++, at += step) {
      const weight = w ? f64At(w, i) * root * root : 1;
      sum += weight * (load<f64>(at) * scale - shift);
      total += weight;
    }
    setF64(partial, j, sum);
    setF64(partial, columns + 1, total);
  }
}
