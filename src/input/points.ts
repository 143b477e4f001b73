import { QuernError } from "./error.js";
import {
  checkFinite,
  type Locate,
  MAX_VALUES,
  type Numbers,
  notANumber,
  readNumbers,
  toDoubles,
} from "./numbers.js";
import { type Check, optional, satisfying } from "./options.js";
import { checkSize, countOf, describe, refusal } from "./refusal.js";
import { isList, isRecord } from "./shapes.js";

/** Points in one list, row after row. A canvas's pixels are `{ data, columns: 3, stride: 4 }`. */
export interface FlatPoints {
  readonly data: ArrayLike<number>;
  readonly columns: number;
  /** The distance from one row to the next; `columns` by default. */
  readonly stride?: number;
}

/** Rows of numbers, plain numbers for one dimension, or a flat list. */
export type Points = readonly ArrayLike<number>[] | ArrayLike<number> | FlatPoints;

/** Checked points, row after row with no gaps. */
export interface Table extends Numbers {
  readonly rows: number;
  readonly columns: number;
}

const MAX_COLUMNS = 100_000;

/** The check of the option that names the columns of records. */
export function featureNames(): Check<readonly string[] | undefined> {
  return optional(
    satisfying(
      "an array of different column names",
      (value) =>
        Array.isArray(value) &&
        value.length > 0 &&
        new Set(value).size === value.length &&
        Array.from(value).every((name) => typeof name === "string"),
    ),
  );
}

/** Reads every form of points. With `features` they must be records. */
export function readPoints(name: string, points: unknown, features?: readonly string[]): Table {
  if (!features && isRecord(points) && "data" in points) return readFlat(name, points);
  if (!isList(points)) {
    const forms = "an array of rows or numbers, or { data, columns }";
    throw refusal(name, points, features ? "an array of records, as features is given" : forms);
  }
  if (points.length === 0) throw noPoints(name);
  if (features) return readRecords(name, points, features);
  if (isList(points[0])) return readRows(name, points, points[0].length);
  if (isRecord(points[0])) {
    throw new QuernError(
      "INVALID_OPTION",
      `${name} holds records. Name their numeric columns with the option features.`,
    );
  }
  return { ...readNumbers(name, points), rows: points.length, columns: 1 };
}

function noPoints(name: string): QuernError {
  return new QuernError("TOO_FEW_POINTS", `${name} is empty; expected at least one point.`);
}

function cellLocator(name: string, columns: number, features?: readonly string[]): Locate {
  return (index) => {
    const column = features ? describe(features[index % columns]) : index % columns;
    return `${name}: row ${Math.floor(index / columns)}, column ${column}`;
  };
}

function checkShape(name: string, rows: number, columns: number): void {
  checkSize(name, columns, "column", MAX_COLUMNS);
  checkSize(name, rows * columns, "value", MAX_VALUES);
}

function readRows(name: string, points: ArrayLike<unknown>, columns: number): Table {
  if (columns === 0) throw refusal(`${name}: row 0`, points[0], "at least one number");
  const rows = points.length;
  checkShape(name, rows, columns);
  const locate = cellLocator(name, columns);
  const values = new Float64Array(rows * columns);
  for (let i = 0, at = 0; i < rows; i++) {
    const row = points[i];
    if (!isList(row) || row.length !== columns) {
      const found = isList(row) ? `has ${countOf(row.length, "value")}` : `is ${describe(row)}`;
      throw new QuernError(
        "INVALID_INPUT",
        `${name}: row ${i} ${found}; expected a row of ${countOf(columns, "number")}, like row 0.`,
      );
    }
    for (let j = 0; j < columns; j++, at++) {
      const value = row[j];
      if (typeof value !== "number") throw notANumber(locate(at), value);
      values[at] = value;
    }
  }
  return { ...checkFinite(values, locate), rows, columns };
}

function readRecords(name: string, points: ArrayLike<unknown>, features: readonly string[]): Table {
  const [rows, columns] = [points.length, features.length];
  checkShape(name, rows, columns);
  const locate = cellLocator(name, columns, features);
  const values = new Float64Array(rows * columns);
  for (let i = 0, at = 0; i < rows; i++) {
    const record = points[i];
    if (typeof record !== "object" || record === null || isList(record)) {
      throw refusal(`${name}: row ${i}`, record, "a record, as features is given");
    }
    for (let j = 0; j < columns; j++, at++) {
      const value = (record as Record<string, unknown>)[features[j]];
      if (typeof value !== "number") throw notANumber(locate(at), value);
      values[at] = value;
    }
  }
  return { ...checkFinite(values, locate), rows, columns };
}

function readCount(place: string, value: unknown, least: number): number {
  if (Number.isInteger(value) && (value as number) >= least) return value as number;
  throw refusal(place, value, `a whole number from ${least} up`);
}

function readFlat(name: string, flat: Record<string, unknown>): Table {
  const { data } = flat;
  if (!isList(data)) throw refusal(`${name}.data`, data, "an array or typed array of numbers");
  const columns = readCount(`${name}.columns`, flat.columns, 1);
  const stride = readCount(`${name}.stride`, flat.stride ?? columns, columns);
  if (data.length === 0) throw noPoints(name);
  // The last row need not be followed by its gap.
  const rows = Math.ceil(data.length / stride);
  if ((rows - 1) * stride + columns > data.length) {
    throw new QuernError(
      "INVALID_INPUT",
      `${name}.data has ${countOf(data.length, "value")}, which leaves row ${rows - 1} short of ` +
        `${countOf(columns, "column")}. Check columns and stride.`,
    );
  }
  checkShape(name, rows, columns);
  const locate = cellLocator(name, columns);
  const values =
    stride === columns
      ? toDoubles(name, data, locate)
      : withoutGaps(data, rows, columns, stride, locate);
  return { ...checkFinite(values, locate), rows, columns };
}

function withoutGaps(
  data: ArrayLike<unknown>,
  rows: number,
  columns: number,
  stride: number,
  locate: Locate,
): Float64Array {
  const values = new Float64Array(rows * columns);
  for (let i = 0, at = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++, at++) {
      const value = data[i * stride + j];
      if (typeof value !== "number") throw notANumber(locate(at), value);
      values[at] = value;
    }
  }
  return values;
}
