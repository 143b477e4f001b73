// Whether a form would serve better than the polynomial that was chosen.
import { say, type Words } from "../core/words.js";
import { type PolynomialFit, polyfit, QuernError } from "../index.js";
import { FORM_NAMES } from "./fit.js";
import { advise, flag } from "./wording.js";

interface Points {
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly weights?: Float64Array;
}

/** The comparison takes this many points, spread over the rows. */
const MOST_POINTS = 1000;
const LEAST_POINTS = 5;

/** A lead in BIC that is very strong evidence. */
const CLEAR_LEAD = 10;

/**
 * Errors that grow with y favour any fit to its logarithm. So a form's squared residuals, in the units of y,
 * must also be below these multiples of a line's, or of those of a curve, which has more coefficients.
 */
const MOST_OF_LINE = 0.7;
const MOST_OF_CURVE = 2;

/** A polynomial that leaves less of the variation is exact. */
const EXACT = 1e-14;

function sampleOf({ x, y, weights }: Points): Required<Points> {
  const count = Math.min(x.length, MOST_POINTS);
  const rows = Array.from({ length: count }, (_, i) => Math.floor((i * x.length) / count)).filter(
    (row) => weights?.[row] !== 0,
  );
  const taken = (values?: Float64Array): Float64Array =>
    Float64Array.from(rows, (row) => values?.[row] ?? 1);
  return { x: taken(x), y: taken(y), weights: taken(weights) };
}

/** A sentence on the form to try, if one clearly beats a polynomial whose degree was chosen. */
export function formAdvice(fit: PolynomialFit, points: Points): Words | undefined {
  const isChosen = fit.form === "polynomial" && fit.candidates && fit.intercept;
  if (!isChosen || fit.degree === 0 || fit.n < LEAST_POINTS || 1 - fit.r2 < EXACT) return undefined;
  const { x, y, weights } = sampleOf(points);
  const squaresOf = (curve: PolynomialFit): number =>
    curve.predict(x).reduce((sum, value, i) => sum + weights[i] * (y[i] - value) ** 2, 0);
  const most = squaresOf(fit) * (fit.degree > 1 ? MOST_OF_CURVE : MOST_OF_LINE);
  // It turns the likelihood of ln y into that of y.
  const jacobian = 2 * y.reduce((sum, value) => sum + Math.log(value), 0);
  const scoreOf = (form: PolynomialFit["form"], degree: number): number => {
    try {
      const curve = polyfit(x, y, { form, degree, weights, errors: "independent" });
      if (form !== "polynomial" && !(squaresOf(curve) <= most)) return Number.NaN;
      return curve.bic + (form === "exponential" || form === "power" ? jacobian : 0);
    } catch (error) {
      if (error instanceof QuernError) return Number.NaN; // such as for a value without a logarithm
      throw error;
    }
  };
  let best: Words | undefined;
  let lowest = scoreOf("polynomial", fit.degree) - CLEAR_LEAD;
  // Far from 0, as dates and years are, ln x is all but a line in x.
  const isFar = fit.dates || fit.domain[1] < 2 * fit.domain[0];
  for (const form of isFar
    ? (["exponential"] as const)
    : (["exponential", "logarithmic", "power"] as const)) {
    const score = scoreOf(form, 1);
    if (score < lowest)
      [best, lowest] = [
        say`${FORM_NAMES[form]} suits these rows clearly better.${advise` Try ${flag("form")} ${form}.`}`,
        score,
      ];
  }
  return best;
}
