import {
  type CurveModel,
  type FitWorkspace,
  hasIntercept,
  rootScaleOf,
  yScaleOf,
} from "../polynomial/model.js";

/** How well a fit does, by R's conventions. */
export interface Goodness {
  /** The share of y's variance that the curve explains; 1 for an exact fit. */
  readonly r2: number;
  /** null without a residual degree of freedom. */
  readonly adjustedR2: number | null;
  /** The variance counts as a parameter. Minus infinity without any residual. */
  readonly aic: number;
  readonly bic: number;
}

const LOG_TWO_PI = 1.8378770664093456;

export function goodnessOf(
  { kernels }: FitWorkspace,
  {
    n,
    basis,
    mss,
    rss,
    logWeights,
  }: Pick<CurveModel, "n" | "basis" | "mss" | "rss" | "logWeights">,
  terms: number,
): Goodness {
  const log = kernels.logarithm;
  const unexplained = rss === 0 ? 0 : 1 / (1 + mss / rss);
  const logVariance = log(rss / n) - 2 * (log(yScaleOf(basis)) + log(rootScaleOf(basis)));
  const deviance = n * (logVariance + 1 + LOG_TWO_PI) - logWeights;
  return {
    r2: rss === 0 ? 1 : 1 / (1 + rss / mss),
    adjustedR2:
      n > terms ? 1 - (unexplained * (n - Number(hasIntercept(basis)))) / (n - terms) : null,
    aic: deviance + 2 * (terms + 1),
    bic: deviance + log(n) * (terms + 1),
  };
}
