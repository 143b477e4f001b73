// Finds a table among the rows of a file: below any title, and without its totals and footnotes.
import type { Grid } from "./grid.js";
import type { TableOptions } from "./options.js";
import { dropSummaries } from "./summary-rows.js";
import { findTop } from "./table-top.js";

/** Rows of a grid. The data runs from `first` up to `end`. */
export interface Extent {
  readonly hasHeader: boolean;
  readonly first: number;
  readonly end: number;
}

/** Takes the rows that are no data out of the grid, if they lie below the header. */
export function findExtent(grid: Grid, { header, onNote }: TableOptions): Extent {
  const { start, hasHeader } = findTop(grid, header);
  const first = start + Number(hasHeader);
  if (start > 0) onNote?.(`The table starts on line ${grid.line(start)}, below a title.`);
  dropSummaries(grid, first, onNote);
  return { hasHeader, first, end: grid.rows };
}
