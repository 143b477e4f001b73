import { lineEnds } from "../messages.js";
import { Notes } from "../notes.js";
import { scanCells } from "./scanner.js";

/**
 * Where the cells of delimited text lie. It makes no string until one is asked for, so numbers can
 * be read in place: a parser that gives strings spends most of its time making and freeing them.
 * Lines without content are no rows. Any other leaves the grid only as the header or with a note.
 */
export class Grid {
  readonly text: string;
  readonly separator: string;
  readonly notes: Notes;
  /** Whether the file's format says that the first row names the columns, and the rest are data. */
  readonly isDeclared: boolean;
  rows: number;
  /** The start and the end of each cell, inside its quotes. */
  readonly bounds: Int32Array;
  /** Where each row begins and ends in `bounds`. */
  readonly firsts: Int32Array;
  readonly ends: Int32Array;
  /** The last place whose line was asked for, so that going down a file counts each line once. */
  #counted = { place: 0, line: 1 };

  constructor(
    text: string,
    separator: string,
    {
      maxRows = Number.POSITIVE_INFINITY,
      notes = new Notes(),
      isDeclared = false,
      typed = false,
    } = {},
  ) {
    const { bounds, firsts, rows } = scanCells(text, separator, maxRows, typed);
    this.text = text;
    this.separator = separator;
    this.notes = notes;
    this.isDeclared = isDeclared;
    this.rows = rows;
    this.bounds = bounds;
    this.firsts = firsts;
    this.ends = firsts.slice(1, rows + 1);
  }

  /** The number of cells in a row, with the empty ones. */
  width(row: number): number {
    return (this.ends[row] - this.firsts[row]) >> 1;
  }

  /** The number of cells up to the last one with content. */
  filled(row: number): number {
    let width = this.width(row);
    while (width > 0 && this.cell(row, width - 1) === "") width--;
    return width;
  }

  /** Where a cell starts in the text, or with `side` 1 where it ends. */
  place(row: number, column = 0, side = 0): number {
    return this.bounds[this.firsts[row] + 2 * column + side];
  }

  /** A row as it is written, with the blanks before it. */
  source(row: number): string {
    let from = this.place(row);
    while (from > 0 && ' \t"'.includes(this.text[from - 1])) from--;
    return this.text.slice(from, this.bounds[this.ends[row] - 1]);
  }

  /** A cell without its quotes; empty past the end of its row. */
  written(row: number, column: number): string {
    const at = this.firsts[row] + 2 * column;
    if (!(at < this.ends[row])) return "";
    const start = this.bounds[at];
    const cell = this.text.slice(start, this.bounds[at + 1]);
    return start > 0 && this.text[start - 1] === '"' ? cell.replaceAll('""', '"') : cell;
  }

  /** The same without its outer blanks. */
  cell(row: number, column: number): string {
    return this.written(row, column).trim();
  }

  /** The cells of a row, up to the last one with content. */
  cells(row: number): string[] {
    const cells: string[] = [];
    for (let column = 0, end = this.filled(row); column < end; column++)
      cells.push(this.cell(row, column));
    return cells;
  }

  /** The cells of some rows from the top. */
  top(rows: number): string[][] {
    return range(0, Math.min(rows, this.rows)).map((row) => this.cells(row));
  }

  /** The rows whose first cell begins with some text. */
  startingWith(start: string): number[] {
    const { text, bounds, firsts } = this;
    const rows: number[] = [];
    if (!text.includes(start, this.place(0))) return rows;
    for (let row = 0; row < this.rows; row++)
      if (text.startsWith(start, bounds[firsts[row]])) rows.push(row);
    return rows;
  }

  /** The line of the file on which a row starts, from 1. */
  line(row: number): number {
    const place = this.place(row) ?? 0;
    const from = place < this.#counted.place ? { place: 0, line: 1 } : this.#counted;
    this.#counted = { place, line: from.line + lineEnds(this.text, from.place, place) };
    return this.#counted.line;
  }

  /** The lines without content just above a row. */
  gapAbove(row: number): string[] {
    let from = this.place(row);
    while (from > 0 && `${this.separator} \t\r\n"`.includes(this.text[from - 1])) from--;
    return this.text
      .slice(from, this.place(row))
      .split(/\r*\n|\r/)
      .slice(1, -1);
  }

  followsGap(row: number): boolean {
    return this.gapAbove(row).length > 0;
  }

  /** Notes a guess that a row led to. */
  note(row: number, text: string): void {
    this.notes.guess(this.line(row), text);
  }

  /** Takes out some rows, given in order. Only the header goes without a `reason` for its note. */
  drop(rows: readonly number[], reason?: string): void {
    if (reason)
      this.notes.leaveOut(
        rows.map((row) => this.line(row)),
        reason,
      );
    for (const places of [this.firsts, this.ends]) {
      for (const [i, row] of rows.entries())
        places.copyWithin(row - i, row + 1, rows[i + 1] ?? this.rows);
    }
    this.rows -= rows.length;
  }
}

export const range = (from: number, to: number): number[] =>
  Array.from({ length: to - from }, (_, i) => from + i);

/** How often each value occurs. */
export function tally<Value>(values: Value[]): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** The most common of some numbers, and the greater on a tie. */
export const mostCommon = (values: number[]): number =>
  [...tally(values)].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
