// Points in the arena, and the ranges in which kernels take them.

import { copyList, type PointTable, storageOf } from "../../data/point-table.js";
import type { Kernels } from "../../generated/clustering.js";
import { type Pointer, roundUp } from "../../runtime/memory/arena.js";
import { rangeCount } from "../../runtime/threads/round.js";
import type { Ranges, RangesWithPartials, Workspace } from "../../runtime/workspace.js";

export type ClusteringWorkspace = Workspace<Kernels>;

export interface Rows {
  /** What kernels read them through; see assembly/clustering/source.ts. */
  readonly source: Pointer;
  /** The rows as they are stored. They are f64[rows · columns] unless `encoded`. */
  readonly points: Pointer;
  readonly encoded: boolean;
  readonly rowBytes: number;
  readonly rows: number;
  readonly columns: number;
}

/** A range has these rows, or fewer if they are wide. */
const RANGE_ROWS = 4096;
const RANGE_VALUES = 32_768;

/** Each range's size is a multiple of 8. Its scratch has room to decode one row. */
export function rowRanges({ rows, columns }: Pick<Rows, "rows" | "columns">): Ranges {
  const most = Math.min(RANGE_ROWS, Math.max(16, RANGE_VALUES / columns));
  const rangeSize = roundUp(rows / evenCount(rows / most), 8);
  return { total: rows, rangeSize, scratchBytes: 8 * columns };
}

/** A few ranges are made a power of two, so that threads get equal shares. */
export function evenCount(least: number): number {
  return least > 16 ? Math.ceil(least) : 1 << (32 - Math.clz32(Math.ceil(least) - 1));
}

/** Ranges with room for a partial result of some doubles, and to decode `decoded` rows or else all. */
export function withPartials(
  { arena }: ClusteringWorkspace,
  rows: Rows,
  doubles: number,
  decoded?: number,
): RangesWithPartials {
  const { total, rangeSize } = rowRanges(rows);
  const partials = arena.allocate(8 * doubles * rangeCount(total, rangeSize));
  const scratchBytes = 8 * rows.columns * (decoded ?? (rows.encoded ? rangeSize : 0));
  return { total, rangeSize, partials, partialBytes: 8 * doubles, scratchBytes };
}

/** Doubles that are already there. */
export function rowsAt(
  { arena, kernels }: ClusteringWorkspace,
  points: Pointer,
  rows: number,
  columns: number,
): Rows {
  const source = arena.allocate(kernels.sourceBytes());
  kernels.openSource(source, points, 8, columns, columns);
  return { source, points, encoded: false, rowBytes: 8 * columns, rows, columns };
}

export const storedValueBytes = (table: PointTable): number => storageOf(table).BYTES_PER_ELEMENT;

/** Room for some rows of a table. Floats and bytes are stored as they are, and all else as doubles. */
export function allocateRows(
  { arena, kernels }: ClusteringWorkspace,
  table: PointTable,
  rows: number,
): Rows {
  const { columns, stride } = table;
  const valueBytes = storedValueBytes(table);
  const rowBytes = valueBytes * stride;
  const [source, points] = [arena.allocate(kernels.sourceBytes()), arena.allocate(rows * rowBytes)];
  return {
    source,
    points,
    encoded: valueBytes !== 8 || stride !== columns,
    rowBytes,
    rows,
    columns,
  };
}

/** Columns are turned into rows in blocks of at most this size. Each copy of a part has its overhead. */
const TURNED = { rows: 2048, bytes: 4_000_000 };

/** Copies some rows of a table in, all by default. Their values are not checked yet. */
export function copyRows(
  workspace: ClusteringWorkspace,
  table: PointTable,
  { source, points, encoded, rowBytes, rows, columns } = allocateRows(workspace, table, table.rows),
  from = 0,
): Rows {
  const { arena, kernels } = workspace;
  const { stride, lists } = table;
  const valueBytes = rowBytes / stride;
  const memory = (): Float64Array =>
    valueBytes === 8 ? arena.doubles : new (storageOf(table))(arena.doubles.buffer as ArrayBuffer);
  if (lists.length === 1) copyList(table, 0, from, from + rows, memory(), points / valueBytes);
  else {
    arena.scoped(() => {
      const size = Math.min(rows, TURNED.rows, Math.ceil(TURNED.bytes / rowBytes));
      // An odd number of cache lines apart, the lists do not contend for the same ones.
      const across = 64 * (Math.ceil((size * valueBytes) / 64) | 1);
      const [staged, values] = [arena.allocate(across * columns), memory()];
      for (let start = 0; start < rows; start += size) {
        const count = Math.min(size, rows - start);
        for (let j = 0; j < columns; j++)
          copyList(
            table,
            j,
            from + start,
            from + start + count,
            values,
            (staged + j * across) / valueBytes,
          );
        kernels.transpose(staged, across, count, columns, valueBytes, points + start * rowBytes);
      }
    });
  }
  kernels.openSource(source, points, valueBytes, stride, columns);
  return { source, points, encoded, rowBytes, rows, columns };
}

/** What decoding found. */
export interface Inspection {
  /** The largest magnitude, or NaN if a value is not finite. */
  readonly largest: number;
  /** The first row that has no place in the space, or -1. */
  readonly misfit: number;
}

/** Decodes the rows to `points`, or with 0 only looks at them. */
export function decodeRows(
  workspace: ClusteringWorkspace,
  rows: Rows,
  points: Pointer = 0,
): Inspection {
  const { arena, kernels } = workspace;
  return arena.scoped(() => {
    const ranges = withPartials(workspace, rows, 2, points ? 0 : undefined);
    workspace.forEachRange(kernels.decodeRows, ranges, rows.source, points);
    let [largest, misfit] = [0, -1];
    for (let range = rangeCount(ranges.total, ranges.rangeSize) - 1; range >= 0; range--) {
      const found = arena.f64At(ranges.partials, 2 * range + 1);
      largest = Math.max(largest, arena.f64At(ranges.partials, 2 * range));
      if (found >= 0) misfit = found;
    }
    return { largest, misfit };
  });
}

/** The same rows as doubles. Those that are stored as such are decoded in place, and so used up. */
export function widen(
  workspace: ClusteringWorkspace,
  rows: Rows,
  inPlace = false,
): Rows & Inspection {
  const points = inPlace ? rows.points : workspace.arena.allocate(8 * rows.rows * rows.columns);
  const { largest, misfit } = decodeRows(workspace, rows, points);
  return { ...rowsAt(workspace, points, rows.rows, rows.columns), largest, misfit };
}

/** Copies some rows, stored as they are. */
export function gatherRows(
  { arena, kernels }: ClusteringWorkspace,
  all: Rows,
  chosen: ArrayLike<number>,
): Rows {
  const { encoded, rowBytes, columns } = all;
  const source = arena.allocate(kernels.sourceBytes());
  const points = arena.allocate(chosen.length * rowBytes);
  arena.scoped(() =>
    kernels.gatherRows(all.source, arena.copyInI32(chosen), chosen.length, points, source),
  );
  return { source, points, encoded, rowBytes, rows: chosen.length, columns };
}
