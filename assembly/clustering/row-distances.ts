// Distances from one wide row to chosen centres, in whole steps of the grid.
import { i32At, offset, setI32 } from "../common/memory";
import { sumIntegers } from "../common/vectors";
import { rowOf, squaredDistance } from "./distance";
import { pairsOf } from "./grid";
import { Lloyd, packedBytes } from "./lloyd-state";
import { Pass } from "./pass";
import { addDot, OUTSIDE_NORM, packedOf, spansOf } from "./screen";
import { pointAt } from "./source";

/** Twice across the grid's ball. No distance is given as more. */
const FARTHEST: f64 = 131_072;

/** Of 16-bit integers, in a multiple of 16 bytes. */
function dotOnGrid(a: usize, b: usize, bytes: usize): i32 {
  let sum0 = i32x4.splat(0);
  let sum1 = sum0;
  let at: usize = 0;
  for (; at + 64 <= bytes; at += 64) {
    sum0 = addDot(sum0, v128.load(a + at), v128.load(b + at));
    sum1 = addDot(sum1, v128.load(a + at, 16), v128.load(b + at, 16));
    sum0 = addDot(sum0, v128.load(a + at, 32), v128.load(b + at, 32));
    sum1 = addDot(sum1, v128.load(a + at, 48), v128.load(b + at, 48));
  }
  for (; at < bytes; at += 16) sum0 = addDot(sum0, v128.load(a + at), v128.load(b + at));
  return sumIntegers(i32x4.add(sum0, sum1));
}

function gridRowOf(lloyd: Lloyd, row: i32): usize {
  return offset(lloyd.grid, row, 4 * pairsOf(lloyd.columns));
}

export function halfNormOf(lloyd: Lloyd, row: i32): i32 {
  const point = gridRowOf(lloyd, row);
  const whole = lloyd.columns & -8;
  let norm = dotOnGrid(point, point, 2 * whole);
  for (let j = whole; j < lloyd.columns; j++) {
    const value = <i32>load<i16>(offset(point, j, 2));
    norm += value * value;
  }
  return norm >>> 1;
}

/** How far `measure` may be off: a rounded point at each end, and the roundings of the arithmetic. */
export function errorOf(lloyd: Lloyd): i32 {
  return <i32>sqrt(<f32>lloyd.columns) + 4;
}

export function inSteps(lloyd: Lloyd, squared: f64): f64 {
  return min(sqrt(squared) * lloyd.stepsPerUnit, FARTHEST);
}

/** About the distance from a row to a centre. */
export function measure(pass: Pass, halfNorm: i32, row: i32, center: i32): i32 {
  const lloyd = pass.lloyd;
  const columns = lloyd.columns;
  if (halfNorm === OUTSIDE_NORM || !i32At(lloyd.inside, center)) {
    const point = pointAt(lloyd.source, row, pass.points);
    return <i32>(
      inSteps(lloyd, squaredDistance(point, rowOf(lloyd.centers, center, columns), columns))
    );
  }
  // The centre's padding is zeros, so what lies after the row does not count.
  const packed = packedOf(lloyd, center);
  const product = dotOnGrid(gridRowOf(lloyd, row), packed + 16, packedBytes(columns) - 16);
  return <i32>(Mathf.SQRT2 * sqrt(<f32>max(0, halfNorm + load<i32>(packed) + product)));
}

/** The same for the centres in i32[count], which has room for one more. Out: distances i32[count + 1]. */
export function measureAll(
  pass: Pass,
  halfNorm: i32,
  row: i32,
  centers: usize,
  count: i32,
  distances: usize,
): void {
  const lloyd = pass.lloyd;
  let i = 0;
  if (count >= 3 && halfNorm !== OUTSIDE_NORM) {
    const point = gridRowOf(lloyd, row);
    setI32(centers, count, 0);
    for (; i + 3 <= count; i += 4) {
      const halfSquares = i32x4.add(
        i32x4.splat(halfNorm),
        keysOfFour(lloyd, point, offset(centers, i, 4)),
      );
      v128.store(
        offset(distances, i, 4),
        i32x4.trunc_sat_f32x4_s(f32x4.mul(spansOf(halfSquares), f32x4.splat(Mathf.SQRT2))),
      );
    }
  }
  for (let at = lloyd.anyOutside ? 0 : i; at < count; at++) {
    if (at >= i || !i32At(lloyd.inside, i32At(centers, at)))
      setI32(distances, at, measure(pass, halfNorm, row, i32At(centers, at)));
  }
}

/** |c|²/2 - p · c for each of the centres in i32[4]. */
function keysOfFour(lloyd: Lloyd, point: usize, centers: usize): v128 {
  const a = packedOf(lloyd, i32At(centers, 0));
  const b = packedOf(lloyd, i32At(centers, 1));
  const c = packedOf(lloyd, i32At(centers, 2));
  const d = packedOf(lloyd, i32At(centers, 3));
  let sumA = v128.load32_zero(a);
  let sumB = v128.load32_zero(b);
  let sumC = v128.load32_zero(c);
  let sumD = v128.load32_zero(d);
  for (let at: usize = 0, end = <usize>packedBytes(lloyd.columns) - 16; at < end; at += 16) {
    const values = v128.load(point + at);
    sumA = addDot(sumA, values, v128.load(a + at, 16));
    sumB = addDot(sumB, values, v128.load(b + at, 16));
    sumC = addDot(sumC, values, v128.load(c + at, 16));
    sumD = addDot(sumD, values, v128.load(d + at, 16));
  }
  const ab = i32x4.add(
    v128.shuffle<i32>(sumA, sumB, 0, 4, 1, 5),
    v128.shuffle<i32>(sumA, sumB, 2, 6, 3, 7),
  );
  const cd = i32x4.add(
    v128.shuffle<i32>(sumC, sumD, 0, 4, 1, 5),
    v128.shuffle<i32>(sumC, sumD, 2, 6, 3, 7),
  );
  return i32x4.add(v128.shuffle<i64>(ab, cd, 0, 2), v128.shuffle<i64>(ab, cd, 1, 3));
}
