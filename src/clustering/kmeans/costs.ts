import { type Pointer, roundUp } from "../../runtime/memory/arena.js";
import { rangeCount } from "../../runtime/threads/round.js";
import type { RangesWithPartials } from "../../runtime/workspace.js";
import type { Random } from "../random.js";
import { type ClusteringWorkspace, withPartials } from "../space/rows.js";
import type { Space } from "../space/space.js";

/** Fixed by the lanes of the kernel `tryCandidates`. */
export const CANDIDATES = 8;

/** A cluster's share of the total, and one of its rows, drawn in proportion to its cost. */
interface ErrorShare {
  cluster: number;
  error: number;
  row: number;
  cost: number;
}

/** Each row's weight times its squared distance from the centres so far. */
export class RowCosts {
  /** The sum of the costs: the inertia of those centres. */
  total = 0;
  /** The row with the highest cost. */
  farthest = 0;
  /** f64[rows] */
  readonly values: Pointer;
  readonly #workspace: ClusteringWorkspace;
  readonly #rows: [source: Pointer, weights: Pointer, costs: Pointer];
  readonly #space: Space;
  readonly #summaries: RangesWithPartials;

  constructor(workspace: ClusteringWorkspace, space: Space) {
    const { arena } = workspace;
    this.values = arena.allocate(8 * space.rows);
    this.#workspace = workspace;
    this.#rows = [space.source, space.weights, this.values];
    this.#space = space;
    this.#summaries = withPartials(workspace, space, 3, 1);
  }

  /** Starts again with no centres. */
  reset(): void {
    this.#workspace.arena.f64(this.values, this.#space.rows).fill(Number.POSITIVE_INFINITY);
  }

  /** Starts again from the centres that the rows are labelled with. */
  measure(centers: Pointer, labels: Pointer): void {
    const { measureCosts } = this.#workspace.kernels;
    this.#workspace.forEachRange(measureCosts, this.#summaries, ...this.#rows, centers, labels);
    this.#summarize();
  }

  /** Counts one more centre. */
  lower(center: Pointer): void {
    this.#workspace.forEachRange(
      this.#workspace.kernels.lowerCosts,
      this.#summaries,
      ...this.#rows,
      center,
    );
    this.#summarize();
  }

  /** A row drawn in proportion to its cost, for a `fraction` in [0, 1). */
  draw(fraction: number): number {
    const { total, partials, rangeSize } = this.#summaries;
    return this.#workspace.kernels.drawRow(
      this.values,
      total,
      partials,
      rangeSize,
      fraction * this.total,
    );
  }

  /** Counts the best of up to CANDIDATES centres of a state, and returns which that is. */
  lowerByBest(state: Pointer, candidates: number): number {
    const workspace = this.#workspace;
    const { arena, kernels } = workspace;
    const { rows, columns } = this.#space;
    return arena.scoped(() => {
      const tried = [
        state,
        this.values,
        arena.allocate(4 * CANDIDATES * roundUp(rows, 8)),
      ] as const;
      const scratchBytes = kernels.seedingScratchBytes(columns);
      const ranges = { ...withPartials(workspace, this.#space, CANDIDATES), scratchBytes };
      workspace.forEachRange(kernels.tryCandidates, ranges, ...tried);
      const totals = workspace.sumPartials(ranges).slice(0, candidates);
      const best = totals.indexOf(Math.min(...totals));
      workspace.forEachRange(kernels.takeCandidate, this.#summaries, ...tried, best);
      this.#summarize();
      return best;
    });
  }

  /** For each cluster with a cost. */
  byCluster(labels: Pointer, k: number, random: Random): ErrorShare[] {
    const { arena, kernels } = this.#workspace;
    return arena.scoped(() => {
      const targets = arena.allocate(8 * k);
      for (let c = 0; c < k; c++) arena.doubles[targets / 8 + c] = random();
      const [errors, drawn] = [arena.allocate(8 * k), arena.allocate(4 * k)];
      kernels.sumErrors(this.values, labels, this.#space.rows, k, errors, targets, drawn);
      const shares: ErrorShare[] = [];
      for (let cluster = 0; cluster < k; cluster++) {
        const error = arena.f64At(errors, cluster);
        const row = arena.i32At(drawn, cluster);
        if (error > 0) shares.push({ cluster, error, row, cost: arena.f64At(this.values, row) });
      }
      return shares;
    });
  }

  #summarize(): void {
    const { arena } = this.#workspace;
    const { total: rows, rangeSize, partials, partialBytes } = this.#summaries;
    let highest = -1;
    this.total = 0;
    for (let range = 0; range < rangeCount(rows, rangeSize); range++) {
      const partial = partials + range * partialBytes;
      this.total += arena.f64At(partial);
      if (arena.f64At(partial, 1) <= highest) continue;
      highest = arena.f64At(partial, 1);
      this.farthest = arena.f64At(partial, 2);
    }
  }
}
