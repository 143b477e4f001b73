import { f64At, offset, setF64 } from "../common/memory";
import { dot, sumLanes } from "../common/vectors";
import { addScaledCompensated, productLow, sumError } from "./compensated";
import { rowAt } from "./rows";

/**
 * `subtractFit` and then `addProjections` to zero, in twice the precision.
 * In: factors f64[2 · terms], the high parts and then the low. Each row's low parts lie `lowBytes` after it.
 */
export function projectPrecisely(
  sums: usize,
  r: usize,
  rows: usize,
  lowBytes: usize,
  padded: i32,
  terms: i32,
  factors: usize,
): void {
  for (let k = 0; k < terms; k++) {
    const low = -f64At(factors, terms + k);
    addScaledCompensated(r, rowAt(rows, k), lowBytes, -f64At(factors, k), low, padded);
  }
  // The high parts have cancelled, so the low parts may be the larger.
  for (let at = r; at < offset(r, padded, 8); at += 16) {
    const high = v128.load(at);
    const low = v128.load(at + lowBytes);
    v128.store(at, f64x2.add(high, low));
    v128.store(at + lowBytes, sumError(high, low, f64x2.add(high, low)));
  }
  setF64(sums, 0, dot(r, r, padded));
  for (let k = 0; k < terms; k++)
    setF64(sums, 1 + k, dotCompensated(r, rowAt(rows, k), lowBytes, padded));
}

function dotCompensated(a: usize, b: usize, lowBytes: usize, padded: i32): f64 {
  let high = f64x2.splat(0);
  let low = high;
  const end = offset(a, padded, 8);
  for (; a < end; a += 16, b += 16) {
    const term = f64x2.mul(v128.load(a), v128.load(b));
    const termLow = inline.always(
      productLow(v128.load(a), v128.load(a + lowBytes), v128.load(b), v128.load(b + lowBytes)),
    );
    const sum = f64x2.add(high, term);
    low = f64x2.add(low, f64x2.add(termLow, sumError(high, term, sum)));
    high = sum;
  }
  return sumLanes(high) + sumLanes(low);
}
