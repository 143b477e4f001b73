import { binary } from "../generated/decision.js";
import type { FlatComparison } from "../input/comparison.js";
import { withWorkspace } from "../runtime/call.js";
import { isLinked, type Panel } from "./panel.js";
import { type PanelSolution, type Solution, solvePanel } from "./solution.js";
import { type Model, sum, synthesize, TIE } from "./synthesis.js";

/** The outcomes whose removal reorders the others. `order` lists all outcomes, the best first. */
export function runRankReversals(model: Model, totals: Float64Array, order: number[]): number[] {
  const { tree, solutions, settings } = model;
  return withWorkspace(binary, (workspace) =>
    [...tree.outcomes.keys()].filter((removed) => {
      const weights = tree.nodes.map(({ panel, targets }, index) => {
        const item = targets.findIndex(({ outcome }) => outcome === removed);
        const rest = item < 0 ? undefined : without(panel, solutions[index], item);
        if (!rest) return solutions[index].weights;
        const local = solvePanel(workspace, rest, settings).weights;
        return [...local.slice(0, item), 0, ...local.slice(item)];
      });
      const others = order.filter((outcome) => outcome !== removed);
      return isReordered(others, totals, synthesize(model, weights).totals);
    }),
  );
}

/** A panel with one item less, or undefined if that leaves it nothing to tell apart. */
function without(
  { items, members }: Panel,
  { own }: PanelSolution,
  item: number,
): Panel | undefined {
  if (items.length === 1) return undefined;
  const rest = items.filter((_, i) => i !== item);
  const reduced = members.map((member, index) => ({
    ...member,
    comparison: comparisonWithout(member.comparison, own[index], rest, item),
  }));
  return reduced.some(({ comparison }) => comparison.weights?.some(Number.isNaN))
    ? undefined
    : { items: rest, members: reduced };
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
  const n = items.length + 1;
  const keeps = (_: number, at: number): boolean => at % n !== item && Math.floor(at / n) !== item;
  const given = { items, matrix: comparison.matrix.filter(keeps) };
  // Where the item was the only link between others, what it implied about them stays.
  return isLinked(given) ? given : { items, matrix: (solved.matrix as number[]).filter(keeps) };
}

/** Whether any outcome that was clearly behind another is now clearly ahead of it. */
function isReordered(order: number[], before: Float64Array, after: Float64Array): boolean {
  const tie = TIE * sum(before);
  let weakestAhead = Number.POSITIVE_INFINITY;
  let ahead = 0;
  return order.some((outcome) => {
    for (; before[order[ahead]] > before[outcome] + tie; ahead++) {
      weakestAhead = Math.min(weakestAhead, after[order[ahead]]);
    }
    return after[outcome] > weakestAhead + tie;
  });
}
