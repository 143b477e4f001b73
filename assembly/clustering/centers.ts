// The steps between two assignments. `tallies` holds the partials of `assign`, `stride` bytes apart.
import { clear, f64At, i32At, roundUp, setF64, setI32 } from "../common/memory";
import { addProduct, dot, scale } from "../common/vectors";
import { rowOf, squaredDistance } from "./distance";
import { DISTANCE_SLACK } from "./exact";
import { Lloyd, MAX_TICKS, resize, TICKS_PER_STEP } from "./lloyd-state";
import { measureSpacings } from "./neighbours";
import { packCenters } from "./screen";
import { sketchCenters } from "./sketch";
import { pointAt } from "./source";
import { entryOf, sumsOf } from "./tally";

/** On the sphere a smaller move is the rounding of the length, and would never come to rest. */
const ROUNDING: f64 = 1e-14;

function publish(lloyd: Lloyd): void {
  lloyd.anyTie = false;
  packCenters(lloyd);
  if (lloyd.spacings) measureSpacings(lloyd);
  if (lloyd.sketch) sketchCenters(lloyd);
}

/** Readies k centres that the caller wrote for a fresh assignment. */
export function adoptCenters(state: usize, k: i32): void {
  resize(changetype<Lloyd>(state), k);
  publish(changetype<Lloyd>(state));
}

/** After an assignment, which never skips a row without a margin: whether any label was a tie. */
export function anyTie(state: usize): i32 {
  return <i32>changetype<Lloyd>(state).anyTie;
}

/** Totals the clusters' masses. Returns the number of changed labels, or -1 if a cluster is empty. */
export function weighClusters(state: usize, tallies: usize, stride: usize, ranges: i32): i32 {
  const lloyd = changetype<Lloyd>(state);
  const masses = lloyd.masses;
  let changed = 0;
  clear(masses, lloyd.k, 8);
  for (let range = 0, tally = tallies; range < ranges; range++, tally += stride) {
    changed += load<i32>(tally);
    for (let c = 0; c < lloyd.k; c++) {
      const entry = entryOf(tally, c, lloyd.columns);
      if (entry.members > 0) setF64(masses, c, f64At(masses, c) + entry.mass);
    }
  }
  for (let c = 0; c < lloyd.k; c++) if (f64At(masses, c) === 0) return -1;
  return changed;
}

/**
 * Moves each centre to the mean of its members, of which it has at least one, and charges the
 * moves to the margins.
 * Out: f64[3 · (columns + 1)], which ends up starting with the sum of the squared moves and the inertia saved.
 */
export function moveCenters(
  state: usize,
  tallies: usize,
  stride: usize,
  ranges: i32,
  out: usize,
): void {
  const lloyd = changetype<Lloyd>(state);
  const columns = lloyd.columns;
  let moved: f64 = 0;
  let saved: f64 = 0;
  let largest = 0;
  let runnerUp = 0;
  for (let c = 0; c < lloyd.k; c++) {
    const center = rowOf(lloyd.centers, c, columns);
    setI32(lloyd.moves, c, 0);
    if (!takeChanges(lloyd, c, tallies, stride, ranges)) continue;
    findMean(lloyd, c, tallies, stride, ranges, out);
    if (lloyd.radius > 0) {
      const length = sqrt(dot(out, out, columns));
      if (length === 0) continue; // opposite points have no mean direction
      scale(out, columns, lloyd.radius / length);
    }
    const squared = squaredDistance(center, out, columns);
    if (sqrt(squared) < ROUNDING * lloyd.radius) continue;
    for (let j = 0; j < columns; j++) setF64(center, j, f64At(out, j));
    moved += squared;
    saved += squared * f64At(lloyd.masses, c);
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
  publish(lloyd);
  v128.store(out, f64x2(moved, saved));
}

/** Whether a cluster's members have changed since this was last asked. */
function takeChanges(lloyd: Lloyd, cluster: i32, tallies: usize, stride: usize, ranges: i32): bool {
  let changed = 0;
  for (let range = 0, tally = tallies; range < ranges; range++, tally += stride) {
    const entry = entryOf(tally, cluster, lloyd.columns);
    changed |= <i32>entry.changed;
    entry.changed = false;
  }
  return changed !== 0;
}

function findMean(
  lloyd: Lloyd,
  cluster: i32,
  tallies: usize,
  stride: usize,
  ranges: i32,
  mean: usize,
): void {
  const columns = lloyd.columns;
  // An odd last column takes what lies after it along, which is never used.
  const bytes = <usize>roundUp(8 * columns, 16);
  let first: usize = 0;
  for (let at: usize = 0; at < bytes; at += 16) v128.store(mean + at, f64x2.splat(0));
  for (let range = 0, tally = tallies; range < ranges; range++, tally += stride) {
    const entry = entryOf(tally, cluster, columns);
    if (entry.members === 0) continue;
    const anchor = pointAt(lloyd.source, entry.anchor, mean + (first ? 2 : 1) * bytes);
    if (!first) first = anchor;
    const sums = sumsOf(entry);
    const mass = f64x2.splat(entry.mass);
    for (let at: usize = 0; at < bytes; at += 16) {
      const shift = f64x2.sub(v128.load(anchor + at), v128.load(first + at));
      v128.store(
        mean + at,
        f64x2.add(v128.load(mean + at), addProduct(v128.load(sums + at), mass, shift)),
      );
    }
  }
  const mass = f64x2.splat(f64At(lloyd.masses, cluster));
  for (let at: usize = 0; at < bytes; at += 16)
    v128.store(mean + at, f64x2.add(v128.load(first + at), f64x2.div(v128.load(mean + at), mass)));
}

/** The inertia of the last assignment, to about ten digits. Scratch: f64[columns]. */
export function sumInertia(
  state: usize,
  tallies: usize,
  stride: usize,
  ranges: i32,
  scratch: usize,
): f64 {
  const lloyd = changetype<Lloyd>(state);
  const columns = lloyd.columns;
  let inertia: f64 = 0;
  for (let range = 0, tally = tallies; range < ranges; range++, tally += stride) {
    for (let c = 0; c < lloyd.k; c++) {
      const entry = entryOf(tally, c, columns);
      if (entry.members === 0) continue;
      const anchor = pointAt(lloyd.source, entry.anchor, scratch);
      const center = rowOf(lloyd.centers, c, columns);
      let sum = entry.squares;
      for (let j = 0; j < columns; j++) {
        const gap = f64At(anchor, j) - f64At(center, j);
        sum += gap * (2 * f64At(sumsOf(entry), j) + entry.mass * gap);
      }
      inertia += max(sum, 0);
    }
  }
  return inertia;
}

/** The centre that is nearest to another. */
export function nearestCenter(centers: usize, k: i32, columns: i32, center: i32): i32 {
  let nearest = 0;
  let least = Infinity;
  for (let c = 0; c < k; c++) {
    const distance = squaredDistance(
      rowOf(centers, center, columns),
      rowOf(centers, c, columns),
      columns,
    );
    if (c === center || distance >= least) continue;
    least = distance;
    nearest = c;
  }
  return nearest;
}
