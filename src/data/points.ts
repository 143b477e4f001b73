import { QuernError } from "../core/error.js";
import { type Check, optional, satisfying } from "../core/options.js";
import { checkSize, countOf, describe, refusal } from "../core/refusal.js";
import { everyPlace, isList, isRecord, type Maybe } from "../core/shapes.js";
import { isWhole, wholeRange } from "../core/whole-numbers.js";
import { checkColumnExists } from "./column.js";
import { isNumberArray, MAX_VALUES, type NumberArray, notANumber } from "./numbers.js";

/** Points in one list, row after row. A canvas's pixels are `{ data, columns: 3, stride: 4 }`. */
export interface FlatPoints {
  readonly data: ArrayLike<Maybe<number>>;
  readonly columns: number;
  /** The distance from one row to the next; `columns` by default. */
  readonly stride?: number;
}

/** Rows of numbers, plain numbers for one dimension, or a flat list. */
export type Points =
  readonly Maybe<ArrayLike<Maybe<number>>>[] | ArrayLike<Maybe<number>> | FlatPoints;

/**
 * Points, row after row. `values` may be the caller's own typed array, which is only
 * read; whoever copies it in checks that it is finite, which a kernel does several times faster.
 */
export interface PointTable {
  readonly name: string;
  readonly values: NumberArray;
  /** Whether `values` is the caller's. */
  readonly borrowed?: boolean;
  readonly rows: number;
  readonly columns: number;
  /** The distance from one row to the next, if there is a gap. */
  readonly stride?: number;
  /** If rows were left out: the number that the user knows each remaining one by. */
  readonly sources?: Int32Array;
}

export interface PointsReading {
  /** With them the points must be records. */
  readonly features?: readonly string[];
  /** Leave out the rows with null, undefined or NaN. */
  readonly dropMissing?: boolean;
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
        everyPlace(value, (name) => typeof name === "string") &&
        new Set(value).size === value.length,
    ),
  );
}

/** How to reach the cells of one form of points. */
interface Source {
  readonly list: ArrayLike<unknown>;
  readonly rows: number;
  readonly columns: number;
  /** For a flat list; otherwise each element is a row. */
  readonly stride?: number;
}

/** Reads every form of points. `given` is the number of rows before any were left out. */
export function readPoints(
  name: string,
  points: unknown,
  reading: PointsReading = {},
): PointTable & { given: number } {
  const source = sourceOf(name, points, reading.features);
  const { list, rows, columns, stride } = source;
  checkSize(name, columns, "column", MAX_COLUMNS);
  checkSize(name, rows * columns, "value", MAX_VALUES);
  if (stride && stride <= 2 * columns && isNumberArray(list) && !reading.dropMissing) {
    return { name, values: list, borrowed: true, rows, columns, stride, given: rows };
  }
  return flatten(name, source, reading);
}

export function holdsRecords(points: unknown): boolean {
  return isList(points) && isRecord(firstPresent(points));
}

function firstPresent(list: ArrayLike<unknown>): unknown {
  // A list that is too long will be refused, whatever it holds.
  const searched = list.length > MAX_VALUES ? 1 : list.length;
  for (let i = 0; i < searched; i++) if (!isAbsent(list[i])) return list[i];
  return undefined;
}

function isAbsent(value: unknown): boolean {
  return value === null || value === undefined;
}

function sourceOf(name: string, points: unknown, features: readonly string[] | undefined): Source {
  if (!features && isRecord(points) && "data" in points) return flatSource(name, points);
  if (!isList(points)) {
    const forms = "an array of rows or numbers, or { data, columns }";
    throw refusal(name, points, features ? "an array of records, as features is given" : forms);
  }
  const rows = points.length;
  checkSize(name, rows, "row", MAX_VALUES);
  const first = firstPresent(points);
  if (features) {
    if (isRecord(first)) for (const key of features) checkColumnExists(points, key);
    return { list: points, rows, columns: features.length };
  }
  if (isRecord(first)) {
    throw new QuernError(
      "INVALID_OPTION",
      `${name} holds records. Name their numeric columns with the option features.`,
    );
  }
  if (!isList(first)) return { list: points, rows, columns: 1, stride: 1 };
  if (first.length === 0) throw refusal(`${name}: the first row`, first, "at least one number");
  return { list: points, rows, columns: first.length };
}

function readCount(place: string, value: unknown, least: number): number {
  if (isWhole(value, least)) return value;
  throw refusal(place, value, wholeRange(least));
}

function flatSource(name: string, flat: Record<string, unknown>): Source {
  const { data } = flat;
  if (!isList(data)) throw refusal(`${name}.data`, data, "an array or typed array of numbers");
  const columns = readCount(`${name}.columns`, flat.columns, 1);
  const stride = readCount(`${name}.stride`, flat.stride ?? columns, columns);
  // The last row need not be followed by its gap.
  const rows = Math.ceil(data.length / stride);
  if ((rows - 1) * stride + columns <= data.length) return { list: data, rows, columns, stride };
  throw new QuernError(
    "INVALID_INPUT",
    `${name}.data has ${countOf(data.length, "value")}, which leaves row ${rows - 1} short of ` +
      `${countOf(columns, "column")}. Check columns and stride.`,
  );
}

function flatten(
  name: string,
  { list, rows, columns, stride }: Source,
  { features, dropMissing }: PointsReading,
): PointTable & { given: number } {
  const values = new Float64Array(rows * columns);
  const sources = dropMissing ? new Int32Array(rows) : undefined;
  let kept = 0;
  for (let i = 0; i < rows; i++) {
    const row = (stride ? list : list[i]) as Record<string | number, unknown>;
    if (!stride && (features ? !isRecord(row) : !isList(row) || row.length !== columns)) {
      if (dropMissing && isAbsent(row)) continue;
      throw badRow(name, i, row, columns, features);
    }
    const start = stride ? i * stride : 0;
    let complete = true;
    for (let j = 0; j < columns; j++) {
      const value = features ? row[features[j]] : row[start + j];
      if (typeof value === "number" && value - value === 0) values[kept * columns + j] = value;
      else if (dropMissing && (isAbsent(value) || Number.isNaN(value))) complete = false;
      else throw badCell(name, i, features ? describe(features[j]) : j, value);
    }
    if (sources) sources[kept] = i;
    if (complete) kept++;
  }
  if (kept === rows) return { name, values, rows, columns, given: rows };
  return {
    name,
    values: values.subarray(0, kept * columns),
    rows: kept,
    columns,
    given: rows,
    sources: sources?.subarray(0, kept),
  };
}

function badRow(
  name: string,
  index: number,
  row: unknown,
  columns: number,
  features: unknown,
): QuernError {
  if (features) return refusal(`${name}: row ${index}`, row, "a record, as features is given");
  const found = isList(row) ? `has ${countOf(row.length, "value")}` : `is ${describe(row)}`;
  return new QuernError(
    "INVALID_INPUT",
    `${name}: row ${index} ${found}; expected a row of ${countOf(columns, "number")}, like the first.`,
  );
}

function badCell(name: string, row: number, column: number | string, value: unknown): QuernError {
  return notANumber(`${name}: row ${row}, column ${column}`, value);
}

/** The error for the first value that is not finite in some rows of a table, if there is one. */
export function firstBadCell(table: PointTable, from = 0, to = table.rows): QuernError | undefined {
  const { name, values, columns, stride = columns } = table;
  for (let row = from; row < to; row++) {
    for (let j = 0, at = row * stride; j < columns; j++, at++)
      if (!Number.isFinite(values[at])) return badCell(name, row, j, values[at]);
  }
  return undefined;
}

export function checkNotEmpty({ name, rows, sources }: PointTable): void {
  if (rows > 0) return;
  const what = sources ? "has no row that counts" : "is empty";
  throw new QuernError("TOO_FEW_POINTS", `${name} ${what}; expected at least one point.`);
}

/** Some rows of a table, in the order given. */
export function selectRows(table: PointTable, rows: Int32Array): PointTable {
  const { name, values, columns, stride = columns, sources } = table;
  const flaw = firstBadCell(table);
  if (flaw) throw flaw;
  const selected = new Float64Array(rows.length * columns);
  for (let i = 0, at = 0; i < rows.length; i++) {
    for (let j = 0; j < columns; j++) selected[at++] = values[rows[i] * stride + j];
  }
  return {
    name,
    values: selected,
    rows: rows.length,
    columns,
    sources: sources ? rows.map((row) => sources[row]) : rows,
  };
}
