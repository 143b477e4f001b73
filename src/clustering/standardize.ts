import { readOptions } from "../core/options.js";
import { firstBadCell, type PointTable } from "../data/point-table.js";
import { checkNotEmpty, featureNames, readPoints } from "../data/points.js";
import type { Points, RowOf } from "../data/types.js";
import { binary } from "../generated/clustering.js";
import { type Prepared, withWorkspace } from "../runtime/call.js";
import { copyRows, decodeRows, widen } from "./space/rows.js";
import type { RecordOptions } from "./space/space-options.js";
import { meansAndScales, measureColumns, packScaling, transformed } from "./space/transform.js";

const VALUES_PER_MS = 150_000;

interface FlatScores {
  readonly data: Float64Array;
  readonly mean: number[];
  readonly scale: number[];
}

/**
 * The result of `standardize`. It is itself accepted as points.
 *
 * @example
 * kmeans(standardize([[1, 100], [2, 110], [9, 900]]), { k: 2 }).sizes; // [2, 1]
 */
export class Standardized {
  /** The z-scores, row after row. */
  readonly data: Float64Array;
  readonly columns: number;
  /** Each column's mean. */
  readonly mean: number[];
  /** Each column's sample standard deviation, or 1 for a constant column. */
  readonly scale: number[];

  /** @internal */
  constructor({ data, mean, scale }: FlatScores) {
    this.data = data;
    this.columns = mean.length;
    this.mean = mean;
    this.scale = scale;
  }

  toJSON(): { data: number[]; columns: number; mean: number[]; scale: number[] } {
    return { ...this, data: Array.from(this.data) };
  }
}

/**
 * Gives each column mean 0 and sample standard deviation 1. A constant column becomes 0.
 *
 * @example
 * standardize([[1, 10], [2, 10], [3, 10]]).data; // Float64Array [-1, 0, 0, 0, 1, 0]
 */
export function standardize(points: Points): Standardized;
export function standardize<Table extends object>(
  table: Table,
  options: RecordOptions<RowOf<Table>>,
): Standardized;
export function standardize(points: unknown, options?: unknown): Standardized {
  const { job, wrap } = prepareStandardize(points, options);
  return wrap(runStandardize(job));
}

export function prepareStandardize(
  points: unknown,
  options: unknown,
): Prepared<{ table: PointTable }, FlatScores, Standardized> {
  const { features } = readOptions("standardize", options, { features: featureNames() });
  const table = readPoints("points", points, { features });
  checkNotEmpty(table);
  return { job: { table }, wrap: (flat) => new Standardized(flat) };
}

export function runStandardize({ table }: { table: PointTable }): FlatScores {
  return withWorkspace(
    binary,
    (workspace) => {
      const copy = copyRows(workspace, table);
      if (Number.isNaN(decodeRows(workspace, copy).largest)) throw firstBadCell(table);
      const scaling = measureColumns(workspace, copy);
      const transform = { geometry: "flat", scaling: packScaling(scaling, true), unit: 1 } as const;
      const { points } = widen(workspace, transformed(workspace, copy, transform), !copy.encoded);
      return {
        data: workspace.arena.f64(points, table.rows * table.columns).slice(),
        ...meansAndScales(scaling),
      };
    },
    (table.rows * table.columns) / VALUES_PER_MS,
  );
}
