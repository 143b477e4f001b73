// An x for a table that has none in numbers: its months, its quarters, or the order of its rows.

import { describe } from "../core/refusal.js";
import type { Columns } from "./columns.js";
import { range } from "./scan/grid.js";
import { MONTHS } from "./values/dates.js";

const QUARTER = /^(?:(?:FY ?)?(\d{4})[-/ ]*)?(?:Q([1-4])|([1-4])Q)(?:[-/ ']*(\d{4}|\d\d))?$/i;

/** Each reads a cell as its number in the year, from 1, and that year if the cell has one. */
const PERIODS = [
  {
    unit: "month",
    perYear: 12,
    read(cell: string): number[] {
      const name = cell.toLowerCase().replace(/\.$/, "");
      return [MONTHS.findIndex((month) => name.length > 2 && month.startsWith(name)) + 1];
    },
  },
  {
    unit: "quarter",
    perYear: 4,
    read(cell: string): number[] {
      const [, before, quarter, reversed, after] = QUARTER.exec(cell) ?? [];
      return [Number(quarter ?? reversed), Number(before ?? after)];
    },
  },
];

/** Counts from the start of the earliest year. Without years, rows in order may run into the next. */
function counts(periods: number[][], perYear: number): Float64Array {
  const known = periods.filter(([place]) => place > 0);
  const areDated = known.some(([, year]) => year >= 0);
  const steps = known.map(([place], i) => place - (known[i - 1]?.[0] ?? place));
  const way =
    [1, -1].find((sign) =>
      steps.every((step) => (sign * step + perYear) % perYear <= perYear / 4),
    ) ?? 0;
  let [year, earliest] = [0, Number.POSITIVE_INFINITY];
  for (const [i, period] of known.entries()) {
    if (way * steps[i] < 0) year += way;
    if (!areDated) period[1] = year;
    if (period[1] < earliest) earliest = period[1];
  }
  return Float64Array.from(periods, ([place, own]) =>
    place > 0 ? place + perYear * (own - earliest) : Number.NaN,
  );
}

function countPeriods(table: Columns, column: number): number | undefined {
  if (table.kind(column) !== "text") return undefined;
  const cells = (most: number): string[] =>
    range(0, Math.min(most, table.length)).map((row) => table.text(row, column));
  const top = cells(20);
  const period = PERIODS.find(
    ({ read }) => 2 * top.filter((cell) => read(cell)[0] > 0).length > top.length,
  );
  if (!period) return undefined;
  const values = counts(cells(table.length).map(period.read), period.perYear);
  const row = values.findIndex((value) => value > 0);
  const note = `Column ${describe(table.names[column])} is counted in ${period.unit}s, with ${describe(table.text(row, column))} as ${values[row]}.`;
  return table.add(`${period.unit} number`, values, note, column);
}

/**
 * Adds a column to serve as x, and gives its index. It counts the months or quarters that `column`
 * names, and is undefined if that has none. Without `column` it counts those of any, or else the rows.
 *
 * @example
 * const table = readColumns("month,sales\nNov,5\nDec,6\nJan,8");
 * table.values(countedColumn(table)); // Float64Array [11, 12, 13]
 */
export function countedColumn(table: Columns): number;
export function countedColumn(table: Columns, column: number): number | undefined;
export function countedColumn(table: Columns, column?: number): number | undefined {
  if (column !== undefined) return countPeriods(table, column);
  for (const own of table.names.keys()) {
    const counted = countPeriods(table, own);
    if (counted !== undefined) return counted;
  }
  const rows = new Float64Array(table.length).map((_, row) => row + 1);
  return table.add(
    "row",
    rows,
    "No other column holds numbers or dates, so x is the row's number, from 1.",
  );
}
