// The lines that speak about a table: comments anywhere, and footnotes below it.

import { type Grid, range } from "../scan/grid.js";
import { BLANKS } from "../scan/scanner.js";
import { holdsValue, isNoValue, kindOf } from "../values/cell-kind.js";
import type { Shape } from "./shape.js";
import { isTotal } from "./total-labels.js";
import { DETAIL, isUsualName } from "./words.js";

const FOOTNOTE = /^([*†]+ |(sources?|notes?|quelle|fuente|注|来源) ?[:：])/i;
const MOST_FOOTNOTES = 50;

/** Outside tables a comment starts with # and a blank, as a tag such as #tea may be an item. */
export const commentsOf = (grid: Grid): number[] =>
  grid.startingWith("#").filter((row) => /^#+(\s|$)/.test(grid.source(row).trim()));

/** A line that starts with # is a comment, unless it is a row like the others, as `#1,Ann` may be. */
function isComment(grid: Grid, shape: Shape, row: number): boolean {
  const first = grid.cell(row, 0);
  if (isNoValue(first) && grid.width(row) >= Math.max(shape.width, first[1] === "#" ? 2 : 1))
    return false;
  if (shape.startsWithValues || (grid.separator === BLANKS && /^#+$/.test(first))) return true;
  if (/^#+ /.test(first)) return !shape.hasValues(grid.cells(row));
  return grid.width(row) < shape.width;
}

/** Whether a comment is the header: it has a name for each column, and nothing else has. */
function namesColumns(grid: Grid, shape: Shape, row: number, isAlone: boolean): boolean {
  const [cells, next] = [grid.cells(row), grid.cells(row + 1)];
  const isMarkApart = cells[0] === "#" && grid.separator === BLANKS;
  const count = cells.length - Number(isMarkApart);
  const fits = isMarkApart
    ? count === shape.width || (isAlone && cells.length === shape.width)
    : count >= shape.width && count <= grid.width(row + 1);
  if (!fits || kindOf(cells[cells.length - 1]) === "number" || cells.join().length < 2)
    return false;
  if (shape.valued.length > 0) return shape.hasValues(next) && !shape.hasValues(cells);
  return count > 1 && !isUsualName(next[0]);
}

export function dropComments(grid: Grid, shape: Shape, header: boolean | undefined): void {
  const rows = grid.startingWith("#").filter((row) => isComment(grid, shape, row));
  const isTop = (row: number, i: number): boolean =>
    row < shape.rows.length + i && shape.rows.slice(0, row - i).every((cells) => cells.length < 2);
  const last = rows.findIndex((row, i) => rows[i + 1] !== row + 1);
  const mayName =
    header !== false && last >= 0 && rows[last] + 1 < grid.rows && isTop(rows[last], last);
  if (mayName && namesColumns(grid, shape, rows[last], last === 0)) rows.splice(last, 1);
  grid.drop(rows, "is a comment");
}

/** Closing rows without values are footnotes from a mark such as "Source:", a gap or a total on. */
export function dropFootnotes(grid: Grid, shape: Shape): void {
  const isRemark = (cells: string[]): boolean =>
    shape.valued.length > 0
      ? !shape.valued.some((column) => kindOf(cells[column] ?? "") === shape.kinds[column]) ||
        (shape.startsWithValues && FOOTNOTE.test(cells.join(" ")))
      : cells.length === 1 && shape.width > 1;
  let from = grid.rows;
  while (from > Math.max(1, grid.rows - MOST_FOOTNOTES) && isRemark(grid.cells(from - 1))) from--;
  const start = range(from, grid.rows).find((row) => {
    const cells = grid.cells(row);
    const isProse =
      /^\D.*[ :]/.test(cells.join(" ")) &&
      !/^[<>]/.test(cells[0]) &&
      (shape.startsWithValues || grid.width(row) < shape.width);
    const isSetApart =
      isTotal(grid.cell(row - 1, 0)) || (grid.followsGap(row) && !grid.followsGap(row - 1));
    const isDetail = DETAIL.test(cells[0]) && holdsValue(cells[1]);
    return FOOTNOTE.test(cells.join(" ")) || isDetail || (isProse && isSetApart);
  });
  if (start !== undefined) grid.drop(range(start, grid.rows), "is a footnote");
}
