import { advancePhase, checkpoint } from "../runtime/progress.js";
import { rangeCount } from "../runtime/round.js";
import type { RangesWithPartials } from "../runtime/workspace.js";
import { CANDIDATES, Gaps } from "./gaps.js";
import { Labeller } from "./labeller.js";
import type { Random } from "./random.js";
import type { ClusteringWorkspace, Space } from "./space.js";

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

/** In units of work: the calls of one iteration, and each centre's and each spacing's upkeep. */
const ITERATION_WORK = 2000;
const CENTER_WORK = 100;
const SPACING_WORK = 6;

const USUAL_ITERATIONS = 20;
const TRANSFER_ROWS = 512;

/** Lloyd's iteration on a space that has at least `capacity` distinct points. */
export class Lloyd extends Labeller {
  /** How many of `centers` are in use. */
  k = 0;
  /** What has been done so far, in about thirds of a nanosecond. Unlike time, it is repeatable. */
  work = 0;
  readonly space: Space;
  readonly capacity: number;
  readonly gaps: Gaps;
  readonly #tallies: RangesWithPartials;
  readonly #rangeCount: number;

  constructor(workspace: ClusteringWorkspace, space: Space, capacity: number) {
    super(workspace, space, capacity, true);
    const { total, rangeSize, scratchBytes = 0 } = this.ranges;
    const partialBytes = workspace.kernels.tallyBytes(capacity, space.columns);
    this.space = space;
    this.capacity = capacity;
    this.gaps = new Gaps(workspace, space);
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
    const { points, columns } = this.space;
    const { doubles } = this.workspace.arena;
    const [from, to, added] = [
      this.centers / 8 + beside * columns,
      points / 8 + row * columns,
      this.centers / 8 + this.k++ * columns,
    ];
    for (let j = 0; j < columns; j++)
      doubles[added + j] = doubles[to + j] + (1 - share) * (doubles[from + j] - doubles[to + j]);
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

  /** Greedy k-means++: each centre is the best of a few rows, drawn in proportion to their gaps. */
  seed(k: number, random: Random): void {
    const { gaps, space } = this;
    const trials = Math.min(CANDIDATES, 2 + Math.floor(Math.LN2 * (31 - Math.clz32(k)))); // 2 + ln k
    this.k = k;
    gaps.reset();
    this.#claim(0, Math.floor(random() * space.rows));
    for (let cluster = 1; cluster < k; cluster++) {
      const candidates: number[] = [];
      while (candidates.length < trials) candidates.push(gaps.draw(random()));
      this.#claim(cluster, gaps.bestOf(candidates));
    }
    this.work += k * (2 * ITERATION_WORK + space.rows * (12 + 6 * space.columns));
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
      kernels.moveCenters(this.state, partials, partialBytes, this.#rangeCount, this.scratch);
      const slight = arena.f64At(this.scratch) <= moved || arena.f64At(this.scratch, 1) <= saved;
      const changed = this.#assign(false);
      converged = changed === 0 || (changed > 0 && slight);
      iterations++;
      advancePhase(
        "iterating",
        iterations / Math.min(maxIterations, iterations + USUAL_ITERATIONS),
      );
    }
    this.gaps.measure(this.centers, this.labels);
    this.work += this.space.rows * (6 + 2 * this.space.columns);
    return { inertia: this.gaps.total, iterations, converged };
  }

  /** After a run whose clusters were renumbered: whether a tied row now goes to another. */
  breakTiesAnew(): boolean {
    return this.workspace.kernels.anyTie(this.state) !== 0 && this.#assign(true) !== 0;
  }

  /** A run of no iterations. */
  assign(): number {
    return this.run({ maxIterations: 0, moved: 0, saved: 0 }).inertia;
  }

  /** After a run: about how much the inertia would rise without each centre. */
  utilities(): number[] {
    const { arena, kernels } = this.workspace;
    const { rows, columns } = this.space;
    this.work += rows * (30 + this.k * (0.5 + columns / 10));
    return arena.scoped(() => {
      const { total, rangeSize, scratchBytes } = this.#tallies;
      const partials = arena.allocate(8 * this.k * this.#rangeCount);
      const ranges = { total, rangeSize, partials, partialBytes: 8 * this.k, scratchBytes };
      this.workspace.forEachRange(kernels.sumUtilities, ranges, this.state);
      return this.workspace.sumPartials(ranges);
    });
  }

  /** After a run: Hartigan's moves of single rows, until `work` reaches a budget. Returns how many. */
  transferRows(budget: number): number {
    const { arena, kernels } = this.workspace;
    const { rows, columns } = this.space;
    let moved = 0;
    for (let from = 0; from < rows && this.work < budget; from += TRANSFER_ROWS) {
      checkpoint();
      moved += kernels.transferRows(
        from,
        Math.min(from + TRANSFER_ROWS, rows),
        this.state,
        this.scratch,
      );
      this.work += arena.f64At(this.scratch) * (20 + 2 * columns);
    }
    return moved;
  }

  #claim(cluster: number, row: number): void {
    const bytes = 8 * this.space.columns;
    this.workspace.arena.copy(
      this.centers + cluster * bytes,
      this.space.points + row * bytes,
      bytes,
    );
    this.gaps.narrow(this.centers + cluster * bytes);
  }

  /** Labels the rows and leaves no cluster empty. Gives the changed labels, or -1 after a refill. */
  #assign(fresh: boolean): number {
    const changed = this.#tally(fresh);
    // A refill can empty another cluster, but lowers the inertia each time, so this ends.
    for (let status = changed; status < 0; status = this.#tally(true)) this.#refillEmptyClusters();
    return changed;
  }

  #tally(fresh: boolean): number {
    const { arena, kernels } = this.workspace;
    const { k, state, scratch } = this;
    const { partials, partialBytes } = this.#tallies;
    if (fresh) kernels.adoptCenters(state, k);
    this.workspace.forEachRange(kernels.assign, this.#tallies, state, Number(fresh));
    const anyEmpty = kernels.weighClusters(
      state,
      partials,
      partialBytes,
      this.#rangeCount,
      scratch,
    );
    const upkeep =
      (CENTER_WORK + (this.spaced ? SPACING_WORK * k : 0)) * (1 + this.space.columns / 32);
    this.work += ITERATION_WORK + k * upkeep + arena.f64At(scratch, 1);
    return anyEmpty ? -1 : arena.f64At(scratch);
  }

  #refillEmptyClusters(): void {
    const { gaps } = this;
    gaps.measure(this.centers, this.labels);
    for (let cluster = 0; cluster < this.k; cluster++) {
      if (this.workspace.arena.f64At(this.masses, cluster) > 0) continue;
      if (gaps.total === 0) throw new Error("no point is left for an empty cluster");
      this.#claim(cluster, gaps.farthest);
    }
  }
}
