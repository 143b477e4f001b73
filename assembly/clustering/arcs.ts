// Distances along a sphere, from the chords through it.
import { offset } from "../common/memory";
import { addProduct } from "../common/vectors";

/** Up to this sine, five terms of the arcsine's series are exact to rounding. */
const SHORT: f64 = 0.03;

export function arcsOf(chords: v128, radius: f64): v128 {
  const sines = f64x2.mul(chords, f64x2.splat(0.5 / radius));
  const squares = f64x2.mul(sines, sines);
  let series = addProduct(f64x2.splat(15.0 / 336), squares, f64x2.splat(105.0 / 3456));
  series = addProduct(f64x2.splat(3.0 / 40), squares, series);
  series = addProduct(f64x2.splat(1.0 / 6), squares, series);
  const shortArcs = addProduct(chords, f64x2.mul(chords, squares), series);
  const isShort = f64x2.le(sines, f64x2.splat(SHORT));
  if (i64x2.all_true(isShort)) return shortArcs;
  const first = Math.asin(min(1, f64x2.extract_lane(sines, 0)));
  const second = Math.asin(min(1, f64x2.extract_lane(sines, 1)));
  const longArcs = f64x2.mul(f64x2(first, second), f64x2.splat(2 * radius));
  return v128.bitselect(shortArcs, longArcs, isShort);
}

/** Turns squared distances f64[count], padded to a pair, into distances: arcs if there is a `radius`. */
export function takeRoots(values: usize, count: i32, radius: f64): void {
  for (let at = values, end = offset(values, count, 8); at < end; at += 16) {
    const roots = f64x2.sqrt(v128.load(at));
    v128.store(at, radius > 0 ? arcsOf(roots, radius) : roots);
  }
}
