import { binary } from "../generated/decision.js";
import { readComparison } from "../input/comparison.js";
import { optional, readOptions, satisfying } from "../input/options.js";
import { checkSize } from "../input/refusal.js";
import { withWorkspace } from "../runtime/call.js";
import { isBlank, isLinked, linkedGroups, MAX_ENTRIES, type Member, type Panel } from "./panel.js";
import { prioritiesChecks, type Settings } from "./settings.js";
import { solvePanel } from "./solution.js";
import { synthesize } from "./synthesis.js";
import { type DecisionInput, readTree, type Tree, type TreeNode } from "./tree.js";
import type { DecisionWorkspace } from "./weighing.js";

/** "Under `path`, how many times does a weigh as much as b?" */
export interface Question {
  /** The names from the root down to the node. A node's questions share this array. */
  path: string[];
  /** Whom to ask; null where there is no group. */
  judge: string | null;
  a: string;
  b: string;
  /** Whether there is no result until it is answered. */
  required: boolean;
}

/**
 * The open pairs of a decision with any number of answers, even none: first those that a result
 * needs, then those that would tell most. With `judge`, the ones to put to that judge.
 *
 * @example
 * questions({ name: "Lunch", alternatives: ["soup", "salad"] });
 * // [{ path: ["Lunch"], judge: null, a: "soup", b: "salad", required: true }]
 */
export function questions(decision: DecisionInput, options?: { judge?: string }): Question[] {
  return runQuestions(prepareQuestions(decision, options));
}

interface QuestionsJob {
  readonly tree: Tree;
  readonly judges: string[];
}

export function prepareQuestions(decision: unknown, options: unknown): QuestionsJob {
  const tree = readTree(decision, true);
  const weighted = tree.judgeWeights && [...tree.judgeWeights.keys()];
  const { judge } = readOptions("questions", options, {
    judge: optional(
      satisfying<string>(
        weighted ? "a name from judgeWeights" : "a name",
        (name) => typeof name === "string" && name !== "" && (weighted?.includes(name) ?? true),
      ),
    ),
  });
  const named = tree.nodes.flatMap(({ panel }) =>
    panel.members.flatMap((member) => member.judge ?? []),
  );
  const judges = judge === undefined ? (weighted ?? [...new Set(named)]) : [judge];
  let entries = 0;
  for (const { panel } of tree.nodes)
    entries += judgesAt(panel, judges).length * panel.items.length * panel.items.length;
  checkSize("decision, once every judge has answered,", entries, "matrix cell", MAX_ENTRIES);
  return { tree, judges };
}

export function runQuestions({ tree, judges }: QuestionsJob): Question[] {
  const open: { question: Question; worth: number }[] = [];
  withWorkspace(binary, (workspace) => {
    const importance = globalWeights(workspace, tree);
    tree.nodes.forEach((node, index) => {
      const { path } = node;
      for (const { judge, comparison, needed } of askedAt(node, judges)) {
        const { matrix, items } = comparison;
        if (!matrix) continue;
        for (const { i, j, required, variance } of openPairs(workspace, matrix, items.length)) {
          open.push({
            question: { path, judge, a: items[i], b: items[j], required: required && needed },
            worth: required ? (needed ? 2 : 1) : (importance[index] * variance) / items.length,
          });
        }
      }
    });
  });
  return open.sort((a, b) => b.worth - a.worth).map(({ question }) => question);
}

/** A node that has answers but no judges is shared by the group. One without answers is the judges'. */
function judgesAt(panel: Panel, judges: string[]): (string | null)[] {
  const isShared = !isBlank(panel) && panel.members[0].judge === null;
  return isShared || judges.length === 0 ? [null] : judges;
}

/** Once somebody has judged a node, a result no longer needs those who have not begun it. */
function askedAt(
  { panel, place }: TreeNode,
  judges: string[],
): (Pick<Member, "judge" | "comparison"> & { needed: boolean })[] {
  const blank = readComparison(place, {}, panel.items, false);
  const members = isBlank(panel) ? [] : panel.members;
  const begun = new Map(members.map(({ judge, comparison }) => [judge, comparison]));
  return judgesAt(panel, judges).map((judge) => ({
    judge,
    comparison: begun.get(judge) ?? blank,
    needed: begun.has(judge) || begun.size === 0,
  }));
}

/** A node that has no result yet splits its weight evenly. */
function globalWeights(workspace: DecisionWorkspace, tree: Tree): Float64Array {
  const settings: Settings = readOptions(
    "questions",
    { aggregate: "priorities" },
    prioritiesChecks(),
  );
  const local = tree.nodes.map(({ panel, ratesAlternatives }) => {
    const { items, members } = panel;
    const ready =
      members.some(({ share }) => share > 0) &&
      members.every(({ comparison }) => isLinked(comparison));
    return ready && !ratesAlternatives
      ? solvePanel(workspace, panel, settings).weights
      : items.map(() => 1 / items.length);
  });
  return synthesize({ tree, ideal: false }, local).reaching;
}

interface OpenPair {
  readonly i: number;
  readonly j: number;
  readonly required: boolean;
  /** Of the log ratio that would be inferred without it. */
  readonly variance: number;
}

/** The required pairs chain the groups of linked items together. */
function openPairs({ arena, kernels }: DecisionWorkspace, given: number[], n: number): OpenPair[] {
  if (!given.some(Number.isNaN)) return [];
  const matrix = [...given];
  const groups = linkedGroups(matrix, n);
  const pairs = groups.slice(1).map(([j], index): OpenPair => {
    const [i] = groups[index];
    matrix[i * n + j] = matrix[j * n + i] = 1;
    return { i, j, required: true, variance: 0 };
  });
  return arena.scoped(() => {
    const inverse = arena.allocate(8 * n * n);
    kernels.invertLinks(arena.copyInF64(matrix), n, inverse);
    const r = arena.f64(inverse, n * n);
    for (let i = 0; i < n; i++) {
      for (let j = i + 1; j < n; j++) {
        // Single precision, so that pairs which are alike stay in their order.
        const variance = Math.fround(r[i * n + i] + r[j * n + j] - 2 * r[i * n + j]);
        if (Number.isNaN(matrix[i * n + j])) pairs.push({ i, j, required: false, variance });
      }
    }
    return pairs;
  });
}
