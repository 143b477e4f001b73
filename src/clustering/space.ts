import type { Kernels } from "../generated/clustering.js";
import type { Table } from "../input/points.js";
import type { Pointer } from "../runtime/arena.js";
import { rangeCount } from "../runtime/round.js";
import type { Ranges, Workspace } from "../runtime/workspace.js";

export type ClusteringWorkspace = Workspace<Kernels>;

/** Points in the arena, row after row. */
export interface Rows {
  readonly points: Pointer;
  readonly rows: number;
  readonly columns: number;
}

/** The points in the space that is clustered, and the way there and back. */
export interface Space extends Rows {
  /** The length in this space of one unit, or of one standard deviation. */
  readonly unit: number;
  /** Copies more points in. */
  enter(values: Float64Array): Pointer;
  /** A coordinate in input units. */
  leave(value: number, column: number): number;
}

/** The parts of the transform that assembly/clustering/columns.ts describes. */
export interface ColumnTransform {
  readonly pointer: Pointer;
  readonly factors: number[];
  readonly anchors: number[];
  readonly means: number[];
  /** Sample standard deviations, times the factor; 0 for a constant column. */
  readonly deviations: number[];
}

/** The largest value is scaled to 2^480: as high as sums of squares allow, to keep small ones. */
const TOP_EXPONENT = 480;

const MIN_RANGE_ROWS = 1024;

export function rowRanges(rows: number): Ranges {
  return { total: rows, rangeSize: MIN_RANGE_ROWS };
}

export function copyRows({ arena }: ClusteringWorkspace, table: Table): Rows {
  return { points: arena.copyInF64(table.values), rows: table.rows, columns: table.columns };
}

/** Measures the columns, and writes the transform that standardises them. */
export function measureColumns(
  workspace: ClusteringWorkspace,
  { points, rows, columns }: Rows,
): ColumnTransform {
  const { arena, kernels } = workspace;
  const pointer = arena.allocate(32 * columns);
  const part = (index: number): Pointer => pointer + 8 * index * columns;
  return arena.scoped(() => {
    const count = rangeCount(rows, MIN_RANGE_ROWS);
    const partialBytes = 16 * columns;
    const partials = arena.allocate(count * partialBytes);
    const ranges = { ...rowRanges(rows), partials, partialBytes };
    const sumColumns = (): number[] => {
      workspace.forEachRange(kernels.sumColumns, ranges, points, columns, pointer);
      return workspace.sumPartials(ranges);
    };
    workspace.forEachRange(kernels.findExtremes, ranges, points, columns);
    kernels.anchorColumns(pointer, partials, count, columns);
    const means = sumColumns()
      .slice(0, columns)
      .map((sum) => sum / rows);
    arena.f64(part(2), columns).set(means);
    const squares = sumColumns().slice(columns);
    const deviations = squares.map((sum) => Math.sqrt(sum / Math.max(rows - 1, 1)));
    arena.f64(part(3), columns).set(deviations.map((deviation) => deviation || 1));
    const [factors, anchors] = [arena.numbers(part(0), columns), arena.numbers(part(1), columns)];
    return { pointer, factors, anchors, means, deviations };
  });
}

/** Copies a table in, as z-scores or else scaled by a power of two, which changes no digit. */
export function openSpace(
  workspace: ClusteringWorkspace,
  table: Table,
  standardize: boolean,
): Space {
  const { arena, kernels } = workspace;
  const copy = copyRows(workspace, table);
  const { columns } = copy;
  const transform = standardize ? measureColumns(workspace, copy) : undefined;
  // Distances do not need the means, and a mean that one far point has dragged off costs digits.
  if (transform) arena.f64(transform.pointer + 16 * columns, columns).fill(0);
  const largest = transform ? Math.sqrt(table.rows) : Math.max(-table.min, table.max);
  const unit = kernels.powerOfTwoScale(largest, TOP_EXPONENT);

  const convert = (points: Pointer, rows: number): Pointer => {
    const ranges = rowRanges(rows);
    if (transform) {
      workspace.forEachRange(kernels.transformRows, ranges, points, columns, transform.pointer);
    }
    workspace.forEachRange(kernels.scaleRows, ranges, points, columns, unit);
    return points;
  };
  convert(copy.points, copy.rows);
  return {
    ...copy,
    unit,
    enter: (values) => convert(arena.copyInF64(values), values.length / columns),
    leave(value, column) {
      if (!transform) return value / unit;
      const { factors, anchors, deviations } = transform;
      return ((value / unit) * deviations[column] + anchors[column]) / factors[column];
    },
  };
}

/** The mean of the columns' variances. */
export function meanVariance(workspace: ClusteringWorkspace, space: Space): number {
  const { factors, deviations } = measureColumns(workspace, space);
  const variances = deviations.map(
    (deviation, j) => (deviation / factors[j]) * (deviation / factors[j]),
  );
  return variances.reduce((sum, variance) => sum + variance) / space.columns;
}
