// Splits a file with a basket on each line, where blanks and quotes may belong to items or lists.

import type { BasketOptions } from "../options.js";
import { Grid } from "../scan/grid.js";
import { BLANKS } from "../scan/scanner.js";
import { openGrid, rarePunctuation } from "../scan/separator.js";
import { fold } from "../scan/text.js";
import { withoutLabels } from "./basket-ids.js";
import { unwrapLines } from "./item-lists.js";

const SAMPLE_ROWS = 1000;

export function openBaskets(whole: string, options: BasketOptions): Grid {
  const { separator, knownItems, layout, onNote } = options;
  const text = layout ? whole : withoutLabels(whole, onNote);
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
