// A row's gap is its weight times its squared distance from the centres so far: gaps f64[rows].
// They give the inertia, steer the seeding and find a place for an empty cluster.
// The partial of a pass that writes gaps is f64[3]: their sum, the widest, and that one's row. Its scratch
// is f64[columns].
import { clear, f64At, i32At, offset, setF64 } from "../common/memory";
import { rowOf, squaredDistance } from "./distance";
import { weightOf } from "./lloyd-state";
import { pointAt, Source } from "./source";

const PARTIAL_BYTES = 24;

export function summarize(from: i32, to: i32, partial: usize, gaps: usize): void {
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
  scratch: usize,
  block: usize,
  weights: usize,
  gaps: usize,
  centers: usize,
  labels: usize,
): void {
  const source = changetype<Source>(block);
  const columns = source.columns;
  for (let i = from; i < to; i++) {
    const point = inline.always(pointAt(source, i, scratch));
    const center = rowOf(centers, i32At(labels, i), columns);
    setF64(gaps, i, weightOf(weights, i) * inline.always(squaredDistance(point, center, columns)));
  }
  summarize(from, to, partial, gaps);
}

/** Narrows the gaps by one more centre, f64[columns]. */
export function narrowGaps(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  block: usize,
  weights: usize,
  gaps: usize,
  center: usize,
): void {
  const source = changetype<Source>(block);
  const columns = source.columns;
  for (let i = from; i < to; i++) {
    const point = inline.always(pointAt(source, i, scratch));
    const distance = inline.always(squaredDistance(point, center, columns));
    const at = offset(gaps, i, 8);
    v128.store64_lane(
      at,
      f64x2.pmin(v128.load64_zero(at), f64x2.splat(weightOf(weights, i) * distance)),
      0,
    );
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
 * Totals the gaps of each cluster, and draws one of its rows in proportion to its gap.
 * In/out: targets f64[k]: fractions in [0, 1) on entry, used up on return.
 * Out:    errors f64[k]; drawn i32[k], unset for a cluster with no gap.
 */
export function sumErrors(
  gaps: usize,
  labels: usize,
  rows: i32,
  k: i32,
  errors: usize,
  targets: usize,
  drawn: usize,
): void {
  clear(errors, k, 8);
  for (let i = 0; i < rows; i++)
    setF64(errors, i32At(labels, i), f64At(errors, i32At(labels, i)) + f64At(gaps, i));
  for (let c = 0; c < k; c++) setF64(targets, c, f64At(targets, c) * f64At(errors, c));
  for (let i = 0; i < rows; i++) {
    const label = i32At(labels, i);
    const taken = <i32>(f64At(targets, label) >= 0) & <i32>(f64At(gaps, i) > 0);
    store<i32>(offset(drawn, label, 4), select(i, i32At(drawn, label), taken));
    setF64(targets, label, f64At(targets, label) - f64At(gaps, i));
  }
}
