import { refusal } from "../../core/refusal.js";
import { type Synthesis, sum, synthesize, TIE, type WeighedTree } from "../tree/synthesis.js";
import { findNode } from "../tree/tree.js";
import { type Contenders, contendingAlternatives, contendingLeaves } from "./contenders.js";

/** A weight of one criterion at which the winner changes. */
export interface Tipping {
  criterion: string;
  /** The names from the root down to the criterion. */
  path: string[];
  /** Its present weight among its siblings. */
  current: number;
  /** Its weight at the tie, with the siblings keeping their proportions. */
  weight: number;
  /** Who wins beyond it. */
  winner: string;
}

/** For each criterion in tree order, the nearest tipping weight below its own and the one above. */
export function findTippings(model: WeighedTree, synthesis: Synthesis, winner: number): Tipping[] {
  const { tree, solutions } = model;
  const { totals } = synthesis;
  const race = { totals, winner, tie: TIE * sum(totals) };
  const contendersAt = tree.ranksLeaves
    ? contendingLeaves(model, synthesis, winner)
    : contendingAlternatives(model, synthesis);
  const tippings: Tipping[] = [];
  const visit = (index: number): void => {
    const { path, panel, targets, ratesAlternatives } = tree.nodes[index];
    if (ratesAlternatives) return;
    solutions[index].weights.forEach((current, item) => {
      const criterion = panel.items[item];
      const contenders = current < 1 && contendersAt(index, item);
      for (const way of [-current, 1 - current]) {
        const first = contenders && firstToOvertake(race, contenders, way);
        if (!first) continue;
        tippings.push({
          criterion,
          path: path.concat(criterion),
          current,
          weight: current + first.share * way,
          winner: tree.outcomes[first.outcome],
        });
      }
      const child = targets[item].node;
      if (child !== undefined) visit(child);
    });
  };
  visit(0);
  return tippings;
}

/** Who passes the winner first as a weight changes by `way`, and at what share of that. */
function firstToOvertake(
  { totals, winner, tie }: { totals: Float64Array; winner: number; tie: number },
  { outcomes, slopes }: Contenders,
  way: number,
): { outcome: number; share: number; gain: number } | undefined {
  const winnerSlope = slopes[outcomes.indexOf(winner)];
  let first: ReturnType<typeof firstToOvertake>;
  outcomes.forEach((outcome, i) => {
    const lead = Math.max(0, totals[winner] - totals[outcome]);
    const gain = (slopes[i] - winnerSlope) * way;
    if (gain <= lead + tie) return;
    const share = lead / gain;
    const level = first && Math.abs(share - first.share) <= TIE;
    if (!first || (level ? gain > first.gain : share < first.share))
      first = { outcome, share, gain };
  });
  return first;
}

/** Each outcome's total if the criterion at `path` had this weight among its siblings. */
export function totalsAt(
  model: WeighedTree,
  path: readonly string[],
  weight: number,
): Float64Array {
  const { index, item } = findCriterion(model, path);
  if (typeof weight !== "number" || !(weight >= 0 && weight <= 1))
    throw refusal("weight", weight, "a number from 0 to 1");
  const all = model.solutions.map(({ weights }) => weights);
  const others = sum(all[index].filter((_, i) => i !== item));
  // Siblings that all weigh 0 have no proportions, and share alike.
  all[index] = all[index].map((own, i, { length }) =>
    i === item ? weight : (1 - weight) * (others > 0 ? own / others : 1 / (length - 1)),
  );
  return synthesize(model, all).totals;
}

function findCriterion(
  { tree }: WeighedTree,
  path: readonly string[],
): { index: number; item: number } {
  const index = Array.isArray(path) ? findNode(tree, path.slice(0, -1)) : -1;
  const node = tree.nodes[index];
  const hasCriteria = node && !node.ratesAlternatives && node.targets.length > 1;
  const item = hasCriteria ? node.panel.items.indexOf(path[path.length - 1]) : -1;
  if (item >= 0) return { index, item };
  throw refusal("path", path, "the names from the root down to a criterion that has siblings");
}
