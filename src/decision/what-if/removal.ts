import type { Pointer } from "../../runtime/memory/arena.js";
import type { FlatComparison } from "../parsing/comparison.js";
import { sum, type WeighedTree } from "../tree/synthesis.js";
import type { DecisionWorkspace } from "../weighing/batch.js";
import { hasGaps, isLinked } from "../weighing/panel.js";
import type { ComparisonWeights } from "../weighing/solution.js";
import { weighPanel } from "../weighing/weighing.js";

/** The kernel's tile. */
const MINORS_PER_RANGE = 8;
/** A smaller minor is quicker to weigh anew, as squaring it costs little. */
const LEAST_ITEMS = 12;

/** The minors of n items take at least this many milliseconds times n³. */
const MS_PER_CUBE = 1e-6;
const LEAST_SHARED_ITEMS = 32;

/** A low guess at the time that threads could share in `forEachRemoval`, over all nodes. */
export function parallelMsOfRemovals(model: WeighedTree): number {
  const sizes = model.tree.nodes.map(({ targets }) => targets.length);
  return sum(
    sizes.map((n, index) =>
      n >= LEAST_SHARED_ITEMS && wholeMatrixOf(model, index) ? MS_PER_CUBE * n * n * n : 0,
    ),
  );
}

/**
 * Visits a node's weights when each item that is ranked is taken out of its comparisons, with 0 for
 * that item. They stay as they are if that leaves nothing to tell apart.
 */
export function forEachRemoval(
  workspace: DecisionWorkspace,
  model: WeighedTree,
  index: number,
  visit: (outcome: number, weights: number[]) => void,
): void {
  const { arena } = workspace;
  const { targets } = model.tree.nodes[index];
  if (targets.every(({ outcome }) => outcome === undefined)) return;
  const n = targets.length;
  const matrix = wholeMatrixOf(model, index);
  arena.scoped(() => {
    const minors = matrix && weighMinors(workspace, matrix, model.solutions[index].weights);
    targets.forEach(({ outcome }, item) => {
      if (outcome === undefined) return;
      const settled = minors && !Number.isNaN(arena.f64At(minors, item * n));
      visit(
        outcome,
        settled
          ? arena.numbers(minors + 8 * item * n, n)
          : weighAnew(workspace, model, index, item),
      );
    });
  });
}

/** The matrix whose minors' eigenvectors are a node's weights after a removal, if that pays. */
function wholeMatrixOf(
  { tree, solutions, settings }: WeighedTree,
  index: number,
): number[] | undefined {
  const { items, members } = tree.nodes[index].panel;
  if (settings.method !== "eigenvector" || items.length < LEAST_ITEMS) return undefined;
  if (members.some(({ comparison: { matrix } }) => !matrix || hasGaps(matrix))) return undefined;
  return members.length === 1 ? members[0].comparison.matrix : solutions[index].matrix;
}

function weighMinors(workspace: DecisionWorkspace, matrix: number[], weights: number[]): Pointer {
  const { arena, kernels } = workspace;
  const n = weights.length;
  const minors = arena.allocate(8 * n * n);
  const ranges = { total: n, rangeSize: MINORS_PER_RANGE, scratchBytes: kernels.minorsBytes(n) };
  workspace.forEachRange(
    kernels.weighMinors,
    ranges,
    arena.copyInF64(matrix),
    n,
    arena.copyInF64(weights),
    minors,
  );
  return minors;
}

function weighAnew(
  workspace: DecisionWorkspace,
  { tree, solutions, settings }: WeighedTree,
  index: number,
  item: number,
): number[] {
  const { arena } = workspace;
  const { panel } = tree.nodes[index];
  const { weights, own } = solutions[index];
  if (panel.members.length === 1 && panel.members[0].comparison.weights) {
    const rest = sharesWithout(weights, item);
    return rest.includes(Number.NaN) ? weights : rest;
  }
  const items = panel.items.filter((_, i) => i !== item);
  if (items.length === 0) return weights;
  const members = panel.members.map((member, m) => ({
    ...member,
    comparison: comparisonWithout(member.comparison, own[m], items, item),
  }));
  if (members.some(({ comparison }) => comparison.weights?.includes(Number.NaN))) return weights;
  const rest = arena.scoped(() =>
    arena.numbers(weighPanel(workspace, { items, members }, settings).weights, items.length),
  );
  rest.splice(item, 0, 0);
  return rest;
}

function comparisonWithout(
  comparison: FlatComparison,
  solved: ComparisonWeights,
  items: string[],
  item: number,
): FlatComparison {
  if (comparison.weights)
    return { items, weights: sharesWithout(comparison.weights, item).filter((_, i) => i !== item) };
  const given = { items, matrix: minorOf(comparison.matrix, items.length + 1, item) };
  if (isLinked(given)) return given;
  // Where the item was the only link between others, what it implied about them stays.
  return { items, matrix: minorOf(solved.matrix as number[], items.length + 1, item) };
}

/** Scores keep their proportions. They are NaN if all that are left are 0. */
function sharesWithout(weights: number[], item: number): number[] {
  const shares = weights.slice();
  shares[item] = 0;
  const total = sum(shares);
  for (let i = 0; i < shares.length; i++) shares[i] /= total;
  return shares;
}

/** A matrix of n items without the row and column of one. */
function minorOf(matrix: number[], n: number, item: number): number[] {
  const minor = matrix.slice(0, (n - 1) * (n - 1));
  let at = 0;
  for (let i = 0; i < n; i++) {
    if (i === item) continue;
    for (let j = 0; j < n; j++) if (j !== item) minor[at++] = matrix[i * n + j];
  }
  return minor;
}
