// The screen finds the nearest and second nearest centre on the grid, for a tile of 8 points.
//
//   tile:    | p0 p1 p2 p3 | p4 p5 p6 p7 |   one row for each pair of columns
//   group:   | c0 c1 c2 c3 |                 half norms, then negated pairs, then indices
//
// Half a squared distance is |p|²/2 + |c|²/2 - p · c, exact in i32. A key is the part that depends
// on the centre, with the centre's index in its low bits, so that one minimum finds both.
import { clear, i32At, offset, roundUp } from "../common/memory";
import { rowOf } from "./distance";
import { pairsOf, snapToGrid } from "./grid";
import { groupBytes, Lloyd, TICKS_PER_STEP } from "./lloyd-state";

export const TILE = 8;

/** Above the key of any real centre, and still safe to add |p|²/2 to. */
const PADDING_KEY = 1_600_000_000;

/** Covers the rounding of the f32 square roots, in steps. */
const ROOT_SLACK: f32 = 0.125;

/** Puts the centres on the grid, for the screen. */
export function packCenters(lloyd: Lloyd): void {
  const columns = lloyd.columns;
  const pairs = pairsOf(columns);
  const padded = roundUp(lloyd.k, 4);
  clear(lloyd.packed, padded >> 2, groupBytes(columns));
  for (let c = 0; c < padded; c++) {
    const lane = offset(offset(lloyd.packed, c >> 2, groupBytes(columns)), c & 3, 4);
    if (c >= lloyd.k) {
      store<i32>(lane, PADDING_KEY);
      continue;
    }
    const center = rowOf(lloyd.centers, c, columns);
    const inside = snapToGrid(center, columns, lloyd.origin, lloyd.stepsPerUnit, lane + 16, 16);
    store<u8>(lloyd.inside + c, inside);
    let norm = 0;
    for (let j = 0; j < 2 * pairs; j++) {
      const at = offset(lane + 16, j >> 1, 16) + ((j & 1) << 1);
      const value = <i32>load<i16>(at);
      norm += value * value;
      store<i16>(at, -value);
    }
    store<i32>(lane, norm >> 1);
    store<i32>(offset(lane, pairs + 1, 16), c);
  }
}

function addDot(sum: v128, points: v128, center: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(points, center));
}

/** The margin in ticks that is certain for four points, given their two least keys. */
function marginsOf(best: v128, second: v128, norms: v128, indexBits: v128, error: v128): v128 {
  const halfNorms = i32x4.shr_u(norms, 1);
  const near = i32x4.add(i32x4.add(v128.or(best, indexBits), halfNorms), i32x4.splat(1));
  const far = i32x4.max_s(i32x4.add(v128.andnot(second, indexBits), halfNorms), i32x4.splat(0));
  const gap = f32x4.sub(
    f32x4.sqrt(f32x4.convert_i32x4_s(far)),
    f32x4.sqrt(f32x4.convert_i32x4_s(near)),
  );
  const steps = f32x4.sub(f32x4.mul(gap, f32x4.splat(Mathf.SQRT2)), error);
  return i32x4.trunc_sat_f32x4_s(f32x4.mul(steps, f32x4.splat(<f32>TICKS_PER_STEP)));
}

/**
 * Screens the 8 rows listed at `rows`.
 * Scratch: tile, 32 · pairs bytes.
 * Out:     found i32[16]: the nearest centres, then their margins in ticks. A margin above zero
 *          proves the label, provided that the row and the centre lie inside the ball.
 */
export function screenTile(lloyd: Lloyd, rows: usize, tile: usize, found: usize): void {
  const pairs = pairsOf(lloyd.columns);
  const tileEnd = offset(tile, pairs, 32);
  const grid = lloyd.grid;
  const rowBytes = pairs << 2;
  let lowNorms = i32x4.splat(0);
  let highNorms = lowNorms;
  for (let at = tile, column = grid; at < tileEnd; at += 32, column += 4) {
    const low = inline.always(gather(column, rows, rowBytes));
    const high = inline.always(gather(column, rows + 16, rowBytes));
    v128.store(at, low);
    v128.store(at, high, 16);
    lowNorms = addDot(lowNorms, low, low);
    highNorms = addDot(highNorms, high, high);
  }

  const indexBits = i32x4.splat((1 << (32 - clz(lloyd.k - 1))) - 1);
  const keyBits = v128.not(indexBits);
  let lowBest = i32x4.splat(PADDING_KEY);
  let lowSecond = lowBest;
  let highBest = lowBest;
  let highSecond = lowBest;
  const end = offset(lloyd.packed, (lloyd.k + 3) >> 2, groupBytes(lloyd.columns));
  for (let group = lloyd.packed; group < end; group += 32) {
    let low0 = v128.load32_splat(group);
    let low1 = v128.load32_splat(group, 4);
    let low2 = v128.load32_splat(group, 8);
    let low3 = v128.load32_splat(group, 12);
    let high0 = low0;
    let high1 = low1;
    let high2 = low2;
    let high3 = low3;
    let at = tile;
    do {
      const low = v128.load(at);
      const high = v128.load(at, 16);
      let center = v128.load32_splat(group, 16);
      low0 = addDot(low0, low, center);
      high0 = addDot(high0, high, center);
      center = v128.load32_splat(group, 20);
      low1 = addDot(low1, low, center);
      high1 = addDot(high1, high, center);
      center = v128.load32_splat(group, 24);
      low2 = addDot(low2, low, center);
      high2 = addDot(high2, high, center);
      center = v128.load32_splat(group, 28);
      low3 = addDot(low3, low, center);
      high3 = addDot(high3, high, center);
      group += 16;
      at += 32;
    } while (at < tileEnd);

    let index = v128.load32_splat(group, 16);
    low0 = v128.or(v128.and(low0, keyBits), index);
    high0 = v128.or(v128.and(high0, keyBits), index);
    index = v128.load32_splat(group, 20);
    low1 = v128.or(v128.and(low1, keyBits), index);
    high1 = v128.or(v128.and(high1, keyBits), index);
    index = v128.load32_splat(group, 24);
    low2 = v128.or(v128.and(low2, keyBits), index);
    high2 = v128.or(v128.and(high2, keyBits), index);
    index = v128.load32_splat(group, 28);
    low3 = v128.or(v128.and(low3, keyBits), index);
    high3 = v128.or(v128.and(high3, keyBits), index);

    lowSecond = inline.always(secondOf(lowBest, lowSecond, low0, low1, low2, low3));
    lowBest = i32x4.min_s(lowBest, inline.always(leastOf(low0, low1, low2, low3)));
    highSecond = inline.always(secondOf(highBest, highSecond, high0, high1, high2, high3));
    highBest = i32x4.min_s(highBest, inline.always(leastOf(high0, high1, high2, high3)));
  }

  // Each of the two distances has a rounded point at one end and a rounded centre at the other.
  const error = f32x4.splat(2 * sqrt(<f32>lloyd.columns) + ROOT_SLACK);
  v128.store(found, v128.and(lowBest, indexBits));
  v128.store(found, v128.and(highBest, indexBits), 16);
  v128.store(found, inline.always(marginsOf(lowBest, lowSecond, lowNorms, indexBits, error)), 32);
  v128.store(
    found,
    inline.always(marginsOf(highBest, highSecond, highNorms, indexBits, error)),
    48,
  );
}

/** One pair of columns of the four rows listed at `rows`. */
function gather(column: usize, rows: usize, rowBytes: i32): v128 {
  let lanes = v128.load32_zero(offset(column, i32At(rows, 0), rowBytes));
  lanes = v128.load32_lane(offset(column, i32At(rows, 1), rowBytes), lanes, 1);
  lanes = v128.load32_lane(offset(column, i32At(rows, 2), rowBytes), lanes, 2);
  return v128.load32_lane(offset(column, i32At(rows, 3), rowBytes), lanes, 3);
}

function leastOf(a: v128, b: v128, c: v128, d: v128): v128 {
  return i32x4.min_s(i32x4.min_s(a, b), i32x4.min_s(c, d));
}

/** The second least of six keys, of which best <= second: it loses just one match of a knockout. */
function secondOf(best: v128, second: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  const firstRound = i32x4.min_s(i32x4.max_s(a, b), i32x4.max_s(c, d));
  const secondRound = i32x4.max_s(i32x4.min_s(a, b), i32x4.min_s(c, d));
  const final = i32x4.max_s(best, inline.always(leastOf(a, b, c, d)));
  return inline.always(leastOf(firstRound, secondRound, final, second));
}
