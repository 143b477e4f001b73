// Ratings, counts and rounded measures pile up on a few values. As k nears their number, the clusters
// shrink to points and look perfect. So each value is judged as lying anywhere within its step.
import { distinctRows } from "./distinct.js";
import type { Random } from "./random.js";
import { type ClusteringWorkspace, rowsAt } from "./rows.js";
import { type OpenSpace, type Space, withRows } from "./space.js";

/** In more columns, ties make no clusters unless this share of the rows repeat others. */
const FEW_COLUMNS = 32;
const REPEATED_SHARE = 0.25;

/** Whole numbers of so few kinds show no step of their own, and have the step 1. */
const FEW_KINDS = 3;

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
