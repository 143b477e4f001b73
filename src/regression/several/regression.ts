import { missingOption, readOptions } from "../../core/options.js";
import { timeOf } from "../../core/shapes.js";
import {
  type Band,
  type CoefficientTests,
  type IntervalOptions,
  intervalChecks,
  residualErrorOf,
  unscaledSquares,
} from "../linear/inference.js";
import { equationOf, runTests } from "./coefficients.js";
import type { FlatRegression } from "./least-squares.js";
import { type RegressionModel, unitsOf } from "./model.js";
import { readNewRows, runBand, runPredict } from "./prediction.js";
import type { Rows } from "./rows.js";
import { REGRESSION_VERSION, readRegression, type SavedState } from "./saved-regression.js";
import type { OneRecord, RowWith, TableWith } from "./types.js";

/** The options of `Regression.predict`, which `interval` also takes. */
export interface RegressionRowOptions {
  /** "drop" gives an incomplete row NaN; "error" by default. */
  missing?: "error" | "drop";
}

/** A saved regression. */
export type RegressionJSON = Omit<Regression, "predict" | "interval" | "toString" | "toJSON"> & {
  version: number;
  state: SavedState;
};

/**
 * The result of `regress`. Its statistics follow R's conventions, and take the rows' errors to be independent.
 *
 * @example
 * const model = regress([[0, 0], [1, 0], [0, 1], [1, 1]], [1, 3, 4, 6]);
 * model.terms; // ["1", "x0", "x1"]
 * model.coefficients; // [1, 2, 3]
 */
export class Regression<Feature extends string = string, Text extends string = Feature> {
  /** The names of the columns, or null for points without names. */
  readonly features: string[] | null;
  /** For each column: null, or if it holds text, its sorted values. The first is what the others are compared with. */
  readonly levels: (string[] | null)[];
  /** The name of the column that it predicts, or null. */
  readonly y: string | null;
  /** The most columns of numbers in one term. */
  readonly degree: number;
  /** Whether it has a constant term. */
  readonly intercept: boolean;
  /** The rows that were fitted. */
  readonly n: number;
  /** The rows that were left out as incomplete or of weight 0. */
  readonly dropped: number;
  /** Such as "1", "a", "city=Oslo", "a^2" and "a*b". Columns without names are "x0", "x1" and so on. */
  readonly terms: string[];
  /** In the order of `terms`, for the raw values. To evaluate the model use `predict`, which is stable. */
  readonly coefficients: number[];
  /**
   * The share of y's variance that the model explains; 1 for an exact fit. It is uncentred only
   * without an intercept and without text, as in statsmodels.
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
  readonly #model: RegressionModel;
  #tests: CoefficientTests | undefined;

  /** @internal */
  constructor({ model, y, coefficients, goodness }: FlatRegression) {
    const { design } = model;
    const units = unitsOf(model);
    this.features = design.features?.slice() ?? null;
    this.levels = design.levels.map((values) => values?.slice() ?? null);
    this.y = y;
    this.degree = design.degree;
    this.intercept = design.intercept;
    this.n = model.n;
    this.dropped = model.dropped;
    this.terms = model.terms.map(({ name }) => name);
    this.coefficients = coefficients;
    this.r2 = goodness.r2;
    this.adjustedR2 = goodness.adjustedR2;
    this.rss = unscaledSquares(model.rss, units);
    this.residualStdError = residualErrorOf(model, units);
    this.aic = goodness.aic;
    this.bic = goodness.bic;
    this.#model = model;
  }

  /**
   * Opens a saved regression, which predicts the same bits.
   *
   * @example
   * const saved = JSON.stringify(regress([[0, 0], [1, 0], [0, 1], [1, 1]], [1, 3, 4, 6]));
   * Regression.fromJSON(saved).predict([[2, 2]]); // Float64Array [11]
   */
  static fromJSON(json: string | object): Regression {
    return new Regression(readRegression(json));
  }

  /**
   * In the order of `terms`; null without a residual degree of freedom. They are computed on first
   * use.
   */
  get standardErrors(): number[] | null {
    return this.#tested().standardErrors;
  }

  /** Of each coefficient's two-sided t test against 0; null without a residual degree of freedom. */
  get pValues(): number[] | null {
    return this.#tested().pValues;
  }

  /**
   * The model's value for one record, or for each row of a table or of points.
   *
   * @example
   * const model = regress(flats, { features: ["size", "city"], y: "price" });
   * model.predict({ size: 80, city: "Oslo" }); // 300
   * model.predict([{ size: 80, city: "Oslo" }]); // Float64Array [300]
   */
  predict<Row extends object>(
    record: Row & OneRecord<Row> & RowWith<Row, Feature, Text>,
    options?: RegressionRowOptions,
  ): number;
  predict<Data extends object>(
    rows: Data & TableWith<Data, Feature, Text>,
    options?: RegressionRowOptions,
  ): Float64Array;
  predict(data: unknown, options?: RegressionRowOptions): number | Float64Array {
    const { missing } = readOptions("predict", options, { missing: missingOption() });
    const y = runPredict(this.#model, this.#read(data, missing));
    return this.#isOne(data) ? y[0] : y;
  }

  /**
   * The interval around each prediction. It is infinite without a residual degree of freedom.
   *
   * @example
   * const model = regress(flats, { features: ["size", "city"], y: "price" });
   * model.interval({ size: 80, city: "Oslo" }, { kind: "prediction" });
   * // { lower: 29…, upper: 30… }
   */
  interval<Row extends object>(
    record: Row & OneRecord<Row> & RowWith<Row, Feature, Text>,
    options?: IntervalOptions & RegressionRowOptions,
  ): { lower: number; upper: number };
  interval<Data extends object>(
    rows: Data & TableWith<Data, Feature, Text>,
    options?: IntervalOptions & RegressionRowOptions,
  ): { lower: Float64Array; upper: Float64Array };
  interval(data: unknown, options?: unknown): Band | Record<keyof Band, number> {
    const checks = { ...intervalChecks(), missing: missingOption() };
    const { missing, ...band } = readOptions("interval", options, checks);
    const { lower, upper } = runBand(this.#model, this.#read(data, missing), band);
    return this.#isOne(data) ? { lower: lower[0], upper: upper[0] } : { lower, upper };
  }

  /** The equation, such as `price = 2 + 3*size - 5*[city=Oslo]`. A term in brackets is 1 or 0. */
  toString(): string {
    return equationOf(this.#model, this.y ?? "y");
  }

  /**
   * The model as it is saved, in format 2. It holds no rows, and grows with the square of the
   * terms.
   */
  toJSON(): RegressionJSON {
    const { frame, factors, inverse, mss, rss, logWeights } = this.#model;
    const state = { frame, factors, inverse, mss, rss, logWeights };
    return {
      version: REGRESSION_VERSION,
      ...this,
      ...this.#tested(),
      state: structuredClone(state),
    };
  }

  /** A record, or a row object of Arrow, has a value where a table of columns has a list. */
  #isOne(data: unknown): boolean {
    const isValue = (key: string): boolean => {
      const value = (data as Record<string, unknown>)[key];
      return value !== undefined && (Object(value) !== value || timeOf(value) !== undefined);
    };
    const isRow = /^\[object (Object|Row)]$/.test(Object.prototype.toString.call(data));
    return isRow && !!this.#model.design.features?.some(isValue);
  }

  #read(data: unknown, missing: "error" | "drop"): Rows {
    return readNewRows(this.#model.design, this.#isOne(data) ? [data] : data, missing === "drop");
  }

  #tested(): CoefficientTests {
    this.#tests ??= runTests(this.#model);
    return this.#tests;
  }
}
