// A panel is 8 points with one in each lane: f64[8 · columns], a row for each column.
import { f64At, offset, setF64 } from "../common/memory";
import { addSquaredGap } from "../common/vectors";
import { rowOf } from "./distance";
import { strideOf } from "./partition";

export const PANEL = 8;

/** Takes the rows from `first` on. Past the last of `rows` it repeats that one. */
export function fillPanel(panel: usize, points: usize, rows: i32, columns: i32, first: i32): void {
  for (let lane = 0; lane < PANEL; lane++) {
    const point = rowOf(points, min(first + lane, rows - 1), columns);
    for (let j = 0; j < columns; j++) setF64(panel, j * PANEL + lane, f64At(point, j));
  }
}

/** Writes the squared distances from a panel to each of `count` points, as f64[8] `stride` bytes apart. */
export function measurePanel(
  panel: usize,
  points: usize,
  count: i32,
  columns: i32,
  out: usize,
  stride: usize,
): void {
  const end = offset(panel, columns, 8 * PANEL);
  for (let i = 0; i < count; i++, out += stride) {
    let sum0 = f64x2.splat(0);
    let sum1 = sum0;
    let sum2 = sum0;
    let sum3 = sum0;
    let at = panel;
    do {
      const coordinate = v128.load64_splat(points);
      sum0 = addSquaredGap(sum0, coordinate, v128.load(at));
      sum1 = addSquaredGap(sum1, coordinate, v128.load(at, 16));
      sum2 = addSquaredGap(sum2, coordinate, v128.load(at, 32));
      sum3 = addSquaredGap(sum3, coordinate, v128.load(at, 48));
      points += 8;
      at += 8 * PANEL;
    } while (at < end);
    v128.store(out, sum0);
    v128.store(out, sum1, 16);
    v128.store(out, sum2, 32);
    v128.store(out, sum3, 48);
  }
}

/**
 * Fills the panels `from` to `to` of a table of squared distances, each with its mirror image.
 * Out: table f64[stride · stride], as partition.ts pads it. Scratch: a panel.
 */
export function fillTable(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  points: usize,
  rows: i32,
  columns: i32,
  table: usize,
): void {
  const stride = strideOf(rows);
  for (let first = PANEL * from; first < PANEL * to; first += PANEL) {
    const corner = offset(table, first * stride + first, 8);
    fillPanel(scratch, points, rows, columns, first);
    measurePanel(scratch, rowOf(points, first, columns), rows - first, columns, corner, 8 * stride);
    for (let i = PANEL; i < stride - first; i++) {
      const below = offset(corner, min(i, rows - first - 1) * stride, 8);
      for (let lane = 0; lane < PANEL; lane++)
        setF64(corner, lane * stride + i, f64At(below, lane));
    }
  }
}
