// Finds the cells of delimited text, quoted as in RFC 4180, with any mix of line ends.
import { checkLimit } from "../messages.js";
import { isTypedQuote } from "./typed-quotes.js";

/** As a separator, it stands for any run of spaces and tabs. */
export const BLANKS = " ";

/** The separator of a file with one column. */
export const NO_SEPARATOR = "\n";

export const MAX_CELLS = 100_000_000;
const MAX_COLUMNS = 100_000;

const TAB = 9;
const LF = 10;
const SPACE = 32;
const QUOTE = 34;
const DELETE = 127;

/** See `Grid`. With `typed`, a quote that would join two whole rows is a part of its cell. */
export function scanCells(
  text: string,
  separator: string,
  maxRows: number,
  typed: boolean,
): { bounds: Int32Array; firsts: Int32Array; rows: number } {
  const { length } = text;
  // Sized for the worst case, as pages that are never written cost nothing.
  const mostCells = Math.min(length + 1, MAX_CELLS);
  const bounds = new Int32Array(2 * mostCells);
  const firsts = new Int32Array(Math.min(mostCells, maxRows) + 1);
  const padding = separator === "\t" ? SPACE : TAB;
  // The next of each character that ends a cell. indexOf finds it faster than a loop would.
  let nextSeparator = -1;
  let nextTab = separator === BLANKS ? -1 : length;
  let nextFeed = -1;
  let nextReturn = -1;
  let rows = 0;
  let size = 0;
  let hasContent = false;
  for (let at = 0; at <= length && rows < maxRows; at++) {
    let code = at < length ? text.charCodeAt(at) : LF;
    while (code === SPACE || code === padding) code = ++at < length ? text.charCodeAt(at) : LF;
    let closing = code === QUOTE ? closingQuote(text, at, separator) : -1;
    if (code === QUOTE && typed && rows > 0) {
      if (nextFeed < at) nextFeed = find(text, "\n", at);
      if (nextReturn < at) nextReturn = find(text, "\r", at);
      const width = (firsts[rows] - firsts[rows - 1]) >> 1;
      const leavesLine = closing < 0 || closing > Math.min(nextFeed, nextReturn);
      if (leavesLine && isTypedQuote(text, separator, at, closing, width)) closing = -1;
    }
    const start = closing < 0 ? at : at + 1;
    at = Math.max(at, closing);
    if (nextSeparator < at) nextSeparator = find(text, separator, at);
    if (nextTab < at) nextTab = find(text, "\t", at);
    if (nextFeed < at) nextFeed = find(text, "\n", at);
    if (nextReturn < at) nextReturn = find(text, "\r", at);
    const lineEnd = Math.min(nextFeed, nextReturn);
    at = Math.min(nextSeparator, nextTab, lineEnd);
    const end = closing < 0 ? at : closing;
    if (size === bounds.length) checkLimit(mostCells + 1, MAX_CELLS, "cells");
    bounds[size++] = start;
    bounds[size++] = end;
    hasContent ||= end > start && !isBlank(text, start, end);
    checkLimit((size - firsts[rows]) >> 1, MAX_COLUMNS, "columns");
    if (at < lineEnd) continue;
    if (hasContent) firsts[++rows] = size;
    else size = firsts[rows];
    hasContent = false;
  }
  return { bounds, firsts, rows };
}

function find(text: string, character: string, from: number): number {
  const at = text.indexOf(character, from);
  return at < 0 ? text.length : at;
}

function isBlank(text: string, start: number, end: number): boolean {
  const code = text.charCodeAt(start);
  return (code <= SPACE || code >= DELETE) && text.slice(start, end).trim() === "";
}

/** The quote that ends a quoted cell, or -1 where the opening one is just a part of the text. */
function closingQuote(text: string, opening: number, separator: string): number {
  let closing = text.indexOf('"', opening + 1);
  while (closing >= 0 && text[closing + 1] === '"') closing = text.indexOf('"', closing + 2);
  if (closing < 0) return -1;
  let after = closing + 1;
  while (text[after] !== separator && (text[after] === " " || text[after] === "\t")) after++;
  const next = text[after] ?? "\n";
  const ends = next === separator || next === "\n" || next === "\r";
  return ends || (separator === BLANKS && after > closing + 1) ? closing : -1;
}
