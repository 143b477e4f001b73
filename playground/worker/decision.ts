import { ahp, type DecisionInput, type Question, questions } from "../../src/async/index.js";
import { readTree } from "../../src/decision/tree/tree.js";
import { readDecision } from "../../src/io/index.js";
import { doubtsOf, revisionAdvice } from "../../src/summaries/consistency.js";
import type { Judged, Results, Settings, Standing } from "../messages.js";
import { decisionOutcome, type Watch } from "./analysis.js";
import type { Source } from "./source.js";
import { viewOf } from "./view.js";

/** The list of answers is this many times as long as a table. */
const ANSWERS_A_ROW = 10;

/** It is checked here, so that a faulty file never takes the place of the decision at hand. */
export async function decision(source: Source, { flags }: Settings): Promise<Results["decision"]> {
  const { contents, separator } = await source.read(flags);
  const notes: string[] = [];
  const onNote = (note: string) => notes.push(note);
  const input = readDecision(contents, { encoding: flags.encoding, separator, onNote });
  readTree(input, true);
  return { decision: input, notes };
}

/** At each node, the required answers of any one judge are enough. */
function answersNeeded(open: Question[]): number {
  const nodes = new Map<string, Map<string | null, number>>();
  for (const { path, judge, required } of open) {
    if (!required) continue;
    const key = JSON.stringify(path);
    const counts = nodes.get(key) ?? new Map();
    nodes.set(key, counts.set(judge, (counts.get(judge) ?? 0) + 1));
  }
  return [...nodes.values()].reduce((sum, counts) => sum + Math.min(...counts.values()), 0);
}

/** Whether they were written as a matrix or as pairs. */
function judgmentsOf(
  input: DecisionInput,
  most: number,
): Pick<Standing, "judgments" | "judged" | "judges"> {
  const { nodes, judgeWeights } = readTree(input, true);
  const judges = new Set(judgeWeights?.keys());
  const judgments: Judged[] = [];
  let judged = 0;
  for (const { path, panel } of nodes) {
    for (const {
      judge,
      comparison: { items, matrix },
    } of panel.members) {
      if (judge !== null) judges.add(judge);
      matrix?.forEach((ratio, at) => {
        const [i, j] = [Math.floor(at / items.length), at % items.length];
        if (i < j && !Number.isNaN(ratio) && judged++ < most)
          judgments.push({ path, judge, a: items[i], b: items[j], ratio });
      });
    }
  }
  return { judgments, judged, judges: [...judges] };
}

export async function standing(
  _source: Source,
  settings: Settings,
  watch: Watch,
): Promise<Standing> {
  const input = settings.decision as DecisionInput;
  const all = await questions(input, watch);
  const open = all.filter(({ judge }) => judge === null || judge === (settings.judge ?? judge));
  const needed = answersNeeded(all);
  const state = {
    next: open[0],
    open: open.length,
    needed,
    ...judgmentsOf(input, ANSWERS_A_ROW * settings.rows),
  };
  if (needed > 0) return { ...state, revisions: [] };
  const decided = await ahp(input, watch);
  const revisions = doubtsOf(decided).flatMap(({ path, judge, own }) =>
    own.revisions.slice(0, 1).map((revision) => ({ ...revision, path, judge })),
  );
  const view = viewOf(decisionOutcome(decided, settings), settings);
  // The page words the revisions itself, each beside a button.
  const advice: unknown[] = revisionAdvice(decided);
  return {
    ...state,
    revisions,
    view: { ...view, details: view.details.filter((words) => !advice.includes(words)) },
  };
}
