// The mean silhouettes of many partitions of the same points, which measure each distance once.
import { f64At, i32At, offset, setF64 } from "../common/memory";
import { scale } from "../common/vectors";
import { takeRoots } from "./arcs";
import { weightOf } from "./lloyd-state";
import { fillPanel, measurePanel, PANEL } from "./panel";

const ROW_BYTES = 8 * PANEL;

export function candidateScratchBytes(rows: i32, columns: i32): i32 {
  return ROW_BYTES * (rows + columns + 3);
}

/**
 * Scores the panels `from` to `to` of points f64[rows · columns].
 * In:      partitions, one after the other, each as i32: k, each row's label, the rows sorted by label,
 *          and k + 1 places in that order; masses f64, each cluster's weight, likewise.
 *          radius: 0 for Euclidean distance, that of a sphere for arcs, or -1 for squared distance.
 * Partial: f64[count], the weighted sums of the scores. Scratch: candidateScratchBytes.
 */
export function scoreCandidates(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  points: usize,
  weights: usize,
  rows: i32,
  columns: i32,
  radius: f64,
  partitions: usize,
  masses: usize,
  count: i32,
): void {
  const sums = scratch;
  const own = sums + ROW_BYTES;
  const nearest = own + ROW_BYTES;
  const panel = nearest + ROW_BYTES;
  const distances = offset(panel, columns, ROW_BYTES);
  for (let p = 0; p < count; p++) setF64(partial, p, 0);
  for (let first = PANEL * from; first < PANEL * to; first += PANEL) {
    const lanes = min(PANEL, rows - first);
    fillPanel(panel, points, rows, columns, first);
    measurePanel(panel, points, rows, columns, distances, ROW_BYTES);
    if (radius >= 0) takeRoots(distances, PANEL * rows, radius);
    for (let i = 0; weights && i < rows; i++)
      scale(offset(distances, i, ROW_BYTES), PANEL, f64At(weights, i));

    for (let p = 0, partition = partitions, mass = masses; p < count; p++) {
      const k = load<i32>(partition);
      const labels = offset(partition, 1 + first, 4);
      const order = offset(partition, 1 + rows, 4);
      const starts = offset(order, rows, 4);
      for (let lane = 0; lane < PANEL; lane++) setF64(nearest, lane, Infinity);
      for (let c = 0; c < k; c++, mass += 8) {
        sumMembers(distances, order, i32At(starts, c), i32At(starts, c + 1), sums);
        const share = 1 / load<f64>(mass);
        for (let lane = 0; lane < lanes; lane++) {
          const sum = f64At(sums, lane);
          if (i32At(labels, lane) === c)
            setF64(own, lane, sum / (load<f64>(mass) - weightOf(weights, first + lane)));
          else if (sum * share < f64At(nearest, lane)) setF64(nearest, lane, sum * share);
        }
      }
      for (let lane = 0; lane < lanes; lane++) {
        const score = silhouetteOf(f64At(own, lane), f64At(nearest, lane));
        setF64(partial, p, f64At(partial, p) + weightOf(weights, first + lane) * score);
      }
      partition = offset(starts, k + 1, 4);
    }
  }
}

/** From the mean distances to a point's own cluster and to the nearest other one. */
export function silhouetteOf(own: f64, nearest: f64): f64 {
  const score = (nearest - own) / max(own, nearest);
  // 0/0 marks a point alone in its cluster, or one that coincides with two whole clusters.
  return isNaN(score) ? 0 : score;
}

function sumMembers(distances: usize, order: usize, from: i32, to: i32, out: usize): void {
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  let sum2 = sum0;
  let sum3 = sum0;
  for (let i = from; i < to; i++) {
    const row = offset(distances, i32At(order, i), ROW_BYTES);
    sum0 = f64x2.add(sum0, v128.load(row));
    sum1 = f64x2.add(sum1, v128.load(row, 16));
    sum2 = f64x2.add(sum2, v128.load(row, 32));
    sum3 = f64x2.add(sum3, v128.load(row, 48));
  }
  v128.store(out, sum0);
  v128.store(out, sum1, 16);
  v128.store(out, sum2, 32);
  v128.store(out, sum3, 48);
}
