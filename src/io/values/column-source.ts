import type { Words } from "../../core/words.js";
import type { QuernError } from "../../index.js";
import type { DecimalMark, TableOptions } from "../options.js";
import type { Grid } from "../scan/grid.js";

/** One column of a grid that holds only data. */
export interface ColumnSource {
  readonly grid: Grid;
  readonly column: number;
  readonly options: TableOptions;
  readonly isAnalysed: boolean;
  /** The decimal mark that the table shows, if it does. */
  readonly tableMark: () => DecimalMark | undefined;
  readonly isMarker: (cell: string) => boolean;
  readonly refusal: (row: number, expected: Words) => QuernError;
  /** Notes what follows the column's name in a sentence. */
  readonly guess: (row: number, finding: string) => void;
}

export function* cellsOf({ grid, column }: ColumnSource, from: number): Generator<string> {
  for (let row = from; row < grid.rows; row++) yield grid.cell(row, column);
}

/** Of some ways to read cells, that of the first cell which fits just one. A misfit parses as NaN. */
export function wayShown<Way>(
  ways: readonly Way[],
  parse: (cell: string, way: Way) => number,
  cells: Iterable<string>,
): Way | undefined {
  for (const cell of cells) {
    const fitting = ways.filter((way) => !Number.isNaN(parse(cell, way)));
    if (fitting.length === 1) return fitting[0];
  }
  return undefined;
}
