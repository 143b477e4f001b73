import { QuernError } from "../input/error.js";
import { readNumbers } from "../input/numbers.js";
import { readOptions, wholeNumber } from "../input/options.js";
import { countOf } from "../input/refusal.js";
import { type FitJob, runFit } from "./least-squares.js";
import { PolynomialFit } from "./polynomial-fit.js";

export interface PolyfitOptions {
  /** A whole number up to 100, below the number of distinct x. */
  degree: number;
}

const MAX_DEGREE = 100;

/**
 * Fits a polynomial by least squares. Accuracy does not depend on the scale or offset of x or y.
 *
 * @example
 * const fit = polyfit([2020, 2021, 2022, 2023, 2024], [0, 1, 8, 27, 64], { degree: 3 });
 * fit.predict(2025); // 125
 */
export function polyfit(
  x: ArrayLike<number>,
  y: ArrayLike<number>,
  options: PolyfitOptions,
): PolynomialFit {
  return new PolynomialFit(runFit(prepareFit(x, y, options)));
}

function prepareFit(xValues: unknown, yValues: unknown, options: unknown): FitJob {
  const { degree } = readOptions("polyfit", options, { degree: wholeNumber(0, MAX_DEGREE) });
  const x = readNumbers("x", xValues);
  const y = readNumbers("y", yValues);
  if (x.values.length !== y.values.length) {
    throw new QuernError(
      "INVALID_INPUT",
      `x has ${countOf(x.values.length, "value")} but y has ${countOf(y.values.length, "value")}; ` +
        "expected one y for each x.",
    );
  }
  checkDistinct(x.values, degree);
  return { x, y, degree };
}

function checkDistinct(x: Float64Array, degree: number): void {
  const distinct: number[] = [];
  for (let i = 0; i < x.length; i++) {
    if (!distinct.includes(x[i]) && distinct.push(x[i]) > degree) return;
  }
  const { length } = distinct;
  throw new QuernError(
    "TOO_FEW_POINTS",
    length === 0
      ? "x is empty; expected at least one point."
      : `Option degree is ${degree}, but ${length} distinct x allow${length === 1 ? "s" : ""} ` +
          `degree ${length - 1} at most. Lower the degree or add points.`,
  );
}
