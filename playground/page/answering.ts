// What a user does to a decision.
import { answer, type DecisionInput } from "../../src/index.js";
import type { Pair } from "../messages.js";
import { byId, download } from "./dom.js";
import { ratioAt, stepOf } from "./judgment-words.js";
import { typedDecision, withoutAnswers } from "./new-decision.js";
import { stemOf } from "./runs.js";
import { shownTab, updateTab } from "./store.js";
import { changeWork, openDecision } from "./work.js";

/** An untouched slider that is sent within so many milliseconds of an answer is a double press. */
const DOUBLE_PRESS = 500;

let answeredAt = Number.NEGATIVE_INFINITY;

const decisionAtHand = (): DecisionInput => shownTab().work.decision as DecisionInput;

/** While the tab is busy, the question that is shown may be one that has just been answered. */
function record(pair: Pair, value: number | `1/${number}` | null): void {
  if (shownTab().status !== "done") return;
  const decision = answer(decisionAtHand(), pair, value);
  changeWork({ decision }, { reopened: undefined, step: 0, source: undefined, refusal: undefined });
}

export function answerQuestion({ timeStamp }: Event): void {
  const { reopened, standing, step = 0 } = shownTab();
  const pair = reopened ?? standing?.next;
  if (!pair || (!reopened && step === 0 && timeStamp - answeredAt < DOUBLE_PRESS)) return;
  answeredAt = timeStamp;
  record(pair, step > 0 ? `1/${step + 1}` : ratioAt(step));
}

export function withdraw(pair: Pair): void {
  record(pair, null);
}

export function reopen(pair: Pair, ratio: number): void {
  updateTab("rank", { reopened: pair, step: stepOf(ratio) });
  byId("strength").focus();
}

export function keepAnswer(): void {
  if (shownTab().reopened) updateTab("rank", { reopened: undefined, step: 0 });
}

export function answerAnew(): void {
  const { work } = shownTab();
  // Even an untouched example goes on the shelf, so that this can always be undone.
  updateTab("rank", { work: { ...work, isOwn: true } });
  openDecision({ name: work.name, decision: withoutAnswers(decisionAtHand()) });
}

export function startDecision(): void {
  try {
    const decision = typedDecision(shownTab().work.values);
    openDecision({ name: decision.name, decision });
    byId("result").focus();
  } catch (error) {
    updateTab("rank", { source: undefined, refusal: error as Error });
  }
}

export function saveDecision(): void {
  const text = `${JSON.stringify(decisionAtHand(), null, 2)}\n`;
  download(`${stemOf(shownTab().work.name)}.json`, new Blob([text], { type: "application/json" }));
}
