// One comparison matrix as a spreadsheet holds it, with names above it, beside it, both or neither.

import { badInput, describe, listNames } from "../../core/refusal.js";
import { atLine, say } from "../../core/words.js";
import type { DecisionInput } from "../../index.js";
import { labelOf, sum } from "../layout/total-labels.js";
import { REMARK } from "../layout/words.js";
import { badCell, checkLimit } from "../messages.js";
import { type Grid, range } from "../scan/grid.js";
import { fold, tidy } from "../scan/text.js";
import { isNoValue } from "../values/cell-kind.js";
import { parseNumber } from "../values/numbers.js";

const MAX_ROWS = 1100;

const WEIGHTS_NAME = /weight|priorit|vector|gewicht|poids|权重|^w$|%/;

/** How far rounded weights may miss their whole. */
const ROUNDED_SUM = 0.02;

/** No judgment is in the thousands, so a comma is a decimal mark. */
function ratioOf(cell: string): number | string | undefined {
  if (cell.includes("%")) return undefined;
  const pointed = cell.normalize("NFKC").replaceAll(",", ".").replace("⁄", "/");
  const fraction = /^=?(\d+(?:\.\d+)?) ?\/ ?(\d+(?:\.\d+)?)$/.exec(pointed);
  if (fraction) return `${fraction[1]}/${fraction[2]}`;
  const value = parseNumber(pointed, ".");
  return value > 0 ? value : undefined;
}

/** The judgment in a cell, or null for a missing one. */
export function judgmentOf(
  cell: string,
  line: () => number,
  column: string,
): number | string | null {
  const ratio = /^([-–—?]?|n\/?a)$/i.test(cell) ? null : ratioOf(cell);
  if (ratio !== undefined) return ratio;
  throw badCell(
    line(),
    column,
    cell,
    "a number above 0 or a fraction such as 1/3, not turned into a date",
  );
}

const isRatio = (cell: string): boolean => ratioOf(cell) !== undefined;
export const isName = (cell: string): boolean => !isRatio(cell) && !isNoValue(cell);

/** The row whose names come again down the first column, even if they are numbers; or -1. */
function mirroredHeader(rows: string[][]): number {
  return rows.findIndex(
    ([corner, a, b], row) =>
      a &&
      b &&
      a !== b &&
      !isRatio(corner) &&
      !(corner && rows.slice(row + 3).some(([label]) => label === corner)) &&
      [a, b].every((name, i) => fold(name) === fold(rows[row + 1 + i]?.[0] ?? "")),
  );
}

/** Leaves out a worksheet's last row of sums and last column of weights, which name no item. */
function withoutMargins(rows: string[][], top: number, grid: Grid): string[][] {
  const names = rows[top].map(fold);
  const [last] = rows[rows.length - 1];
  const kept =
    labelOf(last)?.of[0] === sum && !names.includes(fold(last)) ? rows.slice(0, -1) : rows;
  const body = kept.slice(top + 1);
  const column = body.length + 1;
  const total = sum(body.map((cells) => parseNumber(cells[column]?.replace(",", ".") ?? "", ".")));
  const areWeights = [1, 100].some((whole) => Math.abs(total / whole - 1) <= ROUNDED_SUM);
  const isMargin =
    areWeights &&
    names.length === column + 1 &&
    WEIGHTS_NAME.test(names[column]) &&
    body.every(([label]) => fold(label) !== names[column]);
  if (kept !== rows) grid.drop([kept.length], "holds sums");
  if (isMargin)
    grid.note(top, `Column ${describe(rows[top][column])} holds weights, and is left out.`);
  return isMargin ? kept.map((cells) => cells.slice(0, column)) : kept;
}

/**
 * A matrix may stand anywhere on its sheet, if its last row shows where it starts. A bare triangle's
 * does not: its first column may be a margin, or an empty diagonal.
 */
function fromFirstColumn(rows: string[][]): string[][] {
  const startOf = (cells: string[]): number => cells.findIndex((cell) => cell !== "");
  const isTitle = (cells: string[]): boolean => cells.filter(Boolean).length === 1;
  const margin = Math.max(0, startOf(rows.at(-1) ?? []));
  if (rows.length < 2 || rows.some((cells) => startOf(cells) < margin && !isTitle(cells)))
    return rows;
  return rows.map((cells) => cells.slice(Math.min(margin, Math.max(0, startOf(cells)))));
}

/** The rows without a last column of remarks, and turned round if their names are on the right. */
function withNamesFirst(grid: Grid): string[][] {
  const all = grid.top(grid.rows);
  const last = all[0].length - 1;
  const hasRemarks =
    REMARK.test(all[0][last]) &&
    !all.some((cells) => isRatio(cells[last] ?? "")) &&
    all.length <= last + 1;
  if (hasRemarks) grid.note(0, `Column ${describe(all[0][last])} holds remarks, and is left out.`);
  const [top, ...body] = hasRemarks ? all.map((cells) => cells.slice(0, last)) : all;
  const isTurned =
    body.length > 1 &&
    body.every(
      (cells) =>
        !isName(cells[0]) &&
        cells.length > body.length &&
        isName(cells[body.length]) &&
        top.includes(cells[body.length]),
    );
  return [top, ...body].map((cells) => (isTurned ? cells.toReversed() : cells));
}

/** The line below a Markdown table's header. */
const isRule = (cells: string[]): boolean =>
  cells.length > 1 && cells.every((cell) => /^(:-+:?|-+:|--+|)$/.test(cell));

/** Blanks keep no empty cells, so each row of an upper triangle starts at the diagonal. */
function aligned(rows: string[][]): string[][] {
  const [[diagonal]] = rows;
  const isTriangle =
    /^(1([.,]0+)?|[-–—x])$/i.test(diagonal) &&
    rows.every((cells, row) => cells.length === rows.length - row && cells[0] === diagonal);
  return isTriangle ? rows.map((cells, row) => [...Array(row).fill(""), ...cells]) : rows;
}

export function readMatrix(grid: Grid): Pick<DecisionInput, "items" | "matrix"> {
  checkLimit(grid.rows, MAX_ROWS, "rows for one matrix");
  for (let row = 0; row < grid.rows; row++) checkLimit(grid.width(row), MAX_ROWS, "columns");
  const rule = grid.separator === "|" ? grid.top(grid.rows).findIndex(isRule) : -1;
  if (rule > 0) grid.drop([rule], "is a rule");
  const whole = fromFirstColumn(withNamesFirst(grid));
  const top = mirroredHeader(whole);
  const all = top < 0 ? whole : withoutMargins(whole, top, grid);
  const start = top < 0 ? firstJudgments(all) : top + 1;
  const rows = all.slice(start);
  const n = rows.length;
  const labelled = top >= 0 || rows.every(([cell]) => isName(cell));
  const labels = labelled ? rows.map(([cell]) => tidy(cell)) : undefined;
  const above = (all[start - 1] ?? []).map(tidy);
  const header =
    above.length > 1
      ? above.slice(labelled && (top >= 0 || above.length !== n || above[0] === "") ? 1 : 0)
      : undefined;
  if (header && header.length !== n) {
    throw badInput([
      say`${atLine(grid.line(start - 1))} names ${header.length} items, but ${n} rows follow; `,
      "expected a row for each, and nothing else.",
    ]);
  }
  grid.notes.leaveOut(
    range(0, start - Number(header !== undefined)).map((row) => grid.line(row)),
    "is a title",
  );
  const items = header ?? labels ?? rows.map((_, row) => String(row + 1));
  const matrix = aligned(rows.map((cells) => cells.slice(Number(labelled)))).map(
    (judgments, row) => {
      const line = (): number => grid.line(start + row);
      if (judgments.length > n) {
        throw badInput(
          say`${atLine(line())} has ${judgments.length} judgments; expected ${n}, as there are ${n} rows.`,
        );
      }
      return items.map((item, column) => {
        const cell = judgments[column] ?? "";
        return column === row && /^x$/i.test(cell) ? null : judgmentOf(cell, line, item);
      });
    },
  );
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

/** The matrix starts with a judgment, and its first row has no text but its own name. */
function firstJudgments(rows: string[][]): number {
  const namesIn = (cells: string[] = []): number => cells.slice(1).filter(isName).length;
  let start = rows.findIndex(
    (cells, row) => cells.some(isRatio) && namesIn(cells) === 0 && namesIn(rows[row + 1]) < 2,
  );
  if (start < 0) {
    throw badInput(
      "The file holds no decision; expected JSON, YAML, or a matrix of judgments with no text but " +
        "the names in its first row and column.",
    );
  }
  // Rows with a bad cell may lie above the first good one. A header has no judgment at all.
  while (start > 0 && rows[start - 1].length > 2 && rows[start - 1].some(isRatio)) start--;
  return start;
}
