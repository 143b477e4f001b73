import type { FlatComparison } from "../input/comparison.js";
import { isLinked } from "./panel.js";
import type { Solution } from "./solution.js";
import { type Model, sum } from "./synthesis.js";
import { type DecisionWorkspace, weighPanel } from "./weighing.js";

/**
 * A node's weights when one item is taken out of its comparisons, with 0 for that item. They stay
 * as they are if that leaves nothing to tell apart.
 */
export function weightsWithout(
  workspace: DecisionWorkspace,
  { tree, solutions, settings }: Model,
  index: number,
  item: number,
): number[] {
  const { arena } = workspace;
  const { panel } = tree.nodes[index];
  const { weights, own } = solutions[index];
  const items = panel.items.filter((_, i) => i !== item);
  if (items.length === 0) return weights;
  const members = panel.members.map((member, m) => ({
    ...member,
    comparison: comparisonWithout(member.comparison, own[m], items, item),
  }));
  if (members.some(({ comparison }) => comparison.weights?.some(Number.isNaN))) return weights;
  const rest = arena.scoped(() =>
    arena.numbers(weighPanel(workspace, { items, members }, settings).weights, items.length),
  );
  rest.splice(item, 0, 0);
  return rest;
}

function comparisonWithout(
  comparison: FlatComparison,
  solved: Solution,
  items: string[],
  item: number,
): FlatComparison {
  if (comparison.weights) {
    const weights = comparison.weights.filter((_, i) => i !== item);
    const total = sum(weights);
    return { items, weights: weights.map((weight) => weight / total) };
  }
  const given = { items, matrix: minorOf(comparison.matrix, items.length + 1, item) };
  if (isLinked(given)) return given;
  // Where the item was the only link between others, what it implied about them stays.
  return { items, matrix: minorOf(solved.matrix as number[], items.length + 1, item) };
}

/** A matrix of n items without the row and column of one. */
function minorOf(matrix: number[], n: number, item: number): number[] {
  const minor = matrix.slice(0, (n - 1) * (n - 1));
  let at = 0;
  for (let i = 0; i < n; i++) {
    if (i === item) continue;
    for (let j = 0; j < n; j++) if (j !== item) minor[at++] = matrix[i * n + j];
  }
  return minor;
}
