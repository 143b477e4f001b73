import {
  boolean,
  columnName,
  missingOption,
  readOptions,
  unchecked,
  wholeNumber,
  withDefault,
} from "../core/options.js";
import { badOption, checkSize, describe, refusal } from "../core/refusal.js";
import { isRecord } from "../core/shapes.js";
import { option, optionFirst, say } from "../core/words.js";
import { numberIn } from "../data/column.js";
import { tableOfColumns } from "../data/point-table.js";
import { featureNames } from "../data/points.js";
import { checkOneForEach, columnIfList, columnOf, tableOf } from "../data/source.js";
import type { List, Numeric, NumericName, Points, RowOf } from "../data/types.js";
import type { Prepared } from "../runtime/call.js";
import { weightsOf } from "./linear/values.js";
import { checkTermLimit, MAX_DEGREE, MAX_TERMS } from "./several/design.js";
import { type FlatRegression, type RegressJob, runRegress } from "./several/least-squares.js";
import { checkEnoughRows } from "./several/refusals.js";
import { Regression } from "./several/regression.js";
import { readUnnamed } from "./several/rows.js";
import { findLevels, holdsText } from "./several/text-columns.js";
import type { FeatureName, TextAmong } from "./several/types.js";

/** The options of `regress`. */
export interface RegressOptions<Weights = never> {
  /** Every product of up to this many columns of numbers is a term; 1 by default. */
  degree?: number;
  /** They multiply the squared residuals. Zero drops a row. For a table, also a column's name. */
  weights?: List<Numeric> | Weights;
  /** false leaves out the constant term. */
  intercept?: boolean;
  /** "drop" leaves out rows with null, undefined or NaN; "error" by default. */
  missing?: "error" | "drop";
}

/** The options of `regress` for records, columns or an Arrow table. */
export interface RecordRegressOptions<Row, Feature extends string = FeatureName<Row>>
  extends RegressOptions<NumericName<Row>> {
  /** The columns that explain y. They hold numbers, times or text. */
  features: readonly Feature[];
  y: NumericName<Row>;
}

/**
 * Fits y to several columns by least squares. Accuracy does not depend on their scales or offsets.
 *
 * @example
 * const model = regress(flats, { features: ["size", "city"], y: "price" });
 * model.terms; // ["1", "size", "city=Oslo"]
 * model.predict({ size: 80, city: "Bergen" });
 */
export function regress(points: Points, y: List<Numeric>, options?: RegressOptions): Regression;
export function regress<Table extends object, const Feature extends FeatureName<RowOf<Table>>>(
  table: Table,
  options: RecordRegressOptions<RowOf<Table>, Feature>,
): Regression<Feature, TextAmong<RowOf<Table>, Feature>>;
export function regress(first: unknown, second: unknown, options?: unknown): Regression {
  const { job, wrap } = prepareRegress(first, second, options);
  return wrap(runRegress(job));
}

export const takesTable = (second: unknown, third: unknown): boolean =>
  third === undefined && isRecord(second) && !columnIfList("y", second);

export function prepareRegress(
  first: unknown,
  second: unknown,
  options?: unknown,
): Prepared<RegressJob, FlatRegression, Regression> {
  const job = takesTable(second, options)
    ? prepareTable(first, second)
    : preparePoints(first, second, options);
  checkTermLimit(job.design);
  // Text without any value has no row that counts.
  const isVoid = job.design.levels.some((values) => values?.length === 0);
  checkEnoughRows(job.rows, job.design, isVoid ? 0 : job.rows.table.rows);
  return { job, wrap: (flat) => new Regression(flat) };
}

function makeChecks() {
  return {
    degree: withDefault(1, wholeNumber(1, MAX_DEGREE)),
    weights: unchecked,
    intercept: withDefault(true, boolean()),
    missing: missingOption(),
  };
}

function preparePoints(points: unknown, values: unknown, given: unknown): RegressJob {
  const { degree, intercept, ...options } = readOptions("regress", given, makeChecks());
  const dropMissing = options.missing === "drop";
  const [y, weights] = [columnOf("y", values), weightsOf(options.weights)];
  const table = readUnnamed(points, dropMissing);
  checkOneForEach(y, "points", table.rows);
  if (weights) checkOneForEach(weights, "points", table.rows);
  const levels = new Array<null>(table.columns).fill(null);
  return {
    rows: { table, y, weights, dropMissing },
    design: { features: null, levels, degree, intercept },
  };
}

function prepareTable(table: unknown, given: unknown): RegressJob {
  const checks = { features: featureNames(), y: columnName(), ...makeChecks() };
  const { features, degree, intercept, ...options } = readOptions("regress", given, checks);
  if (!features)
    throw refusal(optionFirst("features"), features, "an array of column names", "INVALID_OPTION");
  if (features.includes(options.y)) {
    throw badOption(
      say`${describe(options.y)} is both ${option("y")} and one of the ${option("features")}. A column cannot explain itself.`,
    );
  }
  checkSize(optionFirst("features"), features.length, "column", MAX_TERMS);
  const dropMissing = options.missing === "drop";
  const column = tableOf("table", table);
  const lists = features.map((key) => column(key, true));
  const [y, weights] = [column(options.y), weightsOf(options.weights, column)];
  if (weights) checkOneForEach(weights, "table", y.length);

  const read = [...lists, y, ...(weights ? [weights] : [])];
  const counts = (row: number): boolean =>
    !(weights && numberIn(weights, row) === 0) &&
    !(dropMissing && read.some((list) => Number.isNaN(numberIn(list, row))));
  const texts = lists.map((list) =>
    holdsText(list) ? findLevels(list, dropMissing, counts) : null,
  );
  const coded = tableOfColumns(lists.map((list, j) => texts[j]?.codes ?? list));
  const levels = texts.map((text) => text?.levels ?? null);
  return {
    rows: { table: coded, y, weights, dropMissing },
    design: { features: [...features], levels, degree, intercept },
  };
}
