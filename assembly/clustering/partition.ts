// A partition of a few weighted points, kept in step with the table of their squared distances. No
// step looks at a coordinate, so none costs more in many columns.
//
// With S the weighted sum of a point's squared distances to a cluster's members, W their weight and
// I their inertia, a point of weight w adds w · (S - I) / (W + w) by joining, and saves
// w · (S - I) / (W - w) by leaving.
import { f64At, i32At, offset, roundUp, setF64, setI32 } from "../common/memory";
import { addScaled } from "../common/vectors";

/** A smaller gain is rounding, and could undo itself for ever. */
const LEAST_GAIN: f64 = 1e-9;
const MOST_SWEEPS = 50;

// What has yet to learn that a cluster changed.
const OFFERS_STALE = 1;
const MERGES_STALE = 2;
const STALE = OFFERS_STALE | MERGES_STALE;

@unmanaged
export class Cluster {
  mass: f64;
  inertia: f64;
  members: i32;
  stale: i32;
}

const CLUSTER_BYTES = 24;
const HEADER_BYTES = 64;

/** It is followed by its lists, with `sums` last. */
@unmanaged
export class Partition {
  k: i32;
  size: i32;
  /** `size`, padded as the rows of the table are. */
  stride: i32;
  capacity: i32;
  /** f64[size · stride] */
  table: usize;
  /** f64[stride], which sum to 1 */
  weights: usize;
  /** i32[stride] */
  labels: usize;
  /** f64[stride]: at most the least that joining another cluster would add, for each unit of weight. */
  offers: usize;
  clusters: usize;
  /** f64[capacity · capacity]: what merging two clusters would add. */
  merges: usize;
  /** f64[k · stride]: S for each cluster and point. */
  sums: usize;
}

export function strideOf(size: i32): i32 {
  return roundUp(size, 8);
}

function listsBytes(size: i32, capacity: i32): i32 {
  return roundUp(
    HEADER_BYTES + 12 * strideOf(size) + capacity * (CLUSTER_BYTES + 8 * capacity),
    64,
  );
}

export function partitionBytes(size: i32, capacity: i32): i32 {
  return listsBytes(size, capacity) + 8 * capacity * strideOf(size);
}

/** The part of its block that a partition now uses. */
export function usedBytes(partition: Partition): i32 {
  return listsBytes(partition.size, partition.capacity) + 8 * partition.k * partition.stride;
}

/** One with no clusters yet. */
export function openPartition(
  block: usize,
  table: usize,
  weights: usize,
  size: i32,
  capacity: i32,
): Partition {
  const partition = changetype<Partition>(block);
  const stride = strideOf(size);
  partition.k = 0;
  partition.size = size;
  partition.stride = stride;
  partition.capacity = capacity;
  partition.table = table;
  partition.weights = weights;
  partition.labels = block + HEADER_BYTES;
  partition.offers = offset(partition.labels, stride, 4);
  partition.clusters = offset(partition.offers, stride, 8);
  partition.merges = offset(partition.clusters, capacity, CLUSTER_BYTES);
  partition.sums = block + <usize>listsBytes(size, capacity);
  for (let i = 0; i < stride; i++) {
    setI32(partition.labels, i, 0);
    setF64(partition.offers, i, Infinity);
  }
  return partition;
}

export function clusterAt(partition: Partition, c: i32): Cluster {
  return changetype<Cluster>(offset(partition.clusters, c, CLUSTER_BYTES));
}

function sumsOf(partition: Partition, c: i32): usize {
  return offset(partition.sums, c * partition.stride, 8);
}

export function distancesOf(partition: Partition, point: i32): usize {
  return offset(partition.table, point * partition.stride, 8);
}

/** S - I: a cluster's weight times the squared distance of a point from its mean. */
export function pullOf(partition: Partition, c: i32, point: i32): f64 {
  return f64At(sumsOf(partition, c), point) - clusterAt(partition, c).inertia;
}

export function inertiaOf(partition: Partition): f64 {
  let inertia: f64 = 0;
  for (let c = 0; c < partition.k; c++) inertia += clusterAt(partition, c).inertia;
  return inertia;
}

function empty(partition: Partition, c: i32): void {
  const cluster = clusterAt(partition, c);
  cluster.mass = 0;
  cluster.inertia = 0;
  cluster.members = 0;
  const sums = sumsOf(partition, c);
  for (let i = 0; i < partition.stride; i += 2) v128.store(offset(sums, i, 8), f64x2.splat(0));
}

/** Adds an empty cluster, and returns its number. */
export function addCluster(partition: Partition): i32 {
  empty(partition, partition.k);
  return partition.k++;
}

/** Counts a point in, or with a negative `weight` out. */
function count(partition: Partition, c: i32, point: i32, weight: f64): void {
  const cluster = clusterAt(partition, c);
  cluster.mass += weight;
  cluster.inertia += (weight * pullOf(partition, c, point)) / cluster.mass;
  cluster.members += weight > 0 ? 1 : -1;
  cluster.stale = STALE;
  addScaled(sumsOf(partition, c), distancesOf(partition, point), weight, partition.stride);
}

/** For a point that is in no cluster. */
export function join(partition: Partition, point: i32, c: i32): void {
  count(partition, c, point, f64At(partition.weights, point));
  setI32(partition.labels, point, c);
}

/** Whether the rest of a point's cluster has weight enough to keep its digits. */
export function mayLeave(partition: Partition, point: i32): bool {
  const cluster = clusterAt(partition, i32At(partition.labels, point));
  return cluster.members > 1 && cluster.mass > (1 + 1e-9) * f64At(partition.weights, point);
}

export function move(partition: Partition, point: i32, c: i32): void {
  count(partition, i32At(partition.labels, point), point, -f64At(partition.weights, point));
  join(partition, point, c);
}

function lowerOffers(partition: Partition, c: i32): void {
  const cluster = changetype<usize>(clusterAt(partition, c));
  const mass = v128.load64_splat(cluster);
  const inertia = v128.load64_splat(cluster, 8);
  const own = i64x2.splat(c);
  const sums = sumsOf(partition, c);
  const weights = partition.weights;
  const labels = partition.labels;
  const offers = partition.offers;
  for (let at: usize = 0, end = (<usize>partition.stride) << 3; at < end; at += 16) {
    const pull = f64x2.sub(v128.load(sums + at), inertia);
    const offer = f64x2.div(pull, f64x2.add(mass, v128.load(weights + at)));
    // A member's offer becomes NaN, which the minimum passes over.
    const isOwn = i64x2.eq(v128.load32x2_u(labels + (at >> 1)), own);
    v128.store(offers + at, f64x2.pmin(v128.load(offers + at), v128.or(offer, isOwn)));
  }
}

/** Moves a point to the cluster that takes it for least, if that is under `saving`. */
function moveIfBetter(partition: Partition, point: i32, saving: f64): void {
  const own = i32At(partition.labels, point);
  const weight = f64At(partition.weights, point);
  let least = Infinity;
  let target = own;
  for (let c = 0; c < partition.k; c++) {
    const pull = inline.always(pullOf(partition, c, point));
    const mass = clusterAt(partition, c).mass + weight;
    if (!(pull < least * mass) || c === own) continue;
    least = pull / mass;
    target = c;
  }
  setF64(partition.offers, point, least);
  if (least < (1 - LEAST_GAIN) * saving) move(partition, point, target);
}

/** Hartigan's method: moves single points until none gains by it. */
export function settle(partition: Partition): void {
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    let changed = false;
    for (let c = 0; c < partition.k; c++) {
      if (!(clusterAt(partition, c).stale & OFFERS_STALE)) continue;
      clusterAt(partition, c).stale &= ~OFFERS_STALE;
      lowerOffers(partition, c);
      changed = true;
    }
    if (!changed) return;
    for (let point = 0; point < partition.size; point++) {
      const own = i32At(partition.labels, point);
      const rest = clusterAt(partition, own).mass - f64At(partition.weights, point);
      const pull = inline.always(pullOf(partition, own, point));
      if (pull > f64At(partition.offers, point) * rest && mayLeave(partition, point))
        moveIfBetter(partition, point, pull / rest);
    }
  }
}

function mergesOf(partition: Partition, c: i32): usize {
  return offset(partition.merges, c * partition.capacity, 8);
}

/** Ward's costs of merging a cluster with each of the others. */
function priceMerges(partition: Partition, c: i32): void {
  const row = mergesOf(partition, c);
  const sums = sumsOf(partition, c);
  const cluster = clusterAt(partition, c);
  for (let other = 0; other < partition.k; other++) setF64(row, other, 0);
  for (let point = 0; point < partition.size; point++) {
    const at = offset(row, i32At(partition.labels, point), 8);
    store<f64>(at, load<f64>(at) + f64At(partition.weights, point) * f64At(sums, point));
  }
  for (let other = 0; other < partition.k; other++) {
    const rival = clusterAt(partition, other);
    const across = f64At(row, other) - cluster.inertia * rival.mass - rival.inertia * cluster.mass;
    setF64(row, other, across / (cluster.mass + rival.mass));
    setF64(mergesOf(partition, other), c, f64At(row, other));
  }
  cluster.stale &= ~MERGES_STALE;
}

function absorb(partition: Partition, into: i32, from: i32, cost: f64): void {
  const cluster = clusterAt(partition, into);
  cluster.mass += clusterAt(partition, from).mass;
  cluster.inertia += clusterAt(partition, from).inertia + cost;
  cluster.members += clusterAt(partition, from).members;
  cluster.stale = STALE;
  addScaled(sumsOf(partition, into), sumsOf(partition, from), 1, partition.stride);
  for (let point = 0; point < partition.size; point++)
    if (i32At(partition.labels, point) === from) setI32(partition.labels, point, into);
}

/**
 * Merges the two clusters that it costs least to, but not `spared`, which may be -1. If `chosen` is
 * not -1 it is one of the two. The last cluster takes the number that falls free.
 */
export function mergeCheapest(partition: Partition, chosen: i32, spared: i32): void {
  for (let c = 0; c < partition.k; c++)
    if (clusterAt(partition, c).stale & MERGES_STALE) priceMerges(partition, c);
  let least = Infinity;
  let low = 0;
  let high = 1;
  for (let b = 1; b < partition.k; b++) {
    const row = mergesOf(partition, b);
    for (let a = 0; a < b; a++) {
      if (!(f64At(row, a) < least) || a === spared || b === spared) continue;
      if (chosen >= 0 && a !== chosen && b !== chosen) continue;
      least = f64At(row, a);
      low = a;
      high = b;
    }
  }
  absorb(partition, low, high, f64At(mergesOf(partition, high), low));
  if (high === --partition.k) return;
  empty(partition, high);
  absorb(partition, high, partition.k, 0);
}
