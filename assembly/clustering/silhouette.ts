// The exact silhouette. Rows are taken in `order`, sorted by cluster, and copied once into blocks
// of 16 with one point in each lane:
//
//   block:  | column 0 of points 0..15 | column 1 of points 0..15 | …
//
// A row is measured against its own cluster, the likeliest neighbour, and then only the clusters
// that their profiles cannot rule out. Distances are direct differences, which hold at any offset.
import { f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { addSquaredGap, sumLanes } from "../common/vectors";
import { rowOf } from "./distance";
import { mayBeNearer, meanSquaredDistance } from "./profile";

const BLOCK = 16;

/** Out: blocks f64[rows · columns], rows rounded up to 16. `from` is a multiple of 16. */
export function fillBlocks(
  from: i32,
  to: i32,
  _partial: usize,
  _scratch: usize,
  points: usize,
  columns: i32,
  order: usize,
  blocks: usize,
): void {
  for (let i = from; i < to || i % BLOCK !== 0; i++) {
    const point = rowOf(points, i32At(order, min(i, to - 1)), columns);
    const lane = offset(rowOf(blocks, i & -BLOCK, columns), i % BLOCK, 8);
    for (let j = 0; j < columns; j++) setF64(lane, j * BLOCK, f64At(point, j));
  }
}

/** Σ distance from a point to the sorted rows `from` to `to`. Scratch: f64[16]. */
function sumDistances(
  point: usize,
  columns: i32,
  blocks: usize,
  from: i32,
  to: i32,
  edge: usize,
): f64 {
  const pointEnd = offset(point, columns, 8);
  const zero = f64x2.splat(0);
  let total = zero;
  let edgeTotal: f64 = 0;
  let at = rowOf(blocks, from & -BLOCK, columns);
  for (let first = from & -BLOCK; first < to; first += BLOCK) {
    let sum0 = zero;
    let sum1 = zero;
    let sum2 = zero;
    let sum3 = zero;
    let sum4 = zero;
    let sum5 = zero;
    let sum6 = zero;
    let sum7 = zero;
    let value = point;
    do {
      const coordinate = v128.load64_splat(value);
      sum0 = addSquaredGap(sum0, coordinate, v128.load(at));
      sum1 = addSquaredGap(sum1, coordinate, v128.load(at, 16));
      sum2 = addSquaredGap(sum2, coordinate, v128.load(at, 32));
      sum3 = addSquaredGap(sum3, coordinate, v128.load(at, 48));
      sum4 = addSquaredGap(sum4, coordinate, v128.load(at, 64));
      sum5 = addSquaredGap(sum5, coordinate, v128.load(at, 80));
      sum6 = addSquaredGap(sum6, coordinate, v128.load(at, 96));
      sum7 = addSquaredGap(sum7, coordinate, v128.load(at, 112));
      at += 8 * BLOCK;
      value += 8;
    } while (value < pointEnd);

    if (first >= from && first + BLOCK <= to) {
      const low = f64x2.add(addRoots(sum0, sum1), addRoots(sum2, sum3));
      const high = f64x2.add(addRoots(sum4, sum5), addRoots(sum6, sum7));
      total = f64x2.add(total, f64x2.add(low, high));
      continue;
    }
    v128.store(edge, sum0);
    v128.store(edge, sum1, 16);
    v128.store(edge, sum2, 32);
    v128.store(edge, sum3, 48);
    v128.store(edge, sum4, 64);
    v128.store(edge, sum5, 80);
    v128.store(edge, sum6, 96);
    v128.store(edge, sum7, 112);
    const last = min(to - first, BLOCK);
    for (let lane = max(from - first, 0); lane < last; lane++) edgeTotal += sqrt(f64At(edge, lane));
  }
  return sumLanes(total) + edgeTotal;
}

function addRoots(a: v128, b: v128): v128 {
  return f64x2.add(f64x2.sqrt(a), f64x2.sqrt(b));
}

export function silhouetteScratchBytes(rangeSize: i32, columns: i32): i32 {
  return 8 * max(BLOCK, columns) + 20 * rangeSize;
}

/**
 * Scores the sorted rows `from` to `to`. Clusters are the outer loop, so that each stays in the
 * cache while all rows of the range visit it.
 * In:      labels i32[rows] from 0 to k - 1, in input order; the rest as for `profileClusters`.
 * Out:     scores f64[rows], in input order.
 * Scratch: silhouetteScratchBytes.
 */
export function scoreRows(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  points: usize,
  columns: i32,
  labels: usize,
  k: i32,
  order: usize,
  starts: usize,
  profiles: usize,
  blocks: usize,
  scores: usize,
): void {
  const count = to - from;
  const rows = offset(order, from, 4);
  const own = offset(scratch, max(BLOCK, columns), 8); // f64[count]: the mean distance within
  const nearest = offset(own, count, 8); // f64[count]: the least mean distance to another cluster
  const likeliest = offset(nearest, count, 8); // i32[count]

  for (let i = 0; i < count; i++) {
    const point = rowOf(points, i32At(rows, i), columns);
    const label = i32At(labels, i32At(rows, i));
    const start = i32At(starts, label);
    const end = i32At(starts, label + 1);
    setF64(own, i, sumDistances(point, columns, blocks, start, end, scratch) / (end - start - 1));
    let least = Infinity;
    for (let c = 0; c < k; c++) {
      const meanSquare = meanSquaredDistance(<usize>i32At(profiles, c), point, columns, scratch);
      if (c === label || meanSquare >= least) continue;
      least = meanSquare;
      setI32(likeliest, i, c);
    }
    setF64(nearest, i, Infinity);
  }

  // The first sweep visits each row's likeliest neighbour, the second whatever may still beat it.
  for (let sweep = 0; sweep < 2; sweep++) {
    for (let c = 0; c < k; c++) {
      const start = i32At(starts, c);
      const size = i32At(starts, c + 1) - start;
      const profile = <usize>i32At(profiles, c);
      for (let i = 0; i < count; i++) {
        if ((i32At(likeliest, i) === c) !== (sweep === 0)) continue;
        if (i32At(labels, i32At(rows, i)) === c) continue;
        const point = rowOf(points, i32At(rows, i), columns);
        const best = f64At(nearest, i);
        if (sweep === 1 && !mayBeNearer(profile, size, point, columns, best, scratch)) continue;
        const mean = sumDistances(point, columns, blocks, start, start + size, scratch) / size;
        setF64(nearest, i, min(best, mean));
      }
    }
  }

  for (let i = 0; i < count; i++) {
    const a = f64At(own, i);
    const b = f64At(nearest, i);
    const score = (b - a) / max(a, b);
    // 0/0 marks a point alone in its cluster, or one that coincides with two whole clusters.
    setF64(scores, i32At(rows, i), isNaN(score) ? 0 : score);
  }
}
