import type { Kernels } from "../generated/clustering.js";
import { QuernError } from "../input/error.js";
import { firstBadCell, type Table } from "../input/points.js";
import { type Pointer, roundUp } from "../runtime/arena.js";
import { rangeCount } from "../runtime/round.js";
import type { Ranges, RangesWithPartials, Workspace } from "../runtime/workspace.js";

export type ClusteringWorkspace = Workspace<Kernels>;

/** Points in the arena, row after row. */
export interface Rows {
  readonly points: Pointer;
  readonly rows: number;
  readonly columns: number;
}

export interface CopiedRows extends Rows {
  /** The largest magnitude, as they came. */
  readonly largest: number;
}

/** Points as they are clustered. */
export interface Space extends Rows {
  /** f64[rows], all above 0 and of moderate size; or 0 without weights. */
  readonly weights: Pointer;
  /** The length here of one input unit, or of one standard deviation. */
  readonly unit: number;
  /** Whether points and centres all have the length `unit`. */
  readonly spherical: boolean;
}

/** The parts of the transform that assembly/clustering/columns.ts describes. */
export interface ColumnTransform {
  readonly factors: number[];
  readonly anchors: number[];
  readonly means: number[];
  /** Sample standard deviations, times the factor; 0 for a constant column. */
  readonly deviations: number[];
}

/** The largest value is scaled to 2^480: as high as sums of squares allow, to keep small ones. */
const TOP_EXPONENT = 480;

/** A range has these rows, or fewer if they are wide. */
const RANGE_ROWS = 4096;
const RANGE_VALUES = 65_536;

/** Each range's size is a multiple of 8. */
export function rowRanges({ rows, columns }: Rows): Ranges {
  const most = Math.min(RANGE_ROWS, Math.max(64, RANGE_VALUES / columns));
  return { total: rows, rangeSize: roundUp(rows / evenCount(rows / most), 8) };
}

/** A few ranges are made a power of two, so that threads get equal shares. */
export function evenCount(least: number): number {
  return least > 16 ? Math.ceil(least) : 1 << (32 - Math.clz32(Math.ceil(least) - 1));
}

/** Ranges of rows, each with room for a partial result of some doubles. */
export function withPartials(
  { arena }: ClusteringWorkspace,
  rows: Rows,
  doubles: number,
  scratchBytes = 0,
): RangesWithPartials {
  const { total, rangeSize } = rowRanges(rows);
  const partials = arena.allocate(8 * doubles * rangeCount(total, rangeSize));
  return { total, rangeSize, partials, partialBytes: 8 * doubles, scratchBytes };
}

/** The largest magnitude among some doubles, or NaN if one is not finite. */
export function largestOf(
  { arena, kernels }: ClusteringWorkspace,
  values: Pointer,
  count: number,
): number {
  const extremes = arena.allocate(16);
  kernels.findExtremes(values, 0, count, extremes);
  return Math.max(-arena.f64At(extremes), arena.f64At(extremes, 1));
}

/** Copies some rows of a table in, all by default, and checks that they are finite. */
export function copyRows(
  workspace: ClusteringWorkspace,
  table: Table,
  from = 0,
  to = table.rows,
  points = workspace.arena.allocate(8 * (to - from) * table.columns),
): CopiedRows {
  const { values, columns } = table;
  workspace.arena.doubles.set(
    to - from === table.rows ? values : values.subarray(from * columns, to * columns),
    points / 8,
  );
  const largest = largestOf(workspace, points, (to - from) * columns);
  if (Number.isNaN(largest)) throw firstBadCell(table);
  return { points, rows: to - from, columns, largest };
}

export function measureColumns(workspace: ClusteringWorkspace, measured: Rows): ColumnTransform {
  const { arena, kernels } = workspace;
  const { points, rows, columns } = measured;
  return arena.scoped(() => {
    const transform = arena.allocate(32 * columns);
    const part = (index: number): Pointer => transform + 8 * index * columns;
    const ranges = withPartials(workspace, measured, 2 * columns);
    const sumColumns = (): number[] => {
      workspace.forEachRange(kernels.sumColumns, ranges, points, columns, transform);
      return workspace.sumPartials(ranges);
    };
    workspace.forEachRange(kernels.findColumnExtremes, ranges, points, columns);
    kernels.anchorColumns(transform, ranges.partials, rangeCount(rows, ranges.rangeSize), columns);
    const means = sumColumns()
      .slice(0, columns)
      .map((sum) => sum / rows);
    arena.f64(part(2), columns).set(means);
    const squares = sumColumns().slice(columns);
    const deviations = squares.map((sum) => Math.sqrt(sum / Math.max(rows - 1, 1)));
    return {
      factors: arena.numbers(part(0), columns),
      anchors: arena.numbers(part(1), columns),
      means,
      deviations,
    };
  });
}

/** Distances do not need the means, and a mean that one far point has dragged off costs digits. */
function withoutMeans(transform: ColumnTransform): ColumnTransform {
  return { ...transform, means: transform.means.map(() => 0) };
}

export function transformRows(
  workspace: ClusteringWorkspace,
  rows: Rows,
  { factors, anchors, means, deviations }: ColumnTransform,
): void {
  const transform = workspace.arena.copyInF64([
    ...factors,
    ...anchors,
    ...means,
    ...deviations.map((deviation) => deviation || 1),
  ]);
  workspace.forEachRange(
    workspace.kernels.transformRows,
    rowRanges(rows),
    rows.points,
    rows.columns,
    transform,
  );
}

/** Each column's mean and standard deviation in input units; the latter is 1 for a constant column. */
export function meansAndScales({ factors, anchors, means, deviations }: ColumnTransform): {
  mean: number[];
  scale: number[];
} {
  return {
    mean: means.map((mean, j) => (anchors[j] + mean) / factors[j]),
    scale: deviations.map(
      (deviation, j) => Math.min(deviation / factors[j], Number.MAX_VALUE) || 1,
    ),
  };
}

/** Gives each row the length 1. A row of zeros stays, unless it is one of a user's `table` from a row on. */
export function normalizeRows(
  workspace: ClusteringWorkspace,
  rows: Rows,
  table?: Table,
  from = 0,
): void {
  const ranges = withPartials(workspace, rows, 1, 16);
  workspace.forEachRange(workspace.kernels.normalizeRows, ranges, rows.points, rows.columns);
  const zero = workspace.arena
    .numbers(ranges.partials, rangeCount(ranges.total, ranges.rangeSize))
    .find((row) => row >= 0);
  if (zero === undefined || !table) return;
  throw new QuernError(
    "INVALID_INPUT",
    `${table.name}: row ${table.sources?.[from + zero] ?? from + zero} is all zeros, which has no ` +
      "direction for the cosine metric. Remove it, or use another metric.",
  );
}

/** The power of two to scale by. It changes no digit. */
export function unitFor({ kernels }: ClusteringWorkspace, largest: number): number {
  return kernels.powerOfTwoScale(largest, TOP_EXPONENT);
}

export function scaleRows(workspace: ClusteringWorkspace, rows: Rows, unit: number): void {
  if (unit === 1) return;
  workspace.forEachRange(
    workspace.kernels.scaleRows,
    rowRanges(rows),
    rows.points,
    rows.columns,
    unit,
  );
}

/** What is done to points before they are compared. */
export interface Geometry {
  readonly standardize: boolean;
  readonly spherical: boolean;
}

/** A table in the arena, with the way there for more points and the way back. */
export interface OpenSpace extends Space {
  readonly transform: ColumnTransform | undefined;
  enter(table: Table): Pointer;
  /** A coordinate in input units. */
  leave(value: number, column: number): number;
}

export function openSpace(
  workspace: ClusteringWorkspace,
  table: Table,
  { standardize, spherical }: Geometry,
  weights: Pointer = 0,
): OpenSpace {
  const copy = copyRows(workspace, table);
  const transform = standardize ? measureColumns(workspace, copy) : undefined;
  const reshape = (rows: Rows, source: Table): void => {
    if (transform) transformRows(workspace, rows, spherical ? transform : withoutMeans(transform));
    if (spherical)
      normalizeRows(
        workspace,
        rows,
        transform ? { ...source, name: `${source.name}, once standardised` } : source,
      );
  };
  reshape(copy, table);
  // No z-score passes the root of the rows, and no anchored one twice that.
  const unit = unitFor(
    workspace,
    spherical ? 1 : transform ? 2 * Math.sqrt(table.rows) : copy.largest,
  );
  scaleRows(workspace, copy, unit);
  return {
    points: copy.points,
    rows: copy.rows,
    columns: copy.columns,
    weights,
    unit,
    spherical,
    transform,
    enter(source) {
      const rows = copyRows(workspace, source);
      reshape(rows, source);
      scaleRows(workspace, rows, unit);
      return rows.points;
    },
    leave(value, column) {
      if (!transform) return value / unit;
      const { factors, anchors, deviations } = transform;
      return ((value / unit) * deviations[column] + anchors[column]) / factors[column];
    },
  };
}

/** Copies some rows of a space, with their own weights unless new ones are given. */
export function subspace(
  { arena }: ClusteringWorkspace,
  space: Space,
  rows: ArrayLike<number>,
  weights?: ArrayLike<number>,
): Space {
  const bytes = 8 * space.columns;
  const points = arena.allocate(rows.length * bytes);
  for (let i = 0; i < rows.length; i++)
    arena.copy(points + i * bytes, space.points + rows[i] * bytes, bytes);
  const kept =
    weights ??
    (space.weights ? Array.from(rows, (row) => arena.f64At(space.weights, row)) : undefined);
  return { ...space, points, rows: rows.length, weights: kept ? arena.copyInF64(kept) : 0 };
}

/** The total weight. */
export function massOf({ arena }: ClusteringWorkspace, { weights, rows }: Space): number {
  return weights ? arena.f64(weights, rows).reduce((sum, weight) => sum + weight) : rows;
}

/** The mean of the columns' variances. */
export function meanVariance(workspace: ClusteringWorkspace, space: Rows): number {
  const { factors, deviations } = measureColumns(workspace, space);
  const variances = deviations.map(
    (deviation, j) => (deviation / factors[j]) * (deviation / factors[j]),
  );
  return variances.reduce((sum, variance) => sum + variance) / space.columns;
}
