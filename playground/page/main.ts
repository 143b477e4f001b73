// Runs the chosen analysis on the chosen file, and again whenever a control changes.

import type { QuernError } from "../../src/core/error.js";
import type { DecisionInput } from "../../src/index.js";
import { type Analysis, EXAMPLES } from "../examples.js";
import type { View } from "../messages.js";
import {
  form,
  hasColumns,
  inPageWords,
  invalidEntry,
  offerColumns,
  readSettings,
  showControlsOf,
} from "./controls.js";
import { button, byId } from "./dom.js";
import { Engine } from "./engine.js";
import { Interview } from "./interview.js";
import { typedDecision } from "./new-decision.js";
import { showBusy, showError, showProgress, showView } from "./result.js";

/** The build writes them in, by the name of the file. */
declare const EXAMPLE_TEXTS: Record<string, string>;

const tabs = byId<HTMLFormElement>("tabs").elements.namedItem("analysis") as RadioNodeList;
const picker = byId<HTMLInputElement>("file");
const interview = new Interview(update);

let engine: Engine;
/** Whether the file suits one analysis alone, so that another tab brings its own example. */
let suitsOneTab = true;
/** The decision to come back to, so that a look at another tab loses no answers. */
let leftDecision: DecisionInput | undefined;

async function analyse(analysis: Analysis): Promise<View | undefined> {
  if (analysis === "rank") {
    if (!interview.decision) interview.begin(await engine.run("decision", readSettings()));
    const standing = await engine.run("rank", { ...readSettings(), decision: interview.decision });
    interview.show(standing);
    return standing.view;
  }
  const learnColumns = async (): Promise<void> => {
    if (!hasColumns()) offerColumns(await engine.run("columns", readSettings()));
  };
  if (analysis !== "rules") await learnColumns();
  try {
    return await engine.run(analysis, readSettings());
  } catch (error) {
    // Baskets need columns only when the reader asks which ones hold them.
    if ((error as QuernError).options?.some((name) => name === "basket" || name === "item"))
      await learnColumns();
    throw error;
  }
}

async function update(): Promise<void> {
  engine.cancel();
  showBusy(true);
  try {
    const problem = invalidEntry();
    if (problem) throw new Error(problem);
    showView(await analyse(tabs.value as Analysis));
  } catch (error) {
    if ((error as Error).name === "AbortError") return;
    showError(inPageWords(error as Error));
  }
  showBusy(false);
}

function show(analysis: Analysis): Promise<void> {
  showControlsOf(analysis);
  showView(undefined);
  return update();
}

function forgetReading(): void {
  offerColumns(undefined);
  interview.begin(undefined);
}

function open(file: File, analysis: Analysis, onlyThis: boolean): Promise<void> {
  engine?.close();
  engine = new Engine(file, showProgress);
  suitsOneTab = onlyThis;
  tabs.value = analysis;
  byId("file-name").textContent = file.name;
  form.reset();
  forgetReading();
  return show(analysis);
}

function openDecision(decision: DecisionInput): Promise<void> {
  return open(new File([JSON.stringify(decision)], decision.name), "rank", true);
}

function openExample(analysis: Analysis): void {
  const name = EXAMPLES[analysis];
  open(new File([EXAMPLE_TEXTS[name]], name), analysis, true);
}

function openOwn(file: File | undefined): void {
  if (!file) return;
  const isDecision = /\.(json|ya?ml)$/i.test(file.name);
  open(file, isDecision ? "rank" : (tabs.value as Analysis), isDecision);
}

byId("tabs").onchange = () => {
  const analysis = tabs.value as Analysis;
  if (!suitsOneTab) return show(analysis);
  leftDecision = interview.decision ?? leftDecision;
  return analysis === "rank" && leftDecision ? openDecision(leftDecision) : openExample(analysis);
};

byId("examples").append(
  ...Object.entries(EXAMPLES).map(([analysis, name]) =>
    button(name, () => openExample(analysis as Analysis)),
  ),
);

picker.onchange = () => {
  openOwn(picker.files?.[0]);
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

form.onsubmit = (event) => event.preventDefault();
form.oninput = ({ target }) => {
  if ((target as HTMLElement).matches("[data-rereads]")) forgetReading();
  void update();
};

byId("new-decision").onsubmit = async (event) => {
  event.preventDefault();
  const [goal, criteria, alternatives] = ["goal", "criteria", "alternatives"].map(
    (id) => byId<HTMLInputElement>(id).value,
  );
  try {
    await openDecision(typedDecision(goal, criteria, alternatives));
    byId("strength").focus();
  } catch (error) {
    byId("error").textContent = (error as Error).message;
  }
};

byId("cancel").onclick = () => {
  engine.cancel();
  showBusy(false);
  showView(undefined);
  byId("cancelled").hidden = false;
  byId("again").focus();
};
byId("again").onclick = update;

openExample("fit");
