// One comparison matrix as a spreadsheet holds it, with names above it, beside it, both or neither.
import type { DecisionInput } from "../index.js";
import { badInput } from "../input/error.js";
import { listNames } from "../input/names.js";
import { describe } from "../input/refusal.js";
import { isNoValue } from "./cell-kind.js";
import type { Grid } from "./grid.js";
import { badCell, checkLimit } from "./messages.js";
import { parseNumber } from "./numbers.js";
import { fold, tidy } from "./text.js";

const MAX_ROWS = 1100;

/** No judgment is in the thousands, so a comma is a decimal mark. */
function ratioOf(cell: string): number | string | undefined {
  const pointed = cell.normalize("NFKC").replaceAll(",", ".").replace("⁄", "/");
  const fraction = /^=?(\d+(?:\.\d+)?) ?\/ ?(\d+(?:\.\d+)?)$/.exec(pointed);
  if (fraction) return `${fraction[1]}/${fraction[2]}`;
  const value = parseNumber(pointed, ".");
  return value > 0 ? value : undefined;
}

const isRatio = (cell: string): boolean => ratioOf(cell) !== undefined;
const isName = (cell: string): boolean => !isRatio(cell) && !isNoValue(cell);

export function readMatrix(grid: Grid): Pick<DecisionInput, "items" | "matrix"> {
  checkLimit(grid.rows, MAX_ROWS, "rows for one matrix");
  for (let row = 0; row < grid.rows; row++) checkLimit(grid.width(row), MAX_ROWS, "columns");
  const all = grid.top(grid.rows);
  // The matrix starts with a judgment, and its first row has no text but its own name.
  const first = all.findIndex((cells, row) => {
    const wordy = (other: string[]): boolean => other.slice(1).filter(isName).length > 1;
    return cells.some(isRatio) && !cells.slice(1).some(isName) && !wordy(all[row + 1] ?? []);
  });
  if (first < 0) {
    throw badInput(
      "The file holds no decision; expected JSON, YAML, or a matrix of judgments with no text but " +
        "the names in its first row and column.",
    );
  }
  const start = startOf(all, first);
  const rows = all.slice(start);
  const n = rows.length;
  const labelled = rows.every(([cell]) => isName(cell));
  const labels = labelled ? rows.map(([cell]) => tidy(cell)) : undefined;
  const above = (all[start - 1] ?? []).map(tidy);
  const header =
    above.length > 1
      ? above.slice(labelled && (above.length !== n || above[0] === "") ? 1 : 0)
      : undefined;
  if (header && header.length !== n) {
    throw badInput(
      `Line ${grid.line(start - 1)} names ${header.length} items, but ${n} rows follow; ` +
        "expected a row for each, and nothing else.",
    );
  }
  const items = header ?? labels ?? rows.map((_, row) => String(row + 1));
  const matrix = rows.map((cells, row) => {
    const judgments = cells.slice(Number(labelled));
    const line = (): number => grid.line(start + row);
    if (judgments.length > n) {
      throw badInput(
        `Line ${line()} has ${judgments.length} judgments; expected ${n}, as there are ${n} rows.`,
      );
    }
    return items.map((item, column) => {
      const cell = judgments[column] ?? "";
      const ratio = /^[-–—?]?$/.test(cell) ? null : ratioOf(cell);
      if (ratio !== undefined) return ratio;
      const expected = "a number above 0 or a fraction such as 1/3, not turned into a date";
      throw badCell(line(), item, cell, expected);
    });
  });
  if (!labels || !header) return { items, matrix };
  const folded = labels.map(fold);
  const inOrder = header.map((item) => {
    const row = folded.indexOf(fold(item));
    if (row >= 0) return matrix[row];
    throw badInput(
      `Column ${describe(item)} has no row of that name. The rows are ${listNames(labels)}.`,
    );
  });
  return { items, matrix: inOrder };
}

/** Rows with a bad cell may lie above the first good one. A header has no judgment at all. */
function startOf(rows: string[][], firstGood: number): number {
  let start = firstGood;
  while (start > 0 && rows[start - 1].length > 2 && rows[start - 1].some(isRatio)) start--;
  return start;
}
