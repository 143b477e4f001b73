// Points summed in equal cells of x, which puts them in order without a sort, and then in bins.
//
// A cell is f64[4] = Σ weight · (place, v, place², 1), where a place is u counted in cells.
// A bin is f64[3] = the mean u, the weight and the mean residual of some neighbouring cells.
import { f64At, offset, roundUp, setF64, setI32 } from "../common/memory";
import { pairAt, ROOT_SCALE, X_SCALE, Y_SCALE, Y_SHIFT } from "./basis";
import { blockBytes } from "./block";
import { evaluate } from "./evaluate";

const CELL_BYTES = 32;
const PLACES = 0;
const VALUES = 1;
const SQUARES = 2;
const WEIGHT = 3;

/** Adding this rounds a double to a whole number, which its low bits then hold. */
const ROUNDER: f64 = 6755399441055744;

function addToCell(cell: usize, front: v128, back: v128): void {
  v128.store(cell, f64x2.add(v128.load(cell), front));
  v128.store(cell, f64x2.add(v128.load(cell, 16), back), 16);
}

/**
 * Adds points to their cells in the order given, so it cannot be shared among threads.
 * In: x, y and w f64[count], readable up to a pair; w is 0 without weights.
 *     Cell 0 is centred on u = uMin, and `width` is that of a cell in u.
 *     Two more cells at the end take the constants, which V8 would otherwise splat in every turn.
 */
export function addToCells(
  cells: usize,
  cellCount: i32,
  uMin: f64,
  width: f64,
  x: usize,
  y: usize,
  w: usize,
  count: i32,
  basis: usize,
): void {
  const frame = offset(cells, cellCount, CELL_BYTES);
  setF64(frame, 0, uMin);
  setF64(frame, 1, 1 / width);
  setF64(frame, 2, ROUNDER);
  setF64(frame, 3, 1);
  setI32(frame, 8, cellCount - 1);
  const xScale = pairAt(basis, X_SCALE);
  const yScale = pairAt(basis, Y_SCALE);
  const yShift = pairAt(basis, Y_SHIFT);
  const start = pairAt(frame, 0);
  const perUnit = pairAt(frame, 1);
  const rounder = pairAt(frame, 2);
  const one = pairAt(frame, 3);
  const last = v128.load32_splat(frame, 32); // holds even if x changed since it was surveyed
  for (let i = 0; i < count; i += 2) {
    const u = f64x2.mul(v128.load(offset(x, i, 8)), xScale);
    let places = f64x2.mul(f64x2.sub(u, start), perUnit);
    let values = f64x2.sub(f64x2.mul(v128.load(offset(y, i, 8)), yScale), yShift);
    let squares = f64x2.mul(places, places);
    let weights = one;
    const indices = i32x4.min_u(f64x2.add(places, rounder), last);
    if (w) {
      const root = pairAt(basis, ROOT_SCALE);
      weights = f64x2.mul(f64x2.mul(v128.load(offset(w, i, 8)), root), root);
      places = f64x2.mul(places, weights);
      values = f64x2.mul(values, weights);
      squares = f64x2.mul(squares, weights);
    }
    const cell = offset(cells, i32x4.extract_lane(indices, 0), CELL_BYTES);
    const next = offset(cells, i32x4.extract_lane(indices, 2), CELL_BYTES);
    const front = v128.shuffle<f64>(places, values, 0, 2);
    const back = v128.shuffle<f64>(squares, weights, 0, 2);
    const nextFront = v128.shuffle<f64>(places, values, 1, 3);
    const nextBack = v128.shuffle<f64>(squares, weights, 1, 3);
    if (i + 1 === count) {
      addToCell(cell, front, back);
    } else if (cell === next) {
      // In sorted points each sum would wait for the last.
      addToCell(cell, f64x2.add(front, nextFront), f64x2.add(back, nextBack));
    } else {
      addToCell(cell, front, back);
      addToCell(next, nextFront, nextBack);
    }
  }
}

export function gatherScratchBytes(cellCount: i32, terms: i32): i32 {
  return 8 * (roundUp(2 * cellCount, 8) + 2) + blockBytes(terms);
}

function isUsed(cells: usize, index: i32): bool {
  return f64At(offset(cells, index, CELL_BYTES), WEIGHT) > 0;
}

/** The fewest cells that a bin must reach over, for there to be no more than `most` bins. */
function narrowestReach(cells: usize, cellCount: i32, most: i32): i32 {
  let reach = 0;
  for (let bins = most + 1; bins > most; ) {
    reach++;
    bins = 0;
    for (let i = 0; i < cellCount && bins <= most; i++) {
      if (!isUsed(cells, i)) continue;
      bins++;
      i += reach - 1;
    }
  }
  return reach;
}

/**
 * Writes up to `most` bins in ascending order, and returns their number. The curve's mean over a
 * cell is taken one standard deviation to either side, which is exact for a parabola.
 * In: basis, whose scales are all 1; factors f64[terms].
 */
export function gatherBins(
  cells: usize,
  cellCount: i32,
  uMin: f64,
  width: f64,
  basis: usize,
  terms: i32,
  factors: usize,
  most: i32,
  bins: usize,
  scratch: usize,
): i32 {
  let used = 0;
  for (let i = 0; i < cellCount; i++) {
    if (!isUsed(cells, i)) continue;
    const cell = offset(cells, i, CELL_BYTES);
    const mean = f64At(cell, PLACES) / f64At(cell, WEIGHT);
    const spread = sqrt(max(0, f64At(cell, SQUARES) / f64At(cell, WEIGHT) - mean * mean));
    setF64(scratch, used++, uMin + (mean - spread) * width);
    setF64(scratch, used++, uMin + (mean + spread) * width);
  }
  const rest = offset(scratch, roundUp(2 * cellCount, 8), 8);
  evaluate(0, used, rest, rest + 16, scratch, basis, terms, factors);

  const reach = used <= 2 * most ? 1 : narrowestReach(cells, cellCount, most);
  let count = 0;
  for (let i = 0, curve = scratch; i < cellCount; i++) {
    if (!isUsed(cells, i)) continue;
    let places: f64 = 0;
    let weight: f64 = 0;
    let residuals: f64 = 0;
    for (let j = i; j < min(i + reach, cellCount); j++) {
      if (!isUsed(cells, j)) continue;
      const cell = offset(cells, j, CELL_BYTES);
      const fitted = (f64At(curve, 0) + f64At(curve, 1)) / 2;
      places += f64At(cell, PLACES);
      weight += f64At(cell, WEIGHT);
      residuals += f64At(cell, VALUES) - fitted * f64At(cell, WEIGHT);
      curve += 16;
    }
    setF64(bins, 3 * count, uMin + (places / weight) * width);
    setF64(bins, 3 * count + 1, weight);
    setF64(bins, 3 * count + 2, residuals / weight);
    count++;
    i += reach - 1;
  }
  return count;
}
