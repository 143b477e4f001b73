// Power iteration on the minors of one matrix, each without one item's row and column.
//
// A minor acts on a vector as the whole matrix does, as long as that item's entry is kept at 0. So
// no minor is ever made, and one pass over the matrix takes a step for eight of them.
//
//   tile: f64[n + 1][8], a vector in each column; the last row is spare
import { f64At, offset, setF64 } from "../common/memory";
import { addProduct } from "../common/vectors";
import { toleranceOf } from "./power-iteration";

const TILE = 8;
const ROW_BYTES = 8 * TILE;

/** Only strongly cyclic judgments need more. */
const MAX_STEPS = 100;

export function minorsBytes(n: i32): i32 {
  return 2 * (n + 1) * ROW_BYTES;
}

/**
 * The principal eigenvectors without each of the items `from` to `to`. O(n²) a step for each.
 * In:      matrix f64[n²], complete, n > 1; start f64[n], its own eigenvector.
 * Out:     weights f64[to · n], each summing to 1, with 0 for the item. One that did not settle
 *          starts with NaN.
 * Scratch: minorsBytes(n).
 */
export function weighMinors(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  matrix: usize,
  n: i32,
  start: usize,
  weights: usize,
): void {
  const image = offset(scratch, n + 1, ROW_BYTES);
  for (let first = from; first < to; first += TILE) {
    const count = min(TILE, to - first);
    for (let at = 0; at < n * TILE; at++) setF64(scratch, at, f64At(start, at / TILE));
    for (let c = 0; c < count; c++) {
      setF64(scratch, (first + c) * TILE + c, 0);
      setF64(weights, (first + c) * n, NaN);
    }
    for (let step = 0, open = count; step < MAX_STEPS && open > 0; step++) {
      multiplyTile(matrix, n, scratch, image);
      for (let c = 0; c < count; c++) {
        const out = offset(weights, first + c, 8 * n);
        const column = offset(scratch, c, 8);
        if (!isNaN(f64At(out, 0)) || !advance(column, offset(image, c, 8), n, first + c)) continue;
        for (let i = 0; i < n; i++) setF64(out, i, f64At(column, i * TILE));
        open--;
      }
    }
  }
}

/** Replaces a tile's column by its normalised image, and says whether the two enclose the eigenvalue. */
function advance(column: usize, image: usize, n: i32, removed: i32): bool {
  let least = Infinity;
  let greatest: f64 = 0;
  let sum: f64 = 0;
  setF64(image, removed * TILE, 0);
  for (let i = 0; i < n; i++) {
    if (i === removed) continue;
    const ratio = f64At(image, i * TILE) / f64At(column, i * TILE);
    if (ratio < least) least = ratio;
    if (ratio > greatest) greatest = ratio;
    sum += f64At(image, i * TILE);
  }
  for (let i = 0; i < n; i++) setF64(column, i * TILE, f64At(image, i * TILE) / sum);
  return greatest <= least * (1 + toleranceOf(n));
}

/** out = matrix · tile, two rows at a time. An odd last row is taken twice. */
function multiplyTile(matrix: usize, n: i32, tile: usize, out: usize): void {
  const end = offset(tile, n, ROW_BYTES);
  for (let i = 0; i < n; i += 2) {
    let upper = offset(matrix, i, 8 * n);
    let lower = offset(matrix, min(i + 1, n - 1), 8 * n);
    let upper0 = f64x2.splat(0);
    let upper1 = upper0;
    let upper2 = upper0;
    let upper3 = upper0;
    let lower0 = upper0;
    let lower1 = upper0;
    let lower2 = upper0;
    let lower3 = upper0;
    for (let at = tile; at < end; at += ROW_BYTES, upper += 8, lower += 8) {
      const above = v128.load64_splat(upper);
      const below = v128.load64_splat(lower);
      const pair0 = v128.load(at);
      const pair1 = v128.load(at, 16);
      const pair2 = v128.load(at, 32);
      const pair3 = v128.load(at, 48);
      upper0 = addProduct(upper0, above, pair0);
      lower0 = addProduct(lower0, below, pair0);
      upper1 = addProduct(upper1, above, pair1);
      lower1 = addProduct(lower1, below, pair1);
      upper2 = addProduct(upper2, above, pair2);
      lower2 = addProduct(lower2, below, pair2);
      upper3 = addProduct(upper3, above, pair3);
      lower3 = addProduct(lower3, below, pair3);
    }
    const rows = offset(out, i, ROW_BYTES);
    v128.store(rows, upper0);
    v128.store(rows, upper1, 16);
    v128.store(rows, upper2, 32);
    v128.store(rows, upper3, 48);
    v128.store(rows, lower0, 64);
    v128.store(rows, lower1, 80);
    v128.store(rows, lower2, 96);
    v128.store(rows, lower3, 112);
  }
}
