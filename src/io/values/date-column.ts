// The dates of a column. Some could be numbers or codes, so that only their column tells.

import { say, theOption } from "../../core/words.js";
import type { DateOrder, DecimalMark } from "../options.js";
import { usualKind } from "./cell-kind.js";
import { type ColumnSource, cellsOf, wayShown } from "./column-source.js";
import { parseDate, plainDateReader, SHORT_DATE } from "./dates.js";
import { isNumber } from "./numbers.js";

const MONTH_FIRST = /^(0?[1-9]|1[0-2])\.(19|20)\d\d$/;
const YEAR_FIRST = /^(19|20)\d\d\.(0[1-9]|1[0-2])$/;

/** The whole name, as "monthly_sales" and "candidate_id" are no dates. */
const DATE_NAME =
  /^((?!candi|up|man)[a-z]+[ _]?)?(date|datum)$|^(day|month|period|fecha|tag|monat|mois|mese?|maand|месяц|日期|月份?|年月)$/i;

export const isDottedMonth = (cell: string): boolean =>
  MONTH_FIRST.test(cell) || YEAR_FIRST.test(cell);

export const mostAre = (form: RegExp, cells: string[]): boolean =>
  2 * cells.filter((cell) => form.test(cell)).length > cells.length;

const stepsOf = (values: number[]): number[] =>
  values.slice(1).map((value, i) => value - values[i]);

function monthOf(cell: string): number {
  const date = new Date(parseDate(cell, "mdy"));
  return 12 * date.getUTCFullYear() + date.getUTCMonth();
}

/** Whether numbers such as 10.2023 or 20240131 are dates; undefined if they may be either. */
export function areDatesInDigits(
  cells: string[],
  name: string,
  decimal?: DecimalMark,
): boolean | undefined {
  const isNamed = DATE_NAME.test(name);
  if (!isNamed && !cells.some(isDottedMonth)) return false;
  const numbers = cells.filter(isNumber);
  const all = (form: RegExp): boolean => numbers.every((cell) => form.test(cell));
  if (all(/^\d+$/)) {
    // Under "date", 200105 may as well be a day of 2020.
    if (/dat/i.test(name) && all(/^\d\d(0[1-9]|1[0-2])\d\d$/)) return false;
    return numbers.every((cell) => !Number.isNaN(parseDate(cell, "ymd")));
  }
  const hasZero = numbers.some((cell) => /^0\d/.test(cell));
  // 01.24 may be a month or a day. As a date it is refused, and as a number it would be wrong.
  if (!all(MONTH_FIRST) && !all(YEAR_FIRST))
    return hasZero && all(/^[0-3]\d\.\d\d$/) && decimal !== ".";
  if (hasZero || decimal) return hasZero || decimal === ",";
  // Months go in even steps, and numbers that did would not start again after the twelfth.
  const months = numbers.map(monthOf);
  const steps = stepsOf(months).filter((step) => step !== 0);
  const areEven = steps.length > 1 && steps.every((step) => step === steps[0]);
  const passYear = new Set(months.map((month) => Math.floor(month / 12))).size > 1;
  if (areEven && passYear && Math.abs(steps[0]) < 12) return true;
  return areEven || isNamed ? undefined : false;
}

/** Whether cells that each pass for a date would be wrong ones, as their column shows. */
export function areFalseDates(cells: string[], name: string): boolean {
  if (mostAre(/^[a-z]{3,9}\.?-\d\d$/i, cells)) {
    // If Mar-24 ends in a year, the column moves by months, which days and codes would not.
    const steps = stepsOf(cells.map(monthOf)).filter((step) => Math.abs(step) > 0);
    const passYear = steps.length > 1 && new Set(cells.map((cell) => cell.slice(-2))).size > 1;
    const leaps = steps.filter((step) => Math.abs(step) > 6).length;
    if (!(passYear || /month|period|monat/i.test(name)) || 3 * leaps >= steps.length) return true;
  }
  if (mostAre(/^\d{4}[-/]\d\d$/, cells)) {
    const isFiscal = (cell: string): boolean => +cell.slice(2, 4) + 1 === +cell.slice(5);
    return /week|^kw$/i.test(name) || (new Set(cells).size > 1 && cells.every(isFiscal));
  }
  // Short years such as 61 and 72 would lie a century apart.
  const times = cells
    .filter((cell) => !/\d{4}/.test(cell))
    .map((cell) => parseDate(cell, "dmy") || parseDate(cell, "mdy"));
  return (
    times.some((time) => time >= Date.UTC(2050, 0)) &&
    times.some((time) => time < Date.UTC(2000, 0))
  );
}

/** Whether dates such as 24-01-31 may have the year first. Without dashes, they must then be in order. */
function mayStartWithYears(cells: string[]): boolean {
  const short = cells.filter((cell) => SHORT_DATE.test(cell));
  if (short.length === 0 || cells.some((cell) => /^\d[-/.]\d\d?[-/.]/.test(cell))) return false;
  const times = short.map((cell) => parseDate(cell, "ymd"));
  const isSorted = [1, -1].some((sign) => stepsOf(times).every((step) => sign * step >= 0));
  return !times.some(Number.isNaN) && (isSorted || short[0].includes("-"));
}

/** The dates of a column in milliseconds, with NaN for every other cell. `sample` has some of them. */
export function datesOf(source: ColumnSource, sample: string[]): Float64Array {
  const { grid, column, options } = source;
  const values = new Float64Array(grid.rows);
  const plainDate = plainDateReader();
  let order: DateOrder | undefined = options.dateOrder;
  if (!order && mayStartWithYears(sample))
    throw source.refusal(
      0,
      say`${theOption("dateOrder")}, "ymd", "dmy" or "mdy", to tell the year from the day`,
    );
  // Among dates that are spelled out, 200105 is a slip and no month.
  const areSpelled = usualKind(sample) === "date";
  if (!areSpelled) source.guess(0, "is read as dates, though its cells could be numbers");
  for (let row = 0; row < grid.rows; row++) {
    const cell = grid.cell(row, column);
    const isMarker = source.isMarker(cell);
    values[row] = isMarker ? Number.NaN : plainDate(cell);
    if (isMarker || !Number.isNaN(values[row]) || (areSpelled && /^\d{6}$/.test(cell))) continue;
    if (!order && !Object.is(parseDate(cell, "dmy"), parseDate(cell, "mdy"))) {
      order = wayShown(["dmy", "mdy"] as const, parseDate, cellsOf(source, row));
      if (!order)
        throw source.refusal(
          row,
          say`${theOption("dateOrder")}, "dmy" or "mdy", to tell the day from the month`,
        );
    }
    // Points mean that the day is first, unless the option says otherwise.
    const spelled =
      options.dateOrder === "mdy" ? cell.replace(/^(\d\d?)\.(\d\d?)\./, "$1/$2/") : cell;
    values[row] = parseDate(spelled, order ?? "dmy");
  }
  return values;
}
