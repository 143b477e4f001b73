// A row's gap is its squared distance from the centres so far: gaps f64[rows]. Gaps give the
// inertia, steer the seeding and find a place for an empty cluster.
// The partial of a pass that writes gaps is f64[3]: their sum, the widest, and that one's row.
import { f64At, i32At, offset, setF64 } from "../common/memory";
import { addSquaredGap } from "../common/vectors";
import { rowOf, squaredDistance } from "./distance";

const PARTIAL_BYTES = 24;

/** How many candidates `tryCandidates` weighs in one pass. */
const CANDIDATES = 8;

function summarize(from: i32, to: i32, partial: usize, gaps: usize): void {
  let sum: f64 = 0;
  let widest: f64 = 0;
  let widestRow = from;
  for (let i = from; i < to; i++) {
    const gap = f64At(gaps, i);
    sum += gap;
    if (gap <= widest) continue;
    widest = gap;
    widestRow = i;
  }
  setF64(partial, 0, sum);
  setF64(partial, 1, widest);
  setF64(partial, 2, widestRow);
}

/** Sets each gap from the centre that the row is labelled with. */
export function measureGaps(
  from: i32,
  to: i32,
  partial: usize,
  _scratch: usize,
  points: usize,
  columns: i32,
  gaps: usize,
  centers: usize,
  labels: usize,
): void {
  for (let i = from; i < to; i++) {
    const center = rowOf(centers, i32At(labels, i), columns);
    setF64(gaps, i, inline.always(squaredDistance(rowOf(points, i, columns), center, columns)));
  }
  summarize(from, to, partial, gaps);
}

/** Narrows the gaps by one more centre, f64[columns]. */
export function narrowGaps(
  from: i32,
  to: i32,
  partial: usize,
  _scratch: usize,
  points: usize,
  columns: i32,
  gaps: usize,
  center: usize,
): void {
  for (let i = from; i < to; i++) {
    const distance = inline.always(squaredDistance(rowOf(points, i, columns), center, columns));
    const at = offset(gaps, i, 8);
    v128.store64_lane(at, f64x2.pmin(v128.load64_zero(at), f64x2.splat(distance)), 0);
  }
  summarize(from, to, partial, gaps);
}

/**
 * The row at which the running sum of the gaps passes `target`, which lies below their sum. Its
 * gap is never zero. `partials` are those of the pass that wrote the gaps.
 */
export function drawRow(gaps: usize, rows: i32, partials: usize, rangeSize: i32, target: f64): i32 {
  let from = 0;
  for (let start = 0, at = partials; start < rows; start += rangeSize, at += PARTIAL_BYTES) {
    if (load<f64>(at) === 0) continue;
    from = start;
    if (target < load<f64>(at)) break;
    target -= load<f64>(at);
  }
  let drawn = from;
  for (let i = from; i < min(from + rangeSize, rows) && target >= 0; i++) {
    if (f64At(gaps, i) > 0) drawn = i;
    target -= f64At(gaps, i);
  }
  return drawn;
}

/**
 * For each of 8 candidate centres, what the gaps would sum to with it.
 * In:      candidates i32[8], rows of the points.
 * Scratch: f64[8 · columns], the candidates with one in each lane.
 * Partial: f64[8].
 */
export function tryCandidates(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  points: usize,
  columns: i32,
  gaps: usize,
  candidates: usize,
): void {
  for (let lane = 0; lane < CANDIDATES; lane++) {
    const candidate = rowOf(points, i32At(candidates, lane), columns);
    for (let j = 0; j < columns; j++) setF64(scratch, j * CANDIDATES + lane, f64At(candidate, j));
  }
  const end = offset(scratch, columns, 8 * CANDIDATES);
  const zero = f64x2.splat(0);
  let total0 = zero;
  let total1 = zero;
  let total2 = zero;
  let total3 = zero;
  let value = rowOf(points, from, columns);
  for (let i = from; i < to; i++) {
    let sum0 = zero;
    let sum1 = zero;
    let sum2 = zero;
    let sum3 = zero;
    let at = scratch;
    do {
      const coordinate = v128.load64_splat(value);
      sum0 = addSquaredGap(sum0, coordinate, v128.load(at));
      sum1 = addSquaredGap(sum1, coordinate, v128.load(at, 16));
      sum2 = addSquaredGap(sum2, coordinate, v128.load(at, 32));
      sum3 = addSquaredGap(sum3, coordinate, v128.load(at, 48));
      value += 8;
      at += 8 * CANDIDATES;
    } while (at < end);
    const gap = v128.load64_splat(offset(gaps, i, 8));
    total0 = f64x2.add(total0, f64x2.pmin(gap, sum0));
    total1 = f64x2.add(total1, f64x2.pmin(gap, sum1));
    total2 = f64x2.add(total2, f64x2.pmin(gap, sum2));
    total3 = f64x2.add(total3, f64x2.pmin(gap, sum3));
  }
  v128.store(partial, total0);
  v128.store(partial, total1, 16);
  v128.store(partial, total2, 32);
  v128.store(partial, total3, 48);
}
