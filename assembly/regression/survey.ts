// The first look at the points. In: x, y and w f64[to]; w is 0 without weights.

import { findExtremes } from "../common/extremes";
import { sumLogs } from "../common/logarithm";
import { f64At, setF64 } from "../common/memory";

/**
 * Moves the points that count to the front, and returns how many they are. It drops those of weight
 * 0, and with `dropMissing` those with a NaN. A point that is otherwise invalid stays, to be found.
 */
export function keepUsable(x: usize, y: usize, w: usize, count: i32, dropMissing: i32): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const u = f64At(x, i);
    const v = f64At(y, i);
    const weight = w ? f64At(w, i) : 1;
    setF64(x, kept, u);
    setF64(y, kept, v);
    if (w) setF64(w, kept, weight);
    if (weight > 0 && !isNaN(u + v)) {
      kept++;
      continue;
    }
    const missing = isNaN(u) || isNaN(v) || isNaN(weight);
    const invalid = abs(u) === Infinity || abs(v) === Infinity || weight === Infinity || weight < 0;
    kept += <i32>(invalid || (missing ? !dropMissing : weight !== 0));
  }
  return kept;
}

/** Partial: f64[7]: the extremes of x, of y and of w, then Σ ln w. */
export function surveyPoints(
  from: i32,
  to: i32,
  partial: usize,
  _scratch: usize,
  x: usize,
  y: usize,
  w: usize,
): void {
  findExtremes(x, from, to, partial);
  findExtremes(y, from, to, partial + 16);
  v128.store(partial, f64x2.splat(1), 32);
  if (w) findExtremes(w, from, to, partial + 32);
  setF64(partial, 6, w ? sumLogs(w, from, to) : 0);
}

/** Adds to `seen`, which holds `count` different values, until it has `enough`. Returns the count. */
export function collectDistinct(
  values: usize,
  length: i32,
  seen: usize,
  count: i32,
  enough: i32,
): i32 {
  for (let i = 0; i < length && count < enough; i++) {
    setF64(seen, count, f64At(values, i));
    let at = 0;
    while (f64At(seen, at) !== f64At(values, i) && at < count) at++;
    count += <i32>(at === count);
  }
  return count;
}
