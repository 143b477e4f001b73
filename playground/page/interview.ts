// Asks a decision's pair questions, and offers to revise the answers.

import { countOf } from "../../src/core/refusal.js";
import { answer, type DecisionInput } from "../../src/index.js";
import type { Pair, Standing } from "../messages.js";
import { button, byId, download, element } from "./dom.js";
import { judgmentText, ratioAt, revisionText, stepOf, tieText, topicOf } from "./judgment-words.js";
import { withoutAnswers } from "./new-decision.js";

const card = byId<HTMLFormElement>("question");
const slider = byId<HTMLInputElement>("strength");

const keyOf = ({ path, judge, a, b }: Pair): string => JSON.stringify([path, judge, [a, b].sort()]);

/** At each node, the required answers of any one judge are enough. */
function answersNeeded(open: Standing["open"]): number {
  const nodes = new Map<string, Map<string | null, number>>();
  for (const { path, judge, required } of open) {
    if (!required) continue;
    const key = JSON.stringify(path);
    const counts = nodes.get(key) ?? new Map();
    nodes.set(key, counts.set(judge, (counts.get(judge) ?? 0) + 1));
  }
  return [...nodes.values()].reduce((sum, counts) => sum + Math.min(...counts.values()), 0);
}

export class Interview {
  decision: DecisionInput | undefined;
  /** Those given on this page. */
  readonly #answers = new Map<string, { pair: Pair; ratio: number }>();
  readonly #onChange: () => void;
  #asked: Pair | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    slider.oninput = () => this.#describeSlider();
    card.onsubmit = (event) => {
      event.preventDefault();
      if (this.#asked) this.#record(this.#asked, ratioAt(slider.valueAsNumber));
    };
    byId("anew").onclick = () => {
      this.begin(this.decision && withoutAnswers(this.decision));
      onChange();
    };
    byId("save").onclick = () =>
      download("decision.json", `${JSON.stringify(this.decision, null, 2)}\n`, "application/json");
  }

  begin(decision: DecisionInput | undefined): void {
    this.decision = decision;
    this.#answers.clear();
    this.#asked = undefined;
    byId("interview").hidden = true;
  }

  show({ open, revisions }: Standing): void {
    const hadFocus = byId("interview").contains(document.activeElement);
    const required = answersNeeded(open);
    byId("interview").hidden = false;
    byId("remaining").textContent =
      required > 0
        ? `${countOf(required, "more answer")} until there is a ranking.`
        : open.length > 0
          ? `${countOf(open.length, "open pair")}. Answers firm up the ranking and test its consistency.`
          : "Every pair is answered.";
    this.#ask(open[0], 1);
    byId("revisions").replaceChildren(...revisions.flatMap((revision) => this.#offer(revision)));
    byId("answered").hidden = this.#answers.size === 0;
    byId("answers").replaceChildren(
      ...Array.from(this.#answers.values(), ({ pair, ratio }) =>
        this.#row(`${topicOf(pair)}, ${judgmentText(pair, ratio)}`, "Change", pair, ratio),
      ),
    );
    if (hadFocus) (open.length > 0 ? slider : byId("remaining")).focus();
  }

  /** Answers that tie reopen as they were given, since a suggestion might reverse a sound one. */
  #offer(revision: Standing["revisions"][number]): HTMLElement[] {
    const { path, judge, tiedWith, suggested } = revision;
    if (!tiedWith) return [this.#row(revisionText(revision), "Reconsider", revision, suggested)];
    const tied = [revision, ...tiedWith].map(({ a, b, given }) => ({ path, judge, a, b, given }));
    return [
      element("li", {}, tieText(revision, tied.length)),
      ...tied.map((pair) =>
        this.#row(judgmentText(pair, pair.given), "Reconsider", pair, pair.given),
      ),
    ];
  }

  /** A line with a button that asks a pair again, with the slider at `ratio`. */
  #row(text: string, action: string, pair: Pair, ratio: number): HTMLElement {
    return element(
      "li",
      {},
      element("span", {}, text),
      button(action, () => this.#reopen(pair, ratio)),
    );
  }

  #ask(pair: Pair | undefined, ratio: number): void {
    this.#asked = pair;
    card.hidden = !pair;
    if (!pair) return;
    byId("asked").textContent = `${topicOf(pair)}, which do you favour, and how much?`;
    byId("side-a").textContent = pair.a;
    byId("side-b").textContent = pair.b;
    slider.valueAsNumber = stepOf(ratio);
    this.#describeSlider();
  }

  #reopen(pair: Pair, ratio: number): void {
    this.#ask(pair, ratio);
    slider.focus();
  }

  #describeSlider(): void {
    if (!this.#asked) return;
    slider.ariaValueText = judgmentText(this.#asked, ratioAt(slider.valueAsNumber));
    byId("judgment").textContent = slider.ariaValueText;
  }

  #record(pair: Pair, ratio: number): void {
    const value = ratio < 1 ? `1/${Math.round(1 / ratio)}` : ratio;
    this.decision = answer(this.decision as DecisionInput, pair, value);
    this.#answers.set(keyOf(pair), { pair, ratio });
    this.#onChange();
  }
}
