// The exact silhouette. A row is measured against its own cluster, its likeliest neighbour, and then
// only the clusters that their profiles cannot rule out.
import { f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { addScaled } from "../common/vectors";
import { addDistances, BLOCK, blockBytes } from "./blocks";
import { silhouetteOf } from "./candidates";
import { rowOf } from "./distance";
import { weightOf } from "./lloyd-state";
import { fromMean, isBeyondInManhattan, massOf, mayBeNearer, meanSquaredDistance } from "./profile";

const MANHATTAN = 1;
const ARCS = 2;

/** The visitors of a cluster take it in pieces that fit the first cache. */
const PIECE_BYTES = 16_384;

@unmanaged
class Scoring {
  /** Of the sphere, for arcs. */
  radius: f64;
  metric: i32;
  columns: i32;
  k: i32;
  /** f64[rows · columns] and i32[rows] from 0 to k - 1, in input order */
  points: usize;
  /** f64[rows], or 0 without weights */
  weights: usize;
  labels: usize;
  /** As for `profileClusters`. */
  order: usize;
  starts: usize;
  profiles: usize;
  /** From `fillBlocks`; unused for squared distances, which the profiles give. */
  blocks: usize;
  /**
   * f64[rows] each, sorted, padded to a multiple of 8 and zero at first: the weighted distances to a
   * row's own cluster, as measured from the row and, times its weight, as mirrored from earlier ones.
   */
  forward: usize;
  backward: usize;
  /** Out: f64[rows], in input order */
  scores: usize;
}

export function scoringBytes(): i32 {
  return offsetof<Scoring>();
}

/** The metric is 0 for Euclidean, 1 for Manhattan, 2 for arcs and more for squared Euclidean distance. */
export function openScoring(
  block: usize,
  metric: i32,
  radius: f64,
  points: usize,
  weights: usize,
  columns: i32,
  labels: usize,
  k: i32,
  order: usize,
  starts: usize,
  profiles: usize,
  blocks: usize,
  forward: usize,
  backward: usize,
  scores: usize,
): void {
  const job = changetype<Scoring>(block);
  job.metric = metric;
  job.radius = metric === ARCS ? radius : 0;
  job.points = points;
  job.weights = weights;
  job.columns = columns;
  job.labels = labels;
  job.k = k;
  job.order = order;
  job.starts = starts;
  job.profiles = profiles;
  job.blocks = blocks;
  job.forward = forward;
  job.backward = backward;
  job.scores = scores;
}

export function silhouetteScratchBytes(rangeSize: i32, columns: i32): i32 {
  return 8 * BLOCK + (rangeSize + 1) * (40 + 8 * columns);
}

/**
 * Measures the sorted rows `from` to `to` against those of their clusters that lie `shift` further
 * on, for both sides at once. No two ranges of a round write to the same place, if `shift` and
 * `from` are multiples of the range size, and that of 8. Scratch: silhouetteScratchBytes.
 */
export function sumWithin(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  block: usize,
  shift: i32,
): void {
  const job = changetype<Scoring>(block);
  const columns = job.columns;
  const totals = offset(scratch, BLOCK, 8);
  const centered = offset(totals, to - from + 1, 8);
  for (let first = from; first < to; ) {
    const cluster = i32At(job.labels, i32At(job.order, first));
    const end = i32At(job.starts, cluster + 1);
    const count = min(end, to) - first;
    const others = max(first, from + shift);
    if (others < end) {
      for (let i = 0; i < count; i++) {
        const row = i32At(job.order, first + i);
        const v = rowOf(centered, i, columns + 2);
        const point = rowOf(job.points, row, columns);
        setF64(v, columns, fromMean(<usize>i32At(job.profiles, cluster), point, columns, v));
        setF64(v, columns + 1, weightOf(job.weights, row));
      }
      const mirror = shift > 0 ? job.backward : 0;
      sumOverRows(job, others, min(end, to + shift), centered, count, totals, mirror, scratch);
      addScaled(offset(job.forward, first, 8), totals, 1, count);
    }
    first += count;
  }
}

/** Scores the sorted rows `from` to `to`, after `sumWithin`. Scratch: silhouetteScratchBytes. */
export function scoreRows(from: i32, to: i32, _partial: usize, scratch: usize, block: usize): void {
  const job = changetype<Scoring>(block);
  const columns = job.columns;
  const count = to - from;
  const rows = offset(job.order, from, 4);
  const nearest = offset(scratch, BLOCK, 8); // f64[count]: the least mean distance to another cluster
  const totals = offset(nearest, count, 8); // f64[count + 1]
  const likeliest = offset(totals, count + 1, 8); // i32[count]
  const visitors = offset(likeliest, count, 4); // i32[count]
  const centered = offset(visitors, count, 4); // f64[(count + 1) · (columns + 2)]

  for (let i = 0; i < count; i++) {
    const point = rowOf(job.points, i32At(rows, i), columns);
    const label = i32At(job.labels, i32At(rows, i));
    let least = Infinity;
    for (let c = 0; c < job.k; c++) {
      const profile = <usize>i32At(job.profiles, c);
      const meanSquare = meanSquaredDistance(profile, point, columns, centered);
      if (c === label && job.metric > ARCS)
        setF64(job.forward, from + i, meanSquare * massOf(profile));
      if (c === label || meanSquare >= least) continue;
      least = meanSquare;
      setI32(likeliest, i, c);
    }
    setF64(nearest, i, job.metric > ARCS ? least : Infinity);
  }

  for (let sweep = 0; sweep < 2 && job.metric <= ARCS; sweep++) {
    for (let c = 0; c < job.k; c++) {
      const start = i32At(job.starts, c);
      const end = i32At(job.starts, c + 1);
      const profile = <usize>i32At(job.profiles, c);
      let visiting = 0;
      for (let i = 0; i < count; i++) {
        if (i32At(job.labels, i32At(rows, i)) === c) continue;
        if ((i32At(likeliest, i) === c) !== (sweep === 0)) continue;
        const point = rowOf(job.points, i32At(rows, i), columns);
        const v = rowOf(centered, visiting, columns + 2);
        const best = f64At(nearest, i);
        // No arc is shorter than its chord.
        if (
          sweep === 1 &&
          job.metric !== MANHATTAN &&
          !mayBeNearer(profile, end - start, point, columns, best, v)
        )
          continue;
        setF64(v, columns, fromMean(profile, point, columns, v));
        if (sweep === 1 && job.metric === MANHATTAN && isBeyondInManhattan(v, columns, best))
          continue;
        setI32(visitors, visiting++, i);
      }
      sumOverRows(job, start, end, centered, visiting, totals, 0, scratch);
      for (let visitor = 0; visitor < visiting; visitor++) {
        const i = i32At(visitors, visitor);
        setF64(nearest, i, min(f64At(nearest, i), f64At(totals, visitor) / massOf(profile)));
      }
    }
  }

  for (let i = 0; i < count; i++) {
    const row = i32At(rows, i);
    const weight = weightOf(job.weights, row);
    const others = massOf(<usize>i32At(job.profiles, i32At(job.labels, row))) - weight;
    const a = (f64At(job.forward, from + i) + f64At(job.backward, from + i) / weight) / others;
    setF64(job.scores, row, silhouetteOf(a, f64At(nearest, i)));
  }
}

/** Writes each visitor's sum of distances to the sorted rows `start` to `end`; see `addDistances`. */
function sumOverRows(
  job: Scoring,
  start: i32,
  end: i32,
  centered: usize,
  visiting: i32,
  totals: usize,
  mirror: usize,
  edge: usize,
): void {
  const columns = job.columns;
  const piece = BLOCK * max(1, PIECE_BYTES / blockBytes(columns));
  const bytes = (columns + 2) << 3;
  const manhattan = job.metric === MANHATTAN;
  if (visiting & 1) {
    // They go in pairs, so an odd one out goes again, weightless.
    const twin = offset(centered, visiting, bytes);
    memory.copy(twin, twin - bytes, bytes);
    setF64(twin, columns + 1, 0);
  }
  for (let visitor = 0; visitor < visiting; visitor += 2)
    v128.store(offset(totals, visitor, 8), f64x2.splat(0));
  for (let from = start; from < end && visiting > 0; ) {
    const to = min(end, (from & -BLOCK) + piece);
    for (let visitor = 0; visitor < visiting; visitor += 2) {
      const pair = offset(centered, visitor, bytes);
      const sums = offset(totals, visitor, 8);
      addDistances(pair, columns, job.blocks, from, to, manhattan, job.radius, sums, mirror, edge);
    }
    from = to;
  }
}
