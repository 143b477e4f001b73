// A cluster's profile bounds a point's mean distance to its members without touching them.
//
// With w = member - mean, v = point - mean and z the distance, E z² = |v|² + E|w|². Then
//   E z >= |v|                                 (Jensen)
//   E z >= sqrt(E z² / (1 + Var z² / (E z²)²))  (Hölder)
//   Var z² = 4 v' E[w w'] v - 4 v · E[w |w|²] + Var |w|²
// The second bound is the one that works in many dimensions, where clusters overlap.
//
// Layout, f64: spread E|w|², Var |w|², mass, anchor[columns], mean - anchor [columns], and in a detailed
// profile E[w |w|²] [columns] and the lower triangle of E[w w'] with its diagonal halved.
// Higher moments are in units of the spread, so that fourth powers stay in range.
import { clear, f64At, i32At, offset, setF64 } from "../common/memory";
import { addProduct, addScaled, dot, scale, sumLanes } from "../common/vectors";
import { rowOf } from "./distance";
import { weightOf } from "./lloyd-state";

/** The triangle pays when it costs far less than the members do. */
function isDetailed(size: i32, columns: i32): bool {
  return size >= 2 * columns + 32;
}

export function profileLength(size: i32, columns: i32): i32 {
  return 3 + 2 * columns + (isDetailed(size, columns) ? (columns * (columns + 3)) >> 1 : 0);
}

/** The total weight of the members. */
export function massOf(profile: usize): f64 {
  return f64At(profile, 2);
}

/** Writes point - mean to out f64[columns] and returns its squared length. */
export function fromMean(profile: usize, point: usize, columns: i32, out: usize): f64 {
  const anchor = profile + 24;
  const mean = offset(anchor, columns, 8);
  let squares = f64x2.splat(0);
  let at: usize = 0;
  for (; at + 16 <= (<usize>columns) << 3; at += 16) {
    const gap = f64x2.sub(
      f64x2.sub(v128.load(point + at), v128.load(anchor + at)),
      v128.load(mean + at),
    );
    v128.store(out + at, gap);
    squares = addProduct(squares, gap, gap);
  }
  if (!(columns & 1)) return sumLanes(squares);
  const gap = load<f64>(point + at) - load<f64>(anchor + at) - load<f64>(mean + at);
  store<f64>(out + at, gap);
  return sumLanes(squares) + gap * gap;
}

/**
 * Writes the profiles of the clusters `from` to `to`.
 * In:      order i32[rows], the rows sorted by cluster; starts i32[k + 1], each cluster's place in
 *          that order; profiles i32[k], the address of each profile; detailed, 0 for plain ones only.
 * Scratch: f64[2 · columns].
 */
export function profileClusters(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  points: usize,
  weights: usize,
  columns: i32,
  order: usize,
  starts: usize,
  profiles: usize,
  detailed: i32,
): void {
  for (let c = from; c < to; c++) {
    const size = i32At(starts, c + 1) - i32At(starts, c);
    const members = offset(order, i32At(starts, c), 4);
    writeProfile(
      <usize>i32At(profiles, c),
      points,
      weights,
      columns,
      members,
      size,
      detailed,
      scratch,
    );
  }
}

function writeProfile(
  profile: usize,
  points: usize,
  weights: usize,
  columns: i32,
  members: usize,
  size: i32,
  detailed: i32,
  w: usize,
): void {
  const sum = offset(w, columns, 8);
  clear(profile, profileLength(detailed * size, columns), 8);
  clear(sum, columns, 8);
  memory.copy(profile + 24, rowOf(points, i32At(members, 0), columns), (<usize>columns) << 3);
  let mass: f64 = 0;
  for (let i = 0; i < size; i++) {
    fromMean(profile, rowOf(points, i32At(members, i), columns), columns, w);
    addScaled(sum, w, weightOf(weights, i32At(members, i)), columns);
    mass += weightOf(weights, i32At(members, i));
  }
  setF64(profile, 2, mass);
  addScaled(offset(profile, 3 + columns, 8), sum, 1 / mass, columns);
  let spread: f64 = 0;
  for (let i = 0; i < size; i++) {
    const share = weightOf(weights, i32At(members, i)) / mass;
    spread += share * fromMean(profile, rowOf(points, i32At(members, i), columns), columns, w);
  }
  setF64(profile, 0, spread);
  if (!isDetailed(detailed * size, columns) || spread < f64.MIN_NORMAL_VALUE) return;

  const skew = offset(profile, 3 + 2 * columns, 8);
  for (let i = 0; i < size; i++) {
    const point = rowOf(points, i32At(members, i), columns);
    const share = weightOf(weights, i32At(members, i)) / mass;
    const squared = fromMean(profile, point, columns, w) / spread;
    scale(w, columns, 1 / sqrt(spread));
    setF64(profile, 1, f64At(profile, 1) + (squared - 1) * (squared - 1) * share);
    addScaled(skew, w, squared * share, columns);
    let row = offset(skew, columns, 8);
    for (let j = 0; j < columns; j++, row = offset(row, j, 8)) {
      const factor = f64At(w, j) * share;
      inline.always(addScaled(row, w, factor, j));
      setF64(row, j, f64At(row, j) + (factor * f64At(w, j)) / 2);
    }
  }
}

/** The mean squared distance from a point to the members. Scratch: f64[columns]. */
export function meanSquaredDistance(
  profile: usize,
  point: usize,
  columns: i32,
  scratch: usize,
): f64 {
  return inline.always(fromMean(profile, point, columns, scratch)) + f64At(profile, 0);
}

/** False only if a point's mean distance to the members is `best` or more. Scratch: f64[columns]. */
export function mayBeNearer(
  profile: usize,
  size: i32,
  point: usize,
  columns: i32,
  best: f64,
  v: usize,
): bool {
  const limit = best * best * (1 + 1e-9);
  const squared = inline.always(fromMean(profile, point, columns, v));
  if (squared >= limit) return false;
  const spread = f64At(profile, 0);
  if (!isDetailed(size, columns) || spread <= squared * 1e-12 + f64.MIN_NORMAL_VALUE) return true;
  if (squared + spread < limit) return true;

  scale(v, columns, 1 / sqrt(spread));
  const skew = offset(profile, 3 + 2 * columns, 8);
  let variance = f64At(profile, 1) - 4 * dot(skew, v, columns);
  let row = offset(skew, columns, 8);
  for (let j = 0; j < columns; j++, row = offset(row, j, 8)) {
    variance += 8 * f64At(v, j) * inline.always(dot(row, v, j + 1));
  }
  const meanSquare = squared / spread + 1;
  return (squared + spread) / (1 + variance / (meanSquare * meanSquare)) < limit;
}

/** Jensen's bound for Manhattan distance. In: v, the point less the mean. */
export function isBeyondInManhattan(v: usize, columns: i32, best: f64): bool {
  let sum: f64 = 0;
  for (let j = 0; j < columns; j++) sum += abs(f64At(v, j));
  return sum >= best * (1 + 1e-9);
}
