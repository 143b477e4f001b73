// Draws a decision's question, its answers and what to revise.
import { countOf } from "../../src/core/refusal.js";
import type { Pair, Standing } from "../messages.js";
import { reopen, withdraw } from "./answering.js";
import { button, byId, element, whenChanged } from "./dom.js";
import { judgmentText, ratioAt, revisionText, tieText, topicOf } from "./judgment-words.js";
import type { State } from "./store.js";

const slider = byId<HTMLInputElement>("strength");

/** A line with a button that asks a pair again, with the slider at `ratio`. */
function rowOf(
  text: string,
  action: string,
  pair: Pair,
  ratio: number,
  ...more: Node[]
): HTMLElement {
  return element(
    "li",
    {},
    element("span", {}, text),
    button(action, () => reopen(pair, ratio)),
    ...more,
  );
}

/** Answers that tie reopen as they were given, since a suggestion might reverse a sound one. */
function offer(revision: Standing["revisions"][number]): HTMLElement[] {
  const { path, judge, tiedWith, suggested } = revision;
  if (!tiedWith) return [rowOf(revisionText(revision), "Reconsider", revision, suggested)];
  const tied = [revision, ...tiedWith].map(({ a, b, given }) => ({ path, judge, a, b, given }));
  return [
    element("li", {}, tieText(revision, tied.length)),
    ...tied.map((pair) => rowOf(judgmentText(pair, pair.given), "Reconsider", pair, pair.given)),
  ];
}

function remainingText({ needed, open }: Standing, judge: string | undefined): string {
  if (needed > 0) return `${countOf(needed, "more answer")} until there is a ranking.`;
  if (open > 0)
    return `${countOf(open, "open pair")}. Answers firm up the ranking and test its consistency.`;
  return judge ? `${judge} has answered every pair.` : "Every pair is answered.";
}

const drawLists = whenChanged(({ revisions, judgments, judged }: Standing) => {
  byId("revisions").replaceChildren(...revisions.flatMap(offer));
  byId("answered").hidden = judged === 0;
  byId("answer-count").textContent = `Your answers (${judged})`;
  byId("more-answers").hidden = judgments.length === judged;
  byId("answers").replaceChildren(
    ...judgments.map((pair) =>
      rowOf(
        `${topicOf(pair)}, ${judgmentText(pair, pair.ratio)}`,
        "Change",
        pair,
        pair.ratio,
        button("Withdraw", () => withdraw(pair)),
      ),
    ),
  );
});

export function drawInterview({ tabs, isUnsaved }: State): void {
  const { standing, reopened, step = 0, work } = tabs.rank;
  // A new decision gives the focus to the result, until there is a question to take it.
  const isAwaited = document.activeElement === byId("result") && byId("interview").hidden;
  const hadFocus = byId("interview").contains(document.activeElement);
  byId("interview").hidden = !standing;
  byId("unsaved").hidden = !isUnsaved;
  if (!standing) return;
  const pair = reopened ?? standing.next;
  byId("remaining").textContent = remainingText(standing, work.values.judge);
  byId("question").hidden = !pair;
  byId("keep").hidden = !reopened;
  drawLists(standing);
  if (pair) {
    byId("asked").textContent = `${topicOf(pair)}, which do you favour, and how much?`;
    byId("side-a").textContent = pair.a;
    byId("side-b").textContent = pair.b;
    slider.valueAsNumber = step;
    slider.ariaValueText = judgmentText(pair, ratioAt(step));
    byId("judgment").textContent = slider.ariaValueText;
  }
  const focused = document.activeElement;
  const isLost = hadFocus && (focused === document.body || focused?.closest("[hidden]"));
  if (isAwaited || isLost) (pair ? slider : byId("remaining")).focus();
}
