import { type Goodness, goodnessOf } from "./goodness.js";
import { type FitWorkspace, hasIntercept, type Model, unscaledSquares } from "./model.js";

export const CRITERIA = ["bicc", "bic", "aic", "cv"] as const;
export type Criterion = (typeof CRITERIA)[number];

/** One degree that was tried. */
export interface DegreeCandidate extends Goodness {
  readonly degree: number;
  /** The criterion's value; lower is better. */
  readonly score: number;
}

/** What `degree: "auto"` adds to a fit. */
export interface DegreeChoice {
  readonly criterion: Criterion;
  readonly candidates: DegreeCandidate[];
}

/** The sums of squares of the fit with some number of terms. */
export type Squares = Pick<Model, "mss" | "rss">;

/** The highest fit, from which all lower ones follow. */
export interface Ladder extends Pick<Model, "n" | "basis" | "logWeights"> {
  /** From one term up. */
  readonly squares: Squares[];
  /** A residual sum of squares up to this is the rounding of y. */
  readonly rounding: number;
  /** For "cv": the sums of the squared leave-one-out errors. */
  readonly leftOut: number[];
}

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

/** The candidates up to the first exact one, and the number of terms of the best. */
export function chooseTerms(
  workspace: FitWorkspace,
  ladder: Ladder,
  criterion: Criterion,
): { terms: number; choice: DegreeChoice } {
  const { n, basis, squares, rounding, leftOut } = ladder;
  const intercept = hasIntercept(basis);
  const exact = squares.findIndex(({ rss }) => rss <= rounding);
  const candidates = squares.slice(0, exact < 0 ? undefined : exact + 1).map((sums, k) => {
    const terms = k + 1;
    const goodness = goodnessOf(workspace, { ...ladder, ...sums }, terms);
    const penalty = workspace.kernels.logarithm(n) * (terms + 1);
    const scores = {
      bicc: goodness.bic + penalty * (n / Math.max(n - terms - 2, 1) - 1),
      bic: goodness.bic,
      aic: goodness.aic,
      cv: unscaledSquares(leftOut[k] / n, basis),
    };
    return { degree: terms - Number(intercept), ...goodness, score: scores[criterion] };
  });
  const choice = { criterion, candidates };
  if (exact >= 0) return { terms: exact + 1, choice };

  // In input units the leave-one-out errors might overflow.
  const scores = criterion === "cv" ? leftOut : candidates.map(({ score }) => score);
  const first = criterion === "bicc" && intercept && isLineSignificant(workspace, ladder) ? 1 : 0;
  return { terms: 1 + scores.indexOf(Math.min(...scores.slice(first)), first), choice };
}

/** On a few points the corrected penalty would prefer a constant even to an evident line. */
function isLineSignificant({ kernels }: FitWorkspace, { n, squares }: Ladder): boolean {
  if (squares.length < 2) return false;
  const t = Math.sqrt((squares[1].mss / squares[1].rss) * (n - 2));
  return kernels.twoTailed(t, n - 2) < SIGNIFICANCE;
}
