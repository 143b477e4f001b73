import type { Pointer } from "../../runtime/memory/arena.js";
import type { FitWorkspace } from "../polynomial/model.js";
import type { Bins } from "./bins.js";

/** What the residuals vary by inside their bins, and with how many degrees of freedom. */
export interface Scatter {
  readonly squares: number;
  readonly freedom: number;
}

/** A model of the errors needs this many bins beyond the curve's terms. */
export const SPARE_BINS = 2;

/** Fewer distinct x cannot show a correlation, unless each has many points. */
const LEAST_BINS = 12;
const LEAST_FULL_BINS = 6;

/** Residuals whose squares are less than this share of y's are too near rounding to be judged. */
export const RESOLUTION = 1e-12;

/**
 * In deviance. About 1 line in 60 with independent errors passes each of the two tests. A higher
 * degree needs more, as its residuals also hold what a polynomial misses of the true shape.
 */
const evidenceFor = (terms: number): number => 1 + terms / 2;
const CHANCE_CLUMPING = 3;

/** The scatter of fewer points may be that of a quiet stretch of x, and says nothing of the rest. */
export const LEAST_SCATTER_FREEDOM = 32;

/** Repeated rows have no scatter at all. */
const MOST_CLUMPING = 10;

const WHITE = 0;
const [PLAIN, RESTRICTED] = [0, 1];

/** Models of the errors, fitted to the bins; see assembly/regression/error-grid.ts. */
export class ErrorGrid {
  readonly pointer: Pointer;
  readonly #workspace: FitWorkspace;
  /** The u of the bin at which the filter ended. */
  readonly #edge: number;

  constructor(workspace: FitWorkspace, bins: Bins, terms: number, backwards = false) {
    const { arena, kernels } = workspace;
    this.pointer = arena.allocate(kernels.gridBytes(terms));
    this.#workspace = workspace;
    this.#edge = bins.ends[backwards ? 0 : 1];
    const scratch = arena.allocate(kernels.filterScratchBytes(terms));
    kernels.fillGrid(bins.block, bins.count, terms, Number(backwards), this.pointer, scratch);
  }

  /** The bins that count. */
  get bins(): number {
    return this.#workspace.arena.i32At(this.pointer, 2);
  }

  /** Of the rough models, as a smooth one could pass for any curve. */
  deviance(terms: number): number {
    return this.#workspace.kernels.roughDeviance(this.pointer, terms, PLAIN);
  }

  /** Whether neighbouring bins share their errors, or the points within a bin do. */
  findsCorrelation(terms: number, scatter: Scatter): boolean {
    const { kernels } = this.#workspace;
    const acrossBins =
      kernels.devianceOf(this.pointer, WHITE, terms, RESTRICTED) -
      kernels.roughDeviance(this.pointer, terms, RESTRICTED);
    const withinBins = this.#clumping(terms, scatter) - CHANCE_CLUMPING;
    return Math.max(acrossBins, 0) + Math.max(withinBins, 0) > evidenceFor(terms);
  }

  /**
   * The residual at each of the probes, which lie beyond the end of the filter: its mean and its
   * mean square in turn, without the white noise, whose variance at weight 1 is `noise`.
   */
  forecast(terms: number, { block, count }: Bins): { moments: number[]; noise: number } {
    const { arena, kernels } = this.#workspace;
    const moments = arena.allocate(16 * count);
    const scratch = arena.allocate(kernels.posteriorScratchBytes(terms));
    const probes = [this.#edge, block, count] as const;
    const noise = kernels.forecastResiduals(this.pointer, terms, ...probes, moments, scratch);
    return { moments: arena.numbers(moments, 2 * count), noise };
  }

  /** The likelihood ratio for bins whose means differ more than their points' scatter explains. */
  #clumping(terms: number, scatter: Scatter): number {
    const { logarithm, squaresLeft } = this.#workspace.kernels;
    if (scatter.freedom < LEAST_SCATTER_FREEDOM) return 0;
    const freedom = this.bins - terms;
    const between = squaresLeft(this.pointer, WHITE, terms) / freedom;
    const ratio = Math.min(between / (scatter.squares / scatter.freedom), MOST_CLUMPING);
    const total = freedom + scatter.freedom;
    return ratio > 1
      ? total * logarithm((freedom * ratio + scatter.freedom) / total) - freedom * logarithm(ratio)
      : 0;
  }
}

export function scatterWithin(bins: Bins, n: number, rss: number): Scatter {
  const freedom = n - bins.count;
  return { squares: freedom > 0 ? Math.max(rss - bins.squares, 0) : 0, freedom };
}

/** Whether there are bins enough to model the errors of a curve, and unless `assumed`, to test them. */
export function canJudge(n: number, bins: number, terms: number, assumed: boolean): boolean {
  const least = n - bins >= LEAST_SCATTER_FREEDOM ? LEAST_FULL_BINS : LEAST_BINS;
  return bins >= terms + SPARE_BINS && (assumed || bins >= least);
}
