// Files with a basket on each line, where a title or a header has to be told from the first basket.

import { askHeader } from "../layout/header.js";
import { DETAIL } from "../layout/words.js";
import type { BasketOptions } from "../options.js";
import { Grid, range, tally } from "../scan/grid.js";
import { BLANKS } from "../scan/scanner.js";
import { openGrid, rarePunctuation } from "../scan/separator.js";
import { fold } from "../scan/text.js";
import { isDate } from "../values/dates.js";
import { isNumber } from "../values/numbers.js";
import type { IdentifiedBaskets } from "./identified.js";
import { startsWithIds } from "./ids.js";
import type { ItemNames } from "./items.js";
import { LIST_NAME, unwrapLines } from "./lists.js";
import { nearlyAll, SAMPLE_ROWS, standsApart } from "./samples.js";

const TITLE_ROWS = 10;
const FEW_BASKETS = 20;

/** What titles and an export's details have, and the names of products do not. */
const TITLE =
  /\d{4}-\d\d|:$|^(?=.* ).*\b(baskets|transactions|orders|purchases|sales|report|export(ed)?|generated)\b/i;

/** Splits the lines, whose blanks and quotes may belong to items or to lists. */
export function openLines(text: string, options: BasketOptions): Grid {
  const grid = openGrid(text, options, false);
  if (options.separator !== undefined || grid.isDeclared) return grid;
  const unwrapped = unwrapLines(grid.text);
  if (unwrapped !== undefined) return new Grid(unwrapped, "\t", { notes: grid.notes });
  const { knownItems } = options;
  return grid.separator === BLANKS && knownItems && areBlanksInItems(grid, knownItems)
    ? new Grid(grid.text, rarePunctuation(text), { notes: grid.notes })
    : grid;
}

/** Where items have blanks, only lines made of known words show that blanks also part them. */
function areBlanksInItems(grid: Grid, knownItems: readonly string[]): boolean {
  const known = new Set(knownItems.map(fold));
  const isKnown = (text: string): boolean => known.has(fold(text));
  const lines = grid.top(SAMPLE_ROWS).filter((words) => words.length > 1);
  if (lines.some((words) => isKnown(words.join(" ")))) return true;
  return (
    knownItems.some((item) => item.includes(" ")) && !lines.some((words) => words.every(isKnown))
  );
}

/** How many of the first rows share no item with the others, and read like a title. */
export function titleRows(grid: Grid, rows: string[][]): number {
  const isTitle = (cells: string[], row: number): boolean => {
    const phrases = grid.separator === BLANKS ? [cells.join(" ")] : cells;
    const isDetail =
      phrases.length === 1 &&
      /^[^:]+: /.test(phrases[0]) &&
      !rows
        .slice(Math.min(TITLE_ROWS, rows.length >> 1))
        .join()
        .includes(": ");
    return (
      (phrases.length === 1 || (phrases.length === 2 && DETAIL.test(phrases[0]))) &&
      (TITLE.test(phrases[0]) || isDetail) &&
      standsApart(cells, rows.slice(row + 1))
    );
  };
  const count = rows
    .slice(0, Math.min(TITLE_ROWS, rows.length - 1))
    .findIndex((cells, row) => !isTitle(cells, row));
  return Math.max(0, count);
}

/** For a header such as "Item 1, Item 2" or "id, Item 1, Item 2", its first column of items; or -1. */
export function numberedHeader([top = [], ...rest]: string[][]): number {
  return [0, 1].findIndex((from) => {
    const names = top.slice(from);
    const [, stem, start] = /^(\D*)([01])$/.exec(names[0] ?? "") ?? [];
    if (names.length < 2 || !names.every((name, i) => name === `${stem}${Number(start) + i}`))
      return false;
    const isLikeNames = (item: string): boolean =>
      item.startsWith(stem) && isNumber(item.slice(stem.length));
    return (
      rest.length > 0 &&
      rest.every((cells) => cells.length <= top.length && !cells.slice(from).some(isLikeNames))
    );
  });
}

/** Whether the first row has words that no other has, where the others share their items. */
function mayBeHeader(
  grid: Grid,
  [top, ...rest]: string[][],
  knownItems: readonly string[] = [],
): boolean {
  const cells = top.filter((cell) => cell !== "");
  const hasWords = cells.some((cell) => /^\D{2,}$|\D\D \d/.test(cell));
  if (!hasWords || rest.length < 3 || !standsApart(cells, rest)) return false;
  // In a short file, a line like the others may well have its items to itself.
  const isLikeBasket =
    cells.length > 1 &&
    !grid.followsGap(1) &&
    rest.some((row) => row.length > cells.length) &&
    /\p{Lu}/u.test(cells.join()) === /\p{Lu}/u.test(rest.join());
  if (isLikeBasket && rest.length < FEW_BASKETS) return false;
  const uses = tally(rest.flat());
  if (!nearlyAll(rest, (row) => row.some((item) => item !== "" && uses.get(item) !== 1)))
    return false;
  const own = new Set(cells.map((cell) => cell.toLowerCase()));
  const hasOwn = (items: readonly string[]): boolean =>
    items.some((item) => own.has(item.toLowerCase()));
  return !hasOwn(knownItems) && !range(1, grid.rows).some((row) => hasOwn(grid.cells(row)));
}

/** `rows` are the first of the grid, which has no title. */
export function fromLines(
  grid: Grid,
  rows: string[][],
  names: ItemNames,
  options: BasketOptions,
): IdentifiedBaskets {
  const [top, ...rest] = rows;
  const numbered = numberedHeader(rows);
  const hasIds = !options.layout && startsWithIds(rows);
  // pandas names an unnamed column 0.
  const namesLists =
    top.length === 1 && (LIST_NAME.test(top[0]) || (top[0] === "0" && !rest.flat().some(isNumber)));
  const isHeader =
    options.header ??
    (numbered >= 0 || (hasIds && !/\d/.test(top[0])) || (namesLists && standsApart(top, rest)));
  if (
    !isHeader &&
    options.header === undefined &&
    !options.layout &&
    !hasIds &&
    mayBeHeader(grid, rows, options.knownItems)
  )
    throw askHeader(grid, 0, "may be a title or the first basket, as no other line has its words");
  if (isHeader) grid.drop([0], "is a header");

  const idNames = hasIds || (isHeader && numbered > 0) ? [(isHeader && top[0]) || "id"] : [];
  if (idNames.length > 0)
    grid.note(0, "The first cell of each line is taken as its id, and is no item.");
  // Digits alone may be a product's code, and so may a cell like the next one.
  const hasDate = ([, second = "", third = ""]: string[]): boolean =>
    /\D/.test(second) && isDate(second) && !isDate(third);
  if (idNames.length > 0 && !options.layout && (isHeader ? rest : rows).every(hasDate)) {
    idNames.push("date");
    grid.note(0, "The date that follows each id is no item.");
  }
  if (!options.exactItems && rows.every((cells) => cells.slice(-2).join() === "-1,-2")) {
    for (const mark of ["-1", "-2"]) names.pad(mark);
    grid.note(0, "As in SPMF's sequences, -1 and -2 are separators and no items.");
  }
  const baskets: string[][] = [];
  const items: string[] = [];
  for (let row = 0; row < grid.rows; row++) {
    let size = 0;
    for (let column = idNames.length, width = grid.width(row); column < width; column++) {
      const item = names.of(grid.cell(row, column));
      if (item !== "") items[size++] = item;
    }
    baskets.push(items.slice(0, size));
  }
  const idsOf = (row: number): string[] => idNames.map((_, column) => grid.cell(row, column));
  return { baskets: names.unify(baskets, grid), idNames, idsOf };
}
