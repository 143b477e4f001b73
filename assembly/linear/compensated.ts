// Twice the precision of a double: a number is what plain arithmetic gives (high) plus the rounding
// errors made on the way (low). The errors of sums are Knuth's, those of products Dekker's.
import { offset } from "../common/memory";
import { addProduct } from "../common/vectors";

/** a + b - sum, exactly, where sum is the rounded a + b. */
export function sumError(a: v128, b: v128, sum: v128): v128 {
  const bPart = f64x2.sub(sum, a);
  return f64x2.add(f64x2.sub(a, f64x2.sub(sum, bPart)), f64x2.sub(b, bPart));
}

function upperHalf(value: v128): v128 {
  const spread = f64x2.mul(value, f64x2.splat(134217729)); // 2^27 + 1
  return f64x2.sub(spread, f64x2.sub(spread, value));
}

/** The low part of (a + aLow) · (b + bLow), whose high part is the rounded a · b. */
export function productLow(a: v128, aLow: v128, b: v128, bLow: v128): v128 {
  const aUpper = upperHalf(a);
  const bUpper = upperHalf(b);
  const aLower = f64x2.sub(a, aUpper);
  const bLower = f64x2.sub(b, bUpper);
  let error = f64x2.sub(f64x2.mul(aUpper, bUpper), f64x2.mul(a, b));
  error = addProduct(addProduct(error, aUpper, bLower), aLower, bUpper);
  error = addProduct(error, aLower, bLower);
  return addProduct(addProduct(error, a, bLow), aLow, b);
}

/** target += factor · source, over an even count. Each low part lies `lowBytes` after its high. */
export function addScaledCompensated(
  target: usize,
  source: usize,
  lowBytes: usize,
  factor: f64,
  factorLow: f64,
  count: i32,
): void {
  const high = f64x2.splat(factor);
  const low = f64x2.splat(factorLow);
  const end = offset(target, count, 8);
  for (; target < end; target += 16, source += 16) {
    const value = v128.load(source);
    const term = f64x2.mul(high, value);
    const termLow = inline.always(productLow(high, low, value, v128.load(source + lowBytes)));
    const before = v128.load(target);
    const sum = f64x2.add(before, term);
    const error = f64x2.add(termLow, sumError(before, term, sum));
    v128.store(target, sum);
    v128.store(target + lowBytes, f64x2.add(v128.load(target + lowBytes), error));
  }
}
