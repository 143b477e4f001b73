// Ratings, counts and rounded measures pile up on a few values. As k nears their number, the clusters
// shrink to points and look perfect. So each value is judged as lying anywhere within its step.

import type { Random } from "../random.js";
import { distinctRows } from "../space/distinct.js";
import { type ClusteringWorkspace, rowsAt } from "../space/rows.js";
import { type OpenSpace, type Space, subspace, weightOf, withRows } from "../space/space.js";

/** In more columns, ties make no clusters unless this share of the rows repeat others. */
const FEW_COLUMNS = 32;
const REPEATED_SHARE = 0.25;

/** Whole numbers of so few kinds show no step of their own, and have the step 1. */
const FEW_KINDS = 3;

/** Copied rows are many, seldom single, and far fewer than their columns' values could make. */
const COPIES = { leastRows: 32, singles: 0.1, room: 20 };

/** A table that holds its rows several times is judged as those rows, with weights. */
export function withoutCopies(workspace: ClusteringWorkspace, sample: Space): Space {
  const { arena } = workspace;
  const { rows, columns } = sample;
  const tooMany = Math.ceil(rows / (2 - COPIES.singles)) + 1;
  const { length } = distinctRows(workspace, sample, tooMany);
  if (length === tooMany || length < COPIES.leastRows) return sample;
  const values = arena.f64(sample.points, rows * columns);
  const kinds = new Map<string, { row: number; count: number; weight: number }>();
  for (let row = 0; row < rows; row++) {
    const key = values.subarray(row * columns, (row + 1) * columns).join();
    const kind = kinds.get(key) ?? { row, count: 0, weight: 0 };
    kind.count++;
    kind.weight += weightOf(workspace, sample, row);
    kinds.set(key, kind);
  }
  const kept = [...kinds.values()];
  let room = 1;
  for (let j = 0; j < columns; j++)
    room *= new Set(kept.map(({ row }) => values[row * columns + j])).size;
  const singles = kept.filter(({ count }) => count === 1).length;
  if (singles > COPIES.singles * kept.length || room < COPIES.room * kept.length) return sample;
  const merged = arena.copyInF64(kept.map(({ weight }) => weight / rows));
  return subspace(
    workspace,
    sample,
    kept.map(({ row }) => row),
    merged,
  );
}

/** The sample with its ties spread, and the variance that this adds to a row. */
export function spreadTies(
  workspace: ClusteringWorkspace,
  sample: Space,
  whole: OpenSpace,
  random: Random,
): { spread: Space; variance: number } {
  const { arena } = workspace;
  const { rows, columns } = sample;
  const enough = Math.ceil((1 - REPEATED_SHARE) * rows);
  const harmless =
    columns > FEW_COLUMNS && distinctRows(workspace, sample, enough).length === enough;
  if (harmless || sample.geometry !== "flat") return { spread: sample, variance: 0 };
  const values = arena.f64(sample.points, rows * columns).slice();
  const column = new Float64Array(rows);
  let variance = 0;
  for (let j = 0; j < columns; j++) {
    for (let row = 0; row < rows; row++) column[row] = values[row * columns + j];
    const step = stepOf(column.sort(), inputUnitOf(whole, j));
    for (let at = j; step > 0 && at < values.length; at += columns)
      values[at] += step * (random() - 0.5);
    variance += (step * step) / 12;
  }
  const spread = withRows(
    sample,
    rowsAt(workspace, arena.copyInF64(values), rows, columns),
    sample.weights,
  );
  return { spread, variance };
}

function inputUnitOf({ unit, scaling }: OpenSpace, column: number): number {
  return scaling ? (unit * scaling.factors[column]) / scaling.deviations[column] : unit;
}

/** The usual gap between a column's tied values, or 0 where most values stand alone. */
function stepOf(sorted: Float64Array, inputUnit: number): number {
  const gaps: { width: number; weight: number }[] = [];
  for (
    let first = 0, before = 0, count = 0;
    first < sorted.length;
    first += count, before = count
  ) {
    for (count = 1; sorted[first + count] === sorted[first]; ) count++;
    if (first > 0)
      gaps.push({ width: sorted[first] - sorted[first - 1], weight: Math.min(before, count) });
    if (2 * gaps.length > sorted.length) return 0;
  }
  const isWhole = (steps: number): boolean =>
    Math.abs(steps - Math.round(steps)) < 1e-9 && steps > 0.5;
  if (gaps.length === 0) return 0;
  if (gaps.length < FEW_KINDS && gaps.every(({ width }) => isWhole(width / inputUnit)))
    return inputUnit;
  let left = gaps.reduce((sum, { weight }) => sum + weight, 0) / 2;
  for (const { width, weight } of gaps.sort((a, b) => a.width - b.width)) {
    left -= weight;
    if (left <= 0) return width;
  }
  return 0;
}
