// Dates that may be numbers or codes, so that only their column tells: 10.2023, 20231031 and Oct-23.

import type { DecimalMark } from "../options.js";
import { parseDate } from "./dates.js";
import { DAY } from "./notation.js";
import { isNumber } from "./numbers.js";

const MONTH_FIRST = /^(?<month>0?[1-9]|1[0-2])\.(?<year>(?:19|20)\d\d)$/;
const YEAR_FIRST = /^(?<year>(?:19|20)\d\d)\.(?<month>0[1-9]|1[0-2])$/;
const MONTH_NAME = /^(month|monat|mois|mese?|maand|date|datum|zeitraum|месяц|月份?|年月)$/i;

/** The whole name, as "monthly_sales" and "candidate_id" are no dates. */
const DATE_NAME =
  /^((?!candi|up|man)[a-z]+[ _]?)?(date|datum)$|^(day|month|period|fecha|tag|monat|日期|月份|年月)$/i;

const NAMED_MONTH = /^[a-z]{3,9}\.?-\d\d$/i;
const YEAR_AND_PART = /^\d{4}[-/]\d\d$/;

/** Fewer cells than this may look like months by chance. */
const LEAST_MONTHS = 3;

export function isDottedMonth(cell: string): boolean {
  return MONTH_FIRST.test(cell) || YEAR_FIRST.test(cell);
}

/** Whether some cells of a column of numbers are months; undefined if they may be either. */
export function areMonths(
  cells: string[],
  name: string,
  separator: string,
  decimal?: DecimalMark,
): boolean | undefined {
  const numbers = cells.filter(isNumber);
  const form = [MONTH_FIRST, YEAR_FIRST].find((own) => numbers.every((cell) => own.test(cell)));
  // 10.23 may be a month or a day. As a date it is refused, and as a number it would be wrong.
  const lackYears = MONTH_NAME.test(name) && numbers.every((cell) => /^[0-3]\d\.\d\d$/.test(cell));
  if (!form) return lackYears && decimal !== ".";
  if (numbers.some((cell) => cell[0] === "0")) return true;
  if (decimal) return decimal === ",";
  const [months, years] = ["month", "year"].map((part) =>
    numbers.map((cell) => Number(form.exec(cell)?.groups?.[part])),
  );
  const vary = (parts: number[]): boolean => new Set(parts).size > 1;
  const areSeveral = numbers.length >= LEAST_MONTHS;
  if (MONTH_NAME.test(name)) return true;
  if (areSeveral && vary(months) && (form === MONTH_FIRST || vary(years))) return true;
  const areYearly = areSeveral && years.every((year, i) => year === years[0] + i);
  return areYearly || separator === ";" ? undefined : false;
}

/** Whether numbers are days such as 20240131 or months such as 202401, which their name must tell. */
export function areCompactDates(cells: string[], name: string): boolean {
  const isDate = (cell: string): boolean =>
    /^\d+$/.test(cell) && !Number.isNaN(parseDate(cell, "ymd"));
  // Under "date", 200105 may as well be a day of 2020.
  const mayBeDays =
    /dat/i.test(name) && cells.every((cell) => /^\d\d(0[1-9]|1[0-2])\d\d$/.test(cell));
  return DATE_NAME.test(name) && !mayBeDays && cells.filter(isNumber).every(isDate);
}

export const mostAre = (form: RegExp, cells: string[]): boolean =>
  2 * cells.filter((cell) => form.test(cell)).length > cells.length;

/** Whether cells that each pass for a date would be wrong ones, as their column shows. */
export function areFalseDates(cells: string[], name: string): boolean {
  if (mostAre(NAMED_MONTH, cells) && !endInYears(cells, name)) return true;
  if (mostAre(YEAR_AND_PART, cells)) {
    const isFiscal = (cell: string): boolean => +cell.slice(2, 4) + 1 === +cell.slice(5);
    return /week|^kw$/i.test(name) || (new Set(cells).size > 1 && cells.every(isFiscal));
  }
  // Short years such as 61 and 72 would lie a century apart.
  const years = cells
    .filter((cell) => !/\d{4}/.test(cell))
    .map((cell) => parseDate(cell, "dmy") || parseDate(cell, "mdy"))
    .map((time) => new Date(time).getUTCFullYear());
  return years.some((year) => year >= 2050) && years.some((year) => year < 2000);
}

/** Whether cells such as Mar-24 end in years: then they move by months, and days or codes would not. */
function endInYears(cells: string[], name: string): boolean {
  const times = cells.map((cell) => parseDate(cell, "mdy"));
  const steps = times
    .slice(1)
    .map((time, i) => Math.abs(time - times[i]))
    .filter((step) => step > 0);
  const passYears = steps.length > 1 && new Set(cells.map((cell) => cell.slice(-2))).size > 1;
  const isNamed = /month|period|monat/i.test(name);
  return (
    (passYears || isNamed) && 3 * steps.filter((step) => step > 184 * DAY).length < steps.length
  );
}
