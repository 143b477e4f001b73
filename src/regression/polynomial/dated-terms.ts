import type { Correlation } from "../errors/correlation.js";
import type { CoefficientTests } from "../linear/inference.js";
import { expansionAbout, timesPowers } from "./equation.js";
import { type CurveModel, inScaledX } from "./model.js";
import { runTests } from "./prediction.js";
import { TIME_UNITS, type TimeUnit, timeScaleOf } from "./time.js";

/** A fit to Dates as a polynomial in the number of units since an origin. */
export interface DatedTerms extends CoefficientTests {
  readonly unit: TimeUnit;
  readonly origin: Date;
  /** Constant first. */
  readonly coefficients: number[];
}

export function datedTermsOf(fitted: CurveModel, correlation: Correlation | undefined): DatedTerms {
  const { unit, origin } = timeScaleOf(fitted);
  const { model, xScale } = inScaledX(fitted);
  const { standardErrors, pValues } = runTests(model, correlation, origin * xScale);
  return {
    unit,
    origin: new Date(origin),
    coefficients: expansionAbout(fitted, origin, TIME_UNITS[unit]).coefficients,
    standardErrors: standardErrors && timesPowers(standardErrors, TIME_UNITS[unit] * xScale),
    pValues,
  };
}
