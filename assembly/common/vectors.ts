import { f64At, offset, setF64 } from "./memory";

export function sumLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function sumIntegers(lanes: v128): i32 {
  const halves = i32x4.add(lanes, v128.shuffle<i32>(lanes, lanes, 2, 3, 2, 3));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}

/** sum + a · b, rounded twice as in scalar code. */
export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

/** sum + (a - b)². */
export function addSquaredGap(sum: v128, a: v128, b: v128): v128 {
  const gap = f64x2.sub(a, b);
  return addProduct(sum, gap, gap);
}

/** Σ a[i] · b[i] over f64[count]. */
export function dot(a: usize, b: usize, count: i32): f64 {
  let low = f64x2.splat(0);
  let high = low;
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const atA = offset(a, i, 8);
    const atB = offset(b, i, 8);
    low = addProduct(low, v128.load(atA), v128.load(atB));
    high = addProduct(high, v128.load(atA, 16), v128.load(atB, 16));
  }
  let sum = sumLanes(f64x2.add(low, high));
  for (; i < count; i++) sum += f64At(a, i) * f64At(b, i);
  return sum;
}

/** target[i] += factor · source[i], over f64[count]. */
export function addScaled(target: usize, source: usize, factor: f64, count: i32): void {
  const factors = f64x2.splat(factor);
  let i = 0;
  for (; i + 2 <= count; i += 2) {
    const at = offset(target, i, 8);
    v128.store(at, addProduct(v128.load(at), factors, v128.load(offset(source, i, 8))));
  }
  if (i < count) setF64(target, i, f64At(target, i) + factor * f64At(source, i));
}

/** values[i] *= factor, over f64[count]. */
export function scale(values: usize, count: i32, factor: f64): void {
  const factors = f64x2.splat(factor);
  let i = 0;
  for (; i + 2 <= count; i += 2) {
    const at = offset(values, i, 8);
    v128.store(at, f64x2.mul(v128.load(at), factors));
  }
  if (i < count) setF64(values, i, f64At(values, i) * factor);
}

/** Adding this leaves the nearest whole number in the low bits of a float. */
const ROUNDER: f32 = 12_582_912;

/** Rounds four floats of a size below 2^22 to i32, in fewer instructions than a conversion takes. */
export function nearestIntegers(floats: v128): v128 {
  return i32x4.sub(f32x4.add(floats, f32x4.splat(ROUNDER)), f32x4.splat(ROUNDER));
}
