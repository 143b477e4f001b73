import { countOf } from "../core/refusal.js";
import { say, type Words } from "../core/words.js";
import type { CurvePoint, IntervalOptions, PolynomialFit, TimeUnit } from "../index.js";
import type { Columns } from "../io/index.js";
import { dateText, fixed, listed, percent, rounded } from "./format.js";
import type { Charts, Listing, Summary } from "./parts.js";
import { advise, flag } from "./wording.js";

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

export interface QueryFlags {
  solve?: number;
  level?: number;
  interval?: IntervalOptions["kind"];
}

const SHAPES = ["A constant", "A straight line", "A parabola", "A cubic curve"];
export const FORM_NAMES = {
  exponential: "An exponential curve",
  logarithmic: "A logarithmic curve",
  power: "A power law",
};
export const SHOWN_ROWS = 10;
const BEYOND = "(beyond the data)";
export const SIGNIFICANCE = 0.05;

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

/** The step of x that a slope is told for, such as "a month". */
export function stepText(axes: Axes, per: TimeUnit | undefined): string {
  const unit = per ?? UNIT_NAME.exec(axes.x)?.[1].toLowerCase();
  return unit ? `${unit === "hour" ? "an" : "a"} ${unit}` : `for each unit of ${axes.x}`;
}

export const changeText = (change: number, size = rounded(Math.abs(change), 3)): string =>
  `${change < 0 ? "falls" : "rises"} ${size}`;

/** The change that a line through the logarithms keeps up. */
function steadyChange(fit: PolynomialFit, axes: Axes): string {
  const dated = fit.datedTerms;
  const rate = (dated ?? fit).coefficients[1];
  const byShare = (logarithm: number): string =>
    changeText(rate, `${rounded(100 * Math.abs(Math.expm1(logarithm)), 3)}%`);
  if (fit.form === "power") return `${byShare(rate * Math.LN2)} each time ${axes.x} doubles`;
  if (fit.form === "logarithmic")
    return `${changeText(rate * Math.LN2)} each time ${axes.x} doubles`;
  return `${byShare(rate)} ${stepText(axes, dated?.unit)}`;
}

/** How fast y changes: all along a line, or at the end of a curve. */
function paceOf(fit: PolynomialFit, axes: Axes): string {
  const per = fit.dates && (fit.datedTerms?.unit ?? "day");
  const atEnd = `${axes.y} ${changeText(fit.slope(fit.domain[1], { per }))} ${stepText(axes, per)}`;
  // A time does not double.
  if (fit.degree > 1 || (fit.dates && !fit.datedTerms))
    return `Where the data end, at ${xText(fit.domain[1], axes)}, ${atEnd}.`;
  const change = fit.form === "polynomial" ? atEnd : `${axes.y} ${steadyChange(fit, axes)}`;
  const p = fit.pValues?.[1] ?? 0;
  return p < SIGNIFICANCE
    ? `${change}.`
    : `${change}, which could be chance (p = ${rounded(p, 2)}).`;
}

export function solutionsText(
  axes: Axes,
  y: number,
  { solutions = [], extrapolated }: Queries,
): string {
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

export const predictionTitle = ({ level = 0.95, interval = "confidence" }: QueryFlags): string =>
  `Predictions, with the ${percent(level)} ${interval} interval`;

export const rowsText = (rows: number): Words => [
  countOf(rows, "row"),
  rows > SHOWN_ROWS ? advise`; ${flag("out")} writes them all` : "",
];

export function predictionListing(
  fit: PolynomialFit,
  axes: Axes,
  points: CurvePoint[],
  flags: QueryFlags,
): Listing {
  const [least, greatest] = fit.domain;
  return {
    title: predictionTitle(flags),
    isAsked: true,
    header: [axes.x, axes.y, "lower", "upper", ""],
    rows: points.map(({ x, y, lower, upper }) => [
      xText(x, axes),
      ...[y, lower, upper].map((value) => rounded(value, 6)),
      x < least || x > greatest ? BEYOND : "",
    ]),
  };
}

const logsY = ({ form }: PolynomialFit): boolean => form === "exponential" || form === "power";

export function explainedText(r2: number, y: string, centred: boolean, n: number): string {
  const whole = centred ? `the variation in ${y}` : `the squares of ${y}`;
  return `${percent(r2)} of ${whole}, over ${countOf(n, "row")}`;
}

function verdictOf(fit: PolynomialFit, { x, y }: Axes): string {
  const { form, degree, n, r2, candidates, intercept } = fit;
  if (degree === 0 && candidates)
    return `${y} shows no trend with ${x}, over ${countOf(n, "row")}.`;
  const shape =
    form === "polynomial"
      ? (SHAPES[degree] ?? `A curve of degree ${degree}`)
      : FORM_NAMES[form] + (degree === 1 ? "" : ` of degree ${degree}`);
  return `${shape} in ${x} explains ${explainedText(r2, logsY(fit) ? `ln(${y})` : y, intercept, n)}.`;
}

/** A row for each term, with its coefficient and test. */
export function termListing(
  title: string,
  names: string[],
  {
    coefficients,
    standardErrors,
    pValues,
  }: Pick<PolynomialFit, "coefficients" | "standardErrors" | "pValues">,
): Listing {
  return {
    title,
    header: ["term", "coefficient", "std. error", "p"],
    wordColumns: 1,
    rows: names.map((name, k) => [
      name,
      rounded(coefficients[k], 6),
      rounded(standardErrors?.[k]),
      rounded(pValues?.[k], 2),
    ]),
  };
}

function coefficientListing(fit: PolynomialFit): Listing {
  const dated = fit.datedTerms;
  const unit = dated ? `, x in ${dated.unit}s` : "";
  const x = fit.form === "logarithmic" || fit.form === "power" ? "ln(x)" : "x";
  const listing = termListing(
    `Coefficients${logsY(fit) ? " of ln(y)" : ""} (degree ${fit.degree}, R² ${fixed(fit.r2)}${unit})`,
    fit.coefficients.map((_, power) => ["constant", x][power] ?? `${x}^${power}`),
    dated ?? fit,
  );
  return { ...listing, rows: listing.rows.slice(fit.intercept || dated ? 0 : 1) };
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
  return {
    verdict: say`The saved curve predicts ${axes.y} for ${rowsText(xs.length)}.`,
    details: detailsOf(fit, axes, queries, flags),
    listings: [predictionListing(fit, axes, queries.predictions ?? first, flags)],
  };
}
