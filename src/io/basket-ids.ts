// Tells the ids that start the lines of a basket file from items with digits, such as "iPhone 13".
import { nearlyAll } from "./basket-top.js";
import { isDate } from "./dates.js";
import { usualWidth } from "./grid.js";
import { isIdName } from "./header-words.js";

/** What stands before the number of an id, and of hardly any product. */
const ID_STEM = /^(|t|t?id|txn?|trans(action)?|order|ord|basket|inv(oice)?|receipt)[ _#-]*\d/i;

/** So many different cells of one form, one on every line, are no products. */
const MANY_IDS = 10;

/** The label of a line, as in "T1: tea, milk". */
const LABEL = /^[ \t]*((?:[a-z#]+[ _-]?)?\d+) ?:(?:[ \t]+|$)/gim;

const SAMPLE_LENGTH = 10_000;

const formOf = (cell: string): string => cell.replace(/\d+/g, "0");

const areAlike = (ids: string[]): boolean =>
  /\d/.test(ids[0]) && ids.every((id) => formOf(id) === formOf(ids[0]));

/** As T1, T2, T3 or 1043, 1077, 1102 do, and "2 eggs", "6 eggs" do not. */
function countUp(ids: string[]): boolean {
  if (!/\d$/.test(ids[0])) return false;
  const numbers = ids.map((id) => Number(id.replace(/\D/g, "")));
  return ID_STEM.test(ids[0])
    ? numbers.every((number, row) => row === 0 || number > numbers[row - 1])
    : numbers.every((number, row) => number === row + 1);
}

const areMany = (ids: string[]): boolean =>
  ids.length >= MANY_IDS && new Set(ids).size === ids.length;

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
    const areKeys = isDate(ids[0]) || new Set(ids).size === ids.length;
    return isIdName(top[0]) && areKeys && widths.some((width) => width > top.length);
  }
  const usual = usualWidth(widths);
  const isRagged = !nearlyAll(widths, (width) => width === usual);
  return countUp(ids) || (isRagged && (isDate(ids[0]) || areMany(ids)));
}

export function withoutLabels(text: string, onNote?: (note: string) => void): string {
  const lines = text.slice(0, SAMPLE_LENGTH).match(/\S.*/g) ?? [];
  const labels = lines.map((line) => [...line.matchAll(LABEL)][0]?.[1]);
  const ids = labels.filter((label) => label !== undefined);
  if (ids.length < 2 || !nearlyAll(labels.slice(labels.indexOf(ids[0])), Boolean)) return text;
  if (!areAlike(ids) || !(countUp(ids) || areMany(ids))) return text;
  onNote?.("The label before the colon of each line is taken as its id, and is no item.");
  // A label alone is an empty basket, so its line gets padding.
  return text.replace(/:[ \t]*$(?<=^[^:\r\n]*\d ?:[ \t]*)/gm, ": NA").replace(LABEL, "");
}
