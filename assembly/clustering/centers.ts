// The steps between two assignments. `tallies` holds the partials of `assign`, in range order.
import { clear, f64At, i32At, setF64, setI32 } from "../common/memory";
import { DISTANCE_SLACK } from "./assign";
import { rowOf, squaredDistance } from "./distance";
import { Lloyd, MAX_TICKS, TICKS_PER_STEP } from "./lloyd-state";
import { packCenters } from "./screen";
import { entryOf, tallyBytes } from "./tally";

function tallyOf(lloyd: Lloyd, tallies: usize, range: i32): usize {
  return tallies + <usize>range * <usize>tallyBytes(lloyd.k, lloyd.columns);
}

/** Readies centres that the caller wrote for a fresh assignment. */
export function adoptCenters(state: usize): void {
  packCenters(changetype<Lloyd>(state));
}

/** Totals the cluster sizes. Returns the number of changed labels, or -1 if a cluster is empty. */
export function countMembers(state: usize, tallies: usize, ranges: i32): i32 {
  const lloyd = changetype<Lloyd>(state);
  const sizes = lloyd.sizes;
  let changed = 0;
  clear(sizes, lloyd.k, 4);
  for (let range = 0; range < ranges; range++) {
    const tally = tallyOf(lloyd, tallies, range);
    changed += load<i32>(tally);
    for (let c = 0; c < lloyd.k; c++) {
      setI32(sizes, c, i32At(sizes, c) + load<i32>(entryOf(tally, c, lloyd.columns)));
    }
  }
  for (let c = 0; c < lloyd.k; c++) if (i32At(sizes, c) === 0) return -1;
  return changed;
}

/**
 * Moves each centre to the mean of its members, of which it has at least one, and charges the
 * moves to the margins. Returns the sum of the squared moves. Scratch: f64[columns].
 */
export function moveCenters(state: usize, tallies: usize, ranges: i32, scratch: usize): f64 {
  const lloyd = changetype<Lloyd>(state);
  const columns = lloyd.columns;
  let total: f64 = 0;
  let largest = 0;
  let runnerUp = 0;
  for (let c = 0; c < lloyd.k; c++) {
    const center = rowOf(lloyd.centers, c, columns);
    findMean(lloyd, c, tallies, ranges, scratch);
    const squared = squaredDistance(center, scratch, columns);
    for (let j = 0; j < columns; j++) setF64(center, j, f64At(scratch, j));
    total += squared;
    const ticks = sqrt(squared) * (1 + DISTANCE_SLACK) * lloyd.stepsPerUnit * TICKS_PER_STEP;
    const move = <i32>ceil(min(ticks, MAX_TICKS));
    setI32(lloyd.moves, c, move);
    runnerUp = max(runnerUp, min(largest, move));
    largest = max(largest, move);
  }
  // At worst a point's own centre left it, and the fastest of the others came straight at it.
  for (let c = 0; c < lloyd.k; c++) {
    const move = i32At(lloyd.moves, c);
    setI32(
      lloyd.drifts,
      c,
      i32At(lloyd.drifts, c) + move + (move === largest ? runnerUp : largest),
    );
  }
  packCenters(lloyd);
  return total;
}

function findMean(lloyd: Lloyd, cluster: i32, tallies: usize, ranges: i32, mean: usize): void {
  const columns = lloyd.columns;
  const stride = <usize>tallyBytes(lloyd.k, columns);
  let first: usize = 0;
  for (let j = 0; j < columns; j++) setF64(mean, j, 0);
  let entry = entryOf(tallies, cluster, columns);
  for (let range = 0; range < ranges; range++, entry += stride) {
    const members = <f64>load<i32>(entry);
    if (members === 0) continue;
    const anchor = rowOf(lloyd.points, load<i32>(entry, 4), columns);
    if (!first) first = anchor;
    for (let j = 0; j < columns; j++) {
      const sum = f64At(entry + 8, j) + members * (f64At(anchor, j) - f64At(first, j));
      setF64(mean, j, f64At(mean, j) + sum);
    }
  }
  const size = <f64>i32At(lloyd.sizes, cluster);
  for (let j = 0; j < columns; j++) setF64(mean, j, f64At(first, j) + f64At(mean, j) / size);
}
