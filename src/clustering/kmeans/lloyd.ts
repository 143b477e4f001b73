import type { Pointer } from "../../runtime/memory/arena.js";
import { advancePhase, checkpoint } from "../../runtime/progress.js";
import { rangeCount } from "../../runtime/threads/round.js";
import type { RangesWithPartials } from "../../runtime/workspace.js";
import type { IntegerGrid } from "../labelling/grid.js";
import { Labeller } from "../labelling/labeller.js";
import type { ClusteringWorkspace } from "../space/rows.js";
import type { Space } from "../space/space.js";
import { RowCosts } from "./costs.js";
import { putInOrder } from "./numbering.js";

/** A run has converged when no label changes, or when an iteration does no more than these. */
export interface Stopping {
  readonly maxIterations: number;
  /** The sum of the centres' squared moves. */
  readonly moved: number;
  /** The inertia that their move saved. */
  readonly saved: number;
}

export interface Run {
  readonly inertia: number;
  readonly iterations: number;
  readonly converged: boolean;
}

/** By default a large input's last run stops once an iteration gains this share of the inertia. */
export const FINAL_PRECISION = 5e-6;

const USUAL_ITERATIONS = 20;
const TRANSFER_ROWS = 512;

/** Lloyd's iteration on a space that has at least `capacity` distinct points. */
export class Lloyd extends Labeller {
  /** How many of `centers` are in use. */
  k = 0;
  readonly costs: RowCosts;
  readonly #tallies: RangesWithPartials;
  readonly #rangeCount: number;

  constructor(workspace: ClusteringWorkspace, space: Space, capacity: number, grid?: IntegerGrid) {
    super(workspace, space, capacity, { grid });
    const { total, rangeSize, scratchBytes = 0 } = this.ranges;
    const partialBytes = workspace.kernels.tallyBytes(capacity, space.columns);
    this.costs = new RowCosts(workspace, space);
    this.#rangeCount = rangeCount(total, rangeSize);
    const partials = workspace.arena.allocate(this.#rangeCount * partialBytes);
    this.#tallies = { total, rangeSize, partials, partialBytes, scratchBytes };
  }

  readCenters(): Float64Array {
    return this.workspace.arena.f64(this.centers, this.k * this.space.columns).slice();
  }

  writeCenters(centers: Float64Array): void {
    this.workspace.arena.doubles.set(centers, this.centers / 8);
    this.k = centers.length / this.space.columns;
  }

  /** Adds a centre a share of the way from another to a row. */
  addCenter(beside: number, row: number, share: number): void {
    const { columns } = this.space;
    const { doubles } = this.workspace.arena;
    this.#copyRow(row, this.k);
    const [from, added] = [beside, this.k++].map((c) => this.centers / 8 + c * columns);
    for (let j = 0; j < columns; j++)
      doubles[added + j] += (1 - share) * (doubles[from + j] - doubles[added + j]);
  }

  /** Drops a centre. The last one takes its number. */
  removeCenter(cluster: number): void {
    const bytes = 8 * this.space.columns;
    this.workspace.arena.copy(
      this.centers + cluster * bytes,
      this.centers + --this.k * bytes,
      bytes,
    );
  }

  nearestCenter(cluster: number): number {
    return this.workspace.kernels.nearestCenter(this.centers, this.k, this.space.columns, cluster);
  }

  /**
   * Iterates from `centers`, or `resumes` a run after which nothing has changed. It ends on an
   * assignment, so each row has its nearest centre's label.
   */
  run({ maxIterations, moved, saved }: Stopping, resumes = false): Run {
    const { arena, kernels } = this.workspace;
    const { partials, partialBytes } = this.#tallies;
    let iterations = 0;
    let converged = false;
    if (!resumes) this.#assign(true);
    while (!converged && iterations < maxIterations) {
      const slight = this.recenter() <= saved || arena.f64At(this.scratch) <= moved;
      const changed = this.#assign(false);
      converged = changed === 0 || (changed > 0 && slight);
      iterations++;
      advancePhase(
        "iterating",
        iterations / Math.min(maxIterations, iterations + USUAL_ITERATIONS),
      );
    }
    const tallies = [partials, partialBytes, this.#rangeCount] as const;
    return {
      inertia: kernels.sumInertia(this.state, ...tallies, this.scratch),
      iterations,
      converged,
    };
  }

  /** After a run: each row's cost from its centre. */
  measureCosts(): RowCosts {
    this.costs.measure(this.centers, this.labels);
    return this.costs;
  }

  /**
   * After a run whose labels were renumbered: puts the clusters in that order, which gives the old
   * number of each. Returns whether a tied row now goes to another.
   */
  reorder(order: number[]): boolean {
    const { arena, kernels } = this.workspace;
    putInOrder(arena.f64(this.centers, this.k * this.space.columns), order);
    putInOrder(arena.f64(this.masses, this.k), order);
    return kernels.anyTie(this.state) !== 0 && this.#assign(true) !== 0;
  }

  /**
   * After an assignment: moves the centres to the means, and gives the inertia that this saves.
   * `scratch` then starts with the sum of their squared moves.
   */
  recenter(): number {
    const { partials, partialBytes } = this.#tallies;
    const { arena, kernels } = this.workspace;
    kernels.moveCenters(this.state, partials, partialBytes, this.#rangeCount, this.scratch);
    return arena.f64At(this.scratch, 1);
  }

  /** A run of no iterations. */
  assign(): number {
    return this.run({ maxIterations: 0, moved: 0, saved: 0 }).inertia;
  }

  /** After a run: about how much the inertia would rise without each centre. */
  utilities(): number[] {
    const { arena, kernels } = this.workspace;
    return arena.scoped(() => {
      const { total, rangeSize, scratchBytes } = this.#tallies;
      const partials = arena.allocate(8 * this.k * this.#rangeCount);
      const ranges = { total, rangeSize, partials, partialBytes: 8 * this.k, scratchBytes };
      this.workspace.forEachRange(kernels.sumUtilities, ranges, this.state);
      return this.workspace.sumPartials(ranges);
    });
  }

  /** After a run: a pass of Hartigan's moves of single rows. Returns how many. */
  transferRows(): number {
    const { rows } = this.space;
    let moved = 0;
    for (let from = 0; from < rows; from += TRANSFER_ROWS) {
      checkpoint();
      const to = Math.min(from + TRANSFER_ROWS, rows);
      moved += this.workspace.kernels.transferRows(from, to, this.state, this.scratch);
    }
    return moved;
  }

  #copyRow(row: number, cluster: number): Pointer {
    const center = this.centers + 8 * cluster * this.space.columns;
    this.workspace.kernels.copyPoint(this.space.source, row, center);
    return center;
  }

  /** Labels the rows and leaves no cluster empty. Gives the changed labels, or -1 after a refill. */
  #assign(fresh: boolean): number {
    const changed = this.#tally(fresh);
    // A refill can empty another cluster, but lowers the inertia each time, so this ends.
    for (let status = changed; status < 0; status = this.#tally(true)) this.#refillEmptyClusters();
    return changed;
  }

  #tally(fresh: boolean): number {
    const { kernels } = this.workspace;
    const { k, state } = this;
    const { partials, partialBytes } = this.#tallies;
    if (fresh) kernels.adoptCenters(state, k);
    this.workspace.forEachRange(kernels.assign, this.#tallies, state, Number(fresh));
    return kernels.weighClusters(state, partials, partialBytes, this.#rangeCount);
  }

  #refillEmptyClusters(): void {
    const costs = this.measureCosts();
    for (let cluster = 0; cluster < this.k; cluster++) {
      if (this.workspace.arena.f64At(this.masses, cluster) > 0) continue;
      if (costs.total === 0) throw new Error("no point is left for an empty cluster");
      costs.lower(this.#copyRow(costs.farthest, cluster));
    }
  }
}
