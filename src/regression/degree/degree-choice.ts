import type { Pointer } from "../../runtime/memory/arena.js";
import type { Errors } from "../errors/correlation.js";
import { type Goodness, goodnessOf, unscaledSquares } from "../linear/inference.js";
import {
  type Curve,
  type CurveModel,
  type FitWorkspace,
  hasIntercept,
  unitsOf,
} from "../polynomial/model.js";

export const CRITERIA = ["bicc", "bic", "aic", "cv"] as const;
export type Criterion = (typeof CRITERIA)[number];

/** What takes the place of "bicc" where errors are correlated. */
export const CORRELATED_CRITERIA = ["correlated", "forecast"] as const;
export type UsedCriterion = Criterion | (typeof CORRELATED_CRITERIA)[number];

/** One degree that was tried. */
export interface DegreeCandidate extends Goodness {
  readonly degree: number;
  /** The criterion's value; lower is better. Infinite for a degree that was passed over. */
  readonly score: number;
}

/** What `degree: "auto"` adds to a fit. */
export interface DegreeChoice {
  readonly criterion: UsedCriterion;
  readonly candidates: DegreeCandidate[];
}

/** The sums of squares of the fit with some number of terms. */
export type Squares = Pick<CurveModel, "mss" | "rss">;

/** The highest fit, from which all lower ones follow. */
export interface Ladder extends Pick<CurveModel, "n" | "basis" | "logWeights"> {
  readonly curve: Curve;
  readonly inverse: Pointer;
  readonly effects: Pointer;
  /** From one term up. */
  readonly squares: Squares[];
  /** A residual sum of squares up to this is the rounding of y. */
  readonly rounding: number;
  /** For "cv": the sums of the squared leave-one-out errors. */
  readonly leftOut: number[];
}

/** The fits of one term and up, as they are to be judged. */
export interface DegreeScores {
  readonly scores: number[];
  readonly rss: number[];
}

/** The scores from one term up, and the number of terms that wins. */
export interface Scoring {
  readonly criterion: UsedCriterion;
  readonly scores: number[];
  readonly terms: number;
  /** Where the choice has settled that too. */
  readonly errors?: Errors;
}

export const PASSED_OVER = Infinity;

const SIGNIFICANCE = 0.05;

/**
 * The sums of squares for each number of terms. They are added up from the top and never taken from
 * Σ y², so none is negative and R² never falls.
 */
export function squaresByTerms(effects: number[], rss: number, intercept: boolean): Squares[] {
  const squares = effects.map(() => ({ mss: 0, rss }));
  // With an intercept the first effect is the mean, which explains no variance.
  squares[0].mss = intercept ? 0 : effects[0] * effects[0];
  for (let k = 1, down = effects.length - 1; down > 0; k++, down--) {
    squares[k].mss = squares[k - 1].mss + effects[k] * effects[k];
    squares[down - 1].rss = squares[down].rss + effects[down] * effects[down];
  }
  return squares;
}

/**
 * The candidates up to the first exact one, and the number of terms of the best. Unless one is
 * exact, `revise` has the last word.
 */
export function chooseTerms(
  workspace: FitWorkspace,
  ladder: Ladder,
  criterion: Criterion,
  revise?: (textbook: Scoring) => Scoring,
): Pick<Scoring, "terms" | "errors"> & { choice: DegreeChoice } {
  const { n, basis, logWeights, squares, rounding, leftOut } = ladder;
  const exact = 1 + squares.findIndex(({ rss }) => rss <= rounding);
  const tried = squares
    .slice(0, exact || undefined)
    .map(({ mss, rss }, k) =>
      goodnessOf(workspace, { n, logWeights, mss, rss }, unitsOf(basis), k + 1),
    );
  const scores = tried.map(({ aic, bic }, k) => {
    if (criterion === "cv") return unscaledSquares(leftOut[k] / n, unitsOf(basis));
    if (criterion !== "bicc") return criterion === "aic" ? aic : bic;
    return bic + workspace.kernels.logarithm(n) * (k + 2) * (correctionOf(n, k + 1) - 1);
  });
  const best = (): number =>
    criterion === "bicc"
      ? bestByBicc(workspace, { scores, rss: squares.map(({ rss }) => rss) }, ladder)
      : bestOf(criterion === "cv" ? leftOut : scores); // in input units those might overflow
  let scoring: Scoring = { criterion, scores, terms: exact || best() };
  if (revise && !exact) scoring = revise(scoring);
  const candidates = tried.map(({ r2, adjustedR2, aic, bic }, k) => {
    const degree = k + 1 - Number(hasIntercept(basis));
    return { degree, r2, adjustedR2, aic, bic, score: scoring.scores[k] };
  });
  const { terms, errors } = scoring;
  return { terms, errors, choice: { criterion: scoring.criterion, candidates } };
}

function correctionOf(n: number, terms: number): number {
  return n / Math.max(n - terms - 2, 1);
}

export function biccPenalty({ kernels }: FitWorkspace, n: number, terms: number): number {
  return kernels.logarithm(n) * (terms + 1) * correctionOf(n, terms);
}

/** The number of terms with the lowest score, or 0 if a score is NaN. */
export function bestOf(scores: number[]): number {
  return 1 + scores.indexOf(Math.min(...scores));
}

/** On a few points the corrected penalty would prefer a constant even to an evident line. */
export function bestByBicc(
  { kernels }: FitWorkspace,
  { scores, rss }: DegreeScores,
  { n, basis }: Ladder,
): number {
  const best = bestOf(scores);
  if (best > 1 || rss.length < 2 || !hasIntercept(basis)) return best;
  const t = Math.sqrt(((rss[0] - rss[1]) / rss[1]) * (n - 2));
  return kernels.twoTailed(t, n - 2) < SIGNIFICANCE ? 1 + bestOf(scores.slice(1)) : 1;
}
