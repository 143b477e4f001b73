// Finds the row on which a table starts, and whether that names its columns.

import { badInput, listNames } from "../../core/refusal.js";
import { atLine, say, theOption } from "../../core/words.js";
import { type Grid, usualWidth } from "../scan/grid.js";
import { type CellKind, isValue, kindOf, usualKind } from "../values/cell-kind.js";
import { DETAIL, LACKING, PERIOD, SUBJECT } from "./header-words.js";
import { areValuedNames, isSubjectByPeriod } from "./valued-names.js";

const SAMPLE_ROWS = 100;

/** How far down the details above a table may reach. */
const DETAIL_ROWS = 10;

/** The start of a comment, or of a title with a separator in it: "Sales report, Berlin". */
const TITLE_CELL = /^#.|^[^([]+ (report|export|summary|overview|by)\b/i;

/** The first rows of a file. */
class Sample {
  readonly grid: Grid;
  readonly rows: string[][];
  readonly width: number;
  /** The columns of numbers or dates. */
  readonly valued: number[];

  constructor(grid: Grid) {
    this.grid = grid;
    this.rows = grid.top(SAMPLE_ROWS);
    const body = this.rows.slice(this.rows.length >> 1);
    this.width = usualWidth(body.map((cells) => cells.length));
    this.valued = Array.from({ length: this.width }, (_, column) => column).filter((column) =>
      isValue(usualKind(body.map((cells) => cells[column] ?? ""))),
    );
  }

  kinds(row: number): CellKind[] {
    return this.valued.map((column) => kindOf(this.rows[row][column] ?? ""));
  }

  isWide(row: number): boolean {
    return this.rows[row].length >= this.width;
  }

  isFull(row: number): boolean {
    return this.isWide(row) && !this.rows[row].slice(1, this.width).includes("");
  }

  /** Whether it has text, and no value, where other rows have values. */
  isWordy(row: number): boolean {
    const kinds = this.kinds(row);
    return kinds.includes("text") && !kinds.some(isValue);
  }

  /** Whether one of its cells comes again in its column, other than in a repeat of the whole row. */
  recurs(row: number, orWhole = false): boolean {
    const own = this.rows[row];
    return this.rows
      .slice(row + 1)
      .filter((cells) => orWhole || cells.join() !== own.join())
      .some((cells) => cells.some((cell, column) => cell !== "" && cell === own[column]));
  }

  /** Whether a wordy row is rather one of data that lacks its values. */
  lacksValues(row: number): boolean {
    return this.valued.some((column) => LACKING.test(this.rows[row][column] ?? ""));
  }

  hasSubject(row: number): boolean {
    return this.rows[row][0] !== "" && SUBJECT.test(this.rows[row][0]);
  }

  /** Whether its first cell is a usual name of a first column. */
  startsWithName(row: number): boolean {
    return this.hasSubject(row) || PERIOD.test(this.rows[row][0]);
  }

  /** Whether it names columns of text beside a nameless index, as pandas and R write it. */
  isBesideIndex(row: number): boolean {
    const isNameless = this.valued.join() === "0" && this.rows[row][0] === "";
    return isNameless && this.isFull(row) && !this.recurs(row);
  }

  isSubjectByPeriod(row: number): boolean {
    const { rows } = this;
    return this.isWide(row) && isSubjectByPeriod(rows[row], rows.slice(row + 1));
  }
}

/** `header` is the option. */
export function findTop(grid: Grid, header?: boolean): { start: number; hasHeader: boolean } {
  const sample = new Sample(grid);
  const { rows, valued } = sample;
  if (valued.length === 0) {
    const start = Math.max(
      rows.findIndex((_, row) => sample.isFull(row)),
      0,
    );
    return { start, hasHeader: header ?? !sample.recurs(start, true) };
  }
  const below = [...rows.keys()].slice(detailRows(sample));
  const named = wordyHeader(sample, below, header);
  if (named !== undefined) return { start: named, hasHeader: header ?? true };

  const start = below.find((row) => sample.isWide(row) || sample.kinds(row).some(isValue)) ?? 0;
  const hasHeader =
    header ??
    (sample.isBesideIndex(start) || areValuedNames(rows[start], rows.slice(start + 1), valued));
  if (hasHeader !== undefined) return { start, hasHeader };
  throw badInput([
    say`${atLine(grid.line(start))} (${listNames(rows[start])}) may be data, or name the columns by `,
    say`years. Tell whether it is a header with ${theOption("header")}.`,
  ]);
}

/** The rows above a header that would pass for data or for a header, such as "Year,2024". */
function detailRows(sample: Sample): number {
  const { grid, rows } = sample;
  let areKnown = true;
  let hasNames = false;
  for (let row = 1; row < Math.min(rows.length - 1, DETAIL_ROWS); row++) {
    const [label, ...rest] = rows[row - 1].filter((cell) => cell !== "");
    const hasValue = sample.kinds(row - 1).some(isValue);
    if (hasValue && (rest.length > 1 || kindOf(label) !== "text")) break;
    if (sample.isSubjectByPeriod(row - 1)) break;
    const isKnown = DETAIL.test(label);
    areKnown &&= isKnown || !hasValue;
    hasNames ||= !isKnown && sample.isFull(row - 1) && sample.isWordy(row - 1);
    if (SUBJECT.test(label) && hasNames) break;
    const isSubject = sample.hasSubject(row);
    const mayBePeriods = areKnown && isSubject && (!hasNames || sample.valued.length > 1);
    if (mayBePeriods && sample.isSubjectByPeriod(row)) return row;
    const isHeader =
      sample.isFull(row) && sample.isWordy(row) && !sample.lacksValues(row) && !sample.recurs(row);
    const isSetApart = grid.followsGap(row) && !grid.followsGap(row + 1);
    if ((hasValue || (isKnown && isSubject)) && isHeader && !hasNames && (areKnown || isSetApart))
      return row;
  }
  return 0;
}

/** The row among `rows` that has text where values follow. */
function wordyHeader(sample: Sample, rows: number[], header?: boolean): number | undefined {
  const { grid } = sample;
  if (sample.isSubjectByPeriod(rows[0])) return undefined;
  const data =
    rows.find((row) => sample.isWide(row) && !sample.kinds(row).includes("text")) ??
    sample.rows.length;
  const wordy = rows.filter((row) => row < data && sample.isWordy(row));
  const full = wordy.filter((row) => sample.isFull(row));
  // An empty line sets a title apart. Of adjacent candidates, the later ones are units or bad data.
  const followsTitle = (row: number): boolean =>
    grid.followsGap(row) ||
    (sample.startsWithName(row) && TITLE_CELL.test(sample.rows[row - 1][0]));
  const lower =
    full.findLast((row) => !full.includes(row - 1) || followsTitle(row)) ??
    wordy.findLast((row) => row === data - 1 && sample.rows[row].length > 1);
  if (lower === undefined) return undefined;
  const upper = wordy.findLast(
    (row) =>
      row < lower &&
      sample.rows[row].length > 1 &&
      grid.width(row) >= sample.width &&
      sample.kinds(row).every((kind) => kind === "text"),
  );
  return upper === undefined ? lower : likelierHeader(sample, upper, lower, header);
}

/** Two rows of text are a title and a header, or a header and a row with bad cells. */
function likelierHeader(sample: Sample, upper: number, lower: number, header?: boolean): number {
  const { grid, rows, valued } = sample;
  if (sample.lacksValues(lower)) return upper;
  if (sample.hasSubject(lower)) return lower;
  if (sample.recurs(lower)) return upper;
  const namesSeveral = new Set(valued.map((column) => rows[lower][column])).size > 1;
  if (namesSeveral || valued[0] === 0 || DETAIL.test(rows[upper][0])) return lower;
  if (sample.hasSubject(upper)) return upper;
  if (rows[upper][0] === "" || rows[upper].some((cell) => cell.split(" ").length > 2)) return lower;
  if (header) return upper;
  throw badInput([
    say`${atLine(grid.line(upper))} or line ${grid.line(lower)} may name the columns. If the first `,
    say`does, say so with ${theOption("header")}; if it is a title, remove it.`,
  ]);
}
