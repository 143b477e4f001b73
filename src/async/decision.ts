import type { List } from "../data/types.js";
import { prepareDecision } from "../decision/ahp.js";
import type { Decision } from "../decision/decision.js";
import { answer as answerNow } from "../decision/interview/answer.js";
import { prepareQuestions, type Question, runQuestions } from "../decision/interview/questions.js";
import {
  type PackedPanelsJob,
  packPanels,
  packTree,
  runPanels,
  unpackSolutions,
} from "../decision/packing.js";
import type { Comparison } from "../decision/parsing/comparison.js";
import { type GroupComparison, preparePriorities } from "../decision/priorities.js";
import {
  type BatchJob,
  firstBadEntry,
  type PrioritiesBatch,
  prepareBatch,
  runBatch,
} from "../decision/priorities-batch.js";
import type { Priorities } from "../decision/priorities-result.js";
import type { DecisionInput } from "../decision/tree/tree.js";
import type {
  AhpOptions,
  MatrixOptions,
  PrioritiesOptions,
} from "../decision/weighing/settings.js";
import type { PanelsJob, PanelWeights } from "../decision/weighing/solution.js";
import { program } from "../generated/decision-worker.js";
import type { Prepared } from "../runtime/call.js";
import { buffersOf, copiesOf } from "./copies.js";
import { type AsyncOptions, type Owned, offload } from "./offload.js";

/**
 * Ranks alternatives by a tree of criteria, on a worker.
 *
 * @example
 * const lunch = { name: "Lunch", alternatives: ["soup", "salad"], matrix: [[1, 3], ["1/3", 1]] };
 * (await ahp(lunch)).scores.soup; // 0.75
 */
export function ahp(
  decision: DecisionInput,
  options?: AhpOptions & AsyncOptions,
): Promise<Decision> {
  return offloadPanels(options, (rest) => prepareDecision(decision, rest));
}

/**
 * Turns pairwise judgments into weights, on a worker.
 *
 * @example
 * (await priorities([[1, 3], ["1/3", 1]])).weights; // [0.75, 0.25]
 */
export function priorities(
  comparison: Comparison | GroupComparison,
  options?: PrioritiesOptions & AsyncOptions,
): Promise<Priorities> {
  return offloadPanels(options, (rest) => preparePriorities(comparison, rest));
}

function offloadPanels<Result>(
  options: unknown,
  prepare: (options: unknown) => Prepared<PanelsJob, PanelWeights[], Result>,
): Promise<Result> {
  const own = (job: PackedPanelsJob) => ({ job, transfer: [job.panels.numbers.buffer] });
  return offload({ program, name: "runPanels", run: runPanels, own }, options, (rest) => {
    const { job, wrap } = prepare(rest);
    return {
      job: { ...job, panels: packPanels(job.panels) },
      wrap: (packed) => wrap(unpackSolutions(packed, job.panels)),
    };
  });
}

/**
 * Weighs many complete n × n matrices, on a worker.
 *
 * @example
 * (await prioritiesBatch([1, 3, 1 / 3, 1], 2)).weights; // Float64Array [0.75, 0.25]
 */
export function prioritiesBatch(
  data: List<number>,
  n: number,
  options?: MatrixOptions & AsyncOptions,
): Promise<PrioritiesBatch> {
  const own = (job: BatchJob): Owned<BatchJob> => {
    const [values] = copiesOf([job.values], () => firstBadEntry(job.values));
    return { job: { ...job, values }, transfer: buffersOf([values]) };
  };
  const task = { program, name: "runBatch", run: runBatch, own };
  return offload(task, options, (rest) => prepareBatch(data, n, rest));
}

/**
 * The open pairs of a decision, found on a worker.
 *
 * @example
 * (await questions({ name: "Lunch", alternatives: ["soup", "salad"] }))[0].a; // "soup"
 */
export function questions(
  decision: DecisionInput,
  options?: { judge?: string } & AsyncOptions,
): Promise<Question[]> {
  const task = { program, name: "runQuestions", run: runQuestions };
  return offload(task, options, (rest) => {
    const { job, wrap } = prepareQuestions(decision, rest);
    return { job: { ...job, tree: packTree(job.tree) }, wrap };
  });
}

/**
 * A new decision with one more answer. It computes nothing, so it needs no worker.
 *
 * @example
 * const lunch = { name: "Lunch", alternatives: ["soup", "salad"] };
 * await answer(lunch, { path: ["Lunch"], a: "soup", b: "salad" }, 3);
 */
export async function answer(...args: Parameters<typeof answerNow>): Promise<DecisionInput> {
  return answerNow(...args);
}
