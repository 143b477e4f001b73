// A row's cost is its weight times its squared distance from the centres so far: costs f64[rows].
// They give the inertia, steer the seeding and find a place for an empty cluster.
// The partial of a pass that writes costs is f64[3]: their sum, the highest, and that one's row. Its scratch
// is f64[columns].
import { clear, f64At, i32At, offset, setF64 } from "../common/memory";
import { rowOf, squaredDistance } from "./distance";
import { weightOf } from "./lloyd-state";
import { pointAt, Source } from "./source";

const PARTIAL_BYTES = 24;

export function summarize(from: i32, to: i32, partial: usize, costs: usize): void {
  let sum: f64 = 0;
  let highest: f64 = 0;
  let highestRow = from;
  for (let i = from; i < to; i++) {
    const cost = f64At(costs, i);
    sum += cost;
    if (cost <= highest) continue;
    highest = cost;
    highestRow = i;
  }
  setF64(partial, 0, sum);
  setF64(partial, 1, highest);
  setF64(partial, 2, highestRow);
}

/** Sets each cost from the centre that the row is labelled with. */
export function measureCosts(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  block: usize,
  weights: usize,
  costs: usize,
  centers: usize,
  labels: usize,
): void {
  const source = changetype<Source>(block);
  const columns = source.columns;
  for (let i = from; i < to; i++) {
    const point = inline.always(pointAt(source, i, scratch));
    const center = rowOf(centers, i32At(labels, i), columns);
    setF64(costs, i, weightOf(weights, i) * inline.always(squaredDistance(point, center, columns)));
  }
  summarize(from, to, partial, costs);
}

/** Narrows the costs by one more centre, f64[columns]. */
export function lowerCosts(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  block: usize,
  weights: usize,
  costs: usize,
  center: usize,
): void {
  const source = changetype<Source>(block);
  const columns = source.columns;
  for (let i = from; i < to; i++) {
    const point = inline.always(pointAt(source, i, scratch));
    const distance = inline.always(squaredDistance(point, center, columns));
    const at = offset(costs, i, 8);
    v128.store64_lane(
      at,
      f64x2.pmin(v128.load64_zero(at), f64x2.splat(weightOf(weights, i) * distance)),
      0,
    );
  }
  summarize(from, to, partial, costs);
}

/**
 * The row at which the running sum of the costs passes `target`, which lies below their sum. Its
 * cost is never zero. `partials` are those of the pass that wrote the costs.
 */
export function drawRow(
  costs: usize,
  rows: i32,
  partials: usize,
  rangeSize: i32,
  target: f64,
): i32 {
  let from = 0;
  for (let start = 0, at = partials; start < rows; start += rangeSize, at += PARTIAL_BYTES) {
    if (load<f64>(at) === 0) continue;
    from = start;
    if (target < load<f64>(at)) break;
    target -= load<f64>(at);
  }
  let drawn = from;
  for (let i = from; i < min(from + rangeSize, rows) && target >= 0; i++) {
    if (f64At(costs, i) > 0) drawn = i;
    target -= f64At(costs, i);
  }
  return drawn;
}

/**
 * Totals the costs of each cluster, and draws one of its rows in proportion to its cost.
 * In/out: targets f64[k]: fractions in [0, 1) on entry, used up on return.
 * Out:    errors f64[k]; drawn i32[k], unset for a cluster with no cost.
 */
export function sumErrors(
  costs: usize,
  labels: usize,
  rows: i32,
  k: i32,
  errors: usize,
  targets: usize,
  drawn: usize,
): void {
  clear(errors, k, 8);
  for (let i = 0; i < rows; i++)
    setF64(errors, i32At(labels, i), f64At(errors, i32At(labels, i)) + f64At(costs, i));
  for (let c = 0; c < k; c++) setF64(targets, c, f64At(targets, c) * f64At(errors, c));
  for (let i = 0; i < rows; i++) {
    const label = i32At(labels, i);
    const taken = <i32>(f64At(targets, label) >= 0) & <i32>(f64At(costs, i) > 0);
    store<i32>(offset(drawn, label, 4), select(i, i32At(drawn, label), taken));
    setF64(targets, label, f64At(targets, label) - f64At(costs, i));
  }
}
