// Independent searches for the best partition of a few weighted points. A trial seeds some clusters,
// merges them down, and at each k that is wanted tries swaps: one cluster more, and then one fewer.
import { f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import {
  addCluster,
  clusterAt,
  distancesOf,
  inertiaOf,
  join,
  mayLeave,
  mergeCheapest,
  move,
  openPartition,
  Partition,
  partitionBytes,
  pullOf,
  settle,
  strideOf,
  usedBytes,
} from "./partition";

/** Room for the state of the generator. */
const RANDOM_BYTES = 64;

/** In a range of k, those up to here get all their swaps. */
const FULL_SWAPS_K = 10;

function capacityFor(size: i32, mostSeeds: i32): i32 {
  return min(size, mostSeeds) + 1;
}

export function trialScratchBytes(size: i32, mostSeeds: i32): i32 {
  return RANDOM_BYTES + 8 * strideOf(size) + 2 * partitionBytes(size, capacityFor(size, mostSeeds));
}

/** A result is the inertia as f64, and then a label for each point as u8. */
export function resultBytes(size: i32): i32 {
  return 8 + strideOf(size);
}

/** From [0, 1), by SplitMix64. */
function draw(random: usize): f64 {
  let bits = load<u64>(random) + 0x9e3779b97f4a7c15;
  store<u64>(random, bits);
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return <f64>((bits ^ (bits >> 31)) >> 11) / 9007199254740992.0;
}

/** A point, in proportion to its weight times its entry of `costs`; -1 if all are zero. */
function drawPoint(partition: Partition, costs: usize, random: usize): i32 {
  let total: f64 = 0;
  for (let i = 0; i < partition.size; i++) total += f64At(partition.weights, i) * f64At(costs, i);
  let left = total * draw(random);
  let drawn = -1;
  for (let i = 0; i < partition.size && left >= 0; i++) {
    if (f64At(costs, i) > 0) drawn = i;
    left -= f64At(partition.weights, i) * f64At(costs, i);
  }
  return drawn;
}

/** k-means++, as far as there are distinct points. */
function seed(partition: Partition, seeds: i32, costs: usize, random: usize): void {
  for (let i = 0; i < partition.size; i++) setF64(costs, i, 1);
  while (partition.k < seeds) {
    const point = drawPoint(partition, costs, random);
    if (point < 0) break;
    const c = addCluster(partition);
    const distances = distancesOf(partition, point);
    for (let i = 0; i < partition.size; i++) {
      if (c > 0 && f64At(distances, i) >= f64At(costs, i)) continue;
      setF64(costs, i, f64At(distances, i));
      setI32(partition.labels, i, c);
    }
  }
  for (let i = 0; i < partition.size; i++) join(partition, i, i32At(partition.labels, i));
  settle(partition);
}

function copy(target: usize, source: usize, bytes: i32): void {
  for (let at: usize = 0; at < <usize>bytes; at += 16)
    v128.store(target + at, v128.load(source + at));
}

/** Starts a cluster at a badly served point, and does without another. False if there is no such point. */
function swap(partition: Partition, costs: usize, random: usize): bool {
  for (let i = 0; i < partition.size; i++) {
    const own = i32At(partition.labels, i);
    const gap = pullOf(partition, own, i) / clusterAt(partition, own).mass;
    setF64(costs, i, mayLeave(partition, i) ? max(gap, 0) : 0);
  }
  const point = drawPoint(partition, costs, random);
  if (point < 0) return false;
  const origin = i32At(partition.labels, point);
  const added = addCluster(partition);
  move(partition, point, added);
  settle(partition);
  // The new cluster passes to a neighbour, or makes room by the cheapest merge of all or of one.
  const kind = <i32>(3 * draw(random));
  if (kind === 0) mergeCheapest(partition, added, origin);
  else mergeCheapest(partition, kind === 1 ? -1 : <i32>(draw(random) * added), added);
  settle(partition);
  return true;
}

function improve(partition: Partition, swaps: i32, best: usize, costs: usize, random: usize): void {
  const block = changetype<usize>(partition);
  const bytes = usedBytes(partition);
  let least = inertiaOf(partition);
  if (swaps > 0) copy(best, block, bytes);
  for (let attempt = 0; attempt < swaps && swap(partition, costs, random); attempt++) {
    const inertia = inertiaOf(partition);
    if (inertia < least) copy(best, block, bytes);
    else copy(block, best, bytes);
    least = min(least, inertia);
  }
}

/**
 * Runs the trials `from` to `to`. Each has its own generator, from `seed` and its number.
 * In:  table f64[size · stride] of squared distances; weights f64[stride], which sum to 1.
 *      A trial starts with from `mostK` to `mostSeeds` clusters, and makes `swaps` at `leastK`;
 *      at a larger k it makes fewer in proportion.
 * Out: results, for each trial one for each k from `leastK` to `mostK`, which is at most 256. Their
 *      inertia is infinite where there are too few distinct points.
 * Scratch: trialScratchBytes.
 */
export function runTrials(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  table: usize,
  weights: usize,
  size: i32,
  leastK: i32,
  mostK: i32,
  mostSeeds: i32,
  swaps: i32,
  firstSeed: f64,
  results: usize,
): void {
  const random = scratch;
  const costs = scratch + RANDOM_BYTES;
  const capacity = capacityFor(size, mostSeeds);
  const best = offset(costs, strideOf(size), 8);
  for (let trial = from; trial < to; trial++) {
    store<u64>(random, ((<u64>firstSeed) << 20) + trial);
    const block = best + <usize>partitionBytes(size, capacity);
    const partition = openPartition(block, table, weights, size, capacity);
    // Every other trial is a plain start: some optima are reached by no merging.
    const extra = trial & 1 ? 0 : <i32>((0.5 + draw(random) / 2) * (mostSeeds - mostK + 1));
    seed(partition, min(mostK + extra, size), costs, random);
    for (let k = mostK; k >= leastK; k--) {
      const place = trial * (mostK - leastK + 1) + k - leastK;
      const result = offset(results, place, resultBytes(size));
      while (partition.k > k) {
        mergeCheapest(partition, -1, -1);
        settle(partition);
      }
      if (partition.k === k && k > 1)
        improve(
          partition,
          trial & 2 ? 0 : (swaps * max(leastK, FULL_SWAPS_K)) / max(k, FULL_SWAPS_K),
          best,
          costs,
          random,
        );
      store<f64>(result, partition.k === k ? inertiaOf(partition) : Infinity);
      for (let i = 0; i < size; i++) store<u8>(result + i, <u8>i32At(partition.labels, i), 8);
    }
  }
}
