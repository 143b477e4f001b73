// Dates that are also numbers: 10.2023, 2023.10 and 20231031.
import { parseDate } from "./dates.js";
import { isNumber } from "./numbers.js";
import type { DecimalMark } from "./options.js";

const MONTH_FIRST = /^(?<month>0?[1-9]|1[0-2])\.(?<year>(?:19|20)\d\d)$/;
const YEAR_FIRST = /^(?<year>(?:19|20)\d\d)\.(?<month>0[1-9]|1[0-2])$/;
const MONTH_NAME = /^(month|monat|mois|mese?|maand|date|datum|zeitraum|месяц|月份?|年月)$/i;

const DATE_NAME = /date|datum|day|month|period|fecha|^tag$|日期|月/i;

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

/** Whether numbers are days such as 20240131 or months such as 202401, by their name or spread. */
export function areCompactDates(cells: string[], name: string): boolean {
  const numbers = cells.filter(isNumber);
  const isDate = (cell: string): boolean =>
    /^\d+$/.test(cell) && !Number.isNaN(parseDate(cell, "ymd"));
  if (!numbers.every(isDate)) return false;
  if (DATE_NAME.test(name)) return true;
  // Ids that start with a year count up within one seeming month, or by whole years.
  const months = new Set(numbers.map((cell) => cell.length === 8 && cell.slice(4, 6)));
  return numbers.length >= LEAST_MONTHS && months.size > 1;
}
