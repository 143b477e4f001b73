// Decisions that have no answers yet.
import type { Comparison, DecisionInput, DecisionNode } from "../../src/index.js";

/** The controls under "Start a decision". */
export const TYPED_FIELDS = ["goal", "criteria", "alternatives", "judges"];

/** From a name on each line. Without criteria, the alternatives are compared as a whole. */
export function typedDecision(typed: Readonly<Record<string, string | undefined>>): DecisionInput {
  const [criteria, alternatives, judges] = ["criteria", "alternatives", "judges"].map((field) => {
    const names = (typed[field] ?? "").split("\n").flatMap((line) => line.trim() || []);
    const twice = names.find((name, i) => names.indexOf(name) < i);
    if (twice) throw new Error(`“${twice}” is among the ${field} twice. Rename or remove one.`);
    return names;
  });
  if (alternatives.length < 2)
    throw new Error("A decision needs at least two alternatives, one on each line.");
  return {
    name: typed.goal?.trim() || "Decision",
    alternatives,
    ...(judges.length > 0 && { judgeWeights: Object.fromEntries(judges.map((name) => [name, 1])) }),
    ...(criteria.length > 0 && { children: criteria.map((name) => ({ name })) }),
  };
}

/** A group's judges stay. So do measured scores, which are no answers. */
export function withoutAnswers(node: DecisionNode): DecisionNode {
  const { matrix: _matrix, judgments: _judgments, items: _items, judges, children, ...rest } = node;
  const blank = ([name, own]: [string, Comparison]) => [name, "scores" in own ? own : {}];
  return {
    ...rest,
    ...(judges && { judges: Object.fromEntries(Object.entries(judges).map(blank)) }),
    ...(children && { children: children.map(withoutAnswers) }),
  };
}
