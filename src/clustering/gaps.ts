import { QuernError } from "../input/error.js";
import { countOf } from "../input/refusal.js";
import type { Pointer } from "../runtime/arena.js";
import { rangeCount } from "../runtime/round.js";
import type { Ranges } from "../runtime/workspace.js";
import { type ClusteringWorkspace, type Rows, rowRanges } from "./space.js";

/** Fixed by the lanes of the kernel `tryCandidates`. */
export const CANDIDATES = 8;

/** Each row's squared distance from the centres so far. */
export class Gaps {
  /** The sum of the gaps: the inertia of those centres. */
  total = 0;
  /** The row with the widest gap. */
  farthest = 0;
  readonly #workspace: ClusteringWorkspace;
  readonly #space: Rows;
  readonly #gaps: Pointer;
  readonly #candidates: Pointer;
  readonly #summaries: Required<Ranges>;
  readonly #trials: Ranges;

  constructor(workspace: ClusteringWorkspace, space: Rows) {
    const { arena } = workspace;
    const { total, rangeSize } = rowRanges(space.rows);
    const withPartials = (doubles: number, scratchBytes: number): Required<Ranges> => {
      const partials = arena.allocate(8 * doubles * rangeCount(total, rangeSize));
      return { total, rangeSize, partials, partialBytes: 8 * doubles, scratchBytes };
    };
    this.#workspace = workspace;
    this.#space = space;
    this.#gaps = arena.allocate(8 * space.rows);
    this.#candidates = arena.allocate(4 * CANDIDATES);
    this.#summaries = withPartials(3, 0);
    this.#trials = withPartials(CANDIDATES, 8 * CANDIDATES * space.columns);
  }

  /** Starts again with no centres. */
  reset(): void {
    this.#workspace.arena.f64(this.#gaps, this.#space.rows).fill(Number.POSITIVE_INFINITY);
  }

  /** Starts again from the centres that the rows are labelled with. */
  measure(centers: Pointer, labels: Pointer): void {
    const { points, columns } = this.#space;
    const { measureGaps } = this.#workspace.kernels;
    this.#workspace.forEachRange(
      measureGaps,
      this.#summaries,
      points,
      columns,
      this.#gaps,
      centers,
      labels,
    );
    this.#summarize();
  }

  /** Counts a row as one more centre. */
  narrow(row: number): void {
    const { points, columns } = this.#space;
    const { narrowGaps } = this.#workspace.kernels;
    const center = points + 8 * row * columns;
    this.#workspace.forEachRange(narrowGaps, this.#summaries, points, columns, this.#gaps, center);
    this.#summarize();
  }

  /** A row drawn in proportion to its gap, for a `fraction` in [0, 1). */
  draw(fraction: number): number {
    const { total, partials, rangeSize } = this.#summaries;
    const target = fraction * this.total;
    return this.#workspace.kernels.drawRow(this.#gaps, total, partials, rangeSize, target);
  }

  /** Of up to CANDIDATES rows, the one that would leave the least total as a centre. */
  bestOf(rows: number[]): number {
    const { points, columns } = this.#space;
    const { arena, kernels } = this.#workspace;
    for (let lane = 0; lane < CANDIDATES; lane++) {
      arena.setI32(this.#candidates, lane, rows[lane % rows.length]);
    }
    const { tryCandidates } = kernels;
    this.#workspace.forEachRange(
      tryCandidates,
      this.#trials,
      points,
      columns,
      this.#gaps,
      this.#candidates,
    );
    const totals = this.#workspace.sumPartials(this.#trials);
    let best = 0;
    for (let lane = 1; lane < rows.length; lane++) if (totals[lane] < totals[best]) best = lane;
    return rows[best];
  }

  /** Call it before asking for one more centre: with no gap left, there is no place for one. */
  checkRoom(k: number): void {
    if (this.total > 0) return;
    this.reset();
    let distinct = 0;
    do {
      this.narrow(this.farthest);
      distinct++;
    } while (this.total > 0);
    throw tooFewPoints(k, countOf(distinct, "distinct point"));
  }

  #summarize(): void {
    const { arena } = this.#workspace;
    const { total: rows, rangeSize, partials, partialBytes } = this.#summaries;
    let widest = -1;
    this.total = 0;
    for (let range = 0; range < rangeCount(rows, rangeSize); range++) {
      const partial = partials + range * partialBytes;
      this.total += arena.f64At(partial);
      if (arena.f64At(partial, 1) <= widest) continue;
      widest = arena.f64At(partial, 1);
      this.farthest = arena.f64At(partial, 2);
    }
  }
}

export function tooFewPoints(k: number, available: string): QuernError {
  return new QuernError(
    "TOO_FEW_POINTS",
    `k is ${k}, but points has only ${available}. Ask for fewer clusters, or add points.`,
  );
}
