import { QuernError } from "../../core/error.js";
import { checkSize, countOf, describe, listNames, refusal } from "../../core/refusal.js";
import { isList, isRecord } from "../../core/shapes.js";
import { aside, atPath, option, say } from "../../core/words.js";
import { finderOf, MAX_ITEMS, matchNames, readNames } from "./names.js";
import {
  areExactPair,
  type Entry,
  notReciprocal,
  pairName,
  type Ratio,
  readRatio,
  reconcile,
} from "./ratios.js";
import { weighScores } from "./scores.js";

/** Row i, column j says how many times item i weighs as much as item j. null is a missing one. */
export type Matrix = readonly ArrayLike<Ratio | null>[];

/** `["a", "b", 3]` says that a weighs 3 times as much as b. */
export type Judgment = readonly [a: string, b: string, value: Ratio | null];

/** One of `matrix`, `judgments` and `scores`. Within a decision, `items` may be left out. */
export interface ComparisonFields {
  /**
   * The names of what is compared. In a decision it is needed only to give a matrix another order.
   */
  items?: readonly string[];
  /** Row i, column j says how many times item i weighs as much as item j. */
  matrix?: Matrix;
  /** `["a", "b", 3]` says that a weighs 3 times as much as b. */
  judgments?: readonly (Judgment | readonly (Ratio | null)[])[];
  /** Measured values, such as prices. */
  scores?: Readonly<Record<string, number>>;
  /** Needed with `scores`. */
  better?: "higher" | "lower";
  /** With it a score counts by its place from worst to best, and not by its ratio to the others. */
  range?: readonly [worst: number, best: number];
}

/** Some items compared: by a matrix, by judgments of pairs, or by measured scores. */
export type Comparison = Matrix | ComparisonFields;

export const COMPARISON_KEYS = ["items", "matrix", "judgments", "scores", "better", "range"];

/** Judgments as n · n ratios, row by row with NaN for the missing, or else weights from scores. */
export type FlatComparison =
  | { readonly items: string[]; readonly matrix: number[]; readonly weights?: undefined }
  | { readonly items: string[]; readonly matrix?: undefined; readonly weights: number[] };

/**
 * Reads one comparison. With `expected` items it must cover just those, and comes in their order;
 * with no form at all it is then one whose judgments are all missing.
 */
export function readComparison(
  place: string,
  fields: Record<string, unknown>,
  expected: string[] | undefined,
  asTyped: boolean,
): FlatComparison {
  const { matrix, judgments, scores } = fields;
  const forms = ["matrix", "judgments", "scores"].filter((form) => fields[form] !== undefined);
  if (forms.length > 1 || (forms.length === 0 && !expected)) {
    const found = forms.length > 0 ? forms.join(" and ") : "no comparison";
    throw new QuernError(
      "INVALID_INPUT",
      say`${atPath(place)} has ${found}; expected one of matrix, judgments and scores.`,
    );
  }
  const stray = ["better", "range"].find(
    (key) => fields[key] !== undefined && scores === undefined,
  );
  if (stray)
    throw new QuernError(
      "INVALID_INPUT",
      say`${atPath(place)} has ${stray} but no scores. Remove it.`,
    );
  if (matrix !== undefined && !Array.isArray(matrix))
    throw refusal(`${place}: matrix`, matrix, "an array of rows");
  if (scores !== undefined && !isRecord(scores))
    throw refusal(`${place}: scores`, scores, "an object of names and values");

  const own = fields.items === undefined ? undefined : readNames(`${place}: items`, fields.items);
  const items = expected ?? own ?? defaultItems(place, matrix, scores);
  if (items.length === 0)
    throw new QuernError(
      "INVALID_INPUT",
      say`${atPath(place)} has no items; expected at least one.`,
    );
  const order = own && expected ? matchNames(`${place}: items`, own, expected) : undefined;
  if (scores) return { items, weights: weighScores(place, scores, fields, items) };
  if (matrix) return { items, matrix: readMatrix(place, matrix, items, order, asTyped) };
  return { items, matrix: readJudgments(place, judgments === undefined ? [] : judgments, items) };
}

function defaultItems(
  place: string,
  matrix: unknown[] | undefined,
  scores: object | undefined,
): string[] {
  if (scores) return readNames(`${place}: scores`, Object.keys(scores));
  if (!matrix) throw refusal(`${place}: items`, undefined, "the names that the judgments compare");
  checkSize(`${place}: matrix`, matrix.length, "row", MAX_ITEMS);
  const items: string[] = [];
  while (items.length < matrix.length) items.push(String(items.length));
  return items;
}

/** `order` gives the place among `items` of each row, unless that is the row's own. */
function readMatrix(
  place: string,
  rows: unknown[],
  items: string[],
  order: number[] | undefined,
  asTyped: boolean,
): number[] {
  const n = items.length;
  if (rows.length !== n) {
    throw new QuernError(
      "INVALID_INPUT",
      say`${atPath(place)}: matrix has ${countOf(rows.length, "row")}; expected ${n}, one for each of ${listNames(items)}.`,
    );
  }
  for (let i = 0; i < n; i++) {
    const row = rows[i];
    if (!isList(row) || row.length !== n)
      throw refusal(`${place}: matrix[${i}]`, row, `a row of ${countOf(n, "value")}`);
  }
  const cells = rows as ArrayLike<unknown>[];
  const indexOf = (row: number): number => (order ? order[row] : row);
  const cell = (i: number, j: number): string =>
    `${place}: matrix[${i}][${j}] (${pairName(items[indexOf(i)], items[indexOf(j)])})`;
  const matrix = new Array<number>(n * n).fill(Number.NaN);
  for (let i = 0; i < n; i++) {
    const a = indexOf(i);
    const diagonal = cells[i][i] ?? 1;
    if (diagonal !== 1 && readRatio(() => cell(i, i), diagonal) !== 1)
      throw refusal(cell(i, i), cells[i][i], "1");
    matrix[a * n + a] = 1;
    for (let j = i + 1; j < n; j++) {
      const b = indexOf(j);
      if (areExactPair(cells[i][j], cells[j][i])) {
        matrix[a * n + b] = cells[i][j] as number;
        matrix[b * n + a] = cells[j][i] as number;
        continue;
      }
      const forth = { given: cells[i][j], value: readRatio(() => cell(i, j), cells[i][j]) };
      const back = { given: cells[j][i], value: readRatio(() => cell(j, i), cells[j][i]) };
      const pair =
        asTyped || Number.isNaN(forth.value * back.value)
          ? [forth.value || 1 / back.value, back.value || 1 / forth.value]
          : reconcile(forth, back);
      if (!pair) {
        const remedy = [
          "Correct one of them",
          aside(say`, or set ${option("asTyped")} to use the matrix as it stands`),
        ];
        throw notReciprocal(place, items[a], items[b], forth, back, remedy);
      }
      matrix[a * n + b] = pair[0];
      matrix[b * n + a] = pair[1];
    }
  }
  return matrix;
}

function readJudgments(place: string, judgments: unknown, items: string[]): number[] {
  if (!Array.isArray(judgments))
    throw refusal(`${place}: judgments`, judgments, "an array of [a, b, value]");
  const n = items.length;
  const find = finderOf(items);
  const matrix = new Array<number>(n * n).fill(Number.NaN);
  const firstGiven = new Map<number, Entry>();
  for (let i = 0; i < n; i++) matrix[i * n + i] = 1;
  for (let index = 0; index < judgments.length; index++) {
    const at = `${place}: judgments[${index}]`;
    const judgment = judgments[index];
    if (!Array.isArray(judgment) || judgment.length !== 3)
      throw refusal(at, judgment, "[a, b, value]");
    const [a, b, given] = [find(at, judgment[0]), find(at, judgment[1]), judgment[2]];
    const named = (): string => `${at} (${pairName(items[a], items[b])})`;
    const forth = { given, value: readRatio(named, given) };
    if (Number.isNaN(forth.value)) continue;
    if (a === b && forth.value !== 1) throw refusal(named(), given, "two different items");
    const same = firstGiven.get(a * n + b);
    if (same && same.value !== forth.value) {
      throw refusal(
        named(),
        given,
        `${describe(same.given)}, as an earlier judgment says. Remove one of them`,
      );
    }
    const back = firstGiven.get(b * n + a);
    const pair = back ? reconcile(forth, back) : [forth.value, 1 / forth.value];
    if (!pair)
      throw notReciprocal(at, items[a], items[b], forth, back as Entry, "Remove one of them");
    firstGiven.set(a * n + b, forth);
    matrix[a * n + b] = pair[0];
    matrix[b * n + a] = pair[1];
  }
  return matrix;
}
