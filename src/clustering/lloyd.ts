import type { Pointer } from "../runtime/arena.js";
import { rangeCount } from "../runtime/round.js";
import type { Ranges } from "../runtime/workspace.js";
import { Gaps } from "./gaps.js";
import { type ClusteringWorkspace, type Rows, rowRanges } from "./space.js";

export interface Stopping {
  readonly maxIterations: number;
  /** The sum of the centres' squared moves at or below which a run has converged. */
  readonly settled: number;
}

export interface Run {
  readonly inertia: number;
  readonly iterations: number;
  readonly converged: boolean;
}

/** Each range keeps a sum for each cluster, so this holds those sums to 1/32 of the points. */
const RANGE_ROWS_PER_CLUSTER = 32;

/** Lloyd's iteration on one set of points, for any number of starts. */
export class Lloyd {
  readonly k: number;
  readonly gaps: Gaps;
  /** f64[k · columns]: the start before `run`, the result after it. */
  readonly centers: Pointer;
  /** i32[rows] */
  readonly labels: Pointer;
  /** i32[k] */
  readonly sizes: Pointer;
  readonly #workspace: ClusteringWorkspace;
  readonly #space: Rows;
  readonly #state: Pointer;
  readonly #scratch: Pointer;
  readonly #ranges: Required<Ranges>;
  readonly #rangeCount: number;

  constructor(workspace: ClusteringWorkspace, space: Rows, k: number) {
    const { arena, kernels } = workspace;
    const { points, rows, columns } = space;
    this.k = k;
    this.gaps = new Gaps(workspace, space);
    this.centers = arena.allocate(8 * k * columns);
    this.labels = arena.allocate(4 * rows);
    this.sizes = arena.allocate(4 * k);
    this.#workspace = workspace;
    this.#space = space;
    this.#state = arena.allocate(kernels.lloydBytes(k, columns));
    this.#scratch = arena.allocate(Math.max(8 * columns, kernels.gridScratchBytes()));

    const rangeSize = Math.min(
      rows,
      Math.max(rowRanges(rows).rangeSize, RANGE_ROWS_PER_CLUSTER * k),
    );
    const partialBytes = kernels.tallyBytes(k, columns);
    this.#rangeCount = rangeCount(rows, rangeSize);
    this.#ranges = {
      total: rows,
      rangeSize,
      partials: arena.allocate(this.#rangeCount * partialBytes),
      partialBytes,
      scratchBytes: kernels.assignScratchBytes(rangeSize, k, columns),
    };

    const origin = arena.allocate(8 * columns);
    const grid = arena.allocate(4 * rows * Math.ceil(columns / 2));
    const expiries = arena.allocate(4 * rows);
    const steps = kernels.chooseGrid(points, rows, columns, origin, this.#scratch);
    workspace.forEachRange(kernels.fillGrid, rowRanges(rows), points, columns, origin, steps, grid);
    const { labels, centers, sizes } = this;
    kernels.openLloyd(
      this.#state,
      points,
      columns,
      origin,
      steps,
      grid,
      labels,
      expiries,
      centers,
      sizes,
      k,
    );
  }

  /** Puts a centre on a row, and narrows the gaps by it. */
  placeCenter(cluster: number, row: number): void {
    const { points, columns } = this.#space;
    const bytes = 8 * columns;
    this.#workspace.arena.copy(this.centers + cluster * bytes, points + row * bytes, bytes);
    this.gaps.narrow(row);
  }

  /** Iterates from `centers`. It ends on an assignment, so each row has its nearest centre's label. */
  run({ maxIterations, settled }: Stopping): Run {
    const { kernels } = this.#workspace;
    let iterations = 0;
    let converged = false;
    this.#assign(true);
    while (!converged && iterations < maxIterations) {
      const { partials } = this.#ranges;
      const moved = kernels.moveCenters(this.#state, partials, this.#rangeCount, this.#scratch);
      const changed = this.#assign(false);
      converged = changed === 0 || (changed > 0 && moved <= settled);
      iterations++;
    }
    this.gaps.measure(this.centers, this.labels);
    return { inertia: this.gaps.total, iterations, converged };
  }

  /** Labels the rows and leaves no cluster empty. Gives the changed labels, or -1 after a refill. */
  #assign(fresh: boolean): number {
    const changed = this.#label(fresh);
    // A refill can empty another cluster, but lowers the inertia each time, so this ends.
    for (let status = changed; status < 0; status = this.#label(true)) this.#refillEmptyClusters();
    return changed;
  }

  #label(fresh: boolean): number {
    const { kernels } = this.#workspace;
    if (fresh) kernels.adoptCenters(this.#state);
    this.#workspace.forEachRange(kernels.assign, this.#ranges, this.#state, Number(fresh));
    return kernels.countMembers(this.#state, this.#ranges.partials, this.#rangeCount);
  }

  #refillEmptyClusters(): void {
    this.gaps.measure(this.centers, this.labels);
    for (let cluster = 0; cluster < this.k; cluster++) {
      if (this.#workspace.arena.i32At(this.sizes, cluster) > 0) continue;
      this.gaps.checkRoom(this.k);
      this.placeCenter(cluster, this.gaps.farthest);
    }
  }
}
