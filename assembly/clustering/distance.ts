import { f64At, offset } from "../common/memory";
import { addSquaredGap, sumLanes } from "../common/vectors";

/** The squared distance of two f64[columns]. It is the one measure that decides a label. */
export function squaredDistance(a: usize, b: usize, columns: i32): f64 {
  let pair = f64x2.splat(0);
  let j = 0;
  for (; j + 2 <= columns; j += 2) {
    pair = addSquaredGap(pair, v128.load(offset(a, j, 8)), v128.load(offset(b, j, 8)));
  }
  const gap = j < columns ? f64At(a, j) - f64At(b, j) : 0;
  return sumLanes(pair) + gap * gap;
}

/** The address of a row in f64[rows · columns]. */
export function rowOf(table: usize, row: i32, columns: i32): usize {
  return offset(table, row, columns << 3);
}
