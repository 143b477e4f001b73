import { say } from "../core/words.js";
import type { Regression } from "../index.js";
import {
  changeText,
  explainedText,
  predictionTitle,
  type QueryFlags,
  rowsText,
  SIGNIFICANCE,
  termListing,
} from "./fit.js";
import { fixed, listed, percent, rounded } from "./format.js";
import type { Summary } from "./parts.js";

const DAY = 86_400_000;

/** A longer equation is easier to read from the table. */
const MOST_TERMS_IN_EQUATION = 8;

/** R² is worth a warning where it lies this far above the adjusted R². */
const FLATTERY = 0.05;

/** What the terms of a column of text are measured from. */
function baselinesOf({ features, levels, intercept }: Regression): string[] {
  const whole = intercept ? -1 : levels.findIndex(Boolean);
  return levels.flatMap((values, j) =>
    values && values.length > 1 && j !== whole ? `${features?.[j]}=${values[0]}` : [],
  );
}

/** In a model without products, the effect of the column of numbers that is surest to have one. */
function surestEffect(model: Regression, y: string, dates: string[]): string | false {
  const { terms, coefficients, standardErrors, pValues, features, degree } = model;
  if (degree > 1 || !standardErrors || !pValues) return false;
  const sureness = (k: number): number => Math.abs(coefficients[k] / standardErrors[k]);
  const [k] = [...terms.keys()]
    .filter((k) => features?.includes(terms[k]) && pValues[k] < SIGNIFICANCE)
    .sort((a, b) => sureness(b) - sureness(a) || 0);
  if (k === undefined) return false;
  const [step, unit] = dates.includes(terms[k]) ? [DAY, "day"] : [1, "unit"];
  return `With the others the same, ${y} ${changeText(step * coefficients[k])} for each ${unit} of ${terms[k]}.`;
}

/** `dated` tells of each column whether it holds dates. */
export function regressionSummary(model: Regression, y: string, dated: boolean[]): Summary {
  const { terms, pValues, degree, residualStdError, r2, n } = model;
  const features = model.features ?? [];
  const dates = features.filter((_, j) => dated[j]);
  const baselines = baselinesOf(model);
  const doubtful = terms.filter((term, k) => term !== "1" && (pValues?.[k] ?? 0) >= SIGNIFICANCE);
  const centred = model.intercept || model.levels.some(Boolean);
  const adjusted = model.adjustedR2 ?? r2;
  const byDay = degree === 1 ? dates : [];
  const inDays = (values: number[]): number[] =>
    values.map((value, k) => (byDay.includes(terms[k]) ? DAY * value : value));
  const listing = termListing(
    `Coefficients (degree ${degree}, R² ${fixed(r2)}, adjusted ${fixed(model.adjustedR2) || "none"})`,
    terms.map((term, k) =>
      k === 0 && model.intercept ? "constant" : byDay.includes(term) ? `${term}, in days` : term,
    ),
    {
      coefficients: inDays(model.coefficients),
      standardErrors: model.standardErrors && inDays(model.standardErrors),
      pValues,
    },
  );
  const details = [
    surestEffect(model, y, dates),
    terms.length <= MOST_TERMS_IN_EQUATION && dates.length === 0 && `${model}`,
    dates.length > 0 && `Dates count in ${degree === 1 ? "days" : "milliseconds"} since 1970.`,
    baselines.length > 0 && `The terms of text are differences from ${listed(baselines)}.`,
    residualStdError === null
      ? "There are as many terms as rows, so the fit is exact whatever the data."
      : `The residuals' standard error is ${rounded(residualStdError, 3)}.`,
    r2 - adjusted > FLATTERY &&
      `So many terms flatter the fit. Allowing for them, it explains ${percent(Math.max(adjusted, 0))}.`,
    doubtful.length > 0 && `These terms could be chance: ${listed(doubtful)}.`,
  ];
  return {
    verdict: `${listed(features)} together explain ${explainedText(r2, y, centred, n)}.`,
    details: details.filter((sentence) => sentence !== false),
    listings: [listing],
  };
}

/** For a saved model on new rows, of which the first are `shown`, by their lines in the file. */
export function appliedRegressionSummary(
  model: Regression,
  y: string,
  rows: number,
  shown: { lines: number[] } & Record<"y" | "lower" | "upper", Float64Array>,
  flags: QueryFlags,
): Summary {
  const lists = [shown.y, shown.lower, shown.upper];
  return {
    verdict: say`The saved model predicts ${y} for ${rowsText(rows)}.`,
    details: [`It uses ${listed(model.features ?? [])}.`],
    listings: [
      {
        title: predictionTitle(flags),
        header: ["line", y, "lower", "upper"],
        rows: shown.lines.map((line, i) => [
          `${line}`,
          ...lists.map((list) => rounded(list[i], 6)),
        ]),
      },
    ],
  };
}
