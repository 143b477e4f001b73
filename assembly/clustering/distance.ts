import { f64At, offset } from "../common/memory";
import { addSquaredGap, sumLanes } from "../common/vectors";

/** From here one running sum would keep the processor waiting. */
const WIDE = 24;

function sumEights(a: usize, b: usize, count: i32): v128 {
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (const end = offset(a, count, 8); a < end; a += 64, b += 64) {
    sum0 = addSquaredGap(sum0, v128.load(a), v128.load(b));
    sum1 = addSquaredGap(sum1, v128.load(a, 16), v128.load(b, 16));
    sum2 = addSquaredGap(sum2, v128.load(a, 32), v128.load(b, 32));
    sum3 = addSquaredGap(sum3, v128.load(a, 48), v128.load(b, 48));
  }
  return f64x2.add(f64x2.add(sum0, sum1), f64x2.add(sum2, sum3));
}

/** The squared distance of two f64[columns]. It is the one measure that decides a label. */
export function squaredDistance(a: usize, b: usize, columns: i32): f64 {
  let pair = f64x2.splat(0);
  let j = 0;
  if (columns >= WIDE) {
    j = columns & -8;
    pair = sumEights(a, b, j);
  }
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
