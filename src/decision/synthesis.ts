import type { Settings } from "./settings.js";
import type { PanelSolution } from "./solution.js";
import type { Tree, TreeNode } from "./tree.js";

/** A solved decision. */
export interface Model {
  readonly tree: Tree;
  readonly settings: Settings;
  readonly ideal: boolean;
  /** One for each node. */
  readonly solutions: PanelSolution[];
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
  readonly #model: Pick<Model, "tree" | "ideal">;
  readonly #count: number;

  constructor(model: Pick<Model, "tree" | "ideal">, count: number) {
    this.reaching = new Float64Array(model.tree.nodes.length * count).fill(1, 0, count);
    this.totals = new Float64Array(model.tree.outcomes.length * count);
    this.#model = model;
    this.#count = count;
  }

  /** Passes on a node's weight, given its local weights set by set. Parents must come first. */
  add(index: number, weights: ArrayLike<number>): void {
    const { tree, ideal } = this.#model;
    const node = tree.nodes[index];
    const count = this.#count;
    const n = node.targets.length;
    const shares = this.reaching.slice(index * count, (index + 1) * count);
    for (let set = 0; set < count; set++) shares[set] /= divisorOf(node, ideal, weights, set * n);
    node.targets.forEach(({ node, outcome }, i) => {
      const into = node === undefined ? this.totals : this.reaching;
      const at = (node ?? outcome) * count;
      for (let set = 0; set < count; set++) into[at + set] += shares[set] * weights[set * n + i];
    });
  }
}

export function synthesize(model: Pick<Model, "tree" | "ideal">, weights: number[][]): Synthesis {
  const synthesis = new Synthesis(model, 1);
  for (const [index, local] of weights.entries()) synthesis.add(index, local);
  return synthesis;
}

/** Each outcome's total from one item of a node, if that item had all of the node's weight. */
export function totalsBelow(
  { tree, ideal, solutions }: Model,
  index: number,
  item: number,
): Map<number, number> {
  const totals = new Map<number, number>();
  const pending = [{ target: tree.nodes[index].targets[item], share: 1 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { target, share } = next;
    if (target.node === undefined) {
      totals.set(target.outcome, (totals.get(target.outcome) ?? 0) + share);
      continue;
    }
    const node = tree.nodes[target.node];
    const { weights } = solutions[target.node];
    const unit = share / divisorOf(node, ideal, weights);
    pending.push(...node.targets.map((below, i) => ({ target: below, share: unit * weights[i] })));
  }
  return totals;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
