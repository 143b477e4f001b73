// Tells a title or a header from the first basket, in a file with one on each line.

import { badInput, listNames } from "../../core/refusal.js";
import { atLine, say, theOption } from "../../core/words.js";
import type { Grid } from "../scan/grid.js";
import { BLANKS } from "../scan/scanner.js";
import { fold } from "../scan/text.js";
import { isNumber } from "../values/numbers.js";

/** How far down a title may reach. */
export const TITLE_ROWS = 10;

/** The share of cells or rows that makes a pattern, so that a few bad ones do not hide it. */
const NEARLY_ALL = 0.8;

const FEW_BASKETS = 20;

/** What titles and an export's details have, and the names of products do not. */
const TITLE =
  /^# |\d{4}-\d\d|\b(baskets|transactions|orders|purchases|sales|report|export(ed)?|generated)\b/i;

/** The name of a column of whole baskets. */
export const LIST_NAME = /^(item|product|basket|transaction|order|purchase|cart)s?([ _]?list)?$/i;

export function nearlyAll<Value>(values: Value[], test: (value: Value) => boolean): boolean {
  return values.length > 0 && values.filter(test).length >= NEARLY_ALL * values.length;
}

/** Whether no cell of `top` occurs in `rest`, as is so for titles and names but not for items. */
export function standsApart(top: string[], rest: string[][]): boolean {
  const cells = new Set(top.filter((cell) => cell !== ""));
  return rest.length > 0 && !rest.some((row) => row.some((cell) => cells.has(cell)));
}

/** The rows at the top that hold no known item, and read like a title or end at an empty line. */
export function titleRows(grid: Grid, rows: string[][]): number {
  let title = 0;
  for (let row = 1; row < Math.min(rows.length - 1, TITLE_ROWS); row++) {
    const above = rows[row - 1];
    if (!standsApart(above, rows.slice(row))) break;
    const isSetApart = above.length === 1 && grid.followsGap(row) && !grid.followsGap(row + 1);
    const isShort = above.length <= 2 || grid.separator === BLANKS;
    const readsLikeOne = TITLE.test(above.join(" ")) || isDetail(above, rows.slice(row));
    if (isSetApart || (isShort && readsLikeOne)) title = row;
  }
  return title;
}

export function isLoneName([top = [], ...rest]: string[][]): boolean {
  // pandas names an unnamed column 0.
  const isName = LIST_NAME.test(top[0]) || (top[0] === "0" && !rest.flat().some(isNumber));
  return top.length === 1 && isName && standsApart(top, rest);
}

/** For a header such as "Item 1, Item 2" or "id, Item 1, Item 2", its first column of items; or -1. */
export function numberedHeader([top = [], ...rest]: string[][]): number {
  return [0, 1].findIndex((from) => {
    const names = top.slice(from);
    const [, stem, start] = /^(\D*)([01])$/.exec(names[0] ?? "") ?? [];
    const items = rest.map((cells) => cells.slice(from));
    return (
      names.length > 1 &&
      names.every((name, i) => name === `${stem}${Number(start) + i}`) &&
      items.every((cells) => cells.length <= names.length) &&
      !items.flat().some((item) => item.startsWith(stem) && isNumber(item.slice(stem.length))) &&
      standsApart(names, items)
    );
  });
}

/** "Shop: North" or "Shop:,North", unless items below have colons too. */
function isDetail(cells: string[], below: string[][]): boolean {
  const hasColon = (cell: string): boolean => /:( |$)/.test(cell);
  const isLabelled = cells.every(hasColon) || cells.some((cell) => cell.endsWith(":"));
  const body = below.slice(Math.min(TITLE_ROWS, below.length >> 1));
  return isLabelled && !body.some((row) => row.some(hasColon));
}

/** Whether one of some cells comes again from a row on, in any letter case. */
function recurs(grid: Grid, cells: string[], from: number): boolean {
  const own = new Set(cells.map((cell) => cell.toLowerCase()));
  for (let row = from; row < grid.rows; row++) {
    for (let column = 0; column < grid.width(row); column++) {
      if (own.has(grid.cell(row, column).toLowerCase())) return true;
    }
  }
  return false;
}

/** Refuses a first row of words that no other has, where the others share their items. */
export function checkFirstBasket(
  grid: Grid,
  first: number,
  [top, ...rest]: string[][],
  knownItems: readonly string[] = [],
): void {
  const cells = top.filter((cell) => cell !== "");
  const hasWords = cells.some((cell) => /^\D{2,}$|\D\D \d/.test(cell));
  if (!hasWords || rest.length < 3 || !standsApart(cells, rest)) return;
  // In a short file, a line like the others may well have its items to itself.
  const isLikeBasket =
    cells.length > 1 &&
    rest.some((row) => row.length > cells.length) &&
    /\p{Lu}/u.test(cells.join()) === /\p{Lu}/u.test(rest.join());
  if (isLikeBasket && rest.length < FEW_BASKETS) return;
  const uses = new Map<string, number>();
  for (const item of rest.flat()) uses.set(item, (uses.get(item) ?? 0) + 1);
  if (!nearlyAll(rest, (row) => row.some((item) => item !== "" && uses.get(item) !== 1))) return;
  const known = new Set(knownItems.map(fold));
  if (cells.some((cell) => known.has(fold(cell))) || recurs(grid, cells, first + 1)) return;
  throw badInput([
    say`${atLine(grid.line(first))} (${listNames(cells)}) may be a title or the first basket, as no other `,
    say`line has its words. Tell whether it is a header with ${theOption("header")}.`,
  ]);
}
