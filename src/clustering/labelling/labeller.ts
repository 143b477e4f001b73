import { openLloydArguments } from "../../generated/clustering-arguments.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import type { Ranges } from "../../runtime/workspace.js";
import { type ClusteringWorkspace, evenCount, rowRanges } from "../space/rows.js";
import type { Space } from "../space/space.js";
import { gridOf, type IntegerGrid, PrincipalAxes } from "./grid.js";

/** A range has enough rows of each cluster to fill tiles, and to dwarf its sums. */
const RANGE_ROWS_PER_CLUSTER = 128;
const LEAST_RANGE_ROWS = 4096;

/** Where rows · columns · k is a multiple of this, it takes fewer, so that threads can share it. */
const SHARED_WORK = 20_000_000;
const SHARED_ROWS_PER_CLUSTER = { skipping: 32, plain: 8 };

function rangeRows({ rows, columns }: Space, k: number, skips: boolean): number {
  const usual = rows / Math.max(LEAST_RANGE_ROWS, RANGE_ROWS_PER_CLUSTER * k);
  const least = SHARED_ROWS_PER_CLUSTER[skips ? "skipping" : "plain"] * k;
  const shared = Math.min((rows * columns * k) / SHARED_WORK, rows / least);
  return Math.ceil(rows / evenCount(Math.max(usual, shared)));
}

/** A table of the centres' spacings pays from this k · columns, with this many rows to a centre. */
const LEAST_SPACED_WORK = 180;
const LEAST_SPACED_K = 12;
const MAX_SPACED_K = 2048;
const ROWS_PER_SPACED_CENTER = 16;

/** Bounds pay from these columns and centres, and take no more memory than the rows would as doubles. */
const BOUNDED = { columns: 192, k: 8, centersPerColumn: 4 };

/** Whether a labeller of so many centres keeps bounds for each row and centre. */
export function keepsBounds(k: number, columns: number): boolean {
  return columns >= BOUNDED.columns && k >= BOUNDED.k && k <= BOUNDED.centersPerColumn * columns;
}

export interface LabellerParts {
  /** That of another labeller of the same points. */
  readonly grid?: IntegerGrid;
  /** Centres that will not move, so that the rows are labelled just once. */
  readonly centers?: Pointer;
  /** Those that serve other rows of the same kind too. */
  readonly axes?: PrincipalAxes;
}

/** Points on their grid, ready to be labelled by up to `capacity` centres. */
export class Labeller {
  readonly space: Space;
  readonly capacity: number;
  readonly grid: IntegerGrid;
  /** f64[k · columns] */
  readonly centers: Pointer;
  /** i32[rows], followed by as many expiries. Before a fresh assignment both may hold anything. */
  readonly labels: Pointer;
  /** f64[k] */
  readonly masses: Pointer;
  protected readonly workspace: ClusteringWorkspace;
  readonly state: Pointer;
  protected readonly scratch: Pointer;
  protected readonly ranges: Ranges;

  constructor(
    workspace: ClusteringWorkspace,
    space: Space,
    capacity: number,
    parts: LabellerParts = {},
  ) {
    const { arena, kernels } = workspace;
    const { source, weights, rows, columns } = space;
    this.grid = parts.grid ?? gridOf(workspace, space);
    const wide = keepsBounds(capacity, columns);
    const axes =
      parts.axes ??
      (wide && !parts.centers ? PrincipalAxes.for(workspace, space, capacity) : undefined);
    const sketches = axes?.sketch(this.grid, rows);
    const bounded = wide && (!parts.centers || sketches);
    const spaced =
      !parts.centers &&
      !bounded &&
      capacity >= Math.max(LEAST_SPACED_K, LEAST_SPACED_WORK / columns) &&
      capacity <= Math.min(MAX_SPACED_K, rows / ROWS_PER_SPACED_CENTER);
    const rangeSize = rangeRows(space, capacity, spaced || Boolean(bounded));
    this.workspace = workspace;
    this.space = space;
    this.capacity = capacity;
    this.centers = parts.centers ?? arena.allocate(8 * capacity * columns);
    this.labels = arena.zeros(8 * rows);
    this.masses = arena.allocate(8 * capacity);
    this.state = arena.allocate(kernels.lloydBytes(capacity, columns));
    this.scratch = arena.allocate(24 * (columns + 1));
    const scratchBytes = kernels.assignScratchBytes(rangeSize, capacity, columns);
    this.ranges = { total: rows, rangeSize, scratchBytes };
    kernels.openLloyd(
      ...openLloydArguments({
        block: this.state,
        source,
        weights,
        radius: space.geometry === "flat" ? 0 : space.unit,
        origin: this.grid.origin,
        stepsPerUnit: this.grid.steps,
        grid: this.grid.points,
        labels: this.labels,
        expiries: this.labels + 4 * rows,
        centers: this.centers,
        masses: this.masses,
        spacings: spaced ? arena.allocate(4 * capacity * (capacity + 3)) : 0,
        bounds: bounded ? arena.allocate(rows * kernels.recordBytes(capacity)) : 0,
      }),
    );
    if (axes && sketches) {
      const block = arena.allocate(kernels.sketchStateBytes(capacity, columns));
      kernels.attachSketch(this.state, block, axes.pointer, sketches);
    }
  }

  /**
   * Finds each row's `top` nearest centres, and returns their labels. For more than one, it writes their
   * squared distances to `squares`.
   */
  rank(top: number, squares: Pointer, meanwhile: () => void): Pointer {
    const { workspace, space, capacity: k, state } = this;
    const { arena, kernels } = workspace;
    kernels.adoptCenters(state, k);
    if (top > 1) {
      const labels = arena.allocate(4 * space.rows * top);
      const scratchBytes = kernels.rankScratchBytes(k, space.columns);
      const ranges = { ...rowRanges(space), scratchBytes, meanwhile };
      workspace.forEachRange(kernels.rankScreened, ranges, state, top, labels, squares);
      return labels;
    }
    workspace.forEachRange(kernels.assign, { ...this.ranges, meanwhile }, state, 1);
    return this.labels;
  }
}
