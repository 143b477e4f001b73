// Settles, from the cells that tell, how those that could be read in two ways are meant.
import { parseDate } from "./dates.js";
import { parseNumber } from "./numbers.js";
import type { DateOrder, DecimalMark } from "./options.js";

/** Two ways to read a cell, each of which gives NaN for one that does not fit it. */
export interface Notations<Way> {
  readonly ways: readonly [Way, Way];
  readonly parse: (cell: string, way: Way) => number;
}

export const DECIMAL_MARKS: Notations<DecimalMark> = { ways: [".", ","], parse: parseNumber };
export const DATE_ORDERS: Notations<DateOrder> = { ways: ["dmy", "mdy"], parse: parseDate };

/** The way of the first cell that fits just one. */
export function wayShown<Way>(
  { ways, parse }: Notations<Way>,
  cells: Iterable<string>,
): Way | undefined {
  for (const cell of cells) {
    const fitting = ways.filter((way) => !Number.isNaN(parse(cell, way)));
    if (fitting.length === 1) return fitting[0];
  }
  return undefined;
}

/** The mark that a lone cell such as 1.234 or 1,234 has in files with this separator, if any. */
export function customaryMark(cell: string, separator: string): DecimalMark | undefined {
  return separator === "," || (separator !== ";" && cell.includes(".")) ? "." : undefined;
}
