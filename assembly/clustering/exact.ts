// What the screen cannot settle is settled here, in doubles. `lane` is a tile plus 4 · its lane.
import { i32At, offset } from "../common/memory";
import { rowOf, squaredDistance } from "./distance";
import { Lloyd, MAX_TICKS, TICKS_PER_STEP } from "./lloyd-state";
import { FAR, FLOORS, HALF_NORMS, keysOf, MARGINS, NEAR, OUTSIDE_NORM, WINNERS } from "./screen";

/** More than the relative rounding error of any distance. */
export const DISTANCE_SLACK: f64 = 1e-9;

/** Whether the screen's spans hold for a row: it and its winner lie inside the grid's ball. */
export function isOnGrid(inside: usize, lane: usize): bool {
  return (
    i32At(inside, load<i32>(lane, WINNERS)) !== 0 && load<i32>(lane, HALF_NORMS) !== OUTSIDE_NORM
  );
}

/** Sets a lane's winner and margin by a full search, and returns its second less its least distance. */
export function searchAll(lloyd: Lloyd, point: usize, lane: usize): f64 {
  const columns = lloyd.columns;
  let winner = 0;
  let best = Infinity;
  let second = Infinity;
  for (let c = 0; c < lloyd.k; c++) {
    const center = rowOf(lloyd.centers, c, columns);
    const distance = inline.always(squaredDistance(point, center, columns));
    if (distance >= second) continue;
    second = max(best, distance);
    if (distance >= best) continue;
    best = distance;
    winner = c;
  }
  if (second === best) lloyd.anyTie = true;
  const margin = sqrt(min(second, f64.MAX_VALUE)) * (1 - DISTANCE_SLACK) - sqrt(best);
  store<i32>(lane, winner, WINNERS);
  store<i32>(
    lane,
    <i32>max(0, min(margin * lloyd.stepsPerUnit * TICKS_PER_STEP, MAX_TICKS)),
    MARGINS,
  );
  return second - best;
}

/** The greatest key of a centre within a span of a lane's point. */
export function keyLimitOf(lloyd: Lloyd, lane: usize, span: f64): i32 {
  return <i32>(span * span - load<i32>(lane, HALF_NORMS) + 1) | lloyd.indexBits;
}

/** i32: a lane's greatest key that is a rival. It takes the place of the floors, which are spent. */
const LIMITS = FLOORS;

/**
 * A rival's span is within a `reach` of errors of a lane's least. Of the `count` screened centres,
 * this keeps the keys of those that are a rival in any lane, and returns how many they are.
 */
export function keepRivals(lloyd: Lloyd, tile: usize, count: i32, reach: f32): i32 {
  for (let lane = tile; lane < tile + 32; lane += 4) {
    const span = <f64>(load<f32>(lane, NEAR) + reach * lloyd.spanError);
    store<i32>(lane, keyLimitOf(lloyd, lane, span), LIMITS);
  }
  const lowLimits = v128.load(tile, LIMITS);
  const highLimits = v128.load(tile + 16, LIMITS);
  const keys = keysOf(lloyd, tile);
  let out = keys;
  for (let at = keys, end = offset(keys, count, 32); at < end; at += 32) {
    const low = v128.load(at);
    const high = v128.load(at, 16);
    if (i32x4.all_true(v128.and(i32x4.gt_s(low, lowLimits), i32x4.gt_s(high, highLimits))))
      continue;
    v128.store(out, low);
    v128.store(out, high, 16);
    out += 32;
  }
  return <i32>((out - keys) >> 5);
}

/**
 * Sets a lane's winner from its rivals among the `count` that were kept. Returns the second less
 * the least distance, estimated if it has just one.
 */
export function searchRivals(lloyd: Lloyd, point: usize, lane: usize, count: i32): f64 {
  const columns = lloyd.columns;
  const indexBits = lloyd.indexBits;
  const limit = load<i32>(lane, LIMITS);
  const keys = keysOf(lloyd, lane);
  let winner = 0;
  let best = Infinity;
  let second = Infinity;
  for (let at = keys; at < offset(keys, count, 32); at += 32) {
    if (load<i32>(at) > limit) continue;
    const c = load<i32>(at) & indexBits;
    const center = rowOf(lloyd.centers, c, columns);
    const distance = inline.always(squaredDistance(point, center, columns));
    second = min(second, max(best, distance));
    if (distance >= best) continue;
    best = distance;
    winner = c;
  }
  if (second === best) lloyd.anyTie = true;
  store<i32>(lane, winner, WINNERS);
  const far = <f64>load<f32>(lane, FAR) / lloyd.stepsPerUnit;
  return (second < Infinity ? second : 2 * far * far) - best;
}
