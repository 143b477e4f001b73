import { checkLimit } from "./messages.js";

/** As a separator, it stands for any run of spaces and tabs. */
export const BLANKS = " ";

/** The separator of a file with one column. */
export const NO_SEPARATOR = "\n";

const MAX_CELLS = 100_000_000;

const TAB = 9;
const LF = 10;
const CR = 13;
const SPACE = 32;
const QUOTE = 34;

/**
 * Where the cells of delimited text lie. It makes no string until one is asked for, so numbers can
 * be read in place: a parser that gives strings spends most of its time making and freeing them.
 * Rows without any content are left out.
 */
export class Grid {
  readonly text: string;
  readonly separator: string;
  readonly rows: number;
  /** The start and the end of each cell, inside its quotes. */
  readonly bounds: Int32Array;
  /** Where each row begins in `bounds`, and then where the last one ends. */
  readonly firsts: Int32Array;

  constructor(text: string, separator: string, from = 0, maxRows = Number.POSITIVE_INFINITY) {
    this.text = text;
    this.separator = separator;
    // Sized for the worst case, as pages that are never written cost nothing.
    const mostCells = Math.min(text.length + 1, MAX_CELLS);
    this.bounds = new Int32Array(2 * mostCells);
    this.firsts = new Int32Array(Math.min(mostCells, maxRows) + 1);
    let rows = 0;
    for (let at = from; at < text.length && rows < maxRows; ) {
      at = this.#scanRow(at, rows);
      if (this.firsts[rows + 1] > this.firsts[rows]) rows++;
    }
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

  /** A cell without its quotes and outer blanks; empty past the end of its row. */
  cell(row: number, column: number): string {
    const at = this.firsts[row] + 2 * column;
    if (at >= this.firsts[row + 1]) return "";
    const start = this.bounds[at];
    const cell = this.text.slice(start, this.bounds[at + 1]).trim();
    return start > 0 && this.text.charCodeAt(start - 1) === QUOTE
      ? cell.replaceAll('""', '"')
      : cell;
  }

  /** The cells of a row, up to the last one with content. */
  cells(row: number): string[] {
    return Array.from({ length: this.filled(row) }, (_, column) => this.cell(row, column));
  }

  /** The cells of some rows from the top. */
  top(rows: number): string[][] {
    return Array.from({ length: Math.min(rows, this.rows) }, (_, row) => this.cells(row));
  }

  /** The line of the file on which a row starts, from 1. It counts, so it is slow far down. */
  line(row: number): number {
    const { text } = this;
    let line = 1;
    for (let at = this.bounds[this.firsts[row]] - 1; at >= 0; at--) {
      const code = text.charCodeAt(at);
      if (code === LF || (code === CR && text.charCodeAt(at + 1) !== LF)) line++;
    }
    return line;
  }

  /** Notes the cells of one row, unless all are empty, and gives the start of the next. */
  #scanRow(from: number, row: number): number {
    const { text, bounds, firsts } = this;
    const { length } = text;
    const separator = this.separator.charCodeAt(0);
    const twin = separator === SPACE ? TAB : separator;
    const padding = separator === TAB ? SPACE : TAB;
    const highest = Math.max(separator, CR);
    let size = firsts[row];
    let hasContent = false;
    let at = from;
    let code: number;
    do {
      code = at < length ? text.charCodeAt(at) : LF;
      while (code === SPACE || code === padding) code = ++at < length ? text.charCodeAt(at) : LF;
      const closing = code === QUOTE ? this.#closingQuote(at) : -1;
      const start = closing < 0 ? at : at + 1;
      for (at = Math.max(at, closing); ; at++) {
        code = at < length ? text.charCodeAt(at) : LF;
        if (code > highest) continue;
        if (code === separator || code === LF || code === CR || code === twin) break;
      }
      const end = closing < 0 ? at : closing;
      if (size === bounds.length) checkLimit(size / 2 + 1, MAX_CELLS, "cells");
      bounds[size++] = start;
      bounds[size++] = end;
      hasContent ||=
        end > start && (isVisibleAscii(text, start) || /\S/.test(text.slice(start, end)));
      at++;
    } while (code !== LF && code !== CR);
    firsts[row + 1] = hasContent ? size : firsts[row];
    return code === CR && at < length && text.charCodeAt(at) === LF ? at + 1 : at;
  }

  /** The quote that ends a quoted cell, or -1 where the opening one is just a part of the text. */
  #closingQuote(opening: number): number {
    const { text, separator } = this;
    let closing = text.indexOf('"', opening + 1);
    while (closing >= 0 && text[closing + 1] === '"') closing = text.indexOf('"', closing + 2);
    if (closing < 0) return -1;
    let after = closing + 1;
    while (text[after] !== separator && (text[after] === " " || text[after] === "\t")) after++;
    const next = text[after] ?? "\n";
    const ends = next === separator || next === "\n" || next === "\r";
    return ends || (separator === BLANKS && after > closing + 1) ? closing : -1;
  }
}

function isVisibleAscii(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  return code > SPACE && code < 127;
}

/** The most common of some widths, and the greater on a tie. */
export function usualWidth(widths: number[]): number {
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}
