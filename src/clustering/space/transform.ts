// The way from input units into the space that is clustered.

import type { QuernError } from "../../core/error.js";
import { badInput } from "../../core/refusal.js";
import { aside, option, say } from "../../core/words.js";
import { placeOfCell } from "../../data/column.js";
import { cellsOf, type PointTable } from "../../data/point-table.js";
import { rangeCount } from "../../runtime/threads/round.js";
import { type ClusteringWorkspace, type Rows, withPartials } from "./rows.js";

/** In the order of assembly/clustering/source.ts. On the last two a row is a place, in degrees. */
const GEOMETRIES = ["flat", "sphere", "latitude first", "longitude first"] as const;
export type Geometry = (typeof GEOMETRIES)[number];

export const geometryCode = (geometry: Geometry): number => GEOMETRIES.indexOf(geometry);
export const isGlobe = (geometry: Geometry): boolean => geometryCode(geometry) >= 2;

/** The mean radius, in kilometres. */
export const EARTH_RADIUS = 6371.0088;

/** The parts of a scaling, as assembly/clustering/scaling.ts describes them. */
export interface Scaling {
  readonly factors: number[];
  readonly anchors: number[];
  readonly means: number[];
  /** Sample standard deviations, times the factor; 0 for a constant column. */
  readonly deviations: number[];
}

export interface Transform {
  readonly geometry: Geometry;
  /** A scaling as the kernels take it. */
  readonly scaling: Float64Array | undefined;
  /** The length in the space of one input unit, one standard deviation or one radius. */
  readonly unit: number;
}

/** Distances do not need the means, and a mean that one far point has dragged off costs digits. */
export function packScaling(
  { factors, anchors, means, deviations }: Scaling,
  centered: boolean,
): Float64Array {
  const { length } = factors;
  const packed = new Float64Array(4 * length);
  packed.set(factors);
  packed.set(anchors, length);
  if (centered) packed.set(means, 2 * length);
  for (let j = 0; j < length; j++) packed[3 * length + j] = deviations[j] || 1;
  return packed;
}

/** Makes the kernels see the rows through a transform. */
export function transformed(
  { arena, kernels }: ClusteringWorkspace,
  rows: Rows,
  { geometry, scaling, unit }: Transform,
): Rows {
  if (geometry === "flat" && !scaling && unit === 1) return rows;
  kernels.setTransform(
    rows.source,
    scaling ? arena.copyInF64(scaling) : 0,
    geometryCode(geometry),
    unit,
  );
  return { ...rows, encoded: true, columns: isGlobe(geometry) ? 3 : rows.columns };
}

export function measureColumns(workspace: ClusteringWorkspace, measured: Rows): Scaling {
  const { arena, kernels } = workspace;
  const { source, rows, columns } = measured;
  return arena.scoped(() => {
    const scaling = arena.allocate(32 * columns);
    const part = (index: number): number => scaling + 8 * index * columns;
    const ranges = withPartials(workspace, measured, 2 * columns);
    const sumColumns = (): number[] => {
      workspace.forEachRange(kernels.sumColumns, ranges, source, scaling);
      return workspace.sumPartials(ranges);
    };
    workspace.forEachRange(kernels.findColumnExtremes, ranges, source);
    kernels.anchorColumns(scaling, ranges.partials, rangeCount(rows, ranges.rangeSize), columns);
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

/** Each column's mean and standard deviation in input units; the latter is 1 for a constant column. */
export function meansAndScales({ factors, anchors, means, deviations }: Scaling): {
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

/** The error for a row of a table that has no place in the space. */
export function misfitError(
  table: PointTable,
  row: number,
  { geometry, scaling }: Transform,
): QuernError {
  const place = [
    placeOfCell(table.name, table.sources?.[row] ?? row),
    scaling ? ", once standardised," : "",
  ];
  if (!isGlobe(geometry)) {
    return badInput([
      say`${place} is all zeros, which has no direction for the cosine metric. `,
      say`Remove it, or use another ${option("metric")}.`,
    ]);
  }
  const cell = cellsOf({ ...table, rows: row + 1 });
  return badInput([
    say`${place} is ${cell(row, 0)}, ${cell(row, 1)}; expected degrees with the ${geometry}, `,
    "a latitude within 90 and a longitude within 360. Correct it",
    aside(say`, or set ${option("metric")} to "euclidean"`),
    ".",
  ]);
}
