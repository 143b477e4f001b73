// Real wide rows lie near a few directions. A sketch is a point's coordinates along some axes, and the
// length of the rest. No two sketches are further apart than their points, so a screen of sketches
// gives lower bounds. That holds for any axes that stretch no vector, and so in spite of their rounding.
//
//   axes:  | factor f64, 8 spare bytes | their addresses i32[32] | each axis, packed as a centre is |
import { clear, f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { addScaled, dot, scale } from "../common/vectors";
import { rowOf } from "./distance";
import { OUTSIDE, pairsOf, sampleRow } from "./grid";
import { Lloyd, lloydBytes, packedBytes, resize } from "./lloyd-state";
import {
  finishPacking,
  gatherPoints,
  HALF_NORMS,
  listTile,
  multiplyTile,
  POINTS,
  TILE,
  tileBytes,
} from "./screen";

export const SKETCH_COLUMNS = 32;
const AXES = SKETCH_COLUMNS - 1;

/** What rounding the sketches at both ends adds to the error of a distance, in steps. */
export const SKETCH_ERROR = 9;

const ADDRESSES: usize = 16;
const PACKED: usize = ADDRESSES + 4 * SKETCH_COLUMNS;
const AXIS_LENGTH: f64 = 32_000;

/** Each round of the subspace iteration takes this many other rows. */
const ROUNDS = 2;
const ROUND_ROWS = 256;

export function sketchColumns(): i32 {
  return SKETCH_COLUMNS;
}

export function axesBytes(columns: i32): i32 {
  return <i32>PACKED + SKETCH_COLUMNS * packedBytes(columns);
}

export function axesScratchBytes(columns: i32): i32 {
  return 8 * columns * (2 * AXES + 1);
}

function readRow(grid: usize, row: i32, columns: i32, out: usize): void {
  const point = offset(grid, row, 4 * pairsOf(columns));
  const isInside = load<i16>(point) !== OUTSIDE;
  for (let j = 0; j < columns; j++)
    setF64(out, j, isInside ? <f64>load<i16>(offset(point, j, 2)) : 0);
}

/** Gram-Schmidt. An axis that adds nothing becomes zeros. */
function orthonormalize(axes: usize, columns: i32): void {
  for (let a = 0; a < AXES; a++) {
    const axis = rowOf(axes, a, columns);
    const before = dot(axis, axis, columns);
    for (let b = 0; b < a; b++)
      addScaled(
        axis,
        rowOf(axes, b, columns),
        -dot(axis, rowOf(axes, b, columns), columns),
        columns,
      );
    const squared = dot(axis, axis, columns);
    scale(axis, columns, squared > 1e-16 * before ? 1 / sqrt(squared) : 0);
  }
}

/**
 * Finds about the principal axes of a grid's rows. Returns the share of their variance that these
 * hold, leaving out the first axis, which may be no more than the way to the mean.
 */
export function findAxes(grid: usize, rows: i32, columns: i32, block: usize, scratch: usize): f64 {
  const point = scratch;
  let axes = rowOf(scratch, 1, columns);
  let next = rowOf(axes, AXES, columns);
  let sample = 0;
  let held: f64 = 0;
  let total: f64 = 0;
  for (; sample < AXES; sample++)
    readRow(grid, sampleRow(sample, 0, rows), columns, rowOf(axes, sample, columns));
  for (let round = 0; round < ROUNDS; round++) {
    orthonormalize(axes, columns);
    clear(next, AXES, 8 * columns);
    held = total = 0;
    for (let i = 0; i < ROUND_ROWS; i++) {
      readRow(grid, sampleRow(sample++, 0, rows), columns, point);
      total += dot(point, point, columns);
      for (let a = 0; a < AXES; a++) {
        const along = dot(point, rowOf(axes, a, columns), columns);
        addScaled(rowOf(next, a, columns), point, along, columns);
        if (a > 0) held += along * along;
        else total -= along * along;
      }
    }
    const spent = axes;
    axes = next;
    next = spent;
  }
  orthonormalize(axes, columns);
  packAxes(axes, columns, block);
  return held / total;
}

function packAxes(axes: usize, columns: i32, block: usize): void {
  clear(block, 1, axesBytes(columns));
  for (let a = 0; a < SKETCH_COLUMNS; a++)
    setI32(block + ADDRESSES, a, <i32>offset(block + PACKED, a, packedBytes(columns)));
  for (let a = 0; a < AXES; a++) {
    const axis = rowOf(axes, a, columns);
    for (let j = 0; j < columns; j++) {
      setF64(axis, j, nearest(AXIS_LENGTH * f64At(axis, j)));
      store<i16>(offset(<usize>i32At(block + ADDRESSES, a), j, 2), <i16>f64At(axis, j), 16);
    }
  }
  // By Gershgorin's theorem, no squared length grows by more than a row of the Gram matrix sums to.
  let stretch: f64 = 1;
  for (let a = 0; a < AXES; a++) {
    let sum: f64 = 1;
    for (let b = 0; b < AXES; b++)
      sum += abs(dot(rowOf(axes, a, columns), rowOf(axes, b, columns), columns));
    stretch = max(stretch, sum);
  }
  setF64(block, 0, 1 / sqrt(stretch));
}

export function sketchScratchBytes(columns: i32): i32 {
  return 4 * TILE + tileBytes(SKETCH_COLUMNS, columns);
}

/**
 * Sketches the points `from` to `to`, which are `rowBytes` apart, to places that are `outBytes` apart.
 * The length of the rest gets the `sign`. Scratch: sketchScratchBytes.
 */
export function sketchRows(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  points: usize,
  rowBytes: i32,
  columns: i32,
  axes: usize,
  out: usize,
  outBytes: i32,
  sign: f64,
): void {
  const pairs = pairsOf(columns);
  const tile = scratch + 4 * TILE;
  const products = offset(tile + POINTS, pairs, 32);
  const factor = f64At(axes, 0);
  for (let start = from; start < to; start += TILE) {
    listTile(scratch, start, to);
    gatherPoints(points, rowBytes, pairs, scratch, tile);
    multiplyTile(tile, pairs, axes + ADDRESSES, SKETCH_COLUMNS, 0);
    for (let lane = 0; lane < min(TILE, to - start); lane++) {
      const sketch = offset(out, start + lane, outBytes);
      let rest = 2 * <f64>i32At(tile + HALF_NORMS, lane);
      for (let a = 0; a < AXES; a++) {
        const along = factor * <f64>i32At(products, a * TILE + lane);
        rest -= along * along;
        store<i16>(offset(sketch, a, 2), <i16>nearest(along));
      }
      store<i16>(offset(sketch, AXES, 2), <i16>nearest(sign * sqrt(max(rest, 0))));
    }
  }
}

/** The state of a screen of sketches, after the scratch for sketching its centres. */
export function sketchStateBytes(k: i32, columns: i32): f64 {
  return sketchScratchBytes(columns) + lloydBytes(k, SKETCH_COLUMNS);
}

export function attachSketch(state: usize, block: usize, axes: usize, sketches: usize): void {
  const lloyd = changetype<Lloyd>(state);
  lloyd.axes = axes;
  lloyd.sketch = block + <usize>sketchScratchBytes(lloyd.columns);
  clear(lloyd.sketch, 1, offsetof<Lloyd>());
  changetype<Lloyd>(lloyd.sketch).columns = SKETCH_COLUMNS;
  changetype<Lloyd>(lloyd.sketch).grid = sketches;
}

/** Packs the sketches of the centres, which are packed already and so negated. */
export function sketchCenters(lloyd: Lloyd): void {
  const columns = lloyd.columns;
  const sketch = changetype<Lloyd>(lloyd.sketch);
  const scratch = lloyd.sketch - <usize>sketchScratchBytes(columns);
  resize(sketch, lloyd.k);
  const out = sketch.packed + 16;
  sketchRows(
    0,
    lloyd.k,
    0,
    scratch,
    lloyd.packed + 16,
    packedBytes(columns),
    columns,
    lloyd.axes,
    out,
    packedBytes(SKETCH_COLUMNS),
    -1,
  );
  finishPacking(sketch);
}
