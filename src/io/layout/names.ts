// The names of the columns, from a header of one row or several.

import { badInput } from "../../core/refusal.js";
import { atLine, say } from "../../core/words.js";
import { type Grid, range, tally } from "../scan/grid.js";
import { BLANKS } from "../scan/scanner.js";
import { isNoValue } from "../values/cell-kind.js";
import { hasGroups, isNoRecord } from "./header.js";
import type { Shape } from "./shape.js";
import { isSubjectByPeriod } from "./valued-names.js";
import { isUsualName } from "./words.js";

const UNIT_OR_RULE =
  /^(:?[-=_]{2,}:?|[$€£¥%]|\([^\d$€£¥].*\)|\[[^\d'"].*\]|[kcm]?[gm]|m?s|k?m\/[sh]|(second|minute|hour|day|year|gram|meter|metre)s|EUR|USD|°[CF])$/;

const MOST_HEADER_ROWS = 4;

/** Whether a row has units or a rule of dashes, and neither a value nor a label of its own. */
function isUnderline(cells: string[], shape: Shape): boolean {
  const isUnit = (cell: string): boolean => UNIT_OR_RULE.test(cell);
  const labels = cells.filter((_, column) => !shape.valued.includes(column));
  if (shape.hasValues(cells) || !labels.every((cell) => isUnit(cell) || isNoValue(cell)))
    return false;
  if (cells.every((cell) => cell === "" || cell === "-")) return true;
  return shape.words(cells).some(isUnit);
}

/** The lower names, each after that of its group where it is not the only one. */
function grouped(upper: string[], lower: string[]): string[] {
  const uses = tally(lower);
  let group = "";
  return range(0, Math.max(upper.length, lower.length)).map((column) => {
    const name = lower[column];
    group = upper[column] || group;
    if (!name) return upper[column] ?? "";
    return uses.get(name) === 1 ? name : `${group} ${name}`.trim();
  });
}

/** Takes the header, which is the first row and maybe some more, out of the grid. */
export function takeNames(grid: Grid, shape: Shape): string[] {
  let names = grid.cells(0);
  if (grid.separator === BLANKS) names = alignedNames(grid, names);
  else names[0] = names[0].replace(/^# +(?!of )/, "");
  // pandas puts the name of its index on a row of its own, below the levels of names.
  const namesIndex = (row: number): boolean =>
    row > 1 && grid.filled(row) === 1 && (names[0] === "" || isNoRecord(grid.cells(row), shape));
  let row = 1;
  for (; row < Math.min(MOST_HEADER_ROWS, grid.rows - 1) && shape.valued.length > 0; row++) {
    const cells = grid.cells(row);
    const namesAll = shape.hasValues(cells)
      ? cells[0] !== "" && names[0] === "" && isSubjectByPeriod(cells, [])
      : isNoRecord(cells, shape) || (isUsualName(cells[0]) && shape.words(cells).length > 0);
    const areUnits = shape.words(cells).some((cell) => UNIT_OR_RULE.test(cell));
    if (namesIndex(row)) names[0] = cells[0];
    else if (row === 1 && hasGroups(names, shape) && namesAll && !areUnits)
      names = grouped(names, cells);
    else if (!isUnderline(cells, shape) && !(namesAll && namesIndex(row + 1))) break;
  }
  grid.drop(range(1, row), "belongs to the header");
  grid.drop([0]);
  return names;
}

/** Among blanks a label may stand before the names, as in "# x y", or row numbers may have none. */
function alignedNames(grid: Grid, names: string[]): string[] {
  const every = (test: (row: number) => boolean): boolean =>
    grid.rows > 1 && range(1, grid.rows).every(test);
  if (/^[#%]$|:$/.test(names[0]) && every((row) => grid.filled(row) < names.length))
    return names.slice(1);
  const start = Number(grid.cell(1, 0));
  const isNumbered = (row: number): boolean =>
    grid.filled(row) === names.length + 1 && Number(grid.cell(row, 0)) === start + row - 1;
  return /^[\s"]/.test(grid.source(0)) && start <= 1 && every(isNumbered) ? ["", ...names] : names;
}

/** The number of columns. A row with more than `most` cells has them in the wrong ones. */
export function widthOf(grid: Grid, named: number, most: number, notesShort: boolean): number {
  let width = named;
  let short = -1;
  for (let row = 0; row < grid.rows; row++) {
    if (short < 0 && grid.width(row) < width) short = row;
    if (grid.width(row) <= width) continue;
    width = Math.max(width, grid.filled(row));
    if (width <= most) continue;
    throw badInput([
      say`${atLine(grid.line(row))} has ${width} cells, but the table's first line has ${most}. `,
      "Name every column, and quote any cell that holds the separator.",
    ]);
  }
  if (grid.separator === BLANKS) checkNoHoles(grid, width);
  if (short >= 0 && notesShort)
    grid.note(
      short,
      `Line ${grid.line(short)} and any other short row are taken to lack their last cells.`,
    );
  return width;
}

/** Among runs of blanks, an empty cell would move those after it to the wrong columns. */
function checkNoHoles(grid: Grid, width: number): void {
  const isFull = (row: number): boolean =>
    grid.width(row) >= width && grid.place(row, width - 1, 1) > grid.place(row, width - 1);
  const isPadded = (row: number): boolean => /^\s|\s\s/.test(grid.source(row));
  const offset = (row: number, column: number, side: number): number =>
    grid.place(row, column, side) - grid.place(row) + grid.source(row).search(/[^\s"]/);
  let full = 0;
  while (full < grid.rows && !isFull(full)) full++;
  for (let row = 0; row < grid.rows && full < grid.rows; row++) {
    if (isFull(row) || !isPadded(row)) continue;
    const last = grid.filled(row) - 1;
    const linesUp = [0, 1].some((side) => offset(row, last, side) === offset(full, last, side));
    if (linesUp && isPadded(full)) continue;
    throw badInput([
      say`${atLine(grid.line(row))} has ${last + 1} of ${width} cells, and blanks do not show which `,
      "are empty. Write NA in those.",
    ]);
  }
}

export function distinctNames(header: string[], width: number): string[] {
  const uses = new Map<string, number>();
  return range(0, width).map((column) => {
    let name = header[column] || `column ${column + 1}`;
    for (let used = uses.get(name); used; used = uses.get(name)) {
      uses.set(name, used + 1);
      name = `${name} (${used + 1})`;
    }
    uses.set(name, 1);
    return name;
  });
}
