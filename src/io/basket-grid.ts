// Splits a file with a basket on each line, where blanks and quotes may belong to items or lists.
import { Grid } from "./grid.js";
import { unwrapLines } from "./item-lists.js";
import type { BasketOptions } from "./options.js";
import { BLANKS } from "./scanner.js";
import { openGrid, rarePunctuation } from "./separator.js";
import { fold } from "./text.js";

const SAMPLE_ROWS = 1000;
const SAMPLE_LENGTH = 10_000;

/** The label of a line, as in "T1: tea, milk". */
const LABEL = /^[ \t]*[a-z#]*\d+ ?:[ \t]+/gim;

function withoutLabels(text: string): string {
  const lines = text
    .slice(0, SAMPLE_LENGTH)
    .split(/[\r\n]+/)
    .filter((line) => line.trim());
  const labelled = lines.filter((line) => line.search(LABEL) === 0);
  return 2 * labelled.length > lines.length ? text.replace(LABEL, "") : text;
}

export function openBaskets(whole: string, { separator, knownItems }: BasketOptions): Grid {
  const text = withoutLabels(whole);
  const grid = openGrid(text, separator, false);
  if (separator !== undefined) return grid;
  const unwrapped = unwrapLines(text);
  if (unwrapped !== undefined) return new Grid(unwrapped, "\t");
  return grid.separator === BLANKS && knownItems && areBlanksInItems(grid, knownItems)
    ? openGrid(text, rarePunctuation(text), false)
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
