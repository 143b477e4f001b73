// Judgments with a row for each pair, and maybe columns for its criterion and its judge.

import { badInput, describe, listNames } from "../../core/refusal.js";
import { atLine, say } from "../../core/words.js";
import type { DecisionInput, DecisionNode, Judgment } from "../../index.js";
import { REMARK } from "../layout/words.js";
import { badCell, checkLimit } from "../messages.js";
import { type Grid, range } from "../scan/grid.js";
import { fold, tidy } from "../scan/text.js";
import { isName, judgmentOf } from "./matrix.js";

const JUDGE = /^(judge|expert|respondent|participant|rater|person|who)s?([ _]?(id|name))?$/i;
const CRITERION = /^(criteri(on|a)|parent|node|with respect to)$/i;
const SECOND = /(^|[ _])b$|2$|^(right|second)/i;
const VALUE = /^(value|judge?ment|ratio|score|rating|strength|intensity|importance|preference)s?$/i;

const MAX_CRITERIA = 1000;

/** The items of one criterion, and each judge's judgments on them. */
interface Answers {
  readonly items: Set<string>;
  readonly judges: Map<string, Judgment[]>;
}

/** The columns of such a table, from its header or else from its three cells. */
function columnsOf(top: string[], rows: string[][]) {
  const named = (name: RegExp): number => top.findIndex((cell) => name.test(cell));
  const [judge, criterion] = [named(JUDGE), named(CRITERION)];
  const rest = [...top.keys()].filter(
    (column) => column !== judge && column !== criterion && !REMARK.test(top[column]),
  );
  const holdsNames = (column: number): boolean =>
    2 * rows.filter((cells) => isName(cells[column] ?? "")).length > rows.length;
  const value =
    rest.find((column) => VALUE.test(top[column])) ??
    rest.findLast((column) => !holdsNames(column));
  const pair = rest.filter((column) => column !== value);
  if (value === undefined || rows.length === 0) return undefined;
  // Items may be numbers, such as years, where the header shows that they are pairs.
  const isDeclared =
    VALUE.test(top[value]) &&
    top.every(isName) &&
    SECOND.test(top[pair[1]]) &&
    pair.length === 2 &&
    !holdsNames(pair[0]);
  if (!isDeclared && pair.filter(holdsNames).length < 2) return undefined;
  if (SECOND.test(top[pair[0]]) && !SECOND.test(top[pair[1]]) && top.every(isName)) pair.reverse();
  if (pair.length === 2) return { judge, criterion, value, pair };
  if (!VALUE.test(top[value])) return undefined;
  throw badInput(
    `A table of pairs has the columns ${listNames(top)}; expected two for the items, "value", and maybe "criterion" and "judge".`,
  );
}

/** Undefined for a table of another kind. */
export function readPairs(grid: Grid): DecisionInput | undefined {
  const sample = grid.top(20);
  const start = sample.findIndex(
    (cells, row) =>
      cells.filter(Boolean).length > 2 && cells.length >= (sample[row + 1]?.length ?? 0),
  );
  const top = sample[start] ?? [];
  // A first pair with a bad judgment has no number either, but its items come again.
  const hasHeader =
    top.every(isName) &&
    (top.some((name) => VALUE.test(name)) ||
      !sample.slice(start + 1).some(([first]) => first === top[0]));
  const columns = columnsOf(top, sample.slice(start + Number(hasHeader)));
  if (!columns) return undefined;
  grid.drop(range(0, start), "is a title");
  if (hasHeader) grid.drop([0]);
  const nameOf = (column: number): string => (hasHeader ? top[column] : `column ${column + 1}`);
  // People type one name in several letter cases.
  const spellings = new Map<string, string>();
  const nameAt = (row: number, column: number): string => {
    const cell = column < 0 ? "" : tidy(grid.cell(row, column));
    if (cell === "" && column >= 0 && column !== columns.criterion)
      throw badCell(grid.line(row), nameOf(column), cell, "a name");
    if (!spellings.has(fold(cell))) spellings.set(fold(cell), cell);
    return cell.length > 1 ? (spellings.get(fold(cell)) ?? cell) : cell;
  };
  const criteria = new Map<string, Answers>();
  for (let row = 0; row < grid.rows; row++) {
    if (grid.filled(row) > top.length)
      throw badInput(
        say`${atLine(grid.line(row))} has more than the ${top.length} cells of a pair.`,
      );
    const [judge, criterion, a, b] = [columns.judge, columns.criterion, ...columns.pair].map(
      (column) => nameAt(row, column),
    );
    const answers = criteria.get(criterion) ?? { items: new Set(), judges: new Map() };
    const judgments = answers.judges.get(judge) ?? [];
    judgments.push([
      a,
      b,
      judgmentOf(grid.cell(row, columns.value), () => grid.line(row), nameOf(columns.value)),
    ]);
    answers.items.add(a).add(b);
    answers.judges.set(judge, judgments);
    checkLimit(criteria.set(criterion, answers).size, MAX_CRITERIA, "criteria");
  }
  return treeOf(criteria);
}

/** The root is the criterion that no row compares. The items under the lowest are the alternatives. */
function treeOf(criteria: Map<string, Answers>): DecisionInput {
  const compared = new Set([...criteria.values()].flatMap(({ items }) => [...items]));
  const roots = [...criteria.keys()].filter((name) => !compared.has(name));
  const isLowest = ({ items }: Answers): boolean => ![...items].some((item) => criteria.has(item));
  const lowest = [...criteria.values()].filter(isLowest);
  const rated = lowest.flatMap(({ items }) => [...items]);
  const alternatives = [...new Set(rated)];
  // Where each has items of its own, those are criteria too, and are themselves ranked.
  const ranksLeaves = lowest.length > 1 && alternatives.length === rated.length;
  const placed = new Set<string>();
  const nodeOf = (name: string): DecisionNode => {
    const answers = criteria.get(name);
    if (!answers) return { name };
    if (placed.has(name))
      throw badInput(
        `The criterion ${describe(name)} is compared under two others, or under itself.`,
      );
    placed.add(name);
    const judges = Object.fromEntries(
      Array.from(answers.judges, ([judge, judgments]) => [judge, { judgments }]),
    );
    const hasChildren = ranksLeaves || !isLowest(answers);
    return {
      name: name || "Decision",
      ...(answers.judges.has("") ? judges[""] : { judges }),
      ...(hasChildren && { children: [...answers.items].map(nodeOf) }),
    };
  };
  const root = roots.length === 1 ? nodeOf(roots[0]) : undefined;
  if (root && placed.size === criteria.size) return ranksLeaves ? root : { ...root, alternatives };
  const stray = root
    ? [...criteria.keys()].filter((name) => !placed.has(name))
    : roots.filter(Boolean);
  throw badInput(
    `No rows weigh the criteria ${listNames(stray.length > 0 ? stray : [...criteria.keys()])} for the ` +
      "decision as a whole. Compare the top criteria in rows whose criterion is empty.",
  );
}
