// Connects the page's events to the store, and the store to what is drawn, stored and run.
import { type Analysis, EXAMPLES } from "../examples.js";
import type { Output } from "../messages.js";
import {
  answerAnew,
  answerQuestion,
  keepAnswer,
  saveDecision,
  startDecision,
} from "./answering.js";
import { drawControls, onInput } from "./controls.js";
import { button, byId } from "./dom.js";
import { draftTab, firstAnalysis, followDraft, forgetDraft, saveDraft } from "./draft.js";
import { drawFrame, tabChoice } from "./frame.js";
import { drawInterview } from "./interview.js";
import { drawResult, showMore } from "./result.js";
import { cancel, runIfStale, takeAway } from "./runs.js";
import { current, shownTab, start, tabWith, update, updateTab } from "./store.js";
import { exampleWork, openExample, openOwn, restore } from "./work.js";

const LEAST_WIDTH = 320;

/** Pictures are redrawn once the width has stood still for so many milliseconds. */
const SETTLING = 150;

const picker = byId<HTMLInputElement>("file");
const slider = byId<HTMLInputElement>("strength");
const pictureWidth = (): number => Math.max(LEAST_WIDTH, byId("result").clientWidth);

byId("tabs").onchange = () => update({ analysis: tabChoice.value as Analysis });
byId("examples").append(
  ...Object.entries(EXAMPLES).map(([analysis, name]) =>
    button(name, () => openExample(analysis as Analysis)),
  ),
);
byId("undo").onclick = () => restore(shownTab().shelf[0]);

picker.onchange = () => {
  if (picker.files?.length) openOwn(picker.files[0]);
  // So that the same file can be chosen again, once it is corrected.
  picker.value = "";
};
document.ondragover = (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
};
document.ondrop = (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openOwn(event.dataTransfer.files[0]);
};

document.onsubmit = (event) => event.preventDefault();
for (const part of document.querySelectorAll<HTMLElement>("[data-values]")) part.oninput = onInput;
for (const save of document.querySelectorAll<HTMLElement>("[data-output]"))
  save.onclick = () => takeAway(save.dataset.output as Output);
byId("cancel").onclick = () => {
  cancel();
  byId("again").focus();
};
byId("again").onclick = () => updateTab(current().analysis, { status: "stale" });

byId("new-decision").onsubmit = startDecision;
byId("goal").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  byId("criteria").focus();
};
slider.oninput = () => updateTab("rank", { step: slider.valueAsNumber });
byId("question").onsubmit = answerQuestion;
byId("question").onkeydown = (event) => {
  if (event.key === "Escape") keepAnswer();
  if (event.key !== "Enter" || event.target === byId("keep")) return;
  // Firefox sends no form from a slider, and a key that is held would answer pair after pair.
  event.preventDefault();
  if (!event.repeat) answerQuestion(event);
};
// The second click of a double click would land on a question or button that nobody has read.
byId("interview").addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !(event.target instanceof HTMLButtonElement)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
byId("keep").onclick = keepAnswer;
byId("anew").onclick = answerAnew;
byId("save").onclick = saveDecision;
byId("more-answers").onclick = showMore;
byId("forget").onclick = forgetDraft;
addEventListener("storage", followDraft);

let settling: ReturnType<typeof setTimeout>;
new ResizeObserver(() => {
  clearTimeout(settling);
  settling = setTimeout(() => update({ width: pictureWidth() }), SETTLING);
}).observe(byId("result"));

const [fit, cluster, rules] = (["fit", "cluster", "rules"] as const).map((analysis) =>
  tabWith(exampleWork(analysis)),
);
const rank = draftTab();
start(
  { analysis: firstAnalysis(rank), tabs: { fit, cluster, rules, rank }, width: pictureWidth() },
  drawFrame,
  drawControls,
  drawResult,
  drawInterview,
  saveDraft,
  runIfStale,
);
