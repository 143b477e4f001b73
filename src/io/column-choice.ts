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

/**
 * Whole numbers under a name such as CustomerID, or 1, 2, 3 and so on down the table.
 *
 * @example
 * isRowId(readColumns("id,age\n7,31\n9,45"), 0); // true
 */
export function isRowId(table: Columns, column: number): boolean {
  const name = table.names[column];
  const value = (row: number): number => Number(table.text(row, column));
  const isCoordinate = name === "x" && table.names.includes("y");
  const countsRows =
    !isCoordinate &&
    table.length >= LEAST_COUNTED_ROWS &&
    (value(0) === 0 || value(0) === 1) &&
    everyRow(table, (row) => value(row) === value(0) + row);
  const isUnnamedFirst = table.hasHeader && name === "column 1";
  const isNamedId = isUnnamedFirst || INDEX_NAME.test(name) || endsInId(name);
  return countsRows || (isNamedId && everyRow(table, (row) => !(value(row) % 1), SAMPLE_ROWS));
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
  return valued.length > needed ? valued.filter((column) => !isRowId(table, column)) : valued;
}
