// The screen finds the nearest and second nearest centre on the grid, for a tile of 8 points.
//
//   tile:  | p0 p1 p2 p3 | p4 p5 p6 p7 |   one row for each pair of columns
//
// Half a squared distance is |p|²/2 + |c|²/2 - p · c, exact in i32. A key is the part that depends
// on the centre, with the centre's index in its low bits, so that one minimum finds both.
// A span is the root of half a squared distance on the grid.
import { clear, i32At, offset, roundUp, setI32 } from "../common/memory";
import { sumIntegers } from "../common/vectors";
import { rowOf } from "./distance";
import { OUTSIDE, pairsOf, snapToGrid } from "./grid";
import { Lloyd, packedBytes, TICKS_PER_STEP } from "./lloyd-state";

export const TILE = 8;

// A tile's scratch starts with these rows of 8 lanes. The points, and then their keys, follow.
/** i32: |p|²/2 */
export const HALF_NORMS: usize = 0;
/** f32: a span that no centre left out of the screen is within */
export const FLOORS: usize = 32;
/** i32: the nearest centre */
export const WINNERS: usize = 64;
/** i32, in ticks. Above zero it proves the winner, if both it and the point are inside the ball. */
export const MARGINS: usize = 96;
/** f32: at least the winner's span, and at most any other's */
export const NEAR: usize = 128;
export const FAR: usize = 160;
export const POINTS: usize = 192;

/** The half norm of a row outside the grid's ball. */
export const OUTSIDE_NORM = (<i32>OUTSIDE * OUTSIDE) >> 1;

/** Above the key of any real centre, and still safe to add |p|²/2 to. */
const PADDING_KEY = 1_600_000_000;

/** Covers the rounding of the f32 square roots. */
const ROOT_SLACK: f32 = 0.125;

export function tileBytes(k: i32, columns: i32): i32 {
  return <i32>POINTS + 32 * (pairsOf(columns) + roundUp(k, 8));
}

/** i32[8] for each centre that was screened. */
export function keysOf(lloyd: Lloyd, tile: usize): usize {
  return offset(tile + POINTS, pairsOf(lloyd.columns), 32);
}

export function packedOf(lloyd: Lloyd, center: i32): usize {
  return offset(lloyd.packed, center, packedBytes(lloyd.columns));
}

/** Puts the centres on the grid, negated. */
export function packCenters(lloyd: Lloyd): void {
  const columns = lloyd.columns;
  // Each span has a rounded point at both ends.
  lloyd.spanError = Mathf.SQRT2 * sqrt(<f32>columns) + ROOT_SLACK;
  lloyd.anyOutside = false;
  clear(lloyd.packed, lloyd.k, packedBytes(columns));
  const back = -lloyd.stepsPerUnit;
  for (let c = 0; c < lloyd.k; c++) {
    const center = rowOf(lloyd.centers, c, columns);
    const isInside = snapToGrid(center, columns, lloyd.origin, back, packedOf(lloyd, c) + 16);
    setI32(lloyd.inside, c, <i32>isInside);
    if (!isInside) lloyd.anyOutside = true;
  }
  finishPacking(lloyd);
}

/** Adds all that follows from the packed coordinates. */
export function finishPacking(lloyd: Lloyd): void {
  lloyd.indexBits = (1 << (32 - clz(lloyd.k - 1))) - 1;
  for (let c = 0; c < lloyd.k; c++) {
    const packed = packedOf(lloyd, c);
    let norms = i32x4.splat(0);
    for (let at = packed + 16, end = packedOf(lloyd, c + 1); at < end; at += 16)
      norms = addDot(norms, v128.load(at), v128.load(at));
    store<i32>(packed, sumIntegers(norms) >> 1);
    store<i32>(packed, c, 4);
  }
  clear(packedOf(lloyd, lloyd.k), 1, packedBytes(lloyd.columns));
  store<i32>(packedOf(lloyd, lloyd.k), PADDING_KEY);
  for (let c = 0; c < roundUp(lloyd.k, 4); c++)
    setI32(lloyd.everyone, c, <i32>packedOf(lloyd, min(c, lloyd.k)));
}

export function addDot(sum: v128, points: v128, center: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(points, center));
}

export function spansOf(halfSquares: v128): v128 {
  return f32x4.sqrt(f32x4.convert_i32x4_s(i32x4.max_s(halfSquares, i32x4.splat(0))));
}

/** Lists the 8 rows from `start` as i32. The lanes from `end` on repeat the last row. */
export function listTile(rows: usize, start: i32, end: i32): void {
  for (let lane = 0; lane < TILE; lane++) setI32(rows, lane, min(start + lane, end - 1));
}

/** Copies the 8 rows listed at `rows` into a tile. */
export function gatherTile(lloyd: Lloyd, rows: usize, tile: usize): void {
  const pairs = pairsOf(lloyd.columns);
  gatherPoints(lloyd.grid, pairs << 2, pairs, rows, tile);
}

/** The same from any points that are `stride` bytes apart. */
export function gatherPoints(grid: usize, stride: i32, pairs: i32, rows: usize, tile: usize): void {
  const rowBytes = pairs << 2;
  for (let half: usize = 0; half < 32; half += 16) {
    const a = offset(grid, i32At(rows + half, 0), stride);
    const b = offset(grid, i32At(rows + half, 1), stride);
    const c = offset(grid, i32At(rows + half, 2), stride);
    const d = offset(grid, i32At(rows + half, 3), stride);
    let norms = i32x4.splat(0);
    let out = tile + POINTS + half;
    let at: usize = 0;
    for (; at + 16 <= <usize>rowBytes; at += 16, out += 128) {
      const abLow = v128.shuffle<i32>(v128.load(a + at), v128.load(b + at), 0, 4, 1, 5);
      const abHigh = v128.shuffle<i32>(v128.load(a + at), v128.load(b + at), 2, 6, 3, 7);
      const cdLow = v128.shuffle<i32>(v128.load(c + at), v128.load(d + at), 0, 4, 1, 5);
      const cdHigh = v128.shuffle<i32>(v128.load(c + at), v128.load(d + at), 2, 6, 3, 7);
      norms = keep(out, v128.shuffle<i64>(abLow, cdLow, 0, 2), norms);
      norms = keep(out + 32, v128.shuffle<i64>(abLow, cdLow, 1, 3), norms);
      norms = keep(out + 64, v128.shuffle<i64>(abHigh, cdHigh, 0, 2), norms);
      norms = keep(out + 96, v128.shuffle<i64>(abHigh, cdHigh, 1, 3), norms);
    }
    for (; at < <usize>rowBytes; at += 4, out += 32) {
      const ab = v128.load32_lane(b + at, v128.load32_zero(a + at), 1);
      norms = keep(out, v128.load32_lane(d + at, v128.load32_lane(c + at, ab, 2), 3), norms);
    }
    v128.store(tile + half, i32x4.shr_u(norms, 1), HALF_NORMS);
    v128.store(tile + half, f32x4.splat(Infinity), FLOORS);
  }
}

function keep(out: usize, pairs: v128, norms: v128): v128 {
  v128.store(out, pairs);
  return addDot(norms, pairs, pairs);
}

/**
 * Screens a tile against `count` packed centres, whose addresses are padded to a multiple of 4.
 * Returns a mask that has at least the lanes whose winner is not proved.
 */
export function screenTile(lloyd: Lloyd, tile: usize, centers: usize, count: i32): i32 {
  const keys = keysOf(lloyd, tile);
  multiplyTile(tile, pairsOf(lloyd.columns), centers, count, lloyd.indexBits);
  return rankKeys(lloyd, tile, keys, offset(keys, count, 32));
}

/** Writes the keys alone. With no `indexBits` they are exact. */
export function multiplyTile(
  tile: usize,
  pairs: i32,
  centers: usize,
  count: i32,
  indexBits: i32,
): void {
  const keys = offset(tile + POINTS, pairs, 32);
  const end = offset(keys, count, 32);
  const rowBytes = (<usize>pairs) << 2;
  for (let out = keys; out < end; out += 128, centers += 16) {
    const c0 = load<usize>(centers);
    const c1 = load<usize>(centers, 4);
    const c2 = load<usize>(centers, 8);
    const c3 = load<usize>(centers, 12);
    let low0 = v128.load32_splat(c0);
    let low1 = v128.load32_splat(c1);
    let low2 = v128.load32_splat(c2);
    let low3 = v128.load32_splat(c3);
    let high0 = low0;
    let high1 = low1;
    let high2 = low2;
    let high3 = low3;
    let at = tile;
    let pair: usize = 0;
    do {
      const low = v128.load(at, POINTS);
      const high = v128.load(at, POINTS + 16);
      let center = v128.load32_splat(c0 + pair, 16);
      low0 = addDot(low0, low, center);
      high0 = addDot(high0, high, center);
      center = v128.load32_splat(c1 + pair, 16);
      low1 = addDot(low1, low, center);
      high1 = addDot(high1, high, center);
      center = v128.load32_splat(c2 + pair, 16);
      low2 = addDot(low2, low, center);
      high2 = addDot(high2, high, center);
      center = v128.load32_splat(c3 + pair, 16);
      low3 = addDot(low3, low, center);
      high3 = addDot(high3, high, center);
      at += 32;
      pair += 4;
    } while (pair < rowBytes);
    const keyBits = i32x4.splat(~indexBits);
    inline.always(storeKeys(out, low0, high0, keyBits, c0));
    inline.always(storeKeys(out + 32, low1, high1, keyBits, c1));
    inline.always(storeKeys(out + 64, low2, high2, keyBits, c2));
    inline.always(storeKeys(out + 96, low3, high3, keyBits, c3));
  }
}

function storeKeys(out: usize, low: v128, high: v128, keyBits: v128, center: usize): void {
  const index = v128.load32_splat(center, 4);
  v128.store(out, v128.or(v128.and(low, keyBits), index));
  v128.store(out, v128.or(v128.and(high, keyBits), index), 16);
}

/** Finds each lane's two least keys, and from them its winner, spans and margin. */
function rankKeys(lloyd: Lloyd, tile: usize, keys: usize, end: usize): i32 {
  const indexBits = i32x4.splat(lloyd.indexBits);
  const error = f32x4.splat(lloyd.spanError);
  const ticksPerSpan = f32x4.splat(Mathf.SQRT2 * <f32>TICKS_PER_STEP);
  let doubtful = lloyd.anyOutside ? -1 : 0;
  for (let half = tile; half < tile + 32; half += 16, keys += 16) {
    let best = i32x4.splat(PADDING_KEY);
    let second = best;
    // The second least loses just one match of a knockout.
    for (let at = keys; at < end; at += 128) {
      const a = v128.load(at);
      const b = v128.load(at, 32);
      const c = v128.load(at, 64);
      const d = v128.load(at, 96);
      const ab = i32x4.min_s(a, b);
      const cd = i32x4.min_s(c, d);
      const least = i32x4.min_s(ab, cd);
      const losers = i32x4.min_s(
        i32x4.min_s(i32x4.max_s(a, b), i32x4.max_s(c, d)),
        i32x4.max_s(ab, cd),
      );
      second = i32x4.min_s(i32x4.min_s(second, losers), i32x4.max_s(best, least));
      best = i32x4.min_s(best, least);
    }
    const halfNorms = v128.load(half, HALF_NORMS);
    const near = spansOf(i32x4.add(i32x4.add(v128.or(best, indexBits), halfNorms), i32x4.splat(1)));
    const far = f32x4.pmin(
      spansOf(i32x4.add(v128.andnot(second, indexBits), halfNorms)),
      v128.load(half, FLOORS),
    );
    const margins = i32x4.trunc_sat_f32x4_s(
      f32x4.mul(f32x4.sub(f32x4.sub(far, near), error), ticksPerSpan),
    );
    v128.store(half, v128.and(best, indexBits), WINNERS);
    v128.store(half, margins, MARGINS);
    v128.store(half, near, NEAR);
    v128.store(half, far, FAR);
    const isClose = i32x4.le_s(margins, i32x4.splat(0));
    const isOutside = i32x4.eq(halfNorms, i32x4.splat(OUTSIDE_NORM));
    doubtful |= i32x4.bitmask(v128.or(isClose, isOutside)) << (<i32>(half - tile) >> 2);
  }
  return doubtful;
}
