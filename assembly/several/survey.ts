// The looks at the points that come before a fit. Their input is that of block.ts.
import { f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { cellAt, columnsOf, loadPair, rootScaleAt, scalingOf, stepOf } from "./design";

/** The address of a point's value, where y and then w follow the columns. */
function valueAt(x: usize, y: usize, w: usize, design: usize, point: i32, column: i32): usize {
  const columns = columnsOf(design);
  return column < columns
    ? cellAt(x, design, point, column)
    : offset(column > columns ? w : y, point, 8);
}

function stepIn(design: usize, column: i32): i32 {
  return column < columnsOf(design) ? stepOf(design) : 8;
}

/**
 * Moves the points that count to the front, and returns how many they are. It drops those of weight
 * 0, and with `dropMissing` those with a NaN. A point that is otherwise invalid stays, to be found.
 * Scratch: f64[count], writable up to a multiple of 4.
 */
export function keepUsable(
  x: usize,
  y: usize,
  w: usize,
  design: usize,
  count: i32,
  dropMissing: i32,
  scratch: usize,
): i32 {
  const lists = columnsOf(design) + (w ? 2 : 1);
  // Only a point whose values add up to NaN needs a closer look.
  memory.copy(scratch, y, (<usize>count) << 3);
  for (let j = 0; dropMissing && j < columnsOf(design); j++)
    addValues(scratch, cellAt(x, design, 0, j), stepOf(design), count);
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const isSound = !isNaN(f64At(scratch, i)) && (!w || f64At(w, i) > 0);
    if (isSound || !isDropped(x, y, w, design, i, dropMissing)) setI32(scratch, kept++, i);
  }
  for (let j = 0; kept < count && j < lists; j++) {
    const list = valueAt(x, y, w, design, 0, j);
    const step = stepIn(design, j);
    for (let i = 0; i < kept; i++)
      store<f64>(offset(list, i, step), load<f64>(offset(list, i32At(scratch, i), step)));
  }
  return kept;
}

function addValues(sums: usize, values: usize, step: usize, count: i32): void {
  for (let left = count; left > 0; left -= 2, sums += 16, values += 2 * step)
    v128.store(sums, f64x2.add(v128.load(sums), loadPair(values, step)));
}

function isDropped(
  x: usize,
  y: usize,
  w: usize,
  design: usize,
  point: i32,
  dropMissing: i32,
): bool {
  const weight = w ? f64At(w, point) : 1;
  let missing = false;
  for (let j = 0; j < columnsOf(design) + (w ? 2 : 1); j++) {
    const value = load<f64>(valueAt(x, y, w, design, point, j));
    if (abs(value) === Infinity || weight < 0) return false;
    if (isNaN(value)) missing = true;
  }
  return missing ? dropMissing !== 0 : weight === 0;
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
    const step = stepIn(design, j);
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
    const step = stepIn(design, j);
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
