import { type Synthesis, totalsFromEachNode, type WeighedTree } from "../tree/synthesis.js";

/**
 * The outcomes that might come first as one criterion's weight moves, the winner among them. Each
 * total is a straight line in that weight.
 */
export interface Contenders {
  /** Ascending. */
  readonly outcomes: number[];
  /** The slope of each one's line. */
  readonly slopes: number[];
}

/** Gives the contenders for an item of a node, whose weight is below 1. */
export type ContenderFinder = (index: number, item: number) => Contenders;

/** Every alternative contends. */
export function contendingAlternatives(
  model: WeighedTree,
  { reaching }: Synthesis,
): ContenderFinder {
  const { tree, solutions } = model;
  const below = totalsFromEachNode(model);
  const outcomes = [...tree.outcomes.keys()];
  return (index, item) => {
    const own = below[tree.nodes[index].targets[item].node as number];
    const scale = reaching[index] / (1 - solutions[index].weights[item]);
    return { outcomes, slopes: outcomes.map((i) => scale * (own[i] - below[index][i])) };
  };
}

/** The best of some leaves, and its share of their node's weight. */
interface Leader {
  readonly outcome: number;
  readonly share: number;
}

const NOBODY: Leader = { outcome: -1, share: -1 };

/**
 * The leaves under a criterion keep their proportions, as do those under its siblings, and the rest
 * stay as they are. So only the best of each of the three groups contends.
 */
export function contendingLeaves(
  { tree: { nodes }, solutions }: WeighedTree,
  { reaching }: Synthesis,
  winner: number,
): ContenderFinder {
  // The winner leads its group, whatever the rounding.
  const better = (a: Leader, b: Leader): Leader => {
    if (a.outcome === winner || b.outcome === winner) return a.outcome === winner ? a : b;
    return a.share > b.share || (a.share === b.share && a.outcome < b.outcome) ? a : b;
  };
  const scaled = (leader: Leader, factor: number): Leader =>
    leader === NOBODY ? leader : { outcome: leader.outcome, share: leader.share * factor };

  const [best, runnerUp] = [nodes.map(() => NOBODY), nodes.map(() => NOBODY)];
  const under = (index: number, item: number): Leader => {
    const { node, outcome } = nodes[index].targets[item];
    return node === undefined ? { outcome, share: 1 } : best[node];
  };
  const beside = (index: number, item: number): Leader =>
    best[index].outcome === under(index, item).outcome ? runnerUp[index] : best[index];
  for (let index = nodes.length - 1; index >= 0; index--) {
    solutions[index].weights.forEach((weight, item) => {
      const leader = scaled(under(index, item), weight);
      const leads = better(best[index], leader) === leader;
      runnerUp[index] = leads ? best[index] : better(runnerUp[index], leader);
      if (leads) best[index] = leader;
    });
  }

  // These shares are of the root's weight.
  const outside = nodes.map(() => NOBODY);
  nodes.forEach(({ targets }, index) => {
    targets.forEach(({ node }, item) => {
      if (node === undefined) return;
      outside[node] = better(outside[index], scaled(beside(index, item), reaching[index]));
    });
  });

  return (index, item) => {
    const rest = 1 - solutions[index].weights[item];
    const lines = [
      scaled(under(index, item), reaching[index]),
      scaled(beside(index, item), -reaching[index] / rest),
      scaled(outside[index], 0),
    ]
      .filter((line) => line !== NOBODY)
      .sort((a, b) => a.outcome - b.outcome);
    return { outcomes: lines.map((line) => line.outcome), slopes: lines.map((line) => line.share) };
  };
}
