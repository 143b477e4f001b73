import { type Model, type Synthesis, sum, TIE, totalsBelow } from "./synthesis.js";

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
  const visit = (index: number): void => {
    const node = tree.nodes[index];
    if (node.ratesAlternatives) return;
    const { weights } = solutions[index];
    const below = weights.map((_, item) => totalsBelow(model, index, item));
    const mixed = new Float64Array(totals.length);
    below.forEach((own, item) => {
      for (const [outcome, total] of own) mixed[outcome] += weights[item] * total;
    });
    weights.forEach((current, item) => {
      // Each total is a straight line in the criterion's weight.
      const slopeOf = (outcome: number): number =>
        (reaching[index] * ((below[item].get(outcome) ?? 0) - mixed[outcome])) / (1 - current);
      const criterion = node.panel.items[item];
      for (const end of current < 1 ? [0, 1] : []) {
        const gainOf = (outcome: number): number =>
          (slopeOf(outcome) - slopeOf(winner)) * (end - current);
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
