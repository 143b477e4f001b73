import { readOptions, seedOption, wholeNumber, withDefault } from "../core/options.js";
import { Priorities } from "./priorities-result.js";
import {
  type Synthesis,
  sum,
  synthesize,
  totalsFromEachNode,
  type WeighedTree,
} from "./tree/synthesis.js";
import { type Verdict, verdictAt } from "./verdicts.js";
import { leftOutOf } from "./weighing/attendance.js";
import { runRankReversals } from "./what-if/rank-reversals.js";
import { type Robustness, runRobustness } from "./what-if/robustness.js";
import { findTippings, type Tipping, totalsAt } from "./what-if/sensitivity.js";

/**
 * The priorities at one node of a decision.
 *
 * @example
 * ahp(decision).nodes.map((node) => node.globalWeight); // [1, 0.75, 0.25]
 */
export class NodePriorities extends Priorities {
  readonly name: string;
  /** The names from the root down to this node. */
  readonly path: string[];
  /** Its share of the whole decision. */
  readonly globalWeight: number;
  /** Whether its items are the alternatives, not its children. */
  readonly ratesAlternatives: boolean;

  /** @internal */
  constructor({ tree, solutions, settings }: WeighedTree, index: number, globalWeight: number) {
    const { panel, path, ratesAlternatives } = tree.nodes[index];
    super(panel, solutions[index], settings, ratesAlternatives ? tree.outcomes : panel.items);
    this.name = path[path.length - 1];
    this.path = [...path];
    this.globalWeight = globalWeight;
    this.ratesAlternatives = ratesAlternatives;
  }
}

/** The options of `Decision.robustness`. */
export interface RobustnessOptions {
  /** 10,000 by default. */
  trials?: number;
  /** A whole number below 2^32; 0 by default. */
  seed?: number;
}

const DEFAULT_TRIALS = 10_000;
const MAX_TRIALS = 100_000_000;

/**
 * The result of `ahp`.
 *
 * @example
 * ahp({ name: "Lunch", alternatives: ["soup", "salad"], judgments: [["soup", "salad", 3]] }).scores;
 * // { soup: 0.75, salad: 0.25 }
 */
export class Decision {
  readonly name: string;
  /** The best first. The scores sum to 1. */
  readonly ranking: { name: string; score: number }[];
  /** The scores by name. */
  readonly scores: Record<string, number>;
  /** Each score split by the root's criteria: `contributions[alternative][criterion]`. */
  readonly contributions: Record<string, Record<string, number>>;
  /** Every node with a comparison, in tree order. */
  readonly nodes: NodePriorities[];
  /** The consistency ratio of the whole hierarchy, with each node counted by its global weight. */
  readonly cr: number;
  /** The worst of the nodes' verdicts. */
  readonly verdict: Verdict;
  /**
   * True if every comparison of three or more items by judgments is tested, and there is at least
   * one.
   */
  readonly tested: boolean;
  /** With judges: their agreement from 0 to 1, with each node counted by its global weight. */
  declare readonly consensus?: number;
  /** With judges: those whom a node leaves out, and those in `judgeWeights` who have no answer. */
  declare readonly leftOut?: string[];
  readonly #model: WeighedTree;
  readonly #synthesis: Synthesis;
  readonly #order: number[];

  /** @internal */
  constructor(model: WeighedTree) {
    const { nodes, outcomes, judgeWeights } = model.tree;
    const synthesis = synthesize(
      model,
      model.solutions.map(({ weights }) => weights),
    );
    const { totals, reaching } = synthesis;
    const whole = sum(totals);
    this.#model = model;
    this.#synthesis = synthesis;
    this.#order = [...outcomes.keys()].sort((a, b) => totals[b] - totals[a]);
    this.name = nodes[0].path[0];
    this.ranking = this.#order.map((i) => ({ name: outcomes[i], score: totals[i] / whole }));
    this.scores = Object.fromEntries(outcomes.map((name, i) => [name, totals[i] / whole]));
    this.contributions = splitByCriterion(model, totals, whole);
    this.nodes = nodes.map((_, index) => new NodePriorities(model, index, reaching[index]));
    const weighted = (measure: (node: NodePriorities) => number): number =>
      sum(this.nodes.map((node) => node.globalWeight * measure(node)));
    this.cr = weighted((node) => node.ci) / weighted((node) => node.randomIndex) || 0;
    this.verdict = verdictAt(
      this.nodes.reduce((worst, { cr, typicalCr = 0 }) => Math.max(worst, cr, typicalCr), 0),
    );
    const testable = this.nodes.filter(
      ({ measured }, i) => !measured && nodes[i].targets.length > 2,
    );
    this.tested = testable.length > 0 && testable.every(({ tested }) => tested);
    const judged = weighted((node) => (node.judges ? 1 : 0));
    if (judged > 0) this.consensus = weighted((node) => node.consensus ?? 0) / judged;
    const panels = nodes.map(({ panel }) => panel);
    if (judgeWeights || this.nodes.some(({ judges }) => judges))
      this.leftOut = leftOutOf(panels, judgeWeights);
  }

  /**
   * The nearest weights of each criterion, below and above its own, at which the winner changes.
   * A criterion that cannot change the winner is not listed.
   */
  sensitivity(): Tipping[] {
    return findTippings(this.#model, this.#synthesis, this.#order[0]);
  }

  /**
   * The scores if one criterion had another weight among its siblings, which keep their
   * proportions. `path` has the names from the root down to the criterion.
   *
   * @example
   * ahp(decision).scoresAt(["Laptop", "price"], 0.5); // { X: 0.466…, Y: 0.533… }
   */
  scoresAt(path: readonly string[], weight: number): Record<string, number> {
    const totals = totalsAt(this.#model, path, weight);
    const whole = sum(totals);
    return Object.fromEntries(
      this.#model.tree.outcomes.map((name, i) => [name, totals[i] / whole]),
    );
  }

  /**
   * Each alternative's share of wins and range of scores, in the order of the ranking, when every
   * judgment at random moves a step down the scale, stays, or moves a step up. The three have equal
   * chances, and measured scores stay.
   */
  robustness(options?: RobustnessOptions): Robustness[] {
    const { trials, seed } = readOptions("robustness", options, {
      trials: withDefault(DEFAULT_TRIALS, wholeNumber(1, MAX_TRIALS)),
      seed: seedOption(),
    });
    const results = runRobustness(this.#model, trials, seed);
    return this.#order.map((outcome) => results[outcome]);
  }

  /** The alternatives whose removal would reorder the others. */
  rankReversals(): string[] {
    const removed = runRankReversals(this.#model, this.#synthesis, this.#order);
    return removed.map((outcome) => this.#model.tree.outcomes[outcome]);
  }
}

/** A ranked leaf lies under one criterion, and lists that alone. */
function splitByCriterion(
  model: WeighedTree,
  totals: Float64Array,
  whole: number,
): Decision["contributions"] {
  const { nodes, outcomes, ranksLeaves } = model.tree;
  const parts = outcomes.map((): [string, number][] => []);
  const [root] = nodes;
  if (ranksLeaves || root.ratesAlternatives) {
    for (const { path, panel, targets } of nodes) {
      targets.forEach(({ outcome }, item) => {
        const criterion = ranksLeaves ? (path[1] ?? panel.items[item]) : path[0];
        if (outcome !== undefined) parts[outcome].push([criterion, totals[outcome] / whole]);
      });
    }
  } else {
    const below = totalsFromEachNode(model);
    model.solutions[0].weights.forEach((weight, item) => {
      below[root.targets[item].node as number].forEach((total, outcome) => {
        parts[outcome].push([root.panel.items[item], (weight * total) / whole]);
      });
    });
  }
  return Object.fromEntries(outcomes.map((name, i) => [name, Object.fromEntries(parts[i])]));
}
