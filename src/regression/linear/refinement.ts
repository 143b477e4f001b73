import type { Pointer } from "../../runtime/memory/arena.js";
import type { LinearWorkspace, NormalEquations } from "./equations.js";

export interface Refined {
  /** f64[2 · terms], the high parts and then the low. */
  readonly factors: Pointer;
  /** f64[terms]: the same fit in the orthonormal basis. A term explains its effect squared. */
  readonly effects: Pointer;
  readonly rss: number;
  /** Whether it was left less accurate than usual. */
  readonly rough: boolean;
}

/** Up to one block of points, residuals in twice the precision cost only microseconds. */
export const MAX_PRECISE_POINTS = 256;

/** The error left in the fitted values, relative to their size. */
const FIT_TOLERANCE = 1e-12;
const PRECISE_FIT_TOLERANCE = 1e-24;

/** The error left in the residual sum of squares, relative to itself. */
const RSS_TOLERANCE = 1e-9;

/** That is enough to compare degrees, and spares a long pass where the points lie close to the curve. */
const ROUGH_RSS_TOLERANCE = 1e-5;
const LEAST_ROUGH_POINTS = 65_536;

/** A pass gains two digits at the very least, and usually more than ten. */
const MAX_PASSES = 12;

/** A pass over the points. It gives Σ r², and then Σ r · term for each term. */
export type SumResiduals = (factors: Pointer, precisely: boolean) => Pointer;

/** Fits y with the first `terms` terms, then the residuals, until rounding no longer shows. */
export function refine(
  { arena, kernels }: LinearWorkspace,
  sumResiduals: SumResiduals,
  equations: NormalEquations,
  terms: number,
  n: number,
  onlyToCompare = false,
): Refined {
  const precise = n <= MAX_PRECISE_POINTS;
  const tolerance = precise ? PRECISE_FIT_TOLERANCE : FIT_TOLERANCE;
  const relativeError = arena.f64At(equations.conditions, terms - 1) * Number.EPSILON;
  const size = arena.f64At(equations.sums);
  const negligible = size * Number.EPSILON * Number.EPSILON;
  const factors = arena.zeros(32 * terms);
  const effects = factors + 16 * terms;
  const scratch = effects + 8 * terms;

  for (let pass = 1, { sums } = equations; ; pass++) {
    const explained = kernels.improveFit(sums, equations.inverse, terms, factors, effects, scratch);
    const rss = arena.f64At(sums) - explained;
    const error = relativeError * explained;
    const fitSettled = relativeError * error <= tolerance * tolerance * size;
    const rssSettled = error <= RSS_TOLERANCE * rss + negligible;
    const rough =
      !rssSettled && onlyToCompare && n >= LEAST_ROUGH_POINTS && error <= ROUGH_RSS_TOLERANCE * rss;
    if ((fitSettled && (rssSettled || rough)) || pass === MAX_PASSES) {
      return { factors, effects, rss: rss <= 4 * error || n === terms ? 0 : rss, rough };
    }
    sums = sumResiduals(factors, precise);
  }
}
