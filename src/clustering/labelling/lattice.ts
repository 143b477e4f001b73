// Cubes over points of few columns; see assembly/clustering/lattice.ts.
import { fillCellsArguments } from "../../generated/clustering-arguments.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import { checkpoint } from "../../runtime/progress.js";
import type { Clumps } from "../search/summary.js";
import { type ClusteringWorkspace, type Rows, rowRanges, rowsAt } from "../space/rows.js";
import { type Space, withRows } from "../space/space.js";

export const LATTICE_COLUMNS = 3;

/** The box leaves out this share of the points at each end, and then grows by the second. */
const TRIMMED = 0.002;
const PADDING = 0.25;

/** A smaller cell's squares could underflow. */
const LEAST_SIDE = 1e-140;

/** The places along a column must be whole numbers as floats, with digits to spare. */
const MOST_PLACES = 16_384;

interface Lattice {
  readonly pointer: Pointer;
  readonly cells: number;
}

/** At most so many cells around some doubles, or undefined if those have no size to speak of. */
export function latticeAround(
  { arena, kernels }: ClusteringWorkspace,
  { points, rows, columns }: Rows,
  most: number,
): Lattice | undefined {
  const trimmed = Math.floor(TRIMMED * rows);
  const box = Array.from({ length: columns }, (_, j) => {
    const sorted = new Float64Array(rows)
      .map((_, row) => arena.f64At(points, row * columns + j))
      .sort();
    const width = sorted[rows - 1 - trimmed] - sorted[trimmed];
    return { low: sorted[trimmed] - PADDING * width, width: (1 + 2 * PADDING) * width };
  });
  const countsAt = (side: number): number[] => box.map(({ width }) => Math.ceil(width / side) + 3);
  const cellsAt = (side: number): number =>
    countsAt(side).reduce((product, count) => product * count);
  let side = Math.max(...box.map(({ width }) => width)) / MOST_PLACES;
  if (!(side > LEAST_SIDE && side < Infinity)) return undefined;
  while (cellsAt(side) > most) side *= 1.05;
  const cells = cellsAt(side);
  const pointer = arena.zeros(kernels.latticeBytes(cells));
  const origin = arena.copyInF64(box.map(({ low }) => low - side));
  kernels.openLattice(pointer, columns, origin, arena.copyInI32(countsAt(side)), side);
  return { pointer, cells };
}

const ROWS_AT_ONCE = 65_536;

/** The mean of the rows in each cell, or undefined if more than `most` cells have any. */
export function cellMeans(
  workspace: ClusteringWorkspace,
  space: Space,
  { pointer }: Lattice,
  most: number,
): Clumps | undefined {
  const { arena, kernels } = workspace;
  const { source, weights, rows, columns } = space;
  const [sums, squares] = [arena.allocate(32 * most), arena.zeros(8)];
  const scratch = arena.allocate(kernels.latticeScratchBytes(columns));
  let used = 0;
  for (let from = 0; from < rows; from += ROWS_AT_ONCE) {
    checkpoint();
    const to = Math.min(from + ROWS_AT_ONCE, rows);
    used = kernels.fillCells(
      ...fillCellsArguments({
        from,
        to,
        scratch,
        block: source,
        weights,
        lattice: pointer,
        sums,
        squares,
        used,
        most,
      }),
    );
    if (used < 0) return undefined;
  }
  const [means, masses] = [arena.allocate(8 * used * columns), arena.allocate(8 * used)];
  const inside =
    arena.f64At(squares) - kernels.averageCells(pointer, sums, used, columns, means, masses);
  return {
    ...withRows(space, rowsAt(workspace, means, used, columns), masses),
    inside: Math.max(0, inside),
  };
}

/** A cell's list costs as much to make as some tens of rows to label, and saves more the more centres there are. */
const cellsPerRow = (k: number): number => Math.min(1, Math.max(0.25, k / 256));
const MOST_CELLS = 1_000_000;
const LIST_BYTES_PER_CELL = 8;

/** Labels rows by the few centres that can be nearest in each cell; see assembly/clustering/shortlists.ts. */
export class Shortlists {
  readonly #workspace: ClusteringWorkspace;
  readonly #lists: Pointer;
  readonly #scratchBytes: number;

  private constructor(workspace: ClusteringWorkspace, centers: Rows, { pointer, cells }: Lattice) {
    const { arena, kernels } = workspace;
    const { points, rows: k, columns } = centers;
    const bytes = LIST_BYTES_PER_CELL * (cells + k);
    this.#workspace = workspace;
    this.#lists = arena.allocate(bytes);
    this.#scratchBytes = kernels.listScratchBytes(k) + kernels.latticeScratchBytes(columns);
    kernels.openShortlists(this.#lists, bytes, pointer, arena.zeros(4 * cells), points, k, columns);
  }

  /** For some thousands of rows or more. Undefined where the centres have no lattice. */
  static of(workspace: ClusteringWorkspace, centers: Rows, rows: number): Shortlists | undefined {
    const lattice = latticeAround(
      workspace,
      centers,
      Math.min(MOST_CELLS, cellsPerRow(centers.rows) * rows),
    );
    return lattice && new Shortlists(workspace, centers, lattice);
  }

  /** Whether some row was equally near to two centres. */
  get anyTie(): boolean {
    return this.#workspace.kernels.anyListedTie(this.#lists) !== 0;
  }

  label(rows: Rows, labels: Pointer, meanwhile?: () => void): void {
    const ranges = { ...rowRanges(rows), scratchBytes: this.#scratchBytes, meanwhile };
    this.#workspace.forEachRange(
      this.#workspace.kernels.labelByLists,
      ranges,
      this.#lists,
      rows.source,
      labels,
    );
  }
}
