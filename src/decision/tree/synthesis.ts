import type { Settings } from "../weighing/settings.js";
import type { PanelWeights } from "../weighing/solution.js";
import type { Tree, TreeNode } from "./tree.js";

/** A solved decision. */
export interface WeighedTree {
  readonly tree: Tree;
  readonly settings: Settings;
  readonly ideal: boolean;
  /** One for each node. */
  readonly solutions: PanelWeights[];
}

/** Scores this near to each other, relative to their sum, are a tie. */
export const TIE = 1e-12;

/** What a node's weights are divided by: in ideal synthesis, the best alternative's. */
function divisorOf(node: TreeNode, ideal: boolean, weights: ArrayLike<number>, from = 0): number {
  if (!ideal || !node.ratesAlternatives) return 1;
  let best = 0;
  for (let i = 0; i < node.targets.length; i++) best = Math.max(best, weights[from + i]);
  return best;
}

/** Passes weight down a tree, for `count` sets of local weights at once. */
export class Synthesis {
  /** The weight that reaches each node: `count` values for each. */
  readonly reaching: Float64Array;
  /** What reaches each outcome, before normalising: `count` values for each. */
  readonly totals: Float64Array;
  readonly #model: Pick<WeighedTree, "tree" | "ideal">;
  /** Scratch, with a value for each set. */
  readonly #shares: Float64Array;

  constructor(model: Pick<WeighedTree, "tree" | "ideal">, count: number) {
    this.reaching = new Float64Array(model.tree.nodes.length * count).fill(1, 0, count);
    this.totals = new Float64Array(model.tree.outcomes.length * count);
    this.#model = model;
    this.#shares = new Float64Array(count);
  }

  /** Passes on a node's weight, given its local weights set by set. Parents must come first. */
  add(index: number, weights: ArrayLike<number>, totals = this.totals): void {
    const { tree, ideal } = this.#model;
    const { reaching } = this;
    const { targets } = tree.nodes[index];
    const shares = this.#shares;
    const count = shares.length;
    const n = targets.length;
    for (let set = 0; set < count; set++)
      shares[set] =
        reaching[index * count + set] / divisorOf(tree.nodes[index], ideal, weights, set * n);
    for (let i = 0; i < n; i++) {
      const { node, outcome } = targets[i];
      const into = node === undefined ? totals : reaching;
      const at = (node ?? outcome) * count;
      for (let set = 0; set < count; set++) into[at + set] += shares[set] * weights[set * n + i];
    }
  }
}

export function synthesize(
  model: Pick<WeighedTree, "tree" | "ideal">,
  weights: number[][],
): Synthesis {
  const synthesis = new Synthesis(model, 1);
  for (const [index, local] of weights.entries()) synthesis.add(index, local);
  return synthesis;
}

/** For each node, each alternative's total if that node had all the weight. */
export function totalsFromEachNode({ tree, ideal, solutions }: WeighedTree): Float64Array[] {
  const { nodes, outcomes } = tree;
  const found = new Array<Float64Array>(nodes.length);
  const all = new Float64Array(nodes.length * outcomes.length);
  for (let index = nodes.length - 1; index >= 0; index--) {
    const { weights } = solutions[index];
    const divisor = divisorOf(nodes[index], ideal, weights);
    const totals = all.subarray(index * outcomes.length, (index + 1) * outcomes.length);
    nodes[index].targets.forEach(({ node, outcome }, item) => {
      if (node === undefined) totals[outcome] = weights[item] / divisor;
      else for (let i = 0; i < totals.length; i++) totals[i] += weights[item] * found[node][i];
    });
    found[index] = totals;
  }
  return found;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}
