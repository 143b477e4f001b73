import { QuernError } from "../../core/error.js";
import { refusal } from "../../core/refusal.js";
import { isList, isRecord } from "../../core/shapes.js";
import { finderOf, readName } from "../parsing/names.js";
import { type Ratio, readRatio } from "../parsing/ratios.js";
import { type DecisionInput, findNode, NODE_KEYS, ROOT_KEYS, readTree } from "../tree/tree.js";
import { isBlank } from "../weighing/panel.js";
import type { Question } from "./questions.js";

type Fields = Record<string, unknown>;

/**
 * A new decision in which a weighs `value` times as much as b. It replaces an earlier answer for
 * the pair, and null withdraws it.
 *
 * @example
 * const lunch = { name: "Lunch", alternatives: ["soup", "salad"] };
 * ahp(answer(lunch, questions(lunch)[0], 3)).scores.soup; // 0.75
 */
export function answer(
  decision: DecisionInput,
  question: Pick<Question, "path" | "a" | "b"> & Partial<Question>,
  value: Ratio | null,
): DecisionInput {
  const tree = readTree(decision, true);
  if (!isRecord(question)) throw refusal("question", question, "{ path, judge, a, b }");
  const { path, a, b } = question;
  const node = isList(path) && tree.nodes[findNode(tree, path)];
  if (!node)
    throw refusal(
      "question.path",
      path,
      "the names from the root down to a node with a comparison",
    );
  const find = finderOf(node.panel.items);
  if (find("question.a", a) === find("question.b", b))
    throw refusal("question.b", b, "an item other than a");
  if (value === undefined) throw refusal("value", value, "a ratio, or null to withdraw an answer");
  readRatio(() => "value", value);

  const copy = copyFields(decision as DecisionInput & Fields) as DecisionInput & Fields;
  const fields = node.path
    .slice(1)
    .reduce<Fields>(
      (parent, name) =>
        (parent.children as Fields[]).find((child) => child.name === name) as Fields,
      copy,
    );
  const judge = question.judge ?? null;
  if (isBlank(node.panel))
    for (const key of judge === null ? ["judges"] : ["items", "matrix", "judgments"])
      delete fields[key];
  const comparison =
    judge === null ? fields : comparisonOf(fields, readName("question.judge", judge));
  if (comparison.judges !== undefined)
    throw refusal("question.judge", judge, `the name of a judge of ${node.place}`);
  if (comparison.scores !== undefined) {
    throw new QuernError(
      "INVALID_INPUT",
      `${node.place} has scores, and so no pairs to judge. Change the scores.`,
    );
  }
  setJudgment(comparison, node.panel.items, a, b, value);
  readTree(copy, true);
  return copy;
}

/**
 * Copies a node or a comparison that has been read. Unlike structuredClone it parts nodes that
 * share one object, and takes a framework's proxies and the fields that a class gives.
 */
function copyFields(fields: Fields): Fields {
  const inherited = [...NODE_KEYS, ...ROOT_KEYS].filter((key) => fields[key] !== undefined);
  const keys = [...new Set([...Object.keys(fields), ...inherited])];
  const copyOne = (part: unknown): unknown => (isRecord(part) ? copyFields(part) : copyPart(part));
  const copyAt = (key: string): unknown =>
    copyPart(fields[key], key === "children" || key === "judges" ? copyOne : copyPart);
  return Object.fromEntries(keys.map((key) => [key, copyAt(key)]));
}

function copyPart(value: unknown, copyInner: (inner: unknown) => unknown = copyPart): unknown {
  if (typeof value !== "object") return value;
  if (isList(value)) {
    const copy: unknown[] = [];
    for (let i = 0; i < value.length; i++) copy.push(copyInner(value[i]));
    return copy;
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, copyInner(inner)]));
}

/** A judge's comparison at a node, made if there is none yet. */
function comparisonOf(fields: Fields, judge: string): Fields {
  const judges = new Map(Object.entries((fields.judges ?? {}) as Fields));
  const own = judges.get(judge) ?? {};
  const comparison = (Array.isArray(own) ? { matrix: own } : own) as Fields;
  fields.judges = Object.fromEntries(judges.set(judge, comparison));
  return comparison;
}

function setJudgment(
  comparison: Fields,
  items: string[],
  a: string,
  b: string,
  value: Ratio | null,
): void {
  if (comparison.matrix !== undefined) {
    const order = (comparison.items ?? items) as string[];
    const matrix = comparison.matrix as unknown[][];
    matrix[order.indexOf(a)][order.indexOf(b)] = value;
    matrix[order.indexOf(b)][order.indexOf(a)] =
      value === null ? null : 1 / readRatio(() => "value", value);
    return;
  }
  const others = ((comparison.judgments ?? []) as unknown[][]).filter(
    ([x, y]) => !((x === a && y === b) || (x === b && y === a)),
  );
  comparison.judgments = value === null ? others : [...others, [a, b, value]];
}
