import type { Pointer } from "../runtime/arena.js";
import type { Ranges } from "../runtime/workspace.js";
import { type ClusteringWorkspace, evenCount, rowRanges, type Space } from "./space.js";

/** A range has enough rows of each cluster to fill tiles, and to dwarf its sums. */
const RANGE_ROWS_PER_CLUSTER = 128;
const LEAST_RANGE_ROWS = 4096;

/** Where rows · columns · k is a multiple of this, it takes fewer, so that threads can share it. */
const SHARED_WORK = 20_000_000;
const SHARED_ROWS_PER_CLUSTER = { spaced: 64, plain: 8 };

function rangeRows({ rows, columns }: Space, k: number, spaced: boolean): number {
  const usual = rows / Math.max(LEAST_RANGE_ROWS, RANGE_ROWS_PER_CLUSTER * k);
  const least = SHARED_ROWS_PER_CLUSTER[spaced ? "spaced" : "plain"] * k;
  const shared = Math.min((rows * columns * k) / SHARED_WORK, rows / least);
  return Math.ceil(rows / evenCount(Math.max(usual, shared)));
}

/** A table of the centres' spacings pays from this k · columns, with this many rows to a centre. */
const LEAST_SPACED_WORK = 180;
const LEAST_SPACED_K = 12;
const MAX_SPACED_K = 2048;
const ROWS_PER_SPACED_CENTER = 16;

/** Points on their grid, ready to be labelled by up to `capacity` centres. */
export class Labeller {
  /** f64[k · columns] */
  readonly centers: Pointer;
  /** i32[rows], followed by as many expiries. Before a fresh assignment both may hold anything. */
  readonly labels: Pointer;
  /** f64[k] */
  readonly masses: Pointer;
  protected readonly workspace: ClusteringWorkspace;
  protected readonly state: Pointer;
  protected readonly scratch: Pointer;
  protected readonly ranges: Ranges;
  protected readonly spaced: boolean;

  /** Without `guessable` labels, as for a single assignment, spacings would be of no use. */
  constructor(workspace: ClusteringWorkspace, space: Space, capacity: number, guessable: boolean) {
    const { arena, kernels } = workspace;
    const { points, weights, rows, columns } = space;
    this.spaced =
      guessable &&
      capacity >= Math.max(LEAST_SPACED_K, LEAST_SPACED_WORK / columns) &&
      capacity <= Math.min(MAX_SPACED_K, rows / ROWS_PER_SPACED_CENTER);
    const rangeSize = rangeRows(space, capacity, this.spaced);
    this.workspace = workspace;
    this.centers = arena.allocate(8 * capacity * columns);
    this.labels = arena.zeros(8 * rows);
    this.state = arena.allocate(kernels.lloydBytes(capacity, columns));
    this.scratch = arena.allocate(Math.max(8 * columns, kernels.gridScratchBytes()));
    this.ranges = {
      total: rows,
      rangeSize,
      scratchBytes: kernels.assignScratchBytes(rangeSize, capacity, columns),
    };

    const origin = arena.allocate(8 * columns);
    const grid = arena.allocate(4 * rows * Math.ceil(columns / 2));
    const steps = kernels.chooseGrid(points, rows, columns, origin, this.scratch);
    workspace.forEachRange(
      kernels.fillGrid,
      rowRanges(space),
      points,
      columns,
      origin,
      steps,
      grid,
    );
    const [expiries, masses] = [this.labels + 4 * rows, arena.allocate(8 * capacity)];
    const spacings = this.spaced ? arena.allocate(4 * capacity * (capacity + 3)) : 0;
    const radius = space.spherical ? space.unit : 0;
    kernels.openLloyd(
      this.state,
      points,
      weights,
      columns,
      radius,
      origin,
      steps,
      grid,
      this.labels,
      expiries,
      this.centers,
      masses,
      spacings,
    );
    this.masses = masses;
  }

  /** Labels every row by the first k of `centers`. */
  label(k: number, meanwhile?: () => void): void {
    const { kernels } = this.workspace;
    kernels.adoptCenters(this.state, k);
    this.workspace.forEachRange(kernels.assign, { ...this.ranges, meanwhile }, this.state, 1);
  }
}
