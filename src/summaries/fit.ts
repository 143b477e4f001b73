import { countOf } from "../core/refusal.js";
import type { CurvePoint, IntervalOptions, PolynomialFit } from "../index.js";
import type { Columns } from "../io/index.js";
import { dateText, fixed, listed, percent, rounded } from "./format.js";
import type { Charts, Listing, Summary } from "./parts.js";

/** The names of the columns, and whether x holds dates. A saved model keeps them. */
export interface Axes {
  readonly x: string;
  readonly y: string;
  readonly dates: boolean;
}

/** The answers to `--predict` and `--solve`. */
export interface Queries {
  readonly predictions?: CurvePoint[];
  readonly solutions?: number[];
  /** Those of the solutions that lie beyond the data. */
  readonly extrapolated?: number[];
}

interface QueryFlags {
  solve?: number;
  level?: number;
  interval?: IntervalOptions["kind"];
}

const SHAPES = ["A constant", "A straight line", "A parabola", "A cubic curve"];
const SHOWN_ROWS = 10;
const BEYOND = "(beyond the data)";
const SIGNIFICANCE = 0.05;

/** A column with such a name counts that unit. */
const UNIT_NAME = /^(second|minute|hour|day|week|month|quarter|year)s?$/i;

const SCORES = {
  bicc: "corrected BIC",
  bic: "BIC",
  aic: "AIC",
  cv: "leave-one-out error",
  correlated: "BIC with correlated errors",
  forecast: "forecast score",
};

function xText(x: number, { dates }: Axes): string {
  return dates ? dateText(x) : rounded(x, 10);
}

export function axesOf(table: Columns, [x, y]: [x: number, y: number]): Axes {
  if (table.kind(y) === "date") throw table.refusal(0, y, "a number, as it is y");
  return { x: table.names[x], y: table.names[y], dates: table.kind(x) === "date" };
}

export function fitCharts(
  fit: PolynomialFit,
  axes: Axes,
  x: Float64Array,
  y: Float64Array,
): Charts {
  const labels = { xLabel: axes.x, yLabel: axes.y, dates: axes.dates };
  return {
    fit: (plots, size) => plots.plotFit(fit, { x, y }, { ...size, ...labels }),
    candidates: fit.candidates && ((plots, size) => plots.plotCandidates(fit, size)),
  };
}

/** How fast y changes: all along a line, or at the end of a curve. */
function paceOf(fit: PolynomialFit, axes: Axes): string {
  const per = fit.datedTerms?.unit;
  const slope = fit.slope(fit.domain[1], { per });
  const unit = per ?? UNIT_NAME.exec(axes.x)?.[1].toLowerCase();
  const step = unit ? `${unit === "hour" ? "an" : "a"} ${unit}` : `for each unit of ${axes.x}`;
  const change = `${axes.y} ${slope < 0 ? "falls" : "rises"} ${rounded(Math.abs(slope), 3)} ${step}`;
  if (fit.degree > 1) return `Where the data end, at ${xText(fit.domain[1], axes)}, ${change}.`;
  const p = fit.pValues?.[1] ?? 0;
  return p < SIGNIFICANCE
    ? `${change}.`
    : `${change}, which could be chance (p = ${rounded(p, 2)}).`;
}

function solutionsText(axes: Axes, y: number, { solutions = [], extrapolated }: Queries): string {
  if (solutions.length === 0) return `The curve is never ${y}${axes.dates ? " at any date" : ""}.`;
  const places = solutions.map((x) =>
    extrapolated?.includes(x) ? `${xText(x, axes)} ${BEYOND}` : xText(x, axes),
  );
  return `The curve is ${y} where ${axes.x} is ${listed(places)}.`;
}

function detailsOf(
  fit: PolynomialFit,
  axes: Axes,
  queries: Queries,
  { solve }: QueryFlags,
): string[] {
  return [
    fit.degree > 0 && paceOf(fit, axes),
    axes.x === "x" || fit.dates ? `${fit}` : `${fit}, where x is ${axes.x}`,
    fit.errors === "correlated" &&
      "Neighbouring rows stray from the curve together, so their errors are taken as correlated. " +
        "The standard errors, p-values and intervals allow for that.",
    solve !== undefined && solutionsText(axes, solve, queries),
  ].filter((sentence) => sentence !== false);
}

function predictionListing(
  fit: PolynomialFit,
  axes: Axes,
  points: CurvePoint[],
  { level = 0.95, interval = "confidence" }: QueryFlags,
): Listing {
  const [least, greatest] = fit.domain;
  return {
    title: `Predictions, with the ${percent(level)} ${interval} interval`,
    header: [axes.x, axes.y, "lower", "upper", ""],
    rows: points.map(({ x, y, lower, upper }) => [
      xText(x, axes),
      ...[y, lower, upper].map((value) => rounded(value, 6)),
      x < least || x > greatest ? BEYOND : "",
    ]),
  };
}

function verdictOf(
  { degree, n, r2, candidates, intercept }: PolynomialFit,
  { x, y }: Axes,
): string {
  const rows = countOf(n, "row");
  if (degree === 0 && candidates) return `${y} shows no trend with ${x}, over ${rows}.`;
  const shape = SHAPES[degree] ?? `A curve of degree ${degree}`;
  const whole = intercept ? `the variation in ${y}` : `the squares of ${y}`;
  return `${shape} in ${x} explains ${percent(r2)} of ${whole}, over ${rows}.`;
}

function coefficientListing(fit: PolynomialFit): Listing {
  const dated = fit.datedTerms;
  const { coefficients, standardErrors, pValues } = dated ?? fit;
  const unit = dated ? `, x in ${dated.unit}s` : "";
  return {
    title: `Coefficients (degree ${fit.degree}, R² ${fixed(fit.r2)}${unit})`,
    header: ["term", "coefficient", "std. error", "p"],
    wordColumns: 1,
    rows: coefficients
      .map((coefficient, power) => [
        ["constant", "x"][power] ?? `x^${power}`,
        rounded(coefficient, 6),
        rounded(standardErrors?.[power]),
        rounded(pValues?.[power], 2),
      ])
      .slice(fit.intercept || dated ? 0 : 1),
  };
}

export function fitSummary(
  fit: PolynomialFit,
  axes: Axes,
  queries: Queries = {},
  flags: QueryFlags = {},
): Summary {
  const { candidates, criterion } = fit;
  const listings = [coefficientListing(fit)];
  if (candidates && criterion) {
    listings.push({
      title: `Degrees tried (the lower the ${SCORES[criterion]}, the better)`,
      header: ["degree", "R²", "adjusted R²", "score", ""],
      rows: candidates.map(({ degree, r2, adjustedR2, score }) => [
        String(degree),
        fixed(r2),
        fixed(adjustedR2),
        ...(score === Number.POSITIVE_INFINITY
          ? ["", "passed over"]
          : [rounded(score, 5), degree === fit.degree ? "chosen" : ""]),
      ]),
    });
  }
  if (queries.predictions) listings.push(predictionListing(fit, axes, queries.predictions, flags));
  return { verdict: verdictOf(fit, axes), details: detailsOf(fit, axes, queries, flags), listings };
}

/** For a saved fit on new rows. It shows the first of them, unless `--predict` asks for others. */
export function appliedFitSummary(
  fit: PolynomialFit,
  axes: Axes,
  xs: Float64Array,
  queries: Queries,
  flags: QueryFlags,
): Summary {
  const band = { level: flags.level, kind: flags.interval };
  const first = Array.from(xs.subarray(0, SHOWN_ROWS), (x) => ({
    x,
    y: fit.predict(x),
    ...fit.interval(x, band),
  }));
  const more = xs.length > SHOWN_ROWS ? "; --out writes them all" : "";
  return {
    verdict: `The saved curve predicts ${axes.y} for ${countOf(xs.length, "row")}${more}.`,
    details: detailsOf(fit, axes, queries, flags),
    listings: [predictionListing(fit, axes, queries.predictions ?? first, flags)],
  };
}
