import { QuernError } from "../../core/error.js";
import { checkKeys } from "../../core/options.js";
import { checkSize, describe, refusal } from "../../core/refusal.js";
import { isRecord } from "../../core/shapes.js";
import { atPath, say } from "../../core/words.js";
import type { Comparison, ComparisonFields } from "../parsing/comparison.js";
import { finderOf, MAX_ITEMS, readName, readNames } from "../parsing/names.js";
import {
  MAX_ENTRIES,
  PANEL_KEYS,
  type Panel,
  type PanelContext,
  readJudgeWeights,
  readPanel,
} from "../weighing/panel.js";

/** A criterion. It compares its children, or if it has none the decision's alternatives. */
export interface DecisionNode extends ComparisonFields {
  name: string;
  description?: string;
  /** The criteria within this one. */
  children?: readonly DecisionNode[];
  /** Alternatives that this criterion does not apply to. They get weight 0 here. */
  notApplicable?: readonly string[];
  /** In place of one comparison, one for each judge. */
  judges?: Readonly<Record<string, Comparison>>;
}

/** The root of a decision. Without `alternatives`, its leaves are what is ranked. */
export interface DecisionInput extends DecisionNode {
  $schema?: string;
  /** The format's version: 1. */
  version?: number;
  /** The names of what is to be ranked. */
  alternatives?: readonly string[];
  /** How much each judge counts; equally by default. */
  judgeWeights?: Readonly<Record<string, number>>;
}

/** What an item of a comparison stands for: a further node, or one of the things ranked. */
export type Target =
  | { readonly node: number; readonly outcome?: undefined }
  | { readonly node?: undefined; readonly outcome: number };

/** A node with a comparison. */
export interface TreeNode {
  readonly path: string[];
  readonly place: string;
  readonly panel: Panel;
  readonly targets: Target[];
  /** Whether its items are alternatives, not children. */
  readonly ratesAlternatives: boolean;
}

export interface Tree {
  /** Parents come before their children. */
  readonly nodes: TreeNode[];
  /** The names of what is ranked. */
  readonly outcomes: string[];
  /** Whether those are the leaves, in tree order, for want of alternatives. */
  readonly ranksLeaves: boolean;
  readonly judgeWeights: Map<string, number> | undefined;
}

export const NODE_KEYS = /* @__PURE__ */ [
  "name",
  "description",
  "children",
  "notApplicable",
].concat(PANEL_KEYS);
export const ROOT_KEYS = ["$schema", "version", "alternatives", "judgeWeights"];

const VERSION = 1;
const MAX_DEPTH = 1000;
const MAX_NODES = 20_000;

/** Reads a decision, whose comparisons may still be unanswered. */
export function readTree(decision: unknown, asTyped: boolean): Tree {
  if (!isRecord(decision))
    throw refusal("decision", decision, "an object with a name and a comparison");
  if (decision.version !== undefined && decision.version !== VERSION) {
    throw refusal(
      "decision.version",
      decision.version,
      `${VERSION}. A later format needs a later quern`,
    );
  }
  const judgeWeights = readJudgeWeights("decision", decision.judgeWeights);
  const alternatives =
    decision.alternatives === undefined
      ? undefined
      : readNames("decision.alternatives", decision.alternatives);
  const reader = new TreeReader(alternatives, { asTyped, judgeWeights });
  reader.read(decision, [readName("decision.name", decision.name)]);
  const outcomes = alternatives ?? [...reader.leaves.keys()];
  return { nodes: reader.nodes, outcomes, ranksLeaves: !alternatives, judgeWeights };
}

/** The index of the node that a user's path names, or -1. */
export function findNode({ nodes }: Tree, path: ArrayLike<unknown>): number {
  return nodes.findIndex(
    (node) => node.path.length === path.length && node.path.every((name, i) => name === path[i]),
  );
}

/** A longer path is shown by its ends. */
const SHOWN_LEVELS = 8;

function placeOf(path: string[], parent: string | undefined): string {
  if (path.length > SHOWN_LEVELS)
    return [...path.slice(0, 3), "…", ...path.slice(-4)].map(describe).join(" > ");
  const own = describe(path[path.length - 1]);
  return parent ? `${parent} > ${own}` : own;
}

/** What a node without children compares. */
interface Rating {
  readonly items: string[];
  readonly targets: Target[];
}

function ratingOf(alternatives: string[], outcomes: number[]): Rating {
  return {
    items: outcomes.map((outcome) => alternatives[outcome]),
    targets: outcomes.map((outcome) => ({ outcome })),
  };
}

function applicableAt(place: string, notApplicable: unknown, alternatives: string[]): number[] {
  const at = `${place}: notApplicable`;
  const find = finderOf(alternatives);
  const omitted = new Set(readNames(at, notApplicable).map((name) => find(at, name)));
  return [...alternatives.keys()].filter((index) => !omitted.has(index));
}

class TreeReader {
  readonly nodes: TreeNode[] = [];
  /** Without alternatives: the place of each leaf, by name. */
  readonly leaves = new Map<string, string>();
  readonly #alternatives: string[] | undefined;
  readonly #context: PanelContext;
  readonly #ancestors = new Set<unknown>();
  /** Shared by all the nodes that compare every alternative. */
  #ratingOfAll: Rating | undefined;
  #entries = 0;

  constructor(alternatives: string[] | undefined, context: PanelContext) {
    this.#alternatives = alternatives;
    this.#context = context;
  }

  read(node: Record<string, unknown>, path: string[], parent?: string): Target {
    const place = placeOf(path, parent);
    if (this.#ancestors.has(node)) {
      throw new QuernError(
        "INVALID_INPUT",
        say`${atPath(place)} is its own descendant; expected a tree, with no cycle.`,
      );
    }
    const keys = path.length === 1 ? [...NODE_KEYS, ...ROOT_KEYS] : NODE_KEYS;
    checkKeys(place, node, keys, "field", "INVALID_INPUT");
    const note = ["description", "$schema"].find((key) => typeof (node[key] ?? "") !== "string");
    if (note) throw refusal(`${place}: ${note}`, node[note], "text");
    checkSize("decision", path.length, "level", MAX_DEPTH);
    checkSize("decision", this.nodes.length + this.leaves.size + 1, "node", MAX_NODES);
    const children = node.children === undefined ? [] : node.children;
    if (!Array.isArray(children))
      throw refusal(`${place}: children`, children, "an array of nodes");
    if (node.notApplicable !== undefined && (children.length > 0 || !this.#alternatives)) {
      throw new QuernError(
        "INVALID_INPUT",
        say`${atPath(place)} has notApplicable, but does not compare alternatives. Remove it.`,
      );
    }
    if (children.length > 0) return this.#readBranch(node, children, path, place);
    if (this.#alternatives) return this.#readRating(node, this.#alternatives, path, place);
    return this.#readLeaf(node, path, place);
  }

  #add(
    node: Record<string, unknown>,
    items: string[],
    { path, place, targets, ratesAlternatives }: Omit<TreeNode, "panel">,
  ): Target {
    const members = isRecord(node.judges) ? Object.keys(node.judges).length : 1;
    this.#entries += members * items.length * items.length;
    checkSize("decision", this.#entries, "matrix cell", MAX_ENTRIES);
    const panel = readPanel(place, node, items, this.#context);
    return { node: this.nodes.push({ path, place, panel, targets, ratesAlternatives }) - 1 };
  }

  #readBranch(
    node: Record<string, unknown>,
    children: unknown[],
    path: string[],
    place: string,
  ): Target {
    checkSize(`${place}: children`, children.length, "item", MAX_ITEMS);
    const named = Array.from(children, (child, index) => {
      if (!isRecord(child))
        throw refusal(`${place}: children[${index}]`, child, "a node, such as { name }");
      return readName(`${place}: children[${index}].name`, child.name);
    });
    const names = readNames(`${place}: children`, named);
    const targets: Target[] = [];
    const added = this.#add(node, names, { path, place, targets, ratesAlternatives: false });
    this.#ancestors.add(node);
    for (let i = 0; i < names.length; i++) {
      targets.push(this.read(children[i] as Record<string, unknown>, [...path, names[i]], place));
    }
    this.#ancestors.delete(node);
    return added;
  }

  #readRating(
    node: Record<string, unknown>,
    alternatives: string[],
    path: string[],
    place: string,
  ): Target {
    this.#ratingOfAll ??= ratingOf(alternatives, [...alternatives.keys()]);
    const { items, targets } =
      node.notApplicable === undefined
        ? this.#ratingOfAll
        : ratingOf(alternatives, applicableAt(place, node.notApplicable, alternatives));
    if (items.length === 0) {
      throw new QuernError(
        "INVALID_INPUT",
        say`${atPath(place)} has no alternative to compare; expected at least one.`,
      );
    }
    return this.#add(node, items, { path, place, targets, ratesAlternatives: true });
  }

  #readLeaf(node: Record<string, unknown>, path: string[], place: string): Target {
    if (path.length === 1 || PANEL_KEYS.some((key) => node[key] !== undefined)) {
      throw new QuernError(
        "INVALID_INPUT",
        say`${atPath(place)} has nothing to compare. Give it children, or give the decision alternatives.`,
      );
    }
    const name = path[path.length - 1];
    const twin = this.leaves.get(name);
    if (twin) {
      throw new QuernError(
        "INVALID_INPUT",
        say`${atPath(place)} has the name of ${twin}, and both are ranked. Rename one.`,
      );
    }
    return { outcome: this.leaves.set(name, place).size - 1 };
  }
}
