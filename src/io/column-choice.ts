// Which columns an analysis takes, where nobody names them.
import type { Columns } from "./columns.js";

const INDEX_NAME =
  /^(id[ _].*|index|idx|row|row.?(no|number)|no\.?|nr\.?|#|unnamed: 0)$|编号$|序号$|番号$/i;

/** The patterns with classes of letters are slow to compile, so few names get that far. */
function endsInId(name: string): boolean {
  return (
    /id$/i.test(name) &&
    (/(^|\P{L})u{0,2}id$/u.test(name.toLowerCase()) || /\p{Ll}I[Dd]$/u.test(name))
  );
}

/** Fewer rows than this may count up by chance. */
const LEAST_COUNTED_ROWS = 5;

const SAMPLE_ROWS = 100;

function everyRow(table: Columns, test: (row: number) => boolean, most = table.length): boolean {
  for (let row = 0; row < Math.min(most, table.length); row++) if (!test(row)) return false;
  return true;
}

/** Whether a column goes up in steps of 1 from a whole number. An x beside a y is a coordinate. */
function countsUp(table: Columns, column: number): boolean {
  const value = (row: number): number => Number(table.text(row, column) || Number.NaN);
  if (table.names[column] === "x" && table.names.includes("y")) return false;
  if (table.length < LEAST_COUNTED_ROWS || !Number.isInteger(value(0))) return false;
  return everyRow(table, (row) => value(row) === value(0) + row);
}

function isNamedId(table: Columns, column: number): boolean {
  const name = table.names[column];
  const isUnnamedFirst = table.hasHeader && name === "column 1";
  if (!isUnnamedFirst && !INDEX_NAME.test(name) && !endsInId(name)) return false;
  return everyRow(table, (row) => !(Number(table.text(row, column)) % 1), SAMPLE_ROWS);
}

/**
 * Whole numbers under a name such as CustomerID, or in steps of 1 down the table.
 *
 * @example
 * isRowId(readColumns("id,age\n7,31\n9,45"), 0); // true
 */
export function isRowId(table: Columns, column: number): boolean {
  return isNamedId(table, column) || countsUp(table, column);
}

function ofKind(table: Columns, kind: string, taken: readonly number[]): number[] {
  return [...table.names.keys()].filter((i) => !taken.includes(i) && table.kind(i) === kind);
}

/**
 * The columns to cluster by: those of numbers that are not `taken`, less ids unless all are.
 *
 * @example
 * featureColumns(readColumns("id,name,age,pay\n7,Ann,31,4.5")); // [2, 3]
 */
export function featureColumns(table: Columns, taken: readonly number[] = []): number[] {
  const numeric = ofKind(table, "number", taken);
  const measured = numeric.filter((column) => !isRowId(table, column));
  return measured.length > 0 ? measured : numeric;
}

/**
 * The columns that could be the x and y of a curve that are not chosen yet, the likeliest x first:
 * dates, one named x, then other numbers. Ids count only where there are no more than are needed.
 *
 * @example
 * curveColumns(readColumns("sales,day\n5,2024-01-31")); // [1, 0]
 */
export function curveColumns(
  table: Columns,
  { x, y, weights }: { x?: number; y?: number; weights?: number } = {},
): number[] {
  const taken = [x, y, weights].filter((column) => column !== undefined);
  const needed = [x, y].filter((column) => column === undefined).length;
  const isX = (column: number): number => Number(table.names[column].toLowerCase() === "x");
  const numeric = ofKind(table, "number", taken).sort((a, b) => isX(b) - isX(a));
  const valued = [...(x === undefined ? ofKind(table, "date", taken) : []), ...numeric];
  // Years go up in steps of 1 too, and are the likeliest x of all.
  const isId = (column: number): boolean =>
    isNamedId(table, column) || (/^[01]$/.test(table.text(0, column)) && countsUp(table, column));
  return valued.length > needed ? valued.filter((column) => !isId(column)) : valued;
}
