// Settles, from the cells that tell, how those that could be read in two ways are meant.

import type { DateOrder, DecimalMark } from "../options.js";
import { parseDate, SHORT_DATE } from "./dates.js";
import { parseNumber } from "./numbers.js";

/** Two ways to read a cell, each of which gives NaN for one that does not fit it. */
export interface Notations<Way> {
  readonly ways: readonly [Way, Way];
  readonly parse: (cell: string, way: Way) => number;
}

export const DECIMAL_MARKS: Notations<DecimalMark> = { ways: [".", ","], parse: parseNumber };
export const DATE_ORDERS: Notations<DateOrder> = { ways: ["dmy", "mdy"], parse: parseDate };

export const DAY = 86_400_000;

const spanOf = (times: number[]): number => Math.max(...times) - Math.min(...times);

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

/**
 * Whether cells such as 1.200 stand beside whole numbers that suggest thousands: all below 1000,
 * and either far greater than 1.2 or lacking the zeros that it keeps.
 */
function mayBeThousands(cells: Iterable<string>): boolean {
  let greatestWhole = 0;
  let greatestDotted = 0;
  let leastDotted = Number.POSITIVE_INFINITY;
  let keepsZeros = false;
  for (const cell of cells) {
    const size = Math.abs(parseNumber(cell, "."));
    if (Number.isNaN(size)) continue;
    if (cell.includes(".")) greatestDotted = Math.max(greatestDotted, size);
    else greatestWhole = Math.max(greatestWhole, size);
    if (cell.includes(".")) leastDotted = Math.min(leastDotted, size);
    keepsZeros ||= /\.\d\d0/.test(cell);
  }
  const standsOut =
    greatestWhole > (keepsZeros ? 1 : 10) * greatestDotted ||
    greatestWhole > Math.max(10 * leastDotted, 99);
  return greatestWhole < 1000 && standsOut;
}

/** The mark that a cell such as 1.234 or 1,234 has, if any, in a `column` where no cell shows it. */
export function customaryMark(
  cell: string,
  column: Iterable<string>,
  separator: string,
): DecimalMark | undefined {
  if (cell.includes(".") && mayBeThousands(column)) return undefined;
  return separator === "," || (separator !== ";" && cell.includes(".")) ? "." : undefined;
}

const UNLIKELY_AGE = 8 * 365 * DAY;

/** Whether dates such as 24-01-31 may well have the year first, by how close together they lie. */
export function mayStartWithYears(cells: string[]): boolean {
  const short = cells.filter((cell) => SHORT_DATE.test(cell));
  if (short.length === 0 || cells.some((cell) => /^\d[-/.]\d\d?[-/.]/.test(cell))) return false;
  const [ymd, dmy, mdy] = (["ymd", "dmy", "mdy"] as const).map((order) =>
    short.map((cell) => parseDate(cell, order)),
  );
  // Yearly and monthly figures are dated on the first or last day of a month.
  const areOnEdges = (times: number[]): boolean =>
    times.every((time) => new Date(time + DAY).getUTCDate() <= 2);
  if (ymd.some(Number.isNaN) || areOnEdges(dmy)) return false;
  // Dashes often follow a short year. Slashes and points seldom do, but a file is seldom very old.
  const isLikely = short[0].includes("-") || areOnEdges(ymd);
  const fits = (times: number[]): boolean => {
    const isOlder = Math.max(...times) + UNLIKELY_AGE < Math.max(...ymd);
    return spanOf(times) <= (isLikely ? 0.5 : isOlder ? 0.9 : 2) * spanOf(ymd);
  };
  return !(fits(dmy) || fits(mdy));
}
