// Several items in one cell: "milk,bread", or "['milk', 'bread']" as Python, JSON and R print them.
import { Grid } from "../scan/grid.js";
import { NO_SEPARATOR } from "../scan/scanner.js";

/** The name of a column of whole baskets. */
export const LIST_NAME = /^(item|product|basket|transaction|order|purchase|cart)s?([ _]?list)?$/i;

/** Stands on the line of an empty basket, which would else be no row. */
export const NO_ITEMS = "\0";

const MARKS = ["|", ";", ","];
const BRACKETED = /^(?:\[(.*)\]|(?:frozenset\()?\{(.*)\}\)?|c?\((['"].*)\))$/s;
const LITERAL = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|([^,\s][^,]*)/g;

/** With a smaller share of lists, cells hold single items, a few of which have commas. */
const LEAST_LISTS = 0.2;

const SAMPLE_ROWS = 200;

const isBracketed = (cell: string): boolean => BRACKETED.test(cell);

/** The mark that most of these cells have. */
export function listMark(cells: string[]): string {
  const counts = MARKS.map((mark) => cells.filter((cell) => cell.includes(mark)).length);
  return MARKS[counts.lastIndexOf(Math.max(...counts))];
}

export function isItemList(cell: string, mark: string): boolean {
  return cell.includes(mark) || isBracketed(cell);
}

export function areOftenLists(cells: string[], mark: string): boolean {
  return cells.filter((cell) => isItemList(cell, mark)).length >= LEAST_LISTS * cells.length;
}

export function splitList(cell: string, mark: string): string[] {
  const inner = BRACKETED.exec(cell)?.slice(1).join("");
  if (inner === undefined) return cell.split(mark).map((item) => item.trim());
  return Array.from(inner.matchAll(LITERAL), (parts) =>
    parts
      .slice(1)
      .join("")
      .replace(/\\(['"\\])/g, "$1")
      .trim(),
  );
}

/** If each line is one quoted or bracketed list: the same lines, with tabs between their items. */
export function unwrapLines(text: string): string | undefined {
  if (!/^\s*["[{(]/m.test(text.slice(0, 100 * SAMPLE_ROWS))) return undefined;
  const lines = text.split(/\r\n?|\n/, SAMPLE_ROWS).map((line) => line.trim());
  const unquoted = (line: string): string => new Grid(line, NO_SEPARATOR).cell(0, 0);
  const bare = (line: string): string => line.replace(/(?<![,;\s])[,;\s]+$/, "").trim();
  const isWrapped = (line: string): boolean => isBracketed(line) || unquoted(line) !== line;
  const filled = lines.map(bare).filter((line) => line !== "");
  const wrapped = filled.filter(isWrapped).map(unquoted);
  const mark = listMark(wrapped);
  const isSplit = (line: string): boolean => !isWrapped(line) && /[,;|\t"]/.test(line);
  if (!wrapped.some((cell) => isItemList(cell, mark)) || filled.some(isSplit)) return undefined;
  return text.replace(/[^\r\n]+/g, (line) => {
    const items = splitList(bare(line) && unquoted(bare(line)), mark);
    return items.length > 0 ? items.join("\t") : NO_ITEMS;
  });
}
