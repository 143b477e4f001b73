import { QuernError } from "../core/error.js";
import {
  boolean,
  type Checked,
  columnName,
  missingOption,
  oneOf,
  optional,
  orAuto,
  readOptions,
  unchecked,
  wholeNumber,
  withDefault,
} from "../core/options.js";
import { isRecord } from "../core/shapes.js";
import { option, say } from "../core/words.js";
import { type Column, holdsTimes } from "../data/column.js";
import { checkOneForEach, columnOf, tableOf } from "../data/source.js";
import type { List, Numeric, NumericName, RowOf } from "../data/types.js";
import type { Prepared } from "../runtime/call.js";
import { CRITERIA, type Criterion } from "./degree/degree-choice.js";
import type { Errors } from "./errors/correlation.js";
import { weightsOf } from "./linear/values.js";
import { FORMS, type Form } from "./polynomial/forms.js";
import { type FitJob, type FlatFit, runFit } from "./polynomial/least-squares.js";
import { MAX_DEGREE } from "./polynomial/model.js";
import { PolynomialFit, type XValue } from "./polynomial/polynomial-fit.js";

/** The options of `polyfit`. */
export interface PolyfitOptions<Weights = never> {
  /** "polynomial" by default. "exponential" fits ln y on x, "logarithmic" y on ln x, and "power" ln y on ln x. */
  form?: Form;
  /**
   * A whole number up to 100, below the number of distinct x. "auto", the default for a polynomial,
   * takes the best from 0 up. The other forms have 1 by default.
   */
  degree?: number | "auto";
  /** The highest degree that "auto" tries; 10 by default. */
  maxDegree?: number;
  /** How candidates are compared: "bicc" by default, or "bic", "aic" or "cv" (leave one out). */
  criterion?: Criterion;
  /**
   * Whether neighbours in x share their errors: "independent", "correlated", or "auto", the
   * default, which finds out. "independent" gives the figures of R.
   */
  errors?: Errors | "auto";
  /** true says that x is in milliseconds since 1970, as it is taken to be if it holds Dates. */
  dates?: boolean;
  /** They multiply the squared residuals. Zero drops a point. For a table, also a column's name. */
  weights?: List<Numeric> | Weights;
  /** false holds the curve to the origin. With a form, it drops the first coefficient. */
  intercept?: boolean;
  /** "drop" leaves out points with null, undefined, NaN or an invalid Date; "error" by default. */
  missing?: "error" | "drop";
}

/** The options of `polyfit` for records, columns or an Arrow table. */
export interface RecordFitOptions<Row> extends PolyfitOptions<NumericName<Row>> {
  /** The name of a column of numbers or times. */
  x: NumericName<Row>;
  /** The name of the column to explain. */
  y: NumericName<Row>;
}

const DEFAULT_MAX_DEGREE = 10;

/**
 * Fits a polynomial by least squares. Accuracy does not depend on the scale or offset of x or y.
 *
 * @example
 * const fit = polyfit([2020, 2021, 2022, 2023, 2024], [0, 1, 8, 27, 64]);
 * fit.degree; // 3
 * fit.predict(2025); // 125
 * String(polyfit([0, 1, 2], [3, 6, 12], { form: "exponential" })); // "y = 3 * exp(0.693147x)"
 */
export function polyfit(x: List<XValue>, y: List<Numeric>, options?: PolyfitOptions): PolynomialFit;
export function polyfit<Table extends object>(
  table: Table,
  options: RecordFitOptions<RowOf<Table>>,
): PolynomialFit;
export function polyfit(first: unknown, second: unknown, options?: unknown): PolynomialFit {
  const { job, wrap } = preparePolyfit(first, second, options);
  return wrap(runFit(job));
}

export function preparePolyfit(
  first: unknown,
  second: unknown,
  options?: unknown,
): Prepared<FitJob, FlatFit, PolynomialFit> {
  const byName = options === undefined && isRecord(second);
  const job = byName ? prepareTable(first, second) : prepareLists(first, second, options);
  return { job, wrap: (flat) => new PolynomialFit(flat) };
}

function makeChecks() {
  return {
    form: withDefault<Form>("polynomial", oneOf(...FORMS)),
    degree: optional(orAuto(wholeNumber(0, MAX_DEGREE))),
    maxDegree: optional(wholeNumber(0, MAX_DEGREE)),
    criterion: optional(oneOf(...CRITERIA)),
    errors: withDefault<Errors | "auto">("auto", oneOf("auto", "independent", "correlated")),
    dates: optional(boolean()),
    weights: unchecked,
    intercept: withDefault(true, boolean()),
    missing: missingOption(),
  };
}

const CHECKS = /* @__PURE__ */ makeChecks();

function prepareLists(x: unknown, y: unknown, given: unknown): FitJob {
  const options = readOptions("polyfit", given, CHECKS);
  const weights = weightsOf(options.weights);
  return prepareFit(columnOf("x", x, true), columnOf("y", y), weights, options);
}

function prepareTable(table: unknown, given: unknown): FitJob {
  const options = readOptions("polyfit", given, { x: columnName(), y: columnName(), ...CHECKS });
  const column = tableOf("table", table);
  const weights = weightsOf(options.weights, column);
  return prepareFit(column(options.x, true), column(options.y), weights, options);
}

function prepareFit(
  x: Column,
  y: Column,
  weights: Column | undefined,
  options: Checked<typeof CHECKS>,
): FitJob {
  checkOneForEach(y, x.argument, x.length, "value");
  if (weights) checkOneForEach(weights, x.argument, x.length, "value");
  const { form, maxDegree, criterion, intercept, errors } = options;
  const shapesChoice = maxDegree !== undefined || criterion !== undefined;
  const degree = options.degree ?? (form === "polynomial" || shapesChoice ? "auto" : 1);
  if (degree !== "auto" && shapesChoice) {
    throw new QuernError("INVALID_OPTION", [
      say`${option("maxDegree", "Options maxDegree")} and ${option("criterion")} are for ${option("degree")} "auto", `,
      say`but ${option("degree")} is ${degree}. Leave one out.`,
    ]);
  }
  const highest = degree === "auto" ? (maxDegree ?? DEFAULT_MAX_DEGREE) : degree;
  if (highest === 0 && !intercept) {
    throw new QuernError(
      "INVALID_OPTION",
      say`Degree 0 without an intercept leaves nothing to fit. Raise ${option("degree", "the degree")}.`,
    );
  }
  return {
    points: { x, y, weights, dropMissing: options.missing === "drop", form },
    degree: highest,
    criterion: degree === "auto" ? (criterion ?? "bicc") : undefined,
    intercept,
    errors,
    dates: options.dates ?? holdsTimes(x),
  };
}
