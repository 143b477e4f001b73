import { badInput, describe } from "../../core/refusal.js";
import { say, theOption } from "../../core/words.js";
import { Notes } from "../notes.js";
import type { ReadOptions } from "../options.js";
import { holdsValue } from "../values/cell-kind.js";
import { isNumber } from "../values/numbers.js";
import { arffAsCsv } from "./arff.js";
import { Grid, mostCommon } from "./grid.js";
import { BLANKS, NO_SEPARATOR } from "./scanner.js";

/** On a tie the earlier one wins, since commas also occur within numbers. */
const PUNCTUATION = ["\t", ";", "|", ",", "，", "、"];

const SAMPLE_ROWS = 200;
const TITLE_ROWS = 10;
const SAMPLE_LENGTH = 90_000;

/** Punctuation in fewer of the rows than this is a part of their text. */
const LEAST_SHARE = 0.1;

/**
 * Splits text at the given separator, or at the one that Excel's `sep=` line names, or its own.
 * Unless it `mayBeOneColumn`, blanks part the cells of a file without punctuation.
 */
export function openGrid(whole: string, options: ReadOptions, mayBeOneColumn: boolean): Grid {
  if (/^\s*(\[\s*)*(\{\s*"|\[\s*[["])/.test(whole.slice(0, 100))) {
    throw badInput("The file looks like JSON; expected CSV or other separated text.");
  }
  const notes = new Notes(options.onNote);
  const arff = arffAsCsv(whole, notes);
  const hint = /^"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])/i.exec(whole);
  if (hint) notes.leaveOut([1], "names the separator");
  const text = arff ?? whole.slice(hint?.[0].length);
  const separator =
    options.separator ?? (arff ? "," : hint?.[1]) ?? findSeparator(sampleOf(text), mayBeOneColumn);
  const grid = new Grid(text, separator, { notes, isDeclared: arff !== undefined, typed: true });
  if (grid.rows === 0 || !/[^\s,;|]/.test(text)) throw badInput("The file is empty.");
  return grid;
}

/** Whole lines from the top, unless one line fills it; without comments, unless all may be data. */
function sampleOf(text: string): string {
  const end = text.length > SAMPLE_LENGTH ? text.lastIndexOf("\n", SAMPLE_LENGTH) + 1 : 0;
  const sample = text.slice(0, end || SAMPLE_LENGTH);
  const bare = sample.replace(/^#.*/gm, "").trim();
  return /[\r\n]/.test(bare) ? bare : sample;
}

/** A row speaks for a separator if it is split, again if evenly, and again if into numbers. */
function trial(sample: string, separator: string) {
  const grid = new Grid(sample, separator, { maxRows: SAMPLE_ROWS });
  const rows = grid.top(SAMPLE_ROWS);
  const widths = rows.map((cells, row) => (separator === BLANKS ? cells.length : grid.width(row)));
  const usual = mostCommon(widths);
  const split = rows.filter((_, row) => widths[row] > 1);
  const even = usual > 1 ? widths.filter((width) => width === usual).length : 0;
  const numeric = split.filter((cells) => cells.every(isNumber)).length;
  const share = split.length / rows.length;
  return { separator, rows, share, numeric, even, usual, score: split.length + even + numeric };
}

/** The separator of a file in which blanks are none, however few of its lines are split. */
export function rarePunctuation(text: string): string {
  return PUNCTUATION.find((separator) => text.includes(separator)) ?? NO_SEPARATOR;
}

/** One column of values whose blanks are their own, such as 1 200 or 31 Jan 2024. */
function areSpacedValues(sample: string): boolean {
  const lines = new Grid(sample, NO_SEPARATOR, { maxRows: SAMPLE_ROWS }).top(SAMPLE_ROWS).flat();
  if (!lines.some((line) => /\w \d|\d \w/.test(line)) || sample.includes("\t")) return false;
  const first = lines.slice(0, TITLE_ROWS).findIndex(holdsValue);
  if (first < 0) return false;
  const body = lines.slice(first).filter((line) => /\d/.test(line));
  const values = body.filter(holdsValue);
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

function findSeparator(sample: string, mayBeOneColumn: boolean): string {
  if (mayBeOneColumn && areSpacedValues(sample)) return NO_SEPARATOR;
  const [best] = PUNCTUATION.filter((separator) => sample.includes(separator))
    .map((separator) => trial(sample, separator))
    .filter(({ share }) => share >= LEAST_SHARE)
    .sort((a, b) => b.score - a.score);
  const blanks = trial(sample, BLANKS);
  // Tabs around an empty cell are no run of blanks.
  const keepsColumns = best?.separator === "\t" && best.even > blanks.even;
  if (!best || (3 * blanks.numeric > best.score && !keepsColumns)) {
    return mayBeOneColumn && !showsColumns(sample, blanks) ? NO_SEPARATOR : BLANKS;
  }
  return mayBeOneColumn && best.separator === "," && isOneColumn(best.rows)
    ? NO_SEPARATOR
    : best.separator;
}

/** Names have blanks too, so blanks part columns only where padding, quotes or values show it. */
function showsColumns(sample: string, { rows, even, usual }: ReturnType<typeof trial>): boolean {
  const body = rows.slice(rows.length >> 1);
  const most = (count: number): boolean => 2 * count > body.length;
  if (mostCommon(body.map((cells) => cells.length)) < 2) return false;
  if ((sample.match(/^.*(\S {2,}\S|\t|" | ").*/gm)?.length ?? 0) > rows.length / 2) return true;
  if (most(body.filter((cells) => cells.filter(holdsValue).length > 1).length)) return true;
  const valued = rows.filter((cells) => cells.some(holdsValue));
  const areNamed = rows.some((cells) => cells.length >= usual && !cells.some(holdsValue));
  return most(even) && most(valued.length) && (areNamed || valued.length === rows.length);
}

/** One name above numbers whose commas are their own, such as 12,5. */
function isOneColumn([header, ...body]: string[][]): boolean {
  return header.length === 1 && body.every((cells) => /^-?\d+(,\d+)?$/.test(cells.join()));
}
