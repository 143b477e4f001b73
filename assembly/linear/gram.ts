import { accumulate, clear, offset, roundUp } from "../common/memory";
import { addProduct, sumLanes } from "../common/vectors";
import { ROW_BYTES, rowAt } from "./rows";
import { triangleRow } from "./solve";

/** A tile is four rows against two, with a pair of sums for each of the eight products. */
const TILE_BYTES = 128;

/**
 * Adds the product of every two rows of a block to a triangle. Each is rounded as `dot` rounds it, with one
 * sum over the even pairs of points and one over the odd.
 * Scratch: spare, 2 · TILE_BYTES; and up to three rows after the last, which fill its tile.
 */
export function addGram(gram: usize, rows: usize, padded: i32, terms: i32, spare: usize): void {
  for (let k = terms; k < roundUp(terms, 4); k++) clear(rowAt(rows, k), padded, 8);
  for (let top = 0; top < terms; top += 4) {
    const bottom = min(top + 4, terms);
    for (let left = 0; left < bottom; left += 2) {
      sumTile(rowAt(rows, top), rowAt(rows, left), padded, spare);
      sumTile(rowAt(rows, top) + 16, rowAt(rows, left) + 16, padded, spare + TILE_BYTES);
      for (let i = top; i < bottom; i++) {
        for (let j = left; j <= min(left + 1, i); j++) {
          const at = offset(spare, 2 * (i - top) + j - left, 16);
          const sums = f64x2.add(v128.load(at), v128.load(at, TILE_BYTES));
          accumulate(triangleRow(gram, i), j, sumLanes(sums));
        }
      }
    }
  }
}

/** Over every other pair of points, for the rows a to d from `four` against the rows 0 and 1 from `two`. */
function sumTile(four: usize, two: usize, padded: i32, out: usize): void {
  let a0 = f64x2.splat(0);
  let a1 = a0;
  let b0 = a0;
  let b1 = a0;
  let c0 = a0;
  let c1 = a0;
  let d0 = a0;
  let d1 = a0;
  for (let left = padded; left > 0; left -= 4, four += 32, two += 32) {
    const first = v128.load(two);
    const second = v128.load(two, ROW_BYTES);
    const a = v128.load(four);
    a0 = addProduct(a0, a, first);
    a1 = addProduct(a1, a, second);
    const b = v128.load(four, ROW_BYTES);
    b0 = addProduct(b0, b, first);
    b1 = addProduct(b1, b, second);
    const c = v128.load(four, 2 * ROW_BYTES);
    c0 = addProduct(c0, c, first);
    c1 = addProduct(c1, c, second);
    const d = v128.load(four, 3 * ROW_BYTES);
    d0 = addProduct(d0, d, first);
    d1 = addProduct(d1, d, second);
  }
  v128.store(out, a0);
  v128.store(out, a1, 16);
  v128.store(out, b0, 32);
  v128.store(out, b1, 48);
  v128.store(out, c0, 64);
  v128.store(out, c1, 80);
  v128.store(out, d0, 96);
  v128.store(out, d1, 112);
}
