// The measures of a fit, and the intervals around it.
import { finiteNumber, oneOf, withDefault } from "../../core/options.js";
import {
  freedomOf,
  type LinearModel,
  type LinearWorkspace,
  type Squares,
  type Units,
} from "./equations.js";

/** How well a fit does, by R's conventions. */
export interface Goodness {
  /** The share of y's variance that the fit explains; 1 for an exact fit. */
  readonly r2: number;
  /** null without a residual degree of freedom. */
  readonly adjustedR2: number | null;
  /** The variance counts as a parameter. Minus infinity without any residual. */
  readonly aic: number;
  readonly bic: number;
}

const LOG_TWO_PI = 1.8378770664093456;

export function goodnessOf(
  { kernels }: LinearWorkspace,
  { n, mss, rss, logWeights }: Squares,
  { yScale, rootScale, centred }: Units,
  terms: number,
): Goodness {
  const log = kernels.logarithm;
  const unexplained = rss === 0 ? 0 : 1 / (1 + mss / rss);
  const logVariance = log(rss / n) - 2 * (log(yScale) + log(rootScale));
  const deviance = n * (logVariance + 1 + LOG_TWO_PI) - logWeights;
  return {
    r2: rss === 0 ? 1 : 1 / (1 + rss / mss),
    adjustedR2: n > terms ? 1 - (unexplained * (n - Number(centred))) / (n - terms) : null,
    aic: deviance + 2 * (terms + 1),
    bic: deviance + log(n) * (terms + 1),
  };
}

/** A sum of weighted squares in input units. */
export function unscaledSquares(sum: number, { yScale, rootScale }: Units): number {
  return sum / rootScale / yScale / rootScale / yScale;
}

/** The residuals' standard deviation, as scaled. */
export const sigmaOf = (model: LinearModel): number => Math.sqrt(model.rss / freedomOf(model));

export function residualErrorOf(model: LinearModel, { yScale, rootScale }: Units): number | null {
  return freedomOf(model) > 0 ? sigmaOf(model) / rootScale / yScale : null;
}

export interface CoefficientTests {
  readonly standardErrors: number[] | null;
  readonly pValues: number[] | null;
}

export type IntervalKind = "confidence" | "prediction";

/** The options of a fit's `interval`. */
export interface IntervalOptions {
  /** The share of cases that the interval should hold; 0.95 by default. */
  level?: number;
  /**
   * Where the true value lies ("confidence", the default), or a new point of weight 1
   * ("prediction").
   */
  kind?: IntervalKind;
}

export function intervalChecks() {
  return {
    level: withDefault(
      0.95,
      finiteNumber("a fraction between 0 and 1", (level) => level > 0 && level < 1),
    ),
    kind: withDefault<IntervalKind>("confidence", oneOf("confidence", "prediction")),
  };
}

export type Band = Record<"lower" | "upper", Float64Array>;

/** The scaled variance of a new point of weight 1, as a multiple of the residuals'. */
export const ownVariance = ({ rootScale }: Units): number => 1 / rootScale / rootScale;

/**
 * The interval about the fitted values `y`, which it takes over. It is infinite without a residual degree
 * of freedom. `variancesOf` gives each value's variance as a multiple of the residuals'.
 */
export function bandAbout(
  { kernels }: LinearWorkspace,
  model: LinearModel,
  units: Units,
  y: Float64Array,
  { level, kind }: Required<IntervalOptions>,
  variancesOf: () => Float64Array,
): Band {
  if (freedomOf(model) === 0)
    return {
      lower: y.map((value) => value * 0 - Infinity),
      upper: y.map((value) => value * 0 + Infinity),
    };
  const spread = kernels.criticalT(level, freedomOf(model)) * sigmaOf(model);
  const own = kind === "prediction" ? ownVariance(units) : 0;
  const unit = 1 / units.yScale;
  const upper = variancesOf();
  for (let i = 0; i < y.length; i++) {
    // The unit comes last: times the spread it may overflow, where a variance is 0.
    const half = spread * Math.sqrt(upper[i] + own) * unit;
    upper[i] = y[i] + half;
    y[i] -= half;
  }
  return { lower: y, upper };
}
