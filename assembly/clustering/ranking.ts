// The nearest few centres of each row, in order, with their squared distances.
import { f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { rowOf, squaredDistance } from "./distance";
import { keyLimitOf } from "./exact";
import { Lloyd } from "./lloyd-state";
import {
  gatherTile,
  HALF_NORMS,
  keysOf,
  listTile,
  OUTSIDE_NORM,
  screenTile,
  TILE,
  tileBytes,
} from "./screen";

/** Puts a centre in its place among `count` ranked ones, after any that are as near. Returns the new count. */
function insert(
  labels: usize,
  distances: usize,
  count: i32,
  top: i32,
  label: i32,
  distance: f64,
): i32 {
  if (count === top && distance >= f64At(distances, top - 1)) return count;
  let at = min(count, top - 1);
  for (; at > 0 && f64At(distances, at - 1) > distance; at--) {
    setI32(labels, at, i32At(labels, at - 1));
    setF64(distances, at, f64At(distances, at - 1));
  }
  setI32(labels, at, label);
  setF64(distances, at, distance);
  return min(count + 1, top);
}

/**
 * Measures every centre, which for a few rows is quicker than setting up a screen.
 * Out: labels i32[rows · top] and distances f64[rows · top].
 */
export function rankDirectly(
  points: usize,
  rows: i32,
  centers: usize,
  k: i32,
  columns: i32,
  top: i32,
  labels: usize,
  distances: usize,
): void {
  for (let row = 0; row < rows; row++, labels += 4 * top, distances += 8 * top) {
    const point = rowOf(points, row, columns);
    for (let c = 0, count = 0; c < k; c++) {
      const distance = squaredDistance(point, rowOf(centers, c, columns), columns);
      count = inline.always(insert(labels, distances, count, top, c, distance));
    }
  }
}

export function rankScratchBytes(k: i32, columns: i32): i32 {
  return 4 * TILE + tileBytes(k, columns);
}

/** The same for the rows of a plain source, measuring only the centres that the screen leaves. */
export function rankScreened(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  state: usize,
  top: i32,
  allLabels: usize,
  allDistances: usize,
): void {
  const lloyd = changetype<Lloyd>(state);
  const columns = lloyd.columns;
  const k = lloyd.k;
  const tile = scratch + 4 * TILE;
  for (let start = from; start < to; start += TILE) {
    listTile(scratch, start, to);
    gatherTile(lloyd, scratch, tile);
    screenTile(lloyd, tile, lloyd.everyone, k);
    for (let row = start, lane = tile; row < min(start + TILE, to); row++, lane += 4) {
      const labels = offset(allLabels, row, 4 * top);
      const distances = offset(allDistances, row, 8 * top);
      const point = rowOf(lloyd.source.values, row, columns);
      const keys = keysOf(lloyd, lane);
      let count = 0;
      // A key bounds its distance from above only for a centre inside the ball.
      for (let c = 0; c < k; c++) {
        const key = <f64>(load<i32>(offset(keys, c, 32)) | lloyd.indexBits);
        if (i32At(lloyd.inside, c))
          count = inline.always(insert(labels, distances, count, top, c, key));
      }
      let limit = i32.MAX_VALUE;
      if (count === top && load<i32>(lane, HALF_NORMS) !== OUTSIDE_NORM) {
        const span = sqrt(max(0, f64At(distances, top - 1) + load<i32>(lane, HALF_NORMS) + 1));
        limit = keyLimitOf(lloyd, lane, span + lloyd.spanError);
      }
      count = 0;
      for (let c = 0; c < k; c++) {
        if (load<i32>(offset(keys, c, 32)) > limit) continue;
        const distance = squaredDistance(point, rowOf(lloyd.centers, c, columns), columns);
        count = insert(labels, distances, count, top, c, distance);
      }
    }
  }
}
