// Asks a decision's pair questions, and offers to revise the answers.

import { countOf } from "../../src/core/refusal.js";
import { answer, type DecisionInput } from "../../src/index.js";
import type { Pair, Standing } from "../messages.js";
import { button, byId, download, element } from "./dom.js";
import { judgmentText, ratioAt, revisionText, stepOf, topicOf } from "./judgment-words.js";
import { withoutAnswers } from "./new-decision.js";

const card = byId<HTMLFormElement>("question");
const slider = byId<HTMLInputElement>("strength");

const keyOf = ({ path, judge, a, b }: Pair): string => JSON.stringify([path, judge, [a, b].sort()]);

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
    const required = open.filter((question) => question.required).length;
    byId("interview").hidden = false;
    byId("remaining").textContent =
      required > 0
        ? `${countOf(required, "more answer")} until there is a ranking.`
        : open.length > 0
          ? `${countOf(open.length, "open pair")} inferred so far. Answers firm up the ranking and test its consistency.`
          : "Every pair is answered.";
    this.#ask(open[0], 1);
    byId("revisions").replaceChildren(
      ...revisions.map((revision) =>
        element(
          "li",
          {},
          element("span", {}, revisionText(revision)),
          button("Reconsider", () => this.#reopen(revision, revision.suggested)),
        ),
      ),
    );
    byId("answered").hidden = this.#answers.size === 0;
    byId("answers").replaceChildren(
      ...Array.from(this.#answers.values(), ({ pair, ratio }) =>
        element(
          "li",
          {},
          element("span", {}, `${topicOf(pair)}, ${judgmentText(pair, ratio)}`),
          button("Change", () => this.#reopen(pair, ratio)),
        ),
      ),
    );
    if (hadFocus) (open.length > 0 ? slider : byId("remaining")).focus();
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
