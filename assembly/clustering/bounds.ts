// Elkan's method, for wide rows: each row keeps a lower bound on its distance from every centre, and
// an upper one on that from its own. Only the centres whose bound is not above it are measured.
//
//   record:  | upper i32 | half norm i32 | distance i32 | 4 spare bytes | lower bounds u16[k], padded to a group |
//
// All count in steps of the grid. The own centre and the padding have the bound NONE.
import { clear, i32At, offset, roundUp, setI32 } from "../common/memory";
import { nearestIntegers } from "../common/vectors";
import { rowOf, squaredDistance } from "./distance";
import { DISTANCE_SLACK } from "./exact";
import { Lloyd, TICKS_PER_STEP } from "./lloyd-state";
import { Pass, relabel } from "./pass";
import { errorOf, halfNormOf, inSteps, measure, measureAll } from "./row-distances";
import {
  gatherTile,
  HALF_NORMS,
  keysOf,
  OUTSIDE_NORM,
  screenTile,
  spansOf,
  TILE,
  WINNERS,
} from "./screen";
import { SKETCH_COLUMNS, SKETCH_ERROR } from "./sketch";
import { pointAt } from "./source";

const UPPER: usize = 0;
const HALF_NORM: usize = 4;
/** About the distance of the centre that was last adopted. */
const DISTANCE: usize = 8;
const LOWERS: usize = 16;

const GROUP = 32;

/** As an upper bound, this is infinite. */
const NONE = 65_535;

/** Measuring one centre costs as much as this many more columns would. */
const CALL_COLUMNS = 96;

export function recordBytes(k: i32): i32 {
  return <i32>LOWERS + 2 * roundUp(k, GROUP);
}

function recordOf(lloyd: Lloyd, row: i32): usize {
  return offset(lloyd.bounds, row, recordBytes(lloyd.k));
}

function setLower(record: usize, center: i32, steps: i32): void {
  store<u16>(offset(record, center, 2), <u16>max(0, min(steps, NONE)), LOWERS);
}

function setUpper(record: usize, steps: i32): void {
  store<i32>(record, min(steps, NONE), UPPER);
}

function lowerOf(record: usize, center: i32): i32 {
  return load<u16>(offset(record, center, 2), LOWERS);
}

/** After an assignment: a distance, in steps, that a centre other than the row's own is not within. */
export function boundOf(lloyd: Lloyd, row: i32, center: i32): i32 {
  return lowerOf(recordOf(lloyd, row), center);
}

/** Lowers the bounds by moves u16[k], and returns the least. */
function loosen(record: usize, moves: usize, k: i32): i32 {
  let least = i16x8.splat(-1);
  for (let at: usize = 0; at < <usize>(2 * k); at += 16) {
    const lowers = i16x8.sub_sat_u(v128.load(record + at, LOWERS), v128.load(moves + at));
    v128.store(record + at, lowers, LOWERS);
    least = i16x8.min_u(least, lowers);
  }
  least = i16x8.min_u(least, v128.shuffle<i64>(least, least, 1, 0));
  least = i16x8.min_u(least, i64x2.shr_u(least, 32));
  return i16x8.extract_lane_u(i16x8.min_u(least, i32x4.shr_u(least, 16)), 0);
}

/** Makes a centre the row's own. */
function adopt(pass: Pass, record: usize, row: i32, center: i32): void {
  const distance = measure(pass, load<i32>(record, HALF_NORM), row, center);
  store<i32>(record, distance, DISTANCE);
  setUpper(record, distance + errorOf(pass.lloyd));
  setLower(record, center, NONE);
}

/** A mask of the 16 bounds at `at` that do not exceed `upper`. */
function within(at: usize, upper: v128): i32 {
  const low = i16x8.le_u(v128.load(at, LOWERS), upper);
  const high = i16x8.le_u(v128.load(at, LOWERS + 16), upper);
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}

/** Lists the centres but `own` whose bounds do not exceed the row's upper one, until they are over `most`. */
function listRivals(record: usize, k: i32, own: i32, most: i32, list: usize): i32 {
  const upper = v128.load16_splat(record, UPPER);
  let count = 0;
  for (let first = 0, at = record; first < k && count <= most; first += GROUP, at += 2 * GROUP) {
    let mask = inline.always(within(at, upper)) | (inline.always(within(at + 32, upper)) << 16);
    for (; mask; mask &= mask - 1) {
      const c = first + ctz(mask);
      setI32(list, count, c);
      count += <i32>(c < k) & <i32>(c !== own);
    }
  }
  return count;
}

/**
 * Measures the rivals of the centre `own`, which was just adopted, and labels the row. With over `most`
 * rivals it does nothing, and returns false.
 */
function finish(pass: Pass, record: usize, row: i32, own: i32, most: i32): bool {
  const lloyd = pass.lloyd;
  const error = errorOf(lloyd);
  const rivals = pass.ends;
  const distances = pass.distances;
  const count = listRivals(record, lloyd.k, own, most, rivals);
  if (count > most) return false;
  measureAll(pass, load<i32>(record, HALF_NORM), row, rivals, count, distances);
  let least = load<i32>(record, DISTANCE);
  let second = i32.MAX_VALUE;
  setLower(record, own, least - error);
  for (let i = 0; i < count; i++) {
    const distance = i32At(distances, i);
    setLower(record, i32At(rivals, i), distance - error);
    own = select(i32At(rivals, i), own, distance < least);
    second = min(second, max(least, distance));
    least = min(least, distance);
  }
  setLower(record, own, NONE);
  setUpper(record, least + error);
  if (second <= least + 2 * error || least + error >= NONE)
    own = settleInDoubles(pass, record, row, own);
  pass.changed = relabel(lloyd.labels, row, own, pass.moves, pass.changed);
  setI32(lloyd.expiries, row, i32At(lloyd.drifts, own));
  return true;
}

function settleInDoubles(pass: Pass, record: usize, row: i32, own: i32): i32 {
  const lloyd = pass.lloyd;
  const point = pointAt(lloyd.source, row, pass.points);
  setLower(record, own, 0);
  let least = Infinity;
  let tied = false;
  for (let i = 0, count = listRivals(record, lloyd.k, -1, lloyd.k, pass.ends); i < count; i++) {
    const c = i32At(pass.ends, i);
    const squared = squaredDistance(point, rowOf(lloyd.centers, c, lloyd.columns), lloyd.columns);
    setLower(record, c, <i32>(inSteps(lloyd, squared) * (1 - DISTANCE_SLACK)));
    if (squared > least) continue;
    tied = squared === least;
    if (!tied) own = c;
    least = squared;
  }
  if (tied) lloyd.anyTie = true;
  setLower(record, own, NONE);
  setUpper(record, <i32>(inSteps(lloyd, least) * (1 + DISTANCE_SLACK)) + 1);
  return own;
}

function lowersOf(keys: usize, tile: usize, keyBits: v128, error: v128): v128 {
  const spans = spansOf(i32x4.add(v128.and(v128.load(keys), keyBits), v128.load(tile, HALF_NORMS)));
  const steps = f32x4.sub(f32x4.mul(spans, f32x4.splat(Mathf.SQRT2)), error);
  return inline.always(nearestIntegers(steps));
}

/** Interleaves 8 vectors of u16[8]. Three times over, that transposes them. */
function interleave(from: usize, to: usize): void {
  for (let i: usize = 0; i < 64; i += 16) {
    const a = v128.load(from + i);
    const b = v128.load(from + i, 64);
    v128.store(to + 2 * i, v128.shuffle<u16>(a, b, 0, 8, 1, 9, 2, 10, 3, 11));
    v128.store(to + 2 * i, v128.shuffle<u16>(a, b, 4, 12, 5, 13, 6, 14, 7, 15), 16);
  }
}

/** Screens 8 rows on the grid of `screen`, and raises their bounds to what that shows. */
function raiseBounds(lloyd: Lloyd, screen: Lloyd, rows: usize, tile: usize): void {
  gatherTile(screen, rows, tile);
  screenTile(screen, tile, screen.everyone, lloyd.k);
  const keyBits = i32x4.splat(~screen.indexBits);
  const error = f32x4.splat(<f32>(errorOf(lloyd) + (screen === lloyd ? 0 : SKETCH_ERROR)));
  for (let first = 0; first < lloyd.k; first += 8) {
    const keys = offset(keysOf(screen, tile), first, 32);
    for (let c: usize = 0; c < 8; c++) {
      const low = inline.always(lowersOf(keys + 32 * c, tile, keyBits, error));
      const high = inline.always(lowersOf(keys + 32 * c + 16, tile + 16, keyBits, error));
      v128.store(keys + 16 * c, i16x8.narrow_i32x4_u(low, high));
    }
    inline.always(interleave(keys, keys + 128));
    inline.always(interleave(keys + 128, keys));
    inline.always(interleave(keys, keys + 128));
    for (let lane = 0; lane < TILE; lane++) {
      const record = recordOf(lloyd, i32At(rows, lane));
      if (load<i32>(record, HALF_NORM) === OUTSIDE_NORM) continue;
      const at = offset(record, first, 2);
      v128.store(
        at,
        i16x8.max_u(v128.load(at, LOWERS), v128.load(offset(keys, lane, 16), 128)),
        LOWERS,
      );
    }
  }
}

/** The most rivals that are cheaper to measure than so many columns of every centre are to screen. */
function mostRivals(lloyd: Lloyd, columns: i32): i32 {
  return <i32>((<f64>lloyd.k * (columns + 16)) / (lloyd.columns + CALL_COLUMNS));
}

/**
 * Screens `count` listed rows, and finishes those that then have few rivals. The rest stay in the
 * list; returns their number. `anew` forgets what was known of them.
 */
function screenRows(pass: Pass, screen: Lloyd, list: usize, count: i32, anew: bool): i32 {
  const lloyd = pass.lloyd;
  const most = screen === lloyd ? lloyd.k : mostRivals(lloyd, lloyd.columns);
  let left = 0;
  for (let lane = 0; count > 0 && lane < TILE; lane++)
    setI32(list, count + lane, i32At(list, count - 1));
  for (let start = 0; start < count; start += TILE) {
    const lanes = min(TILE, count - start);
    for (let lane = 0; anew && lane < lanes; lane++) openRecord(lloyd, i32At(list, start + lane));
    raiseBounds(lloyd, screen, offset(list, start, 4), pass.tile);
    for (let lane = 0; lane < lanes; lane++) {
      const row = i32At(list, start + lane);
      const record = recordOf(lloyd, row);
      let own = i32At(lloyd.labels, row);
      if (anew) {
        own = min(load<i32>(offset(pass.tile, lane, 4), WINNERS), lloyd.k - 1);
        adopt(pass, record, row, own);
      }
      if (!finish(pass, record, row, own, most)) setI32(list, left++, row);
    }
  }
  return left;
}

function openRecord(lloyd: Lloyd, row: i32): void {
  const record = recordOf(lloyd, row);
  store<i32>(record, halfNormOf(lloyd, row), HALF_NORM);
  for (let first = 0; first < lloyd.k; first += 8)
    v128.store(offset(record, first, 2), i16x8.splat(0), LOWERS);
  for (let c = lloyd.k; c < roundUp(lloyd.k, GROUP); c++) setLower(record, c, NONE);
}

/** Charges the centres' last moves to the bounds, and finishes the rows with few rivals. Lists the rest. */
function followMoves(pass: Pass, from: i32, to: i32, list: usize): i32 {
  const lloyd = pass.lloyd;
  const k = lloyd.k;
  const moves = pass.neighbours;
  const most = mostRivals(lloyd, lloyd.sketch ? SKETCH_COLUMNS : lloyd.columns);
  const ticks = <i32>TICKS_PER_STEP;
  for (let c = 0; c < roundUp(k, 8); c++)
    store<u16>(
      offset(moves, c, 2),
      c < k ? <u16>min((i32At(lloyd.moves, c) + ticks - 1) / ticks, NONE) : 0,
    );
  let count = 0;
  for (let row = from; row < to; row++) {
    const record = recordOf(lloyd, row);
    const own = i32At(lloyd.labels, row);
    const upper = min(load<i32>(record, UPPER) + load<u16>(offset(moves, own, 2)), NONE);
    const margin = loosen(record, moves, k) - upper;
    setLower(record, own, NONE);
    store<i32>(record, upper, UPPER);
    setI32(lloyd.expiries, row, i32At(lloyd.drifts, own) + margin * ticks);
    if (margin > 0) continue;
    adopt(pass, record, row, own);
    if (!finish(pass, record, row, own, most)) setI32(list, count++, row);
  }
  return count;
}

/** Rows are taken so many at a time, so that they stay in the cache from one stage to the next. */
const BATCH = 256;

export function assignByBounds(pass: Pass, from: i32, to: i32, fresh: bool): void {
  const lloyd = pass.lloyd;
  const list = pass.due;
  for (let start = from; start < to; start += BATCH) {
    const end = min(start + BATCH, to);
    let count = end - start;
    if (fresh) for (let row = start; row < end; row++) setI32(list, row - start, row);
    else count = followMoves(pass, start, end, list);
    if (lloyd.sketch) count = screenRows(pass, changetype<Lloyd>(lloyd.sketch), list, count, fresh);
    screenRows(pass, lloyd, list, count, true);
  }
}

/** After an assignment: about how much a row's squared distance would rise without its centre. */
export function riseOf(pass: Pass, row: i32): f64 {
  const lloyd = pass.lloyd;
  const record = recordOf(lloyd, row);
  const halfNorm = load<i32>(record, HALF_NORM);
  const own = i32At(lloyd.labels, row);
  const upper = load<i32>(record, UPPER);
  clear(pass.neighbours, roundUp(lloyd.k, 8), 2);
  setUpper(record, loosen(record, pass.neighbours, lloyd.k));
  listRivals(record, lloyd.k, own, 0, pass.ends);
  let second = measure(pass, halfNorm, row, i32At(pass.ends, 0));
  setUpper(record, second);
  const count = listRivals(record, lloyd.k, own, lloyd.k, pass.ends);
  measureAll(pass, halfNorm, row, pass.ends, count, pass.distances);
  for (let i = 0; i < count; i++) second = min(second, i32At(pass.distances, i));
  setUpper(record, upper);
  const first = measure(pass, halfNorm, row, own);
  return (<f64>max(second - first, 0) * (second + first)) / lloyd.stepsPerUnit / lloyd.stepsPerUnit;
}
