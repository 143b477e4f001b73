// Tells the ids that start the lines of a basket file from items with digits, such as "iPhone 13".

import { isIdName } from "../layout/words.js";
import { mostCommon } from "../scan/grid.js";
import { fold } from "../scan/text.js";
import { isDate } from "../values/dates.js";
import { areDistinct, nearlyAll } from "./samples.js";

/** A number, alone or after what stands before that of an id and of hardly any product. */
export const PLAIN_ID =
  /^(|t|t?id|txn?|trans(action)?|order|ord|basket|inv(oice)?|receipt)[ _#-]*\d(.*\d)?$/i;

/** So many different cells of one form, one on every line, are no products. */
const MANY_IDS = 10;

/** What may stand before a line's first item: "T1:", "Ann:", "1.", "T100" or a bullet. */
const LABELS = [
  /^[ \t]*([^\s,;|":][^\r\n\t,;|":]*):(?:[ \t]+|$)/gm,
  /^[ \t]*(\d+)[.)](?: +|$)/gm,
  /^[ \t]*(T\d+) +/gm,
  /^[ \t]*()[-*•](?: +|$)/gm,
];

const SAMPLE_LENGTH = 10_000;

const formOf = (cell: string): string => cell.replace(/\d+/g, "0");

export const areAlike = (ids: string[]): boolean =>
  /\d/.test(ids[0]) && ids.every((id) => formOf(id) === formOf(ids[0]));

/** As T3, T1, T2 and "Cart 1", "Cart 2" do, and "iPhone 13", "iPhone 14" do not. */
const numberLines = (ids: string[]): boolean =>
  PLAIN_ID.test(ids[0])
    ? areDistinct(ids)
    : ids.every((id, row) => /\d$/.test(id) && Number(id.replace(/\D/g, "")) === row + 1);

const areMany = (ids: string[]): boolean => ids.length >= MANY_IDS && areDistinct(ids);

/** Lines such as "T1,tea,milk": an id or a date, all of one form, and then items of other forms. */
export function startsWithIds([top, ...rest]: string[][]): boolean {
  const isNamed = !/\d/.test(top[0]);
  const lines = isNamed ? rest : [top, ...rest];
  const ids = lines.map(([id]) => id);
  if (lines.length < 3 || !areAlike(ids) || !(isDate(ids[0]) || areDistinct(ids))) return false;
  const items = lines.flatMap((cells) => cells.slice(1));
  if (!nearlyAll(items, (item) => formOf(item) !== formOf(ids[0]))) return false;
  // A table has no row wider than its header, and few that are narrower.
  const widths = lines.map((cells) => cells.length);
  if (isNamed) return isIdName(top[0]) && widths.some((width) => width > top.length);
  const usual = mostCommon(widths);
  const isRagged = !nearlyAll(widths, (width) => width === usual);
  return numberLines(ids) || (isRagged && (isDate(ids[0]) || areMany(ids)));
}

/** The label that starts nearly all lines, if it numbers them or its items also stand without one. */
export function findLabel(text: string): RegExp | undefined {
  const sample = text.slice(0, SAMPLE_LENGTH);
  return LABELS.find((label) => {
    if (sample.search(label) < 0) return false;
    const starts = (sample.match(/\S.*/g) ?? []).map((line) => [...line.matchAll(label)][0]);
    const found = starts.filter(Boolean);
    if (found.length < 2 || !nearlyAll(starts.slice(starts.indexOf(found[0])), Boolean))
      return false;
    const ids = found.map(([, id]) => id.trim());
    if (label === LABELS[0] && areAlike(ids) && (numberLines(ids) || areMany(ids))) return true;
    const baskets = found.map(({ 0: start, input }) =>
      input
        .slice(start.length)
        .split(/[,;|\t]/)
        .map(fold),
    );
    const bare = new Set(baskets.flatMap((items) => items.slice(1)));
    if ([...bare].some((item) => item.search(label) === 0)) return false; // as in "buy: tea,view: jam"
    return (
      4 * baskets.filter(([first]) => first !== "" && bare.has(first)).length >= baskets.length
    );
  });
}
