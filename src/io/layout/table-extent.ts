// Finds a table among the rows of a file: below any title, and without its totals and footnotes.

import type { TableOptions } from "../options.js";
import type { Grid } from "../scan/grid.js";
import { isNoValue, isValue, kindOf } from "../values/cell-kind.js";
import { dropSummaries } from "./summary-rows.js";
import { findTop } from "./table-top.js";

/** Rows of a grid. The data runs from `first` up to `end`. */
export interface Extent {
  readonly hasHeader: boolean;
  readonly first: number;
  readonly end: number;
}

const UNIT_OR_RULE = /^(:?[-=_]{2,}:?|[\p{Sc}%]|\([^\d\p{Sc}].*\)|\[[^\d'"].*\])$/u;

/** Whether a row below the header has a rule of dashes, or units such as (kg) and $, above values. */
function isUnderline(grid: Grid, row: number): boolean {
  if (row + 1 >= grid.rows) return false;
  const cells = grid.cells(row);
  const isUnit = (cell: string): boolean => UNIT_OR_RULE.test(cell);
  return (
    cells.every((cell) => isUnit(cell) || isNoValue(cell)) &&
    cells.some((cell, column) => isUnit(cell) && isValue(kindOf(grid.cell(row + 1, column))))
  );
}

/** Takes the rows that are no data out of the grid, if they lie below the header. */
export function findExtent(grid: Grid, options: TableOptions, holdsItems: boolean): Extent {
  const { header, onNote } = options;
  const { start, hasHeader } = findTop(grid, header);
  const first = start + Number(hasHeader);
  if (start > 0) onNote?.(`The table starts on line ${grid.line(start)}, below a title.`);
  if (hasHeader && isUnderline(grid, first)) {
    onNote?.(`Line ${grid.line(first)} holds units or a rule, and is left out.`);
    grid.drop(new Set([first]));
  }
  dropSummaries(grid, first, { ...options, holdsItems });
  return { hasHeader, first, end: grid.rows };
}
