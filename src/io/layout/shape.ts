import { type Grid, mostCommon, range } from "../scan/grid.js";
import { type CellKind, holdsValue, isValue, kindOf, usualKind } from "../values/cell-kind.js";

export const SAMPLE_ROWS = 100;

/** What the rows of a table look like, against which each line is then held. */
export class Shape {
  /** The first rows that cannot be comments. */
  readonly rows: string[][] = [];
  readonly width: number;
  readonly kinds: CellKind[];
  /** The columns of numbers or dates. */
  readonly valued: number[];

  constructor(grid: Grid) {
    for (let row = 0; row < grid.rows && this.rows.length < SAMPLE_ROWS; row++)
      if (grid.text[grid.place(row)] !== "#") this.rows.push(grid.cells(row));
    // Every row may start with a tag or a colour, such as #ff0000.
    if (this.rows.length < 3 && !this.rows.flat().some(holdsValue))
      this.rows = grid.top(SAMPLE_ROWS);
    // Titles lie in the upper half, and footnotes have one cell.
    const end = this.rows.findLastIndex((cells) => cells.length > 1) + 1;
    const rows = end > 1 ? this.rows.slice(0, end) : this.rows;
    const body = rows.slice(rows.length >> 1);
    this.width = mostCommon(body.map((cells) => cells.length));
    const columns = range(0, Math.max(...body.map((cells) => cells.length)));
    this.kinds = columns.map((column) => usualKind(body.map((cells) => cells[column] ?? "")));
    this.valued = columns.filter((column) => isValue(this.kinds[column]));
  }

  /** Whether a row has a value where the others have theirs. */
  hasValues(cells: string[]): boolean {
    return this.valued.some((column) => holdsValue(cells[column]));
  }

  /** The text that a row has where the others have values. */
  words(cells: string[]): string[] {
    return this.valued
      .map((column) => cells[column] ?? "")
      .filter((cell) => kindOf(cell) === "text");
  }

  get startsWithValues(): boolean {
    return this.valued[0] === 0;
  }
}
