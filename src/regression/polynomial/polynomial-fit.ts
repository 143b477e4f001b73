import {
  oneOf,
  optional,
  readOptions,
  satisfying,
  wholeNumber,
  withDefault,
} from "../../core/options.js";
import { badOption, refusal } from "../../core/refusal.js";
import { isList, timeOf } from "../../core/shapes.js";
import { optionFirst, say } from "../../core/words.js";
import type { Column } from "../../data/column.js";
import { chunksOf, columnFrom } from "../../data/column.js";
import { notANumber, numberOf } from "../../data/numbers.js";
import { columnIfList } from "../../data/source.js";
import type { List, Numeric } from "../../data/types.js";
import type { DegreeCandidate, UsedCriterion } from "../degree/degree-choice.js";
import {
  type Correlation,
  type Errors,
  findCorrelation,
  type Residuals,
} from "../errors/correlation.js";
import {
  type CoefficientTests,
  type IntervalOptions,
  intervalChecks,
  residualErrorOf,
  unscaledSquares,
} from "../linear/inference.js";
import { type DatedTerms, datedTermsOf } from "./dated-terms.js";
import { datedEquationOf, equationOf } from "./equation.js";
import { bandAt, type FormCurve, rootsOf, slopesAt, valuesAt } from "./form-curve.js";
import { type Form, logsX } from "./forms.js";
import type { FlatFit } from "./least-squares.js";
import { degreeOf, unitsOf } from "./model.js";
import { runTests } from "./prediction.js";
import { readFit, type SavedState, versionOf } from "./saved-fit.js";
import { TIME_UNITS, type TimeUnit, timeUnitNames } from "./time.js";

/** A Date counts in milliseconds. */
export type XValue = Numeric | Date;

/** The options of `PolynomialFit.curve`. */
export interface CurveOptions extends IntervalOptions {
  /** How many points to give; 100 by default. */
  points?: number;
  /** The least x; that of the data by default. */
  from?: XValue;
  /** The greatest x; that of the data by default. */
  to?: XValue;
}

/** The options of `PolynomialFit.solve`. An end may be infinite. */
export interface SolveOptions {
  /** The least x; that of the data by default. */
  from?: XValue;
  /** The greatest x; that of the data by default. */
  to?: XValue;
}

/** The options of `PolynomialFit.slope`. */
export interface SlopeOptions {
  /**
   * For a fit to Dates, the time that the change is for: "second", "minute", "hour", "day" (the
   * default), "week", "month" or "year".
   */
  per?: TimeUnit;
}

/** One point of a curve, with its interval. */
export interface CurvePoint {
  x: number;
  y: number;
  lower: number;
  upper: number;
}

/** A saved fit. */
export type PolynomialFitJSON = Omit<
  PolynomialFit,
  | "form"
  | "datedTerms"
  | "predict"
  | "slope"
  | "interval"
  | "curve"
  | "solve"
  | "toString"
  | "toJSON"
> & {
  version: number;
  /** Left out for a polynomial. */
  form?: Form;
  state: SavedState;
};

const CURVE_POINTS = 100;
const MAX_CURVE_POINTS = 1_000_000;

/**
 * The result of `polyfit`. Its statistics follow R's conventions.
 *
 * @example
 * polyfit([0, 1, 2], [1, 3, 5]).coefficients; // [1, 2]
 */
export class PolynomialFit {
  /** The highest power of x, as it was given or chosen. */
  readonly degree: number;
  /** False for a curve that is held to the origin. */
  readonly intercept: boolean;
  /** The points that were fitted. */
  readonly n: number;
  /** The points that were left out as missing or of weight 0. */
  readonly dropped: number;
  /** The least and the greatest x. */
  readonly domain: [number, number];
  /**
   * Powers of the raw x, constant first. One that a double cannot hold is infinite or 0. To
   * evaluate the curve use `predict`, which is stable and does not use them.
   */
  readonly coefficients: number[];
  /**
   * The share of y's variance that the curve explains; 1 for an exact fit. Without an intercept it
   * is uncentred.
   */
  readonly r2: number;
  /** R² with an allowance for the number of terms; null without a residual degree of freedom. */
  readonly adjustedR2: number | null;
  /** The weighted sum of the squared residuals. */
  readonly rss: number;
  /** The typical size of a residual; null without a residual degree of freedom. */
  readonly residualStdError: number | null;
  /**
   * Akaike's criterion; lower is better. The variance counts as a parameter, and an exact fit has
   * minus infinity.
   */
  readonly aic: number;
  /** The Bayesian criterion, by the same conventions as `aic`. */
  readonly bic: number;
  /** After `degree: "auto"`, each degree that was tried. */
  declare readonly candidates?: DegreeCandidate[];
  /**
   * After `degree: "auto"`, what their scores are: the option `criterion`, or "correlated" or
   * "forecast" where errors are correlated.
   */
  declare readonly criterion?: UsedCriterion;
  /** Set where x held Dates, which count in milliseconds. It gives `plotFit` a time axis. */
  declare readonly dates?: true;
  readonly #curve: FormCurve;
  /** They are judged on first use, and then dropped. */
  #residuals: Residuals | undefined;
  #correlation: Correlation | undefined;
  #tests: CoefficientTests | undefined;

  /** @internal */
  constructor(flat: FlatFit) {
    const { model, form, domain, coefficients, goodness, choice, dates } = flat;
    const units = unitsOf(model.basis);
    this.degree = degreeOf(model);
    this.intercept = units.centred;
    this.n = model.n;
    this.dropped = model.dropped;
    this.domain = [domain[0], domain[1]];
    this.coefficients = coefficients;
    this.r2 = goodness.r2;
    this.adjustedR2 = goodness.adjustedR2;
    this.rss = unscaledSquares(model.rss, units);
    this.residualStdError = residualErrorOf(model, units);
    this.aic = goodness.aic;
    this.bic = goodness.bic;
    if (choice) Object.assign(this, choice);
    if (dates) Object.assign(this, { dates });
    this.#curve = { model, form, domain };
    this.#residuals = flat.residuals;
    this.#correlation = flat.correlation;
  }

  /**
   * Opens a saved fit, which predicts the same bits.
   *
   * @example
   * const saved = JSON.stringify(polyfit([0, 1, 2], [1, 3, 5]));
   * PolynomialFit.fromJSON(saved).predict(3); // 7
   */
  static fromJSON(json: string | object): PolynomialFit {
    return new PolynomialFit(readFit(json));
  }

  /** For any but "polynomial", the coefficients, their tests and the measures are those of the logarithms. */
  get form(): Form {
    return this.#curve.form;
  }

  /**
   * What the standard errors, p-values and intervals take the errors to be: "independent" or
   * "correlated".
   */
  get errors(): Errors {
    return this.#judged() ? "correlated" : "independent";
  }

  /**
   * In the order of `coefficients`; null without a residual degree of freedom. They are computed on
   * first use.
   */
  get standardErrors(): number[] | null {
    return this.#tested().standardErrors;
  }

  /** Of each coefficient's two-sided t test against 0; null without a residual degree of freedom. */
  get pValues(): number[] | null {
    return this.#tested().pValues;
  }

  /** For a fit to Dates, the coefficients and their tests in the unit and origin of `toString`; null if x became its logarithm. */
  get datedTerms(): DatedTerms | null {
    return this.dates && !logsX(this.form) ? datedTermsOf(this.#curve.model, this.#judged()) : null;
  }

  /**
   * The curve at one x, or at each of many.
   *
   * @example
   * polyfit([0, 1, 2], [1, 3, 5]).predict([3, 4]); // Float64Array [7, 9]
   */
  predict(x: XValue): number;
  predict(x: List<XValue>): Float64Array;
  predict(x: unknown): number | Float64Array {
    const y = valuesAt(this.#curve, readX(x));
    return isOne(x) ? y[0] : y;
  }

  /**
   * How fast the curve rises at one x, or at each of many. For Dates it is the change in a day.
   *
   * @example
   * polyfit([0, 1, 2, 3], [0, 1, 4, 9]).slope(3); // 6
   * const days = [new Date("2026-03-01"), new Date("2026-03-02")];
   * polyfit(days, [10, 12]).slope(days[0], { per: "week" }); // 14
   */
  slope(x: XValue, options?: SlopeOptions): number;
  slope(x: List<XValue>, options?: SlopeOptions): Float64Array;
  slope(x: unknown, options?: SlopeOptions): number | Float64Array {
    const { per } = readOptions("slope", options, { per: optional(oneOf(...timeUnitNames())) });
    if (per && !this.dates) {
      throw badOption(
        say`${optionFirst("per")} is for a fit to Dates, but x held numbers. Leave it out, or fit with dates: true.`,
      );
    }
    const slopes = slopesAt(this.#curve, readX(x), this.dates ? TIME_UNITS[per ?? "day"] : 1);
    return isOne(x) ? slopes[0] : slopes;
  }

  /**
   * The band around the curve. It is infinite without a residual degree of freedom.
   *
   * @example
   * const line = polyfit([1, 2, 3, 4], [2, 4, 5, 8], { degree: 1 });
   * line.interval(5, { kind: "prediction" }); // { lower: 5.47…, upper: 13.52… }
   */
  interval(x: XValue, options?: IntervalOptions): { lower: number; upper: number };
  interval(
    x: List<XValue>,
    options?: IntervalOptions,
  ): { lower: Float64Array; upper: Float64Array };
  interval(
    x: unknown,
    options?: IntervalOptions,
  ): Record<"lower" | "upper", number | Float64Array> {
    const checked = readOptions("interval", options, intervalChecks());
    const { lower, upper } = bandAt(this.#curve, this.#judged(), readX(x), checked);
    return isOne(x) ? { lower: lower[0], upper: upper[0] } : { lower, upper };
  }

  /**
   * Evenly spaced points of the curve with its band, for a chart.
   *
   * @example
   * polyfit([0, 1, 2], [1, 3, 5]).curve({ points: 3, to: 4 }).map(({ y }) => y); // [1, 5, 9]
   */
  curve(options?: CurveOptions): CurvePoint[] {
    const end = satisfying<XValue>("a finite number or a Date", (x) =>
      Number.isFinite(numberOf(x, true)),
    );
    const { points, from, to, level, kind } = readOptions("curve", options, {
      points: withDefault(CURVE_POINTS, wholeNumber(2, MAX_CURVE_POINTS)),
      from: withDefault<XValue>(this.#curve.domain[0], end),
      to: withDefault<XValue>(this.#curve.domain[1], end),
      ...intervalChecks(),
    });
    const [first, last] = [Number(from), Number(to)];
    const step = last / (points - 1) - first / (points - 1);
    const x = new Float64Array(points);
    for (let i = 0; i < points; i++)
      x[i] = 2 * i < points ? first + i * step : last - (points - 1 - i) * step;
    const column = readX(x);
    const y = valuesAt(this.#curve, column);
    const { lower, upper } = bandAt(this.#curve, this.#judged(), column, { level, kind });
    const curve = new Array<CurvePoint>(points);
    for (let i = 0; i < points; i++)
      curve[i] = { x: x[i], y: y[i], lower: lower[i], upper: upper[i] };
    return curve;
  }

  /**
   * Every x at which the curve is y, in ascending order; by default, those in the domain. A
   * constant fit refuses its own value.
   *
   * @example
   * polyfit([-2, -1, 0, 1, 2], [4, 1, 0, 1, 4]).solve(1); // [-1, 1]
   * polyfit([1, 2, 3], [10, 20, 30]).solve(100, { to: Infinity }); // [10]
   */
  solve(y: number, options?: SolveOptions): number[] {
    if (!Number.isFinite(y)) throw notANumber("y", y);
    const end = satisfying<XValue>(
      "a number or a Date",
      (x) => !Number.isNaN(numberOf(x, true) ?? Number.NaN),
    );
    const { from, to } = readOptions("solve", options, {
      from: withDefault<XValue>(this.#curve.domain[0], end),
      to: withDefault<XValue>(this.#curve.domain[1], end),
    });
    const [first, last] = [Number(from), Number(to)];
    if (first > last) {
      throw badOption(
        `The range to solve in runs backwards, from ${first} to ${last}. Give both ends; Infinity is one.`,
      );
    }
    return rootsOf(this.#curve, y, first, last);
  }

  /**
   * The equation, such as `y = 1 - 2x + x^2`; in `(x - 2020)` where raw powers would lose digits.
   * For Dates it ends as in `, where x is months since 2024-01-01`. It has about six digits.
   */
  toString(): string {
    return (this.dates ? datedEquationOf : equationOf)(this.#curve);
  }

  /**
   * The fit as it is saved: format 1, or format 2 with a form, correlated errors or a degree that
   * was passed over. `fromJSON` rebuilds the statistics from the field `state`, so editing the
   * other fields has no effect.
   */
  toJSON(): PolynomialFitJSON {
    const correlation = this.#judged();
    const { model, form, domain } = this.#curve;
    const whole = correlation ? { ...model, correlation } : model;
    const { n: _n, dropped: _dropped, domain: _domain, ...state } = structuredClone(whole);
    const version = versionOf(state, this);
    return {
      version,
      ...(form !== "polynomial" && { form }),
      ...this,
      errors: this.errors,
      ...this.#tested(),
      domain: [...domain],
      state,
    };
  }

  #judged(): Correlation | undefined {
    if (this.#residuals) this.#correlation = findCorrelation(this.#curve.model, this.#residuals);
    this.#residuals = undefined;
    return this.#correlation;
  }

  #tested(): CoefficientTests {
    this.#tests ??= runTests(this.#curve.model, this.#judged());
    return this.#tests;
  }
}

const isOne = (x: unknown): boolean =>
  typeof x !== "object" || (!isList(x) && timeOf(x) !== undefined);

function readX(x: unknown): Column {
  if (Number.isFinite(isOne(x) && numberOf(x, true))) return columnFrom("x", chunksOf([x]), true);
  const column = columnIfList("x", x, true);
  if (column) return column;

  throw refusal("x", x, "a finite number, a Date, or an array of them");
}
