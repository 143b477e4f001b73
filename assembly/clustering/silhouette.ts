// The exact silhouette. A row is measured against its own cluster, its likeliest neighbour, and then
// only the clusters that their profiles cannot rule out.
import { f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { addDistances, BLOCK, blockBytes } from "./blocks";
import { rowOf } from "./distance";
import { weightOf } from "./lloyd-state";
import { fromMean, isBeyondInManhattan, massOf, mayBeNearer, meanSquaredDistance } from "./profile";

const EUCLIDEAN = 0;
const MANHATTAN = 1;

/** The visitors of a cluster take it in pieces that fit the first cache. */
const PIECE_BYTES = 16_384;

@unmanaged
class Scoring {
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
  /** Out: f64[rows], in input order */
  scores: usize;
}

export function scoringBytes(): i32 {
  return offsetof<Scoring>();
}

/** The metric is 0 for Euclidean, 1 for Manhattan and 2 for squared Euclidean distance. */
export function openScoring(
  block: usize,
  metric: i32,
  points: usize,
  weights: usize,
  columns: i32,
  labels: usize,
  k: i32,
  order: usize,
  starts: usize,
  profiles: usize,
  blocks: usize,
  scores: usize,
): void {
  const job = changetype<Scoring>(block);
  job.metric = metric;
  job.points = points;
  job.weights = weights;
  job.columns = columns;
  job.labels = labels;
  job.k = k;
  job.order = order;
  job.starts = starts;
  job.profiles = profiles;
  job.blocks = blocks;
  job.scores = scores;
}

export function silhouetteScratchBytes(rangeSize: i32, columns: i32): i32 {
  return 8 * BLOCK + (rangeSize + 1) * (40 + 8 * columns);
}

/** Scores the sorted rows `from` to `to`. Scratch: silhouetteScratchBytes. */
export function scoreRows(from: i32, to: i32, _partial: usize, scratch: usize, block: usize): void {
  const job = changetype<Scoring>(block);
  const columns = job.columns;
  const count = to - from;
  const rows = offset(job.order, from, 4);
  const own = offset(scratch, BLOCK, 8); // f64[count]: the mean distance within the cluster
  const nearest = offset(own, count, 8); // f64[count]: the least mean distance to another
  const totals = offset(nearest, count, 8); // f64[count + 1]
  const likeliest = offset(totals, count + 1, 8); // i32[count]
  const visitors = offset(likeliest, count, 4); // i32[count]
  const centered = offset(visitors, count, 4); // f64[(count + 1) · (columns + 1)]

  for (let i = 0; i < count; i++) {
    const point = rowOf(job.points, i32At(rows, i), columns);
    const label = i32At(job.labels, i32At(rows, i));
    let least = Infinity;
    for (let c = 0; c < job.k; c++) {
      const meanSquare = meanSquaredDistance(
        <usize>i32At(job.profiles, c),
        point,
        columns,
        centered,
      );
      if (c === label)
        setF64(
          own,
          i,
          (meanSquare * massOf(<usize>i32At(job.profiles, c))) / massBeside(job, i32At(rows, i)),
        );
      if (c === label || meanSquare >= least) continue;
      least = meanSquare;
      setI32(likeliest, i, c);
    }
    setF64(nearest, i, job.metric > MANHATTAN ? least : Infinity);
  }

  for (let sweep = 0; sweep < 2 && job.metric <= MANHATTAN; sweep++) {
    for (let c = 0; c < job.k; c++) {
      const size = sizeOf(job, c);
      const profile = <usize>i32At(job.profiles, c);
      let visiting = 0;
      for (let i = 0; i < count; i++) {
        const certain = i32At(likeliest, i) === c || i32At(job.labels, i32At(rows, i)) === c;
        if (certain !== (sweep === 0)) continue;
        const point = rowOf(job.points, i32At(rows, i), columns);
        const v = rowOf(centered, visiting, columns + 1);
        const best = f64At(nearest, i);
        if (
          sweep === 1 &&
          job.metric === EUCLIDEAN &&
          !mayBeNearer(profile, size, point, columns, best, v)
        )
          continue;
        setF64(v, columns, fromMean(profile, point, columns, v));
        if (sweep === 1 && job.metric === MANHATTAN && isBeyondInManhattan(v, columns, best))
          continue;
        setI32(visitors, visiting++, i);
      }
      sumOverCluster(job, c, centered, visiting, totals, scratch);
      for (let visitor = 0; visitor < visiting; visitor++) {
        const i = i32At(visitors, visitor);
        if (i32At(job.labels, i32At(rows, i)) === c)
          setF64(own, i, f64At(totals, visitor) / massBeside(job, i32At(rows, i)));
        else setF64(nearest, i, min(f64At(nearest, i), f64At(totals, visitor) / massOf(profile)));
      }
    }
  }

  for (let i = 0; i < count; i++) {
    const a = f64At(own, i);
    const b = f64At(nearest, i);
    const score = (b - a) / max(a, b);
    // 0/0 marks a point alone in its cluster, or one that coincides with two whole clusters.
    setF64(job.scores, i32At(rows, i), isNaN(score) ? 0 : score);
  }
}

/** The weight of the others in a row's cluster. */
function massBeside(job: Scoring, row: i32): f64 {
  return massOf(<usize>i32At(job.profiles, i32At(job.labels, row))) - weightOf(job.weights, row);
}

function sizeOf(job: Scoring, cluster: i32): i32 {
  return i32At(job.starts, cluster + 1) - i32At(job.starts, cluster);
}

/** Writes each visitor's sum of distances to the members of a cluster. */
function sumOverCluster(
  job: Scoring,
  cluster: i32,
  centered: usize,
  visiting: i32,
  totals: usize,
  edge: usize,
): void {
  const columns = job.columns;
  const piece = BLOCK * max(1, PIECE_BYTES / blockBytes(columns));
  const end = i32At(job.starts, cluster + 1);
  const bytes = (columns + 1) << 3;
  // They go in pairs, so an odd one out goes twice.
  if (visiting & 1)
    memory.copy(offset(centered, visiting, bytes), offset(centered, visiting - 1, bytes), bytes);
  for (let visitor = 0; visitor < visiting; visitor += 2)
    v128.store(offset(totals, visitor, 8), f64x2.splat(0));
  for (let from = i32At(job.starts, cluster); from < end && visiting > 0; ) {
    const to = min(end, (from & -BLOCK) + piece);
    for (let visitor = 0; visitor < visiting; visitor += 2) {
      const pair = offset(centered, visitor, bytes);
      addDistances(
        pair,
        columns,
        job.blocks,
        from,
        to,
        job.metric === MANHATTAN,
        offset(totals, visitor, 8),
        edge,
      );
    }
    from = to;
  }
}
