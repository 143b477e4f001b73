// The points in 16-bit integers, for the screens.
import type { Pointer } from "../../runtime/memory/arena.js";
import { type ClusteringWorkspace, type Rows, rowRanges } from "../space/rows.js";

/** See assembly/clustering/grid.ts. */
export interface IntegerGrid {
  readonly origin: Pointer;
  readonly steps: number;
  readonly points: Pointer;
}

/** Kernels may read one vector past the last row. */
const VECTOR_BYTES = 16;

const gridRowBytes = (columns: number): number => 4 * Math.ceil(columns / 2);

export function gridOf(workspace: ClusteringWorkspace, given: Rows): IntegerGrid {
  const { arena, kernels } = workspace;
  const { source, rows, columns } = given;
  const origin = arena.allocate(8 * columns);
  const points = arena.allocate(rows * gridRowBytes(columns) + VECTOR_BYTES);
  const steps = arena.scoped(() =>
    kernels.chooseGrid(source, rows, origin, arena.allocate(kernels.gridScratchBytes(columns))),
  );
  workspace.forEachRange(kernels.fillGrid, rowRanges(given), source, origin, steps, points);
  return { origin, steps, points };
}

/** Sketches pay from these sizes, if their axes hold this share of the variance. */
const SKETCHED = { k: 64, rows: 2000, share: 0.35 };

/** The directions along which wide rows are sketched; see assembly/clustering/sketch.ts. */
export class PrincipalAxes {
  readonly pointer: Pointer;
  readonly #workspace: ClusteringWorkspace;
  readonly #columns: number;
  #share: number | undefined;

  private constructor(workspace: ClusteringWorkspace, columns: number) {
    this.pointer = workspace.arena.allocate(workspace.kernels.axesBytes(columns));
    this.#workspace = workspace;
    this.#columns = columns;
  }

  static for(
    workspace: ClusteringWorkspace,
    { rows, columns }: Pick<Rows, "rows" | "columns">,
    k: number,
  ): PrincipalAxes | undefined {
    const pays = k >= SKETCHED.k && rows >= SKETCHED.rows;
    return pays ? new PrincipalAxes(workspace, columns) : undefined;
  }

  /** The sketches of a grid's rows, or 0 if they would rule out too little. The first grid sets the axes. */
  sketch({ points }: IntegerGrid, rows: number): Pointer {
    const { arena, kernels } = this.#workspace;
    const columns = this.#columns;
    this.#share ??= arena.scoped(() =>
      kernels.findAxes(
        points,
        rows,
        columns,
        this.pointer,
        arena.allocate(kernels.axesScratchBytes(columns)),
      ),
    );
    if (!(this.#share >= SKETCHED.share)) return 0;
    const bytes = gridRowBytes(kernels.sketchColumns());
    const sketches = arena.allocate(rows * bytes);
    const ranges = {
      ...rowRanges({ rows, columns }),
      scratchBytes: kernels.sketchScratchBytes(columns),
    };
    const from = [points, gridRowBytes(columns), columns, this.pointer] as const;
    this.#workspace.forEachRange(kernels.sketchRows, ranges, ...from, sketches, bytes, 1);
    return sketches;
  }
}
