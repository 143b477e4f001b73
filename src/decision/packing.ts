// Panels and solutions on their way to and from a worker. Cloning plain arrays and small objects
// takes several times as long as weighing them, so all their numbers travel in one buffer.

import type { Tree, TreeNode } from "./tree/tree.js";
import type { Panel } from "./weighing/panel.js";
import type { Settings } from "./weighing/settings.js";
import { type ComparisonWeights, type PanelWeights, solvePanels } from "./weighing/solution.js";

/** Lists of numbers, each after its length. */
function packLists(lists: number[][]): Float64Array {
  const packed = new Float64Array(lists.reduce((total, { length }) => total + 1 + length, 0));
  let at = 0;
  for (const list of lists) {
    packed[at] = list.length;
    packed.set(list, at + 1);
    at += 1 + list.length;
  }
  return packed;
}

/** Each call gives the next list. */
function listsIn(packed: Float64Array): () => number[] {
  let end = 0;
  return () => {
    const start = end + 1;
    const list = new Array<number>(packed[end]);
    for (let i = 0; i < list.length; i++) list[i] = packed[start + i];
    end = start + list.length;
    return list;
  };
}

export interface PackedPanels {
  /** For each panel its members' shares, and then each one's matrix and weights; one is empty. */
  readonly numbers: Float64Array;
  readonly items: string[][];
  /** Of all the members. */
  readonly judges: (string | null)[];
  readonly places: string[];
}

export function packPanels(panels: Panel[]): PackedPanels {
  const lists: number[][] = [];
  const judges: (string | null)[] = [];
  const places: string[] = [];
  for (const { members } of panels) {
    lists.push(members.map(({ share }) => share));
    for (const { judge, place, comparison } of members) {
      lists.push(comparison.matrix ?? [], comparison.weights ?? []);
      judges.push(judge);
      places.push(place);
    }
  }
  return { numbers: packLists(lists), items: panels.map(({ items }) => items), judges, places };
}

export function unpackPanels({ numbers, items, judges, places }: PackedPanels): Panel[] {
  const next = listsIn(numbers);
  let member = 0;
  return items.map((items) => ({
    items,
    members: next().map((share) => {
      const [matrix, weights] = [next(), next()];
      const comparison = matrix.length > 0 ? { items, matrix } : { items, weights };
      return { judge: judges[member], share, place: places[member++], comparison };
    }),
  }));
}

export interface PackedTree extends Omit<Tree, "nodes"> {
  readonly panels: PackedPanels;
  readonly nodes: Omit<TreeNode, "panel">[];
}

export function packTree(tree: Tree): PackedTree {
  const panels = packPanels(tree.nodes.map(({ panel }) => panel));
  return { ...tree, panels, nodes: tree.nodes.map(({ panel: _, ...node }) => node) };
}

export function unpackTree({ panels, nodes, ...tree }: PackedTree): Tree {
  return { ...tree, nodes: unpackPanels(panels).map((panel, i) => ({ panel, ...nodes[i] })) };
}

export function packSolutions(solutions: PanelWeights[]): Float64Array {
  const lists: number[][] = [];
  for (const joint of solutions) {
    const { own, consensus } = joint;
    lists.push(consensus === undefined ? [] : [consensus]);
    for (const { weights, lambda, matrix } of own.length > 1 ? [...own, joint] : own)
      lists.push(weights, [lambda], matrix ?? []);
  }
  return packLists(lists);
}

export function unpackSolutions(packed: Float64Array, panels: Panel[]): PanelWeights[] {
  const next = listsIn(packed);
  const nextSolution = (): ComparisonWeights => {
    const [weights, [lambda], matrix] = [next(), next(), next()];
    return { weights, lambda, matrix: matrix.length > 0 ? matrix : undefined };
  };
  return panels.map(({ members }) => {
    const [consensus] = next();
    const own = members.map(nextSolution);
    const { weights, lambda, matrix } = own.length > 1 ? nextSolution() : own[0];
    return { weights, lambda, matrix, own, consensus };
  });
}

export interface PackedPanelsJob {
  readonly panels: PackedPanels;
  readonly settings: Settings;
}

/** `solvePanels` for a worker. */
export function runPanels({ panels, settings }: PackedPanelsJob): Float64Array {
  return packSolutions(solvePanels({ panels: unpackPanels(panels), settings }));
}
