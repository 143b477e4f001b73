import { binary } from "../generated/decision.js";
import { withWorkspace } from "../runtime/call.js";
import { weightsWithout } from "./removal.js";
import { type Model, Synthesis, sum, TIE } from "./synthesis.js";
import type { DecisionWorkspace } from "./weighing.js";

/** The outcomes as they stand. */
interface Standing {
  /** The best first. */
  readonly order: number[];
  readonly totals: Float64Array;
  /** Totals that are further apart are clearly so. */
  readonly tie: number;
}

/** The outcomes whose removal reorders the others. `order` lists all outcomes, the best first. */
export function runRankReversals(
  model: Model,
  { totals, reaching }: Synthesis,
  order: number[],
): number[] {
  const standing = { order, totals, tie: TIE * sum(totals) };
  return withWorkspace(binary, (workspace) =>
    model.tree.ranksLeaves
      ? reversingLeaves(workspace, model, standing)
      : reversingAlternatives(workspace, model, standing, reaching),
  );
}

function reversingAlternatives(
  workspace: DecisionWorkspace,
  model: Model,
  standing: Standing,
  reaching: Float64Array,
): number[] {
  const { nodes, outcomes } = model.tree;
  const rating = [...nodes.keys()].filter((index) => nodes[index].ratesAlternatives);
  const after = new Synthesis(model, 1);
  after.reaching.set(reaching);
  return [...outcomes.keys()].filter((removed) => {
    after.totals.fill(0);
    for (const index of rating) {
      const item = nodes[index].targets.findIndex(({ outcome }) => outcome === removed);
      const { weights } = model.solutions[index];
      after.add(index, item < 0 ? weights : weightsWithout(workspace, model, index, item));
    }
    return isReordered(standing, removed, (outcome) => after.totals[outcome]);
  });
}

/**
 * Removing a leaf rescales what lies under each of its siblings, and moves nothing else. So the
 * leaves under its node are compared only with each other and with their neighbours in the order.
 */
function reversingLeaves(workspace: DecisionWorkspace, model: Model, standing: Standing): number[] {
  const { tree, solutions } = model;
  const { order, totals } = standing;
  const ladder = new Ladder(standing);
  const itemOver = new Int32Array(order.length).fill(-1);
  const reversing: number[] = [];
  /** Gives the leaves under a node, the best first. */
  const visit = (index: number): number[] => {
    const { targets } = tree.nodes[index];
    const { weights } = solutions[index];
    const groups = targets.map(({ node, outcome }) =>
      node === undefined ? [outcome] : visit(node),
    );
    const leaves = ladder.merge(groups);
    for (const [item, group] of groups.entries()) for (const leaf of group) itemOver[leaf] = item;
    const near = {
      ...standing,
      order: ladder.withNeighbours(leaves, (leaf) => itemOver[leaf] >= 0),
    };
    targets.forEach(({ outcome: removed }, item) => {
      if (removed === undefined) return;
      const factors = weightsWithout(workspace, model, index, item).map(
        (weight, i) => weight && weight / weights[i],
      );
      const after = (leaf: number): number =>
        totals[leaf] * (itemOver[leaf] < 0 ? 1 : factors[itemOver[leaf]]);
      if (isReordered(near, removed, after)) reversing.push(removed);
    });
    for (const leaf of leaves) itemOver[leaf] = -1;
    return leaves;
  };
  visit(0);
  return reversing.sort((a, b) => a - b);
}

/** Finds outcomes' places in a standing. Its lists hold outcomes, the best first. */
class Ladder {
  readonly #order: number[];
  readonly #ranks: Int32Array;
  /** For each outcome, the nearest rank that is clearly ahead and behind; off the ladder if none. */
  readonly #ahead: Int32Array;
  readonly #behind: Int32Array;

  constructor({ order, totals, tie }: Standing) {
    this.#order = order;
    this.#ranks = new Int32Array(order.length);
    this.#ahead = new Int32Array(order.length);
    this.#behind = new Int32Array(order.length).fill(order.length);
    let passed = 0;
    order.forEach((outcome, rank) => {
      while (totals[order[passed]] > totals[outcome] + tie) this.#behind[order[passed++]] = rank;
      this.#ahead[outcome] = passed - 1;
      this.#ranks[outcome] = rank;
    });
  }

  merge(lists: number[][]): number[] {
    const ranks = this.#ranks;
    return ([] as number[]).concat(...lists).sort((a, b) => ranks[a] - ranks[b]);
  }

  /** Adds for each member the nearest non-members that are clearly ahead of it and behind it. */
  withNeighbours(members: number[], isMember: (outcome: number) => boolean): number[] {
    const order = this.#order;
    // Each walk ends where the one before began.
    const walk = (list: number[], starts: Int32Array, step: number, end: number): number[] => {
      const found: number[] = [];
      for (const member of list) {
        let rank = starts[member];
        while (rank !== end && isMember(order[rank])) rank += step;
        if (rank !== end) found.push(order[rank]);
        end = starts[member];
      }
      return found;
    };
    const ahead = walk(members, this.#ahead, -1, -1);
    const behind = walk([...members].reverse(), this.#behind, 1, order.length);
    return this.merge([members, ahead, behind.reverse()]);
  }
}

/** Whether any outcome that was clearly behind another is clearly ahead of it after a removal. */
function isReordered(
  { order, totals, tie }: Standing,
  removed: number,
  after: (outcome: number) => number,
): boolean {
  let weakestAhead = Number.POSITIVE_INFINITY;
  let ahead = 0;
  return order.some((outcome) => {
    for (; totals[order[ahead]] > totals[outcome] + tie; ahead++) {
      if (order[ahead] !== removed) weakestAhead = Math.min(weakestAhead, after(order[ahead]));
    }
    return outcome !== removed && after(outcome) > weakestAhead + tie;
  });
}
