import { binary } from "../../generated/decision.js";
import { withWorkspace } from "../../runtime/call.js";
import { Synthesis, sum, TIE, type WeighedTree } from "../tree/synthesis.js";
import type { DecisionWorkspace } from "../weighing/batch.js";
import { forEachRemoval, parallelMsOfRemovals } from "./removal.js";
import {
  FIXED_BLOC,
  isReordered,
  NO_BLOC,
  SCALED_BLOC,
  ScoreOrder,
  type Standing,
  thinBlocs,
} from "./standing.js";

/** The outcomes whose removal reorders the others. `order` lists all outcomes, the best first. */
export function runRankReversals(
  model: WeighedTree,
  { totals, reaching }: Synthesis,
  order: number[],
): number[] {
  const standing = { order, totals, tie: TIE * sum(totals) };
  return withWorkspace(
    binary,
    (workspace) =>
      model.tree.ranksLeaves
        ? reversingLeaves(workspace, model, standing)
        : reversingAlternatives(workspace, model, standing, reaching),
    parallelMsOfRemovals(model),
  );
}

function reversingAlternatives(
  workspace: DecisionWorkspace,
  model: WeighedTree,
  standing: Standing,
  reaching: Float64Array,
): number[] {
  const { nodes, outcomes } = model.tree;
  const synthesis = new Synthesis(model, 1);
  synthesis.reaching.set(reaching);
  const after = outcomes.map(() => new Float64Array(outcomes.length));
  nodes.forEach(({ ratesAlternatives }, index) => {
    if (!ratesAlternatives) return;
    const unrated = new Set(outcomes.keys());
    forEachRemoval(workspace, model, index, (removed, weights) => {
      synthesis.add(index, weights, after[removed]);
      unrated.delete(removed);
    });
    for (const removed of unrated)
      synthesis.add(index, model.solutions[index].weights, after[removed]);
  });
  return [...outcomes.keys()].filter((removed) =>
    isReordered(standing, removed, (outcome) => after[removed][outcome]),
  );
}

/**
 * Removing a leaf rescales what lies under each of its siblings, and moves nothing else. So the
 * leaves under its node are compared only with each other and with their neighbours in the order,
 * and of the largest sibling's leaves only a few.
 */
function reversingLeaves(
  workspace: DecisionWorkspace,
  model: WeighedTree,
  standing: Standing,
): number[] {
  const { tree, solutions } = model;
  const { totals } = standing;
  const ladder = new ScoreOrder(standing);
  const itemOver = new Int32Array(totals.length).fill(-1); // for the leaves under the node at hand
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
    const near = ladder.withNeighbours(leaves, (leaf) => itemOver[leaf] >= 0);
    const sizes = groups.map(({ length }) => length);
    const largest = sizes.indexOf(Math.max(...sizes));
    const rivals = thinBlocs({ ...standing, order: near }, (leaf) =>
      itemOver[leaf] < 0 ? FIXED_BLOC : itemOver[leaf] === largest ? SCALED_BLOC : NO_BLOC,
    );
    forEachRemoval(workspace, model, index, (removed, rest) => {
      const factors = rest.map((weight, i) => weight && weight / weights[i]);
      const after = (leaf: number): number =>
        totals[leaf] * (itemOver[leaf] < 0 ? 1 : factors[itemOver[leaf]]);
      if (isReordered(rivals, removed, after)) reversing.push(removed);
    });
    for (const leaf of leaves) itemOver[leaf] = -1;
    return leaves;
  };
  visit(0);
  return reversing.sort((a, b) => a - b);
}
