import { optional, readOptions, satisfying } from "../../core/options.js";
import { checkSize } from "../../core/refusal.js";
import { binary } from "../../generated/decision.js";
import { type Prepared, withWorkspace } from "../../runtime/call.js";
import { type PackedTree, unpackTree } from "../packing.js";
import { type FlatComparison, readComparison } from "../parsing/comparison.js";
import { synthesize } from "../tree/synthesis.js";
import { type DecisionInput, readTree, type Tree, type TreeNode } from "../tree/tree.js";
import { usablePart } from "../weighing/attendance.js";
import type { DecisionWorkspace } from "../weighing/batch.js";
import {
  hasGaps,
  isBlank,
  linkedGroups,
  MAX_ENTRIES,
  type Member,
  type Panel,
} from "../weighing/panel.js";
import { prioritiesChecks, type Settings } from "../weighing/settings.js";
import { solvePanel } from "../weighing/solution.js";

/** "Under `path`, how many times does a weigh as much as b?" */
export interface Question {
  /** The names from the root down to the node. A node's questions share this array. */
  path: string[];
  /** Whom to ask; null where there is no group. */
  judge: string | null;
  a: string;
  b: string;
  /** Whether a result still waits for it. In a group, one judge's required answers are enough. */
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
  const { job, wrap } = prepareQuestions(decision, options);
  return wrap(findQuestions(job));
}

interface QuestionsJob {
  readonly tree: Tree;
  readonly judges: string[];
}

/** For each question: its node, its judge or -1, the items a and b, and 1 if it is required. */
type FlatQuestions = Int32Array;
const FIELDS = 5;

export function prepareQuestions(
  decision: unknown,
  options: unknown,
): Prepared<QuestionsJob, FlatQuestions, Question[]> {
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
  return { job: { tree, judges }, wrap: (flat) => wrapQuestions(flat, tree, judges) };
}

function wrapQuestions(flat: FlatQuestions, { nodes }: Tree, judges: string[]): Question[] {
  const open: Question[] = [];
  for (let at = 0; at < flat.length; at += FIELDS) {
    const { path, panel } = nodes[flat[at]];
    open.push({
      path,
      judge: flat[at + 1] < 0 ? null : judges[flat[at + 1]],
      a: panel.items[flat[at + 2]],
      b: panel.items[flat[at + 3]],
      required: flat[at + 4] === 1,
    });
  }
  return open;
}

/** `findQuestions` for a worker. */
export function runQuestions({
  tree,
  judges,
}: {
  tree: PackedTree;
  judges: string[];
}): FlatQuestions {
  return findQuestions({ tree: unpackTree(tree), judges });
}

function findQuestions({ tree, judges }: QuestionsJob): FlatQuestions {
  const fields: number[] = [];
  const worths: number[] = [];
  withWorkspace(binary, (workspace) => {
    const usable = tree.nodes.map(({ panel }) => usablePart(panel));
    const importance = globalWeights(workspace, tree, usable);
    tree.nodes.forEach((node, index) => {
      askedAt(node, judges).forEach(({ judge, comparison: { matrix, items }, begun }, place) => {
        if (!matrix) return;
        const counts = judge === null || tree.judgeWeights?.get(judge) !== 0;
        const needed = counts && !usable[index];
        // Other pairs are worth less than 1.
        const worthOfLinks = (needed ? 3 : 1) + Number(begun);
        for (const { i, j, required, variance } of openPairs(workspace, matrix, items.length)) {
          fields.push(index, judge === null ? -1 : place, i, j, Number(required && needed));
          worths.push(required ? worthOfLinks : (importance[index] * variance) / items.length);
        }
      });
    });
  });
  const flat = new Int32Array(fields.length);
  [...worths.keys()]
    .sort((a, b) => worths[b] - worths[a])
    .forEach((question, rank) => {
      for (let i = 0; i < FIELDS; i++) flat[FIELDS * rank + i] = fields[FIELDS * question + i];
    });
  return flat;
}

/** A node that has answers but no judges is shared by the group. One without answers is the judges'. */
function judgesAt(panel: Panel, judges: string[]): (string | null)[] {
  const isShared = !isBlank(panel) && panel.members[0].judge === null;
  return isShared || judges.length === 0 ? [null] : judges;
}

/** Each judge's comparison so far, and whether that judge of a group has begun it. */
function askedAt(
  { panel, place }: TreeNode,
  judges: string[],
): (Pick<Member, "judge" | "comparison"> & { begun: boolean })[] {
  let blank: FlatComparison | undefined;
  const members = isBlank(panel) ? [] : panel.members;
  const given = new Map(members.map(({ judge, comparison }) => [judge, comparison]));
  return judgesAt(panel, judges).map((judge) => {
    const own = given.get(judge);
    if (own) return { judge, comparison: own, begun: judge !== null };
    blank ??= readComparison(place, {}, panel.items, false);
    return { judge, comparison: blank, begun: false };
  });
}

/** A node that has no result yet splits its weight evenly. */
function globalWeights(
  workspace: DecisionWorkspace,
  tree: Tree,
  usable: (Panel | undefined)[],
): Float64Array {
  const settings: Settings = readOptions(
    "questions",
    { aggregate: "priorities" },
    prioritiesChecks(),
  );
  const local = tree.nodes.map(({ targets, ratesAlternatives }, index) => {
    const panel = usable[index];
    return panel && !ratesAlternatives
      ? solvePanel(workspace, panel, settings).weights
      : targets.map(() => 1 / targets.length);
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
  if (!hasGaps(given)) return [];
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
