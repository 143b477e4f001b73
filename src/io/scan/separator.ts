import { badInput, describe } from "../../core/refusal.js";
import { say, theOption } from "../../core/words.js";
import { isValue, kindOf } from "../values/cell-kind.js";
import { isNumber } from "../values/numbers.js";
import { Grid, usualWidth } from "./grid.js";
import { BLANKS, NO_SEPARATOR } from "./scanner.js";

/** On a tie the earlier one wins, since commas also occur within numbers. */
const PUNCTUATION = ["\t", ";", "|", ",", "，", "、"];

const SAMPLE_ROWS = 200;
const TITLE_ROWS = 10;
const SAMPLE_LENGTH = 90_000;

/** Punctuation in fewer of the rows than this is a part of their text. */
const LEAST_SHARE = 0.1;

/** Splits text at the given separator, or at the one that Excel's `sep=` line names, or its own. */
export function openGrid(text: string, given: string | undefined, isTable: boolean): Grid {
  if (/^\s*(\[\s*)*(\{\s*"|\[\s*[["])/.test(text.slice(0, 100))) {
    throw badInput("The file looks like JSON; expected CSV or other separated text.");
  }
  const hint = /^"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])/i.exec(text);
  const separator = given ?? hint?.[1] ?? findSeparator(sampleOf(text), isTable);
  const grid = new Grid(text, separator, { from: hint?.[0].length, typed: true });
  if (grid.rows === 0 || !/[^\s,;|]/.test(text)) throw badInput("The file is empty.");
  return grid;
}

/** Whole lines from the top, unless one line fills it. */
function sampleOf(text: string): string {
  if (text.length <= SAMPLE_LENGTH) return text;
  return text.slice(0, text.lastIndexOf("\n", SAMPLE_LENGTH) + 1 || SAMPLE_LENGTH);
}

/** A row speaks for a separator if it is split, again if evenly, and again if into numbers. */
function trial(sample: string, separator: string) {
  const grid = new Grid(sample, separator, { maxRows: SAMPLE_ROWS, typed: true });
  const rows = grid.top(SAMPLE_ROWS);
  const widths = rows.map((cells, row) => (separator === BLANKS ? cells.length : grid.width(row)));
  const usual = usualWidth(widths);
  const split = rows.filter((_, row) => widths[row] > 1);
  const even = usual > 1 ? widths.filter((width) => width === usual).length : 0;
  const numeric = split.filter((cells) => cells.every(isNumber)).length;
  const share = split.length / rows.length;
  return { separator, rows, share, numeric, even, score: split.length + even + numeric };
}

/** The separator of a file in which blanks are none, however few of its lines are split. */
export function rarePunctuation(text: string): string {
  return PUNCTUATION.find((separator) => text.includes(separator)) ?? NO_SEPARATOR;
}

/** One column of values whose blanks are their own, such as 1 200 or 31 Jan 2024. */
function areSpacedValues(sample: string): boolean {
  const lines = new Grid(sample, NO_SEPARATOR, { maxRows: SAMPLE_ROWS }).top(SAMPLE_ROWS).flat();
  if (!lines.some((line) => /\w \d|\d \w/.test(line)) || sample.includes("\t")) return false;
  const first = lines.slice(0, TITLE_ROWS).findIndex((line) => isValue(kindOf(line)));
  if (first < 0) return false;
  const body = lines.slice(first).filter((line) => /\d/.test(line));
  const values = body.filter((line) => isValue(kindOf(line)));
  if (values.length < body.length || !values.some((line) => line.includes(" "))) return false;
  const widths = new Set(values.map((line) => line.split(" ").length));
  if (widths.size > 1 || values.some((line) => / 0\d\d/.test(line))) return true;
  const heads = values.map((line) => Number.parseInt(line, 10));
  // As in 1, 2, 3 or 10, 20, 30. Thousands may rise evenly too, but from anywhere.
  const step = heads[1] - heads[0];
  const isSeries = step > 0 && heads.every((head, row) => head === (row + 1) * step);
  if (first > 0) {
    // "Annual sales" and "price (€)" are one name, but "x y" is two.
    const name = lines[first - 1];
    if (!widths.has(name.split(" ").length) || / [([]/.test(name)) return true;
    if (!/^\p{Lu}\S+ \p{Ll}/u.test(name) || (isSeries && step === 1)) return false;
    if (!isSeries && heads.some((head, row) => head !== heads[0] + row)) return true;
  } else if (isSeries || !values.some(isNumber)) return !values.some(isNumber);
  throw badInput([
    say`${describe(values[0])} may be one number or several. Set ${theOption("separator")} to " " for `,
    'several or ";" for one.',
  ]);
}

function findSeparator(sample: string, isTable: boolean): string {
  if (isTable && areSpacedValues(sample)) return NO_SEPARATOR;
  const [best] = PUNCTUATION.filter((separator) => sample.includes(separator))
    .map((separator) => trial(sample, separator))
    .filter(({ share }) => share >= LEAST_SHARE)
    .sort((a, b) => b.score - a.score);
  const blanks = trial(sample, BLANKS);
  // Tabs around an empty cell are no run of blanks.
  const keepsColumns = best?.separator === "\t" && best.even > blanks.even;
  if (!best || (3 * blanks.numeric > best.score && !keepsColumns)) {
    const isSingle = usualWidth(blanks.rows.slice(1).map((cells) => cells.length)) === 1;
    return isTable && isSingle ? NO_SEPARATOR : BLANKS;
  }
  return isTable && best.separator === "," && isOneColumn(best.rows)
    ? NO_SEPARATOR
    : best.separator;
}

/** One name above numbers whose commas are their own, such as 12,5. */
function isOneColumn([header, ...body]: string[][]): boolean {
  return header.length === 1 && body.every((cells) => /^-?\d+(,\d+)?$/.test(cells.join()));
}
