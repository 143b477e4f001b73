// A total needs both its label and its arithmetic, as there are firms named Total and people named Max.

import { badInput, describe } from "../../core/refusal.js";
import { atLine, say, theOption } from "../../core/words.js";
import type { DecimalMark } from "../options.js";
import type { Grid } from "../scan/grid.js";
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

type Verdict = "total" | "doubtful" | "data";

function judge({ text, of, form, isAmid }: Candidate, { rows, share, digits }: Agreement): Verdict {
  if (share === 0) return "data";
  if (isTotal(text) && !isAmid) return "total";
  if (share < 0.5 || rows < 2) return "data";
  const isTelling =
    digits + Number(form !== "name") >= TELLING_DIGITS || (form === "word" && share === 1);
  // Any row lies near the mean in some column, and a rating "Average" between "Good" and "Poor".
  const isProved =
    of.length === 1 && of[0] === sum
      ? isTelling
      : isTelling && share === 1 && rows > 2 && form !== "name";
  if (isProved && !isAmid) return "total";
  return form !== "name" || (share === 1 && (isTelling || of[0] === sum)) ? "doubtful" : "data";
}

export interface TotalOptions {
  /** The option, where it is not false. */
  readonly totals: true | undefined;
  readonly mark: () => DecimalMark;
  /** Whether rows have the name of a basket and an item, such as "Colgate Total". */
  readonly holdsItems: boolean;
}

/** The search for the summaries among the rows of a grid. */
export class Totals {
  readonly #grid: Grid;
  readonly #options: TotalOptions;
  readonly #labelColumns: number[];
  readonly #columns: Float64Array[] = [];
  readonly #found = new Set<number>();

  constructor(grid: Grid, { kinds }: Shape, options: TotalOptions) {
    this.#grid = grid;
    this.#options = options;
    const columns = [...kinds.keys()].filter((column) => column < 2 || kinds[column] === "text");
    this.#labelColumns = columns.slice(0, LABEL_COLUMNS);
  }

  /** Their rows in order. One that may be data as well is refused. */
  find(): number[] {
    const { rows } = this.#grid;
    const among = (from: number, to: number): Candidate[] => {
      const found: Candidate[] = [];
      for (let row = from; row < to; row++) {
        const candidate = this.#candidate(row);
        if (candidate) found.push(candidate);
      }
      return found;
    };
    if (rows < 2) return [];
    const searched = Math.min(rows, SEARCHED_ROWS);
    let all = among(0, searched);
    if (all.length > 0 || this.#candidate(rows - 1)) all = all.concat(among(searched, rows));
    const closing = all
      .slice(-CLOSING_ROWS)
      .filter(({ row }, i, last) => row > 0 && row === rows - last.length + i);
    const end = rows - closing.length;
    this.#findSubtotals(
      all.filter(({ of }) => of[0] === sum),
      end,
    );
    // A label that a row of data has too is a category.
    const isCategory = (own: Candidate): boolean =>
      all.some(({ row, text }) => text === own.text && row !== own.row && !this.#found.has(row));
    if (all[0]?.row === 0 && !isCategory(all[0])) this.#findOpening(all[0], end);
    this.#findClosing(closing.filter((own) => this.#found.has(own.row) || !isCategory(own)));
    this.#checkUnlabelled(rows - 1);
    return [...this.#found].sort((a, b) => a - b);
  }

  #candidate(row: number): Candidate | undefined {
    for (const column of this.#labelColumns) {
      const label = labelOf(this.#grid.cell(row, column));
      if (!label) continue;
      const before = column === 0 ? [] : this.#grid.cells(row).slice(0, column).filter(Boolean);
      const isAmid = before.some(holdsValue) || (this.#options.holdsItems && before.length > 0);
      if (!isAmid || isTotal(label.text)) return Object.assign(label, { row, isAmid });
    }
    return undefined;
  }

  /** A column's numbers in the rows `from` up to `to` that are data. */
  #numbers(column: number, from: number, to: number): number[] {
    const [grid, mark] = [this.#grid, this.#options.mark()];
    this.#columns[column] ??= new Float64Array(grid.rows).map((_, row) =>
      parseNumber(grid.cell(row, column), mark),
    );
    const [values, found, numbers] = [this.#columns[column], this.#found, [] as number[]];
    for (let row = from; row < to; row++)
      if (!Number.isNaN(values[row]) && !found.has(row)) numbers.push(values[row]);
    return numbers;
  }

  /** Zeros prove nothing. A number must agree to its last digit, or a long sum to its rounding. */
  #agreement(row: number, of: Statistic[], from: number, to: number): Agreement {
    let [rows, shown, agreeing, digits] = [0, 0, 0, 0];
    for (const [column, cell] of (from < to ? this.#grid.cells(row) : []).entries()) {
      const own = parseNumber(cell, this.#options.mark());
      const others = own ? this.#numbers(column, from, to) : [];
      if (others.length === 0) continue;
      const decimals = /\d*/.exec(cell.split(this.#options.mark())[1] ?? "")?.[0].length ?? 0;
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

  #settle(
    row: number,
    text: string,
    verdict: Verdict,
    doubt = "may be data or follow from the other rows",
  ): void {
    if (verdict === "doubtful" && !this.#options.totals) {
      throw badInput([
        say`${atLine(this.#grid.line(row))} ${text ? `is labelled ${describe(text)}` : "has no label"}, `,
        say`but ${doubt}. Tell whether such rows are totals with ${theOption("totals")}.`,
      ]);
    }
    if (verdict !== "data") this.#found.add(row);
  }

  #settleUnproved({ row, text }: Candidate): void {
    this.#settle(row, text, "doubtful", "is not the sum of the other rows");
  }

  /** Each sums the rows since the last one. Just below another, it sums those of the next level. */
  #findSubtotals(candidates: Candidate[], end: number): void {
    const starts = new Array<number>(LEVELS).fill(0);
    const [matched, missed] = [new Map<Candidate, Agreement>(), [] as Candidate[]];
    let level = 0;
    for (const own of candidates) {
      level = this.#found.has(own.row - 1) ? Math.min(level + 1, LEVELS - 1) : 0;
      const agreement = this.#agreement(own.row, [sum], starts[level], own.row);
      starts.fill(own.row + 1, 0, level + 1);
      if (agreement.share >= 0.5 || (agreement.share > 0 && isTotal(own.text))) {
        matched.set(own, agreement);
        this.#found.add(own.row);
      } else if (own.isAmid || (own.row > 0 && own.row < end)) missed.push(own);
    }
    // Subtotals come in a series, where "Total Recall" matches the rows above it once in a while.
    const proofs = [...matched.values()];
    const isSeries =
      matched.size > Math.max(1, missed.length) && proofs.some(({ rows }) => rows > 1);
    const names = new Set(missed.map(({ text }) => text));
    for (const [own, agreement] of matched) {
      const isName = names.has(own.text) || (missed.length > matched.size && own.form !== "word");
      if (isSeries && !(own.isAmid && isName)) continue;
      this.#found.delete(own.row);
      if (isName || agreement.rows < 2) continue;
      const verdict = judge(own, agreement);
      const mayBeChance = verdict === "doubtful" && own.form === "name" && own.row < end;
      if (!mayBeChance) this.#settle(own.row, own.text, verdict);
    }
    for (const own of missed)
      if (isSubtotal(own.text) || (isSeries && isTotal(own.text) && !own.isAmid))
        this.#settleUnproved(own);
  }

  #findOpening(own: Candidate, end: number): void {
    if (own.isWeak || own.isAmid || (own.of[0] !== sum && own.form !== "word")) return;
    const verdict = judge(own, this.#agreement(0, own.of, 1, end));
    this.#settle(0, own.text, verdict);
    const outweighs = (column: number): boolean =>
      this.#numbers(column, 0, 1)[0] > Math.abs(sum(this.#numbers(column, 1, end)));
    if (verdict !== "data" || !isTotal(own.text) || end < 3) return;
    const columns = [...this.#grid.cells(0).keys()].filter(
      (i) => this.#numbers(i, 0, 1).length > 0,
    );
    if (columns.length > 0 && columns.every(outweighs)) this.#settleUnproved(own);
  }

  /** The last rows, each against all the data above it. */
  #findClosing(closing: Candidate[]): void {
    let inFooter = false;
    for (const [i, own] of closing.entries()) {
      if (!this.#found.has(own.row) && !own.isAmid) {
        const agreementOf = ({ row, of }: Candidate) => this.#agreement(row, of, 0, own.row);
        const agreement = agreementOf(own);
        const isInSeries =
          agreement.share === 1 &&
          own.form !== "name" &&
          (inFooter || (i + 1 < closing.length && agreementOf(closing[i + 1]).share === 1));
        const verdict = isInSeries ? "total" : own.isWeak ? "data" : judge(own, agreement);
        this.#settle(own.row, own.text, verdict);
        const isExpected =
          isTotal(own.text) || (own.form === "word" && (inFooter || this.#options.totals));
        if (verdict === "data" && isExpected && agreement.rows > 0) this.#settleUnproved(own);
      }
      inFooter ||= this.#found.has(own.row);
    }
  }

  /** A last row with sums and an empty cell in place of its label. */
  #checkUnlabelled(row: number): void {
    const grid = this.#grid;
    const margin = grid.cells(0).findIndex(Boolean);
    const isBare = (cell: string): boolean => cell === "" || holdsValue(cell);
    if (grid.cell(row, margin) || !grid.cell(row - 1, margin) || !grid.cells(row).every(isBare))
      return;
    const { rows, share } = this.#agreement(row, [sum], 0, row);
    if (rows > 1 && share >= 0.5) this.#settle(row, "", "doubtful");
  }
}
