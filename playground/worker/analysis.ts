// Runs the command's own analyses.
import * as quern from "../../src/async/index.js";
import type { Words } from "../../src/core/words.js";
import type { FileContents } from "../../src/io/index.js";
import type { Answer, Invocation } from "../../src/summaries/answers/answer.js";
import { findClusters } from "../../src/summaries/answers/cluster.js";
import { fitRows } from "../../src/summaries/answers/fit.js";
import { rankAnswer } from "../../src/summaries/answers/rank.js";
import { mine } from "../../src/summaries/answers/rules.js";
import { rankCharts } from "../../src/summaries/rank.js";
import type { Settings } from "../messages.js";
import type { Source } from "./source.js";

export type Watch = Required<quern.AsyncOptions>;

export interface Outcome {
  readonly answer: Answer;
  readonly notes: Words[];
}

const OF_FILES = { fit: fitRows, cluster: findClusters, rules: mine };

/** Kept, so that a resize, a prediction or a download need not analyse again. */
let last: { key: string; outcome: Outcome } | undefined;

export function invocationOf(
  contents: FileContents,
  watch: Watch,
  notes: Words[] = [],
): Invocation {
  return {
    contents,
    note: (sentence) => notes.push(sentence),
    analyse: (call) => call(quern, watch),
  };
}

export function decisionOutcome(decision: quern.Decision, { notes = [] }: Settings): Outcome {
  const sensitivity = rankCharts(decision).sensitivity && decision.sensitivity();
  return { answer: rankAnswer(decision, { sensitivity }), notes };
}

export async function analyse(source: Source, settings: Settings, watch: Watch): Promise<Outcome> {
  const { analysis, flags, decision } = settings;
  if (analysis === "rank")
    return decisionOutcome(await quern.ahp(decision as quern.DecisionInput, watch), settings);
  const key = JSON.stringify(flags);
  if (last?.key === key) return last.outcome;
  const { contents, ...format } = await source.read(flags);
  const notes: Words[] = [];
  const job = invocationOf(contents, watch, notes);
  const answer = await OF_FILES[analysis](job, { ...flags, ...format }).catch((error) => {
    throw job.rows?.inFile(error) ?? error;
  });
  last = { key, outcome: { answer, notes } };
  return last.outcome;
}
