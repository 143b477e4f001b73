import { f64At, offset, setF64 } from "./memory";

/** Writes the least and the greatest of values[from] to values[to], or NaN twice if any is not finite. */
export function findExtremes(values: usize, from: i32, to: i32, out: usize): void {
  // The last four may overlap those before, which does no harm.
  const last = offset(values, to - 4, 8);
  let least = f64x2.splat(f64At(values, from));
  let greatest = least;
  let poison = f64x2.splat(0);
  if (to - from < 4) {
    for (let i = from; i < to; i++) {
      const value = f64x2.splat(f64At(values, i));
      least = f64x2.pmin(least, value);
      greatest = f64x2.pmax(greatest, value);
      poison = v128.or(poison, f64x2.sub(value, value));
    }
  } else {
    for (let next = offset(values, from, 8); next < last + 32; next += 32) {
      const low = v128.load(min(next, last));
      const high = v128.load(min(next, last), 16);
      least = f64x2.pmin(least, f64x2.pmin(low, high));
      greatest = f64x2.pmax(greatest, f64x2.pmax(low, high));
      poison = v128.or(poison, v128.or(f64x2.sub(low, low), f64x2.sub(high, high)));
    }
  }
  const flaw: f64 = v128.any_true(poison) ? NaN : 0;
  setF64(out, 0, min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)) + flaw);
  setF64(out, 1, max(f64x2.extract_lane(greatest, 0), f64x2.extract_lane(greatest, 1)) + flaw);
}

/** The largest magnitude in f64[count], or NaN if a value is not finite. */
export function largestIn(values: usize, count: i32): f64 {
  let low = f64x2.splat(0);
  let high = low;
  let poison = low;
  let i = 0;
  for (; i + 4 <= count; i += 4) {
    const first = f64x2.abs(v128.load(offset(values, i, 8)));
    const second = f64x2.abs(v128.load(offset(values, i, 8), 16));
    low = f64x2.pmax(low, first);
    high = f64x2.pmax(high, second);
    poison = v128.or(poison, f64x2.ne(f64x2.add(first, second), f64x2.add(first, second)));
  }
  low = f64x2.pmax(low, high);
  let largest = max(f64x2.extract_lane(low, 0), f64x2.extract_lane(low, 1));
  for (; i < count; i++) largest = max(largest, abs(f64At(values, i)));
  return v128.any_true(poison) || largest === Infinity ? NaN : largest;
}
