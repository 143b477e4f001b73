// Sorts the lines of a file, so that the data alone stay in its grid.

import type { DecimalMark, TableOptions } from "../options.js";
import { type Grid, range } from "../scan/grid.js";
import { Head, type Top } from "./header.js";
import { takeNames, widthOf } from "./names.js";
import { dropComments, dropFootnotes } from "./remarks.js";
import { SAMPLE_ROWS, Shape } from "./shape.js";
import { Totals } from "./totals.js";
import { isUsualName } from "./words.js";

export interface Layout {
  /** As it is written; undefined without one. */
  readonly header: string[] | undefined;
  readonly width: number;
}

/** `mark` gives the decimal mark of the rows that are then in the grid. */
export function takeLayout(
  grid: Grid,
  { header: given, totals }: TableOptions,
  mark: () => DecimalMark,
  holdsItems: boolean,
): Layout {
  if (grid.isDeclared) {
    const header = grid.cells(0);
    grid.drop([0]);
    return { header, width: widthOf(grid, header.length, header.length, !holdsItems) };
  }
  const shape = new Shape(grid);
  dropComments(grid, shape, given);
  if (grid.rows === 0) return { header: undefined, width: 0 };
  const [top, isHeader]: Top =
    given === false ? [0, false] : new Head(grid, shape, grid.top(SAMPLE_ROWS)).findTop(given);
  grid.drop(range(0, top), "is a title");
  const [first, most] = [grid.cells(0), grid.width(0)];
  const isProved = isHeader
    ? shape.words(first).length > 0 || first.some(isUsualName)
    : shape.valued.length > 0;
  const role = isHeader ? "the header" : "data, not as a header";
  if (given === undefined && !isProved) grid.note(0, `Line ${grid.line(0)} is taken as ${role}.`);
  const header = isHeader ? takeNames(grid, shape) : undefined;
  if (isHeader && isProved && first.length > 1) {
    // Files that were joined end to end repeat their header.
    const isCopy = (row: number): boolean => first.every((name, i) => grid.cell(row, i) === name);
    grid.drop(grid.startingWith(first[0]).filter(isCopy), "repeats the header");
  }
  dropFootnotes(grid, shape);
  if (totals !== false)
    grid.drop(new Totals(grid, shape, { totals, mark, holdsItems }).find(), "sums up other rows");
  const named = header?.length ?? 0;
  const widest = given === false && shape.width > most ? shape.width : Math.max(most, named);
  return { header, width: widthOf(grid, named, widest, !holdsItems) };
}
