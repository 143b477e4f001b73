import { refusal } from "../input/refusal.js";
import { type Model, type Synthesis, sum, synthesize, TIE, totalsBelow } from "./synthesis.js";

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
export function findTippings(
  model: Model,
  { totals, reaching }: Synthesis,
  winner: number,
): Tipping[] {
  const { tree, solutions } = model;
  const tie = TIE * sum(totals);
  const tippings: Tipping[] = [];
  const own = new Float64Array(totals.length);
  const visit = (index: number): void => {
    const node = tree.nodes[index];
    if (node.ratesAlternatives) return;
    const { weights } = solutions[index];
    const below = weights.map((_, item) => totalsBelow(model, index, item));
    const mixed = new Float64Array(totals.length);
    below.forEach((reached, item) => {
      for (const [outcome, total] of reached) mixed[outcome] += weights[item] * total;
    });
    weights.forEach((current, item) => {
      own.fill(0);
      for (const [outcome, total] of below[item]) own[outcome] = total;
      // Each total is a straight line in the criterion's weight.
      const scale = reaching[index] / (1 - current);
      const winning = own[winner] - mixed[winner];
      const criterion = node.panel.items[item];
      for (const end of current < 1 ? [0, 1] : []) {
        const reach = scale * (end - current);
        const gainOf = (outcome: number): number =>
          (own[outcome] - mixed[outcome] - winning) * reach;
        const first = firstToOvertake(totals, winner, gainOf, tie);
        if (!first) continue;
        const weight = current + first.share * (end - current);
        tippings.push({
          criterion,
          path: [...node.path, criterion],
          current,
          weight,
          winner: tree.outcomes[first.outcome],
        });
      }
      const child = node.targets[item].node;
      if (child !== undefined) visit(child);
    });
  };
  visit(0);
  return tippings;
}

/** Who passes the winner first on the way to one end, and at what share of the way. */
function firstToOvertake(
  totals: Float64Array,
  winner: number,
  gainOf: (outcome: number) => number,
  tie: number,
): { outcome: number; share: number; gain: number } | undefined {
  let first: ReturnType<typeof firstToOvertake>;
  for (let outcome = 0; outcome < totals.length; outcome++) {
    const lead = Math.max(0, totals[winner] - totals[outcome]);
    const gain = gainOf(outcome);
    if (gain <= lead + tie) continue;
    const share = lead / gain;
    const level = first && Math.abs(share - first.share) <= TIE;
    if (!first || (level ? gain > first.gain : share < first.share))
      first = { outcome, share, gain };
  }
  return first;
}

/** Each outcome's total if the criterion at `path` had this weight among its siblings. */
export function totalsAt(model: Model, path: readonly string[], weight: number): Float64Array {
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

function findCriterion({ tree }: Model, path: readonly string[]): { index: number; item: number } {
  const index = tree.nodes.findIndex(
    (node) =>
      Array.isArray(path) &&
      !node.ratesAlternatives &&
      node.targets.length > 1 &&
      node.path.length === path.length - 1 &&
      node.path.every((name, level) => name === path[level]),
  );
  const item = index < 0 ? -1 : tree.nodes[index].panel.items.indexOf(path[path.length - 1]);
  if (item >= 0) return { index, item };
  throw refusal("path", path, "the names from the root down to a criterion that has siblings");
}
