import { lineAt } from "../messages.js";
import { type Scan, scanCells } from "./scanner.js";

/**
 * Where the cells of delimited text lie. It makes no string until one is asked for, so numbers can
 * be read in place: a parser that gives strings spends most of its time making and freeing them.
 * Rows without any content are left out.
 */
export class Grid {
  readonly text: string;
  readonly separator: string;
  rows: number;
  /** The start and the end of each cell, inside its quotes. */
  readonly bounds: Int32Array;
  /** Where each row begins in `bounds`, and then where the last one ends. */
  readonly firsts: Int32Array;

  constructor(
    text: string,
    separator: string,
    { from = 0, maxRows = Number.POSITIVE_INFINITY, typed = false }: Partial<Scan> = {},
  ) {
    this.text = text;
    this.separator = separator;
    const { bounds, firsts, rows } = scanCells(text, separator, { from, maxRows, typed });
    this.bounds = bounds;
    this.firsts = firsts;
    this.rows = rows;
  }

  /** The number of cells in a row, with the empty ones. */
  width(row: number): number {
    return (this.firsts[row + 1] - this.firsts[row]) / 2;
  }

  /** The number of cells up to the last one with content. */
  filled(row: number): number {
    let width = this.width(row);
    while (width > 0 && this.cell(row, width - 1) === "") width--;
    return width;
  }

  /** Whether the last of so many columns has anything in a row. */
  reaches(row: number, columns: number): boolean {
    const at = this.firsts[row] + 2 * (columns - 1);
    return at < this.firsts[row + 1] && this.bounds[at + 1] > this.bounds[at];
  }

  /** A row as it is written, with the blanks before it. */
  source(row: number): string {
    return this.text.slice(this.#margin(row), this.bounds[this.firsts[row + 1] - 1]);
  }

  /** Whether the cells of two rows in a column start or end at the same place in their lines. */
  linesUp(row: number, other: number, column: number): boolean {
    const place = (own: number, side: number): number =>
      this.bounds[this.firsts[own] + 2 * column + side] - this.#margin(own);
    return place(row, 0) === place(other, 0) || place(row, 1) === place(other, 1);
  }

  #margin(row: number): number {
    let at = this.#start(row);
    while (at > 0 && ' \t"'.includes(this.text[at - 1])) at--;
    return at;
  }

  /** A cell without its quotes and outer blanks; empty past the end of its row. */
  cell(row: number, column: number): string {
    const at = this.firsts[row] + 2 * column;
    if (at >= this.firsts[row + 1]) return "";
    const start = this.bounds[at];
    const cell = this.text.slice(start, this.bounds[at + 1]).trim();
    return start > 0 && this.text[start - 1] === '"' ? cell.replaceAll('""', '"') : cell;
  }

  /** The cells of a row, up to the last one with content. */
  cells(row: number): string[] {
    return Array.from({ length: this.filled(row) }, (_, column) => this.cell(row, column));
  }

  /** The cells of some rows from the top. */
  top(rows: number): string[][] {
    return Array.from({ length: Math.min(rows, this.rows) }, (_, row) => this.cells(row));
  }

  /** The line of the file on which a row starts, from 1. */
  line(row: number): number {
    return lineAt(this.text, this.#start(row));
  }

  /** Whether an empty row lies above this one. */
  followsGap(row: number): boolean {
    return this.gapAbove(row).length > 0;
  }

  /** The lines without content between a row and the one before it. */
  gapAbove(row: number): string[] {
    const end = this.bounds
      .subarray(this.firsts[row - 1], this.firsts[row])
      .reduce((a, b) => Math.max(a, b));
    return this.text
      .slice(end, this.#start(row))
      .split(/\r*\n|\r/)
      .slice(1, -1);
  }

  /** Takes some rows out. */
  drop(rows: ReadonlySet<number>): void {
    const { bounds, firsts } = this;
    let kept = [...rows].reduce((a, b) => Math.min(a, b));
    for (let row = kept, size = firsts[kept]; row < this.rows; row++) {
      if (rows.has(row)) continue;
      const [from, to] = [firsts[row], firsts[row + 1]];
      bounds.copyWithin(size, from, to);
      size += to - from;
      firsts[++kept] = size;
    }
    this.rows = kept;
  }

  /** Where a row starts in the text. A ditto mark has the bounds of the cell above, so it is passed. */
  #start(row: number): number {
    const { bounds, firsts } = this;
    for (let at = firsts[row]; row > 0 && at < firsts[row + 1]; at += 2) {
      if (
        bounds[at] !== bounds[at - firsts[row] + firsts[row - 1]] ||
        this.width(row) !== this.width(row - 1)
      )
        return bounds[at];
    }
    return bounds[firsts[row]];
  }
}

/** The most common of some widths, and the greater on a tie. */
export function usualWidth(widths: number[]): number {
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}
