// Tells the ids that start the lines of a basket file from items with digits, such as "iPhone 13".

import { isIdName } from "../layout/header-words.js";
import { usualWidth } from "../scan/grid.js";
import { fold } from "../scan/text.js";
import { isDate } from "../values/dates.js";
import { nearlyAll } from "./basket-top.js";

/** A number, alone or after what stands before that of an id and of hardly any product. */
const PLAIN_ID =
  /^(|t|t?id|txn?|trans(action)?|order|ord|basket|inv(oice)?|receipt)[ _#-]*\d(.*\d)?$/i;

/** So many different cells of one form, one on every line, are no products. */
const MANY_IDS = 10;

/** The label of a line, as in "T1: tea, milk". */
const LABEL = /^[ \t]*((?:[a-z#]+[ _-]?)?\d+) ?:(?:[ \t]+|$)/gim;

/** What else may stand before a line's first item: "Ann:", "1.", "T100" or a bullet. */
const PREFIXES = [
  /^[ \t]*[^\s,;|":][^\r\n\t,;|":]*:(?: +|$)/gm,
  /^[ \t]*\d+[.)](?: +|$)/gm,
  /^[ \t]*T\d+ +/gm,
  /^[ \t]*[-*•](?: +|$)/gm,
];

const SAMPLE_LENGTH = 10_000;

const formOf = (cell: string): string => cell.replace(/\d+/g, "0");

const areAlike = (ids: string[]): boolean =>
  /\d/.test(ids[0]) && ids.every((id) => formOf(id) === formOf(ids[0]));

export const isPlainId = (cell: string): boolean => PLAIN_ID.test(cell);

const areDistinct = (ids: string[]): boolean => new Set(ids).size === ids.length;

/** As T3, T1, T2 and "Cart 1", "Cart 2" do, and "iPhone 13", "iPhone 14" do not. */
const numberLines = (ids: string[]): boolean =>
  isPlainId(ids[0])
    ? areDistinct(ids)
    : ids.every((id, row) => /\d$/.test(id) && Number(id.replace(/\D/g, "")) === row + 1);

const areMany = (ids: string[]): boolean => ids.length >= MANY_IDS && areDistinct(ids);

/** Lines such as "T1,tea,milk": an id or a date, all of one form, and then items of other forms. */
export function startsWithIds([top, ...rest]: string[][]): boolean {
  const isNamed = !/\d/.test(top[0]);
  const lines = isNamed ? rest : [top, ...rest];
  const ids = lines.map(([id]) => id);
  if (lines.length < 3 || !areAlike(ids)) return false;
  const items = lines.flatMap((cells) => cells.slice(1));
  if (!nearlyAll(items, (item) => formOf(item) !== formOf(ids[0]))) return false;
  // A table has no row wider than its header, and few that are narrower.
  const widths = lines.map((cells) => cells.length);
  if (isNamed) {
    const areKeys = isDate(ids[0]) || areDistinct(ids);
    return isIdName(top[0]) && areKeys && widths.some((width) => width > top.length);
  }
  const usual = usualWidth(widths);
  const isRagged = !nearlyAll(widths, (width) => width === usual);
  return numberLines(ids) || (isRagged && (isDate(ids[0]) || areMany(ids)));
}

/** Its matches, if it starts nearly all lines from the first one that it does. */
function lineStarts(lines: string[], start: RegExp): RegExpExecArray[] {
  const matches = lines.map((line) => [...line.matchAll(start)][0]);
  const found = matches.filter(Boolean);
  return found.length > 1 && nearlyAll(matches.slice(matches.indexOf(found[0])), Boolean)
    ? found
    : [];
}

/** Whether the items that follow prefixes also stand without one, unlike those of "B12: tablets". */
function arePrefixed(lines: string[], start: RegExp): boolean {
  const baskets = lineStarts(lines, start).map(({ 0: prefix, input }) =>
    input
      .slice(prefix.length)
      .split(/[,;|\t]/)
      .map(fold),
  );
  const bare = new Set(baskets.flatMap((items) => items.slice(1)));
  if ([...bare].some((item) => item.search(start) === 0)) return false; // as in "buy: tea,view: jam"
  const proven = baskets.filter(([first]) => first !== "" && bare.has(first));
  return proven.length > 0 && 4 * proven.length >= baskets.length;
}

export function withoutLabels(text: string, onNote?: (note: string) => void): string {
  const lines = text.slice(0, SAMPLE_LENGTH).match(/\S.*/g) ?? [];
  const ids = lineStarts(lines, LABEL).map(([, id]) => id);
  const areIds = ids.length > 0 && areAlike(ids) && (numberLines(ids) || areMany(ids));
  const start = areIds ? LABEL : PREFIXES.find((prefix) => arePrefixed(lines, prefix));
  if (!start) return text;
  onNote?.("The label at the start of each line is no item.");
  // A label alone is an empty basket, so its line gets padding.
  const alone = new RegExp(`${start.source}$`, start.flags);
  const isTitle = (at: number): boolean => !areIds && at <= text.search(/\S/);
  return text.replace(alone, (...found) => (isTitle(found.at(-2)) ? "" : "NA")).replace(start, "");
}
