import type { Decision, NodePriorities } from "../index.js";
import { heaviest, sum } from "./numbers.js";

/** A criterion of a decision, or one box that stands for several. */
export interface Branch {
  name: string;
  depth: number;
  /** Its share of the whole decision. */
  weight: number;
  /** Its comparison, if it has one. */
  node?: NodePriorities;
  children: Branch[];
  /** The criteria that are hidden in it. */
  folded: Branch[];
}

/** The tree of criteria. */
export function treeOf({ nodes, name }: Decision): Branch {
  const root: Branch = { name, depth: 0, weight: 1, children: [], folded: [] };
  // The nodes come in tree order, so each one's parent is the latest of the level above.
  const latest: Branch[] = [];
  for (const node of nodes) {
    const depth = node.path.length - 1;
    const branch = latest[depth - 1]?.children.find((child) => child.name === node.name) ?? root;
    latest[depth] = branch;
    branch.node = node;
    if (node.ratesAlternatives) continue;
    branch.children = node.items.map((name, i) => {
      const weight = node.globalWeight * node.weights[i];
      return { name, depth: depth + 1, weight, children: [], folded: [] };
    });
  }
  return root;
}

/** A branch and all below it, parents first. */
export function flatten(branch: Branch, into: Branch[] = []): Branch[] {
  into.push(branch);
  for (const child of branch.children) flatten(child, into);
  return into;
}

/** The part of a tree that fits so many rows and levels: level by level, the heaviest branches first. */
export function outlineOf(tree: Branch, rows: number, levels: number): Branch {
  const root = { ...tree };
  let free = rows - 1;
  for (let level = [root]; level.length > 0; level = level.flatMap(({ children }) => children)) {
    for (const branch of level.toSorted((a, b) => b.weight - a.weight)) {
      const { children, depth } = branch;
      if (children.length === 0) continue;
      if (depth + 1 >= levels || (children.length > free + 1 && free < 2)) {
        branch.folded = flatten(branch).slice(1);
        branch.children = [];
        continue;
      }
      const room = children.length > free + 1 ? free : children.length;
      const kept = heaviest(children, room, ({ weight }) => weight);
      const rest = children.filter((child) => !kept.includes(child));
      branch.children = kept.map((child) => ({ ...child }));
      if (rest.length > 0) {
        branch.children.push({
          name: `${rest.length} more`,
          depth: depth + 1,
          weight: sum(rest.map(({ weight }) => weight)),
          children: [],
          folded: rest.flatMap((child) => flatten(child)),
        });
      }
      free -= branch.children.length - 1;
    }
  }
  return root;
}
