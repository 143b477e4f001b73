// Decisions that have no answers yet.
import type { DecisionInput, DecisionNode } from "../../src/index.js";

function linesOf(text: string): string[] {
  return text.split("\n").flatMap((line) => line.trim() || []);
}

/** From a name on each line. Without criteria, the alternatives are compared as a whole. */
export function typedDecision(goal: string, criteria: string, alternatives: string): DecisionInput {
  const children = linesOf(criteria).map((name) => ({ name }));
  const decision = { name: goal.trim() || "Decision", alternatives: linesOf(alternatives) };
  if (decision.alternatives.length < 2) {
    throw new Error("A decision needs at least two alternatives, one on each line.");
  }
  return children.length > 0 ? { ...decision, children } : decision;
}

/** Measured scores are no answers, so they stay. */
export function withoutAnswers(node: DecisionNode): DecisionNode {
  const { matrix: _matrix, judgments: _judgments, judges: _judges, items: _items, ...rest } = node;
  return node.children ? { ...rest, children: node.children.map(withoutAnswers) } : rest;
}
