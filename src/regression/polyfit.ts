import { QuernError } from "../core/error.js";
import {
  boolean,
  type Checked,
  missingOption,
  oneOf,
  optional,
  orAuto,
  readOptions,
  satisfying,
  unchecked,
  wholeNumber,
  withDefault,
} from "../core/options.js";
import { countOf } from "../core/refusal.js";
import { isRecord, type Maybe, timeOf } from "../core/shapes.js";
import { type Column, checkColumnExists, columnOf } from "../data/column.js";
import type { Prepared } from "../runtime/call.js";
import { CRITERIA, type Criterion } from "./degree/degree-choice.js";
import type { Errors } from "./errors/correlation.js";
import { type FitJob, type FlatFit, runFit } from "./polynomial/least-squares.js";
import { MAX_DEGREE } from "./polynomial/model.js";
import { PolynomialFit, type XValue } from "./polynomial/polynomial-fit.js";

/** The options of `polyfit`. */
export interface PolyfitOptions<Weights = never> {
  /** A whole number below the number of distinct x. "auto", the default, takes the best from 0 up. */
  degree?: number | "auto";
  /** The highest candidate; 10 by default. */
  maxDegree?: number;
  /** How candidates are compared: "bicc" by default, or "bic", "aic" or "cv" (leave one out). */
  criterion?: Criterion;
  /** Whether neighbours in x share their errors. "auto", the default, finds out; "independent" gives R's figures. */
  errors?: Errors | "auto";
  /** true says that x is in milliseconds since 1970, as it is taken to be if it holds Dates. */
  dates?: boolean;
  /** They multiply the squared residuals. Zero drops a point. For records, also a column's name. */
  weights?: ArrayLike<Maybe<number>> | Weights;
  /** false holds the curve to the origin. */
  intercept?: boolean;
  /** "drop" leaves out points with null, undefined or NaN; "error" by default. */
  missing?: "error" | "drop";
}

/** The options of `polyfit` for records, which name their columns. */
export interface RecordFitOptions<Row> extends PolyfitOptions<keyof Row & string> {
  x: keyof Row & string;
  y: keyof Row & string;
}

const DEFAULT_MAX_DEGREE = 10;

/**
 * Fits a polynomial by least squares. Accuracy does not depend on the scale or offset of x or y.
 *
 * @example
 * const fit = polyfit([2020, 2021, 2022, 2023, 2024], [0, 1, 8, 27, 64]);
 * fit.degree; // 3
 * fit.predict(2025); // 125
 */
export function polyfit(
  x: ArrayLike<Maybe<XValue>>,
  y: ArrayLike<Maybe<number>>,
  options?: PolyfitOptions,
): PolynomialFit;
export function polyfit<Row extends object>(
  records: readonly Row[],
  options: RecordFitOptions<Row>,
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
  const job = byName ? prepareRecords(first, second) : prepareLists(first, second, options);
  return { job, wrap: (flat) => new PolynomialFit(flat) };
}

/** By the first value that is not missing. */
function holdsDates({ list, key }: Column): boolean {
  for (let i = 0; i < list.length; i++) {
    const value = key === undefined ? list[i] : Object(list[i])[key];
    if (value !== null && value !== undefined) return timeOf(value) !== undefined;
  }
  return false;
}

function makeChecks() {
  return {
    degree: orAuto(wholeNumber(0, MAX_DEGREE)),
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
  const weights = options.weights === undefined ? undefined : columnOf("weights", options.weights);
  return prepareFit(columnOf("x", x, true), columnOf("y", y), weights, options);
}

function prepareRecords(records: unknown, given: unknown): FitJob {
  const name = satisfying<string>("the name of a column", (value) => typeof value === "string");
  const options = readOptions("polyfit", given, { x: name, y: name, ...CHECKS });
  const column = (key: string, dates = false): Column => {
    const found = columnOf("records", records, dates, key);
    checkColumnExists(found.list, key);
    return found;
  };
  const { weights } = options;
  const weightColumn =
    typeof weights === "string"
      ? column(weights)
      : weights === undefined
        ? undefined
        : columnOf("weights", weights);
  return prepareFit(column(options.x, true), column(options.y), weightColumn, options);
}

function prepareFit(
  x: Column,
  y: Column,
  weights: Column | undefined,
  options: Checked<typeof CHECKS>,
): FitJob {
  checkLength(y, x);
  if (weights) checkLength(weights, x);
  const { degree, maxDegree, criterion, intercept, errors } = options;
  if (degree !== "auto" && (maxDegree !== undefined || criterion !== undefined)) {
    throw new QuernError(
      "INVALID_OPTION",
      `Options maxDegree and criterion are for degree "auto", but degree is ${degree}. Leave one out.`,
    );
  }
  const highest = degree === "auto" ? (maxDegree ?? DEFAULT_MAX_DEGREE) : degree;
  if (highest === 0 && !intercept) {
    throw new QuernError(
      "INVALID_OPTION",
      "Degree 0 without an intercept leaves nothing to fit. Raise the degree.",
    );
  }
  return {
    points: { x, y, weights, dropMissing: options.missing === "drop" },
    degree: highest,
    criterion: degree === "auto" ? (criterion ?? "bicc") : undefined,
    intercept,
    errors,
    dates: options.dates ?? holdsDates(x),
  };
}

function checkLength({ name, list }: Column, x: Column): void {
  if (list.length === x.list.length) return;
  throw new QuernError(
    "INVALID_INPUT",
    `${x.name} has ${countOf(x.list.length, "value")} but ${name} has ${countOf(list.length, "value")}; expected one for each point.`,
  );
}
