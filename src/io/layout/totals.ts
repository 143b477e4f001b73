// A total needs both its label and its arithmetic, as there are firms named Total and people named Max.

import { badInput, describe } from "../../core/refusal.js";
import { atLine, say, theOption } from "../../core/words.js";
import type { DecimalMark } from "../options.js";
import { type Grid, tally } from "../scan/grid.js";
import { holdsValue } from "../values/cell-kind.js";
import { parseNumber } from "../values/numbers.js";
import type { Shape } from "./shape.js";
import { isSubtotal, isTotal, type Label, labelOf, type Statistic, sum } from "./total-labels.js";

/** Fewer digits than this may agree by chance. A label that is no name counts as one. */
const TELLING_DIGITS = 3;

/** The rest of a table is searched only if these first rows, or the last one, have a label. */
const SEARCHED_ROWS = 1000;
const CLOSING_ROWS = 12;
const LABEL_COLUMNS = 4;
const LEVELS = 4;

const MAY_BE_EITHER = "may be data or follow from the other rows";

interface Candidate extends Label {
  readonly row: number;
  /** Whether the label follows a value, as in "2024,Total,110", where it may be a category. */
  readonly isAmid: boolean;
}

/** How far a row's numbers follow from so many `rows`: in what `share` of them, and how many digits. */
interface Agreement {
  readonly rows: number;
  readonly share: number;
  readonly digits: number;
}

export interface TotalOptions {
  /** The option, where it is not false. */
  readonly totals: true | undefined;
  readonly mark: () => DecimalMark;
  /** Whether rows have the name of a basket and an item, such as "Colgate Total". */
  readonly holdsItems: boolean;
}

const isSum = ({ of }: Label): boolean => of[0] === sum;

/** The rows that sum up others, in order. One that may be data as well is refused. */
export function findTotals(grid: Grid, shape: Shape, options: TotalOptions): number[] {
  if (grid.rows < 2) return [];
  const all = candidatesOf(grid, shape, options.holdsItems);
  const closing = all
    .slice(-CLOSING_ROWS)
    .filter(({ row }, i, last) => row > 0 && row === grid.rows - last.length + i);
  const end = grid.rows - closing.length;
  const arithmetic = new Arithmetic(grid, options.mark);
  const matched = arithmetic.match(all, end);
  const missed = all.filter((own) => !matched.has(own));
  // A label that other rows have too is a category, unless they make a series of sums.
  const uses = tally(all.map(({ text }) => text));
  const inData = new Set(missed.map(({ text }) => text));
  // Subtotals come in a series, where "Total Recall" matches the rows above it once in a while.
  const sums = [...matched].filter(([own]) => isSum(own));
  const misses = missed.filter(
    (own) => isSum(own) && (own.isAmid || (own.row > 0 && own.row < end)),
  );
  const isSeries =
    sums.length > Math.max(1, misses.length) && sums.some(([, { rows }]) => rows > 1);
  const footer = closing.filter((own) => own.form !== "name" && matched.get(own)?.share === 1);
  const found: number[] = [];
  const doubt = (row: number, label: string, finding: string): void => {
    if (options.totals) found.push(row);
    else
      throw badInput([
        say`${atLine(grid.line(row))} ${label ? `is labelled ${describe(label)}` : "has no label"}, `,
        say`but ${finding}. Tell whether such rows are totals with ${theOption("totals")}.`,
      ]);
  };
  for (const own of all) {
    const { row, text, form, isAmid } = own;
    const agreement = matched.get(own);
    const isCategory = uses.get(text) !== 1;
    const isAtEnd = (row === 0 || row >= end) && !isCategory;
    if (!agreement) {
      const isInFooter =
        row >= end && form === "word" && (options.totals || found.at(-1) === row - 1);
      const isExpected = isTotal(text) ? isSeries || isAtEnd : isAtEnd && isInFooter;
      if (isSubtotal(text) || (isExpected && !isAmid && grid.cells(row).some(holdsValue)))
        doubt(row, text, "is not the sum of the other rows");
      continue;
    }
    const isSecond = (other: Candidate): boolean =>
      other !== own && matched.get(other)?.rows === agreement.rows;
    if (isSeries && isSum(own) && !(isAmid && inData.has(text))) found.push(row);
    else if (footer.includes(own) && footer.some(isSecond)) found.push(row);
    else if (isAtEnd || (!isCategory && (form === "word" || misses.length <= sums.length))) {
      const verdict = judge(own, agreement, isAtEnd);
      if (verdict === "total") found.push(row);
      if (verdict === "doubtful") doubt(row, text, MAY_BE_EITHER);
    }
  }
  if (arithmetic.endsInBareSums()) doubt(grid.rows - 1, "", MAY_BE_EITHER);
  return found;
}

/** What a row is whose numbers agree with the others', where no row like it does. */
function judge(own: Candidate, { rows, share, digits }: Agreement, isAtEnd: boolean) {
  const { text, of, form, isAmid, isWeak } = own;
  if (isTotal(text) && !isAmid && (isAtEnd || rows > 1)) return "total";
  if (rows < 2 || isWeak) return "data";
  const isTelling =
    digits + Number(form !== "name") >= TELLING_DIGITS || (form === "word" && share === 1);
  // Any row lies near the mean in some column, and a rating "Average" between "Good" and "Poor".
  const isExact = (of.length === 1 && isSum(own)) || (share === 1 && rows > 2 && form !== "name");
  if (isTelling && isExact && !isAmid) return "total";
  const mayBeTotal = form !== "name" || (isAtEnd && share === 1 && (isTelling || isSum(own)));
  return mayBeTotal ? "doubtful" : "data";
}

function candidatesOf(grid: Grid, { kinds }: Shape, holdsItems: boolean): Candidate[] {
  const columns = [...kinds.keys()]
    .filter((column) => column < 2 || kinds[column] === "text")
    .slice(0, LABEL_COLUMNS);
  const candidateAt = (row: number): Candidate | undefined => {
    for (const column of columns) {
      const label = labelOf(grid.cell(row, column));
      if (!label) continue;
      const before = column === 0 ? [] : grid.cells(row).slice(0, column).filter(Boolean);
      const isAmid = before.some(holdsValue) || (holdsItems && before.length > 0);
      if (!isAmid || isTotal(label.text)) return Object.assign(label, { row, isAmid });
    }
    return undefined;
  };
  const all: Candidate[] = [];
  for (let row = 0; row < grid.rows; row++) {
    if (row === SEARCHED_ROWS && all.length === 0 && !candidateAt(grid.rows - 1)) break;
    const candidate = candidateAt(row);
    if (candidate) all.push(candidate);
  }
  return all;
}

/** Holds the numbers of rows against those of the others. */
class Arithmetic {
  readonly #grid: Grid;
  readonly #mark: () => DecimalMark;
  readonly #columns: Float64Array[] = [];
  /** The rows that have matched, which count in no further sum. */
  readonly #sums = new Set<number>();

  constructor(grid: Grid, mark: () => DecimalMark) {
    this.#grid = grid;
    this.#mark = mark;
  }

  /**
   * A subtotal sums the rows since the last one, or just below another those of the next level. The first
   * row, and those from `end` on, may stand for the whole table.
   */
  match(all: Candidate[], end: number): Map<Candidate, Agreement> {
    const matched = new Map<Candidate, Agreement>();
    const starts = new Array<number>(LEVELS).fill(0);
    const attempt = (own: Candidate, from: number, to: number): void => {
      if (matched.has(own)) return;
      const agreement = this.#agreement(own.row, own.of, from, to);
      if (agreement.share < 0.5 && !(agreement.share > 0 && isTotal(own.text))) return;
      matched.set(own, agreement);
      if (isSum(own) || own.row === 0) this.#sums.add(own.row);
    };
    let level = 0;
    for (const own of all.filter(isSum)) {
      level = this.#sums.has(own.row - 1) ? Math.min(level + 1, LEVELS - 1) : 0;
      attempt(own, starts[level], own.row);
      starts.fill(own.row + 1, 0, level + 1);
    }
    for (const own of all.filter(({ isAmid }) => !isAmid)) {
      if (own.row === 0 && !own.isWeak && (isSum(own) || own.form === "word")) attempt(own, 1, end);
      if (own.row >= end) for (const to of [end, own.row]) attempt(own, 0, to);
    }
    return matched;
  }

  /** Whether the last row has sums, and an empty cell in place of its label. */
  endsInBareSums(): boolean {
    const [grid, row] = [this.#grid, this.#grid.rows - 1];
    const margin = grid.cells(0).findIndex(Boolean);
    const isBare = (cell: string): boolean => cell === "" || holdsValue(cell);
    if (grid.cell(row, margin) || !grid.cell(row - 1, margin) || !grid.cells(row).every(isBare))
      return false;
    const { rows, share } = this.#agreement(row, [sum], 0, row);
    return rows > 1 && share >= 0.5;
  }

  /** A column's numbers in the rows `from` up to `to` that are data. */
  #numbers(column: number, from: number, to: number): number[] {
    const [grid, mark] = [this.#grid, this.#mark()];
    this.#columns[column] ??= new Float64Array(grid.rows).map((_, row) =>
      parseNumber(grid.cell(row, column), mark),
    );
    const [values, found, numbers] = [this.#columns[column], this.#sums, [] as number[]];
    for (let row = from; row < to; row++)
      if (!Number.isNaN(values[row]) && !found.has(row)) numbers.push(values[row]);
    return numbers;
  }

  /** Zeros prove nothing. A number must agree to its last digit, or a long sum to its rounding. */
  #agreement(row: number, of: Statistic[], from: number, to: number): Agreement {
    let [rows, shown, agreeing, digits] = [0, 0, 0, 0];
    for (const [column, cell] of (from < to ? this.#grid.cells(row) : []).entries()) {
      const own = parseNumber(cell, this.#mark());
      const others = own ? this.#numbers(column, from, to) : [];
      if (others.length === 0) continue;
      const decimals = /\d*/.exec(cell.split(this.#mark())[1] ?? "")?.[0].length ?? 0;
      const length = String(Math.abs(own)).replace(/^[0.]+|\./g, "").length;
      const isRounded = of[0] === sum && length > TELLING_DIGITS;
      const slack =
        (isRounded ? Math.sqrt(others.length) : 1) * 0.5 * 10 ** -decimals + 1e-12 * Math.abs(own);
      shown++;
      rows = Math.max(rows, others.length);
      if (!of.some((statistic) => Math.abs(statistic(others) - own) <= slack)) continue;
      agreeing++;
      digits += length;
    }
    return { rows, digits, share: agreeing && agreeing / shown };
  }
}
