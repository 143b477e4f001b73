// Which columns `fit` and `cluster` take, where the call does not name them.
import type { Columns } from "../io/index.js";
import { badInput, wrongCall } from "./failure.js";
import { splitNames } from "./flags.js";
import { listed } from "./format.js";

const ID_WORD =
  /(^|[^\p{L}])(id|uid|uuid)$|^(id[ _].*|index|idx|row|row.?(no|number)|no\.?|nr\.?|#|unnamed: 0)$|编号$|序号$|番号$/iu;
const ID_SUFFIX = /\p{Ll}I[Dd]$/u;

/** Fewer rows than this may count up by chance. */
const LEAST_COUNTED_ROWS = 5;

const SAMPLE_ROWS = 100;

function everyRow(table: Columns, test: (row: number) => boolean, most = table.length): boolean {
  for (let row = 0; row < Math.min(most, table.length); row++) if (!test(row)) return false;
  return true;
}

/** Whole numbers under a name such as CustomerID, or 1, 2, 3 and so on down the table. */
function isRowId(table: Columns, column: number): boolean {
  const name = table.names[column];
  const value = (row: number): number => Number(table.text(row, column));
  const isCoordinate = name === "x" && table.names.includes("y");
  const countsRows =
    !isCoordinate &&
    table.length >= LEAST_COUNTED_ROWS &&
    (value(0) === 0 || value(0) === 1) &&
    everyRow(table, (row) => value(row) === value(0) + row);
  const isUnnamedFirst = table.hasHeader && name === "column 1";
  const isNamedId = isUnnamedFirst || ID_WORD.test(name) || ID_SUFFIX.test(name);
  return countsRows || (isNamedId && everyRow(table, (row) => !(value(row) % 1), SAMPLE_ROWS));
}

export function namedColumns(table: Columns, values: string[]): number[] {
  const isName = (text: string): boolean =>
    table.names.some((name) => name.toLowerCase() === text.toLowerCase());
  const columns = splitNames(values, isName).map((name) => table.find(name));
  if (new Set(columns).size < columns.length) throw wrongCall("A column is named twice.");
  return columns;
}

function describeColumns(table: Columns): string {
  return `The file's columns are ${listed(table.names.map((name) => JSON.stringify(name)))}`;
}

/** The numeric columns that are no ids, with the reason for each of the others. */
export function featureColumns(
  table: Columns,
  weights: string | undefined,
): { features: number[]; leftOut: string[] } {
  const weightColumn = weights === undefined ? -1 : table.find(weights);
  const others = [...table.names.keys()].filter((column) => column !== weightColumn);
  const kinds = table.names.map((_, column) => table.kind(column));
  const numeric = others.filter((column) => kinds[column] === "number");
  const measured = numeric.filter((column) => !isRowId(table, column));
  const features = measured.length > 0 ? measured : numeric;
  if (features.length === 0) throw badInput(`No column holds numbers. ${describeColumns(table)}.`);
  const taken = new Set(features);
  const leftOut = others
    .filter((column) => !taken.has(column))
    .map((column) => `${table.names[column]} (${isRowId(table, column) ? "id" : kinds[column]})`);
  return { features, leftOut };
}

/** x and y, where those not named are all that can be meant: dates are x, or else the first. */
export function curveColumns(
  table: Columns,
  flags: { x?: string; y?: string; weights?: string },
): [x: number, y: number] {
  const [x, y, weights] = [flags.x, flags.y, flags.weights].map((name) =>
    name === undefined ? undefined : table.find(name),
  );
  if (x !== undefined && y !== undefined) return [x, y];
  const needed = x === undefined && y === undefined ? 2 : 1;
  const ofKind = (kind: string): number[] =>
    [...table.names.keys()].filter((i) => ![x, y, weights].includes(i) && table.kind(i) === kind);
  const valued = [...(x === undefined ? ofKind("date") : []), ...ofKind("number")];
  const open = valued.length > needed ? valued.filter((i) => !isRowId(table, i)) : valued;
  if (open.length === needed) return [x ?? open[0], y ?? open[needed - 1]];
  if (valued.length < needed) {
    throw badInput(`A fit needs two columns of numbers. ${describeColumns(table)}.`);
  }
  throw wrongCall(`Name the columns to fit with --x and --y. ${describeColumns(table)}.`);
}
