// Finds a table among the rows of a file: below any title, and above any row of totals.
import { isValue, kindOf, usualKind } from "./cell-kind.js";
import { type Grid, usualWidth } from "./grid.js";
import type { TableOptions } from "./options.js";

/** Rows of a grid. The data runs from `first` up to `end`. */
export interface Extent {
  readonly hasHeader: boolean;
  readonly first: number;
  readonly end: number;
}

const SAMPLE_ROWS = 100;
const TOTALS = /^((grand )?totals?|totale|totaal|sum|summe|gesamt|итого|合计|总计|合計|합계):?$/i;

export function findExtent(grid: Grid, { header, onNote }: TableOptions): Extent {
  const { start, named } = findTop(grid);
  const hasHeader = header ?? named;
  const first = start + Number(hasHeader);
  const last = grid.rows - 1;
  const hasTotals = last > first && isTotals(grid.cells(last));
  if (start > 0) onNote?.(`The table starts on line ${grid.line(start)}, below a title.`);
  if (hasTotals) onNote?.(`Line ${grid.line(last)} holds totals, and is left out.`);
  return { hasHeader, first, end: hasTotals ? last : grid.rows };
}

function isTotals(cells: string[]): boolean {
  const [label, ...rest] = cells.filter((cell) => cell !== "");
  return TOTALS.test(label) && rest.length > 0 && rest.every((cell) => kindOf(cell) !== "text");
}

/** The table's first row, and whether that names the columns: with text, where values follow. */
function findTop(grid: Grid): { start: number; named: boolean } {
  const rows = grid.top(SAMPLE_ROWS);
  const body = rows.slice(rows.length >> 1);
  const width = usualWidth(body.map((cells) => cells.length));
  const valued = Array.from({ length: width }, (_, column) => column).filter((column) =>
    isValue(usualKind(body.map((cells) => cells[column] ?? ""))),
  );
  const kinds = (row: number) => valued.map((column) => kindOf(rows[row][column] ?? ""));
  const isWide = (row: number): boolean => rows[row].length >= width;
  const isFull = (row: number): boolean => isWide(row) && !rows[row].slice(1, width).includes("");
  const all = [...rows.keys()];
  if (valued.length === 0) {
    const start = all.find(isFull) ?? 0;
    const recurs = (cells: string[]): boolean =>
      cells.some((cell, column) => cell !== "" && cell === rows[start][column]);
    return { start, named: !rows.slice(start + 1).some(recurs) };
  }

  const data = all.find((row) => isWide(row) && !kinds(row).includes("text")) ?? rows.length;
  const wordy = all
    .slice(0, data)
    .filter((row) => kinds(row).includes("text") && !kinds(row).some(isValue));
  const headers = wordy.filter(isFull);
  // An empty line sets a title apart. Of adjacent candidates, the later ones are units or bad data.
  const header =
    headers.findLast(
      (row) => !headers.includes(row - 1) || grid.line(row) > grid.line(row - 1) + 1,
    ) ?? wordy.findLast((row) => row === data - 1 && rows[row].length > 1);
  if (header !== undefined) return { start: header, named: true };

  const start = all.find((row) => isWide(row) || kinds(row).some(isValue)) ?? 0;
  const [top, ...below] = rows.slice(start).map((cells) => valued.map((i) => cells[i] ?? ""));
  return { start, named: areNumberedNames(top, below) };
}

/** Years as names, or the 0, 1, 2 that pandas writes, above values of another sort. */
function areNumberedNames(top: string[], below: string[][]): boolean {
  const columns = [...top.keys()].filter((column) => isValue(kindOf(top[column])));
  const names = columns.map((column) => top[column]);
  const values = below.flatMap((cells) => columns.map((column) => cells[column]));
  const isYear = (cell: string): boolean => /^(19|20)\d\d$/.test(cell);
  const step = Number(names[1]) - Number(names[0]);
  if (names.length < 2 || names.some((name, i) => Number(name) !== Number(names[0]) + i * step)) {
    return false;
  }
  if (names.every(isYear)) return [1, 5, 10].includes(step) && !values.some(isYear);
  const countsFromZero = names[0] === "0" && step === 1 && (names.length > 2 || top[0] === "");
  return countsFromZero && values.every((cell) => !/^-?\d+$/.test(cell));
}
