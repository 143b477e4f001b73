// Which rows may be summaries, and what becomes of one that may be data as well.

import { badInput, describe } from "../../core/refusal.js";
import { atLine, say, theOption } from "../../core/words.js";
import type { TableOptions } from "../options.js";
import type { Grid } from "../scan/grid.js";
import { labelOf, labelsOf, PLAIN_SUMMARY, PLAIN_TOTAL } from "./summary-labels.js";

/** Fewer digits than this may agree by chance. A label that reads as a summary counts as one. */
export const TELLING_DIGITS = 3;

/** How far to the right a lone "Total" is looked for. */
const LABEL_COLUMNS = 4;

export const MAY_BE_EITHER = "and may be data or follow from the other rows";
export const NO_SUM = "but is not the sum of the other rows";

export interface SummaryOptions extends Pick<TableOptions, "totals" | "onNote"> {
  /** Whether rows have the name of a basket and an item, such as "Colgate Total". */
  readonly holdsItems: boolean;
}

/** A table whose data starts on row `first`. */
export interface Body extends SummaryOptions {
  readonly grid: Grid;
  readonly first: number;
}

/** The label of a row, unless it is known to be data. */
export function openLabel({ grid, totals, holdsItems }: Body, row: number): string {
  const words = labelsOf(grid, row);
  const isItem = holdsItems && words.length > 1 && !words.some((word) => PLAIN_SUMMARY.test(word));
  return totals === false || isItem ? "" : words.join(" ");
}

/** A cell such as "Total", wherever it stands among the first. */
export function totalCell({ grid, totals }: Body, row: number): string | undefined {
  for (let column = 0; column < LABEL_COLUMNS && totals !== false; column++)
    if (PLAIN_TOTAL.test(grid.cell(row, column))) return grid.cell(row, column);
  return undefined;
}

/** A row that may be a summary or data is refused, unless the option says that it is one. */
export function settle(body: Body, row: number, finding: string): true {
  if (body.totals) return true;
  const label = labelOf(body.grid, row) || totalCell(body, row);
  throw badInput([
    say`${atLine(body.grid.line(row))} ${label ? `is labelled ${describe(label)}` : "has no label"}, `,
    `${finding}. Remove it if it sums them up, or else give it another label; or tell whether `,
    say`such rows are totals with ${theOption("totals")}.`,
  ]);
}
