// Dates as people spell them. One without a zone counts as UTC, so results are the same everywhere.
import type { DateOrder } from "../options.js";

export const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );

const TIME = String.raw`(?:(?:T|,? +)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT|([-+])(\d\d):?(\d\d)?)?)?`;
const WEEKDAY = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?`;
const NAME = String.raw`([a-z]{3,9})\.?`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th|\.)?`;

/** Each spelling captures three parts; the letters give their meaning, where that is fixed. */
const SPELLINGS = [
  ["ymd", String.raw`(\d{4})[-/.](\d\d?)[-/.](\d\d?)`],
  ["ymd", String.raw`((?:1[5-9]|2\d)\d\d)[-/.](\d\d)()`],
  ["ymd", String.raw`(\d{4}) ?[年년] ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일])?`],
  ["ymd", String.raw`((?:19|20)\d\d)(\d\d)(\d\d|)`],
  ["dmy", String.raw`(\d\d?)\. ?(\d\d?)\. ?(\d{4}|\d\d)`],
  ["", String.raw`(\d\d?)[-/](\d\d?)[-/](\d{4}|\d\d)`],
  ["dmy", `${DAY}[- /]${NAME},?[- /](\\d{4}|\\d\\d)`],
  ["mdy", String.raw`${NAME} ${DAY},? (\d{4})`],
  ["mdy", String.raw`${NAME}()(?: (?=\d{4})|-)(\d{4}|\d\d)`],
  ["mdy", String.raw`(\d\d?)()[/.](\d{4})`],
].map(([order, date]) => ({ order, pattern: new RegExp(`^${WEEKDAY}${date}${TIME}$`, "i") }));

/** Three short numbers, of which the first may be the year as well as the last. */
export const SHORT_DATE = /^\d\d([-/.])\d\d?\1\d\d?(?![\d.])/;

/** Two-digit years from here up are of the 1900s, as in POSIX. */
const PIVOT_YEAR = 69;

/** Milliseconds since 1970, or NaN. `usual` is the order of dates such as 01/02/2024. */
export function parseDate(cell: string, usual: DateOrder): number {
  if (usual === "ymd" && SHORT_DATE.test(cell))
    return parseDate(`${Number.parseInt(cell, 10) < PIVOT_YEAR ? 20 : 19}${cell}`, usual);
  for (const spelling of SPELLINGS) {
    const parts = spelling.pattern.exec(cell);
    if (!parts) continue;
    const order = spelling.order || usual;
    const part = (letter: string): string => parts[order.indexOf(letter) + 1];
    return midnightOf(part("y"), part("m"), part("d")) + (parts[4] ? timeOfDay(parts) : 0);
  }
  return Number.NaN;
}

function midnightOf(yearText: string, monthText: string, dayText: string | undefined): number {
  const century = yearText.length > 2 ? 0 : Number(yearText) < PIVOT_YEAR ? 2000 : 1900;
  const year = century + Number(yearText);
  const month =
    Number(monthText) || MONTHS.findIndex((name) => name.startsWith(monthText.toLowerCase())) + 1;
  const day = Number(dayText || 1);
  const time = Date.UTC(year, month - 1, day);
  const exists = year >= 100 && day <= 31 && month >= 1 && month <= 12 && day >= 1;
  return exists && (day <= 28 || time < Date.UTC(year, month)) ? time : Number.NaN;
}

function timeOfDay(parts: string[]): number {
  const [, , , , hours, minutes, seconds = 0, half, sign, zoneHours = 0, zoneMinutes = 0] = parts;
  if (+hours > (half ? 12 : 24) || +minutes > 59 || +seconds >= 61) return Number.NaN;
  const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
  const zone = (sign === "-" ? -1 : 1) * (60 * +zoneHours + +zoneMinutes);
  return 60_000 * (60 * hour + +minutes - zone) + Math.round(1000 * +seconds);
}

const PLAIN = /^\d{4}-\d\d-\d\d(?:[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d{3})?Z?)?$/;

/** A faster `parseDate` for a log's 2024-01-31 12:00:00, whose days recur; NaN for other forms. */
export function plainDateReader(): (cell: string) => number {
  let day = "none";
  let midnight = Number.NaN;
  const pair = (cell: string, at: number): number =>
    10 * (cell.charCodeAt(at) & 15) + (cell.charCodeAt(at + 1) & 15);
  return (cell) => {
    if (!PLAIN.test(cell)) return Number.NaN;
    if (cell.slice(0, 10) !== day) {
      day = cell.slice(0, 10);
      midnight = midnightOf(day.slice(0, 4), day.slice(5, 7), day.slice(8));
    }
    if (cell.length === day.length) return midnight;
    const seconds = 3600 * pair(cell, 11) + 60 * pair(cell, 14) + pair(cell, 17);
    const fraction = cell[19] === "." ? 10 * pair(cell, 20) + (cell.charCodeAt(22) & 15) : 0;
    return midnight + 1000 * seconds + fraction;
  };
}

export function isDate(cell: string): boolean {
  // Most text with a digit has too few, which spares compiling every spelling.
  if (!/\d\D+\d|\d{4}|-\d\d$/.test(cell)) return false;
  return !Number.isNaN(parseDate(cell, "dmy")) || !Number.isNaN(parseDate(cell, "mdy"));
}
