// Draws progress, errors and results.
import type { QuernError } from "../../src/core/error.js";
import { messageOf } from "../../src/core/words.js";
import { aroundExponents } from "../../src/summaries/format.js";
import type { Listing } from "../../src/summaries/parts.js";
import { worded } from "../../src/summaries/wording.js";
import type { View } from "../messages.js";
import { button, byId, download, element, whenChanged } from "./dom.js";
import { inPageWords, labelFor, labelOf } from "./page-words.js";
import { current, type State, shownTab, updateTab } from "./store.js";

/** "Show more" makes a table this many times as long. */
const GROWTH = 5;

export function showMore(): void {
  updateTab(current().analysis, { rows: GROWTH * shownTab().rows, status: "stale" });
}

/** It also unfolds the controls that the error names. */
const drawError = whenChanged((error: Error | undefined, opening: string) => {
  byId("error").textContent = error ? opening + inPageWords(error) : "";
  for (const option of (error as QuernError | undefined)?.options ?? [])
    labelFor(option)?.closest("details")?.setAttribute("open", "");
});

const drawView = whenChanged((view: View | undefined, layout: string | undefined) => {
  const { pictures = {}, notes = [], prediction = "" } = view ?? {};
  const {
    verdict = "",
    details = [],
    listings = [],
    settings = [],
  } = view ? worded(view, labelOf) : {};
  const figures = Object.entries(pictures).map(([name, svg]) => figureOf(name, svg));
  const tables = listings.map(tableOf);
  // What the user asked for comes before what every result has.
  const asked = tables.filter((_, i) => listings[i].isAsked);
  const others = tables.filter((_, i) => !listings[i].isAsked);
  byId("verdict").textContent = verdict;
  byId("details").replaceChildren(...details.concat(settings).map(paragraphOf));
  byId("prediction").textContent = messageOf(prediction, labelOf);
  byId("downloads").hidden = !view;
  const found = view ? [layout ?? [], notes.map((note) => messageOf(note, labelOf))].flat() : [];
  byId("about").hidden = found.length === 0;
  byId("notes").replaceChildren(...found.map(paragraphOf));
  byId("findings").replaceChildren(
    ...asked,
    ...figures.splice(0, 1),
    ...others.splice(0, 1),
    ...figures,
    ...others,
  );
});

export function drawResult({ analysis, tabs }: State): void {
  const { status, progress, error, refusal, source, view, columns } = tabs[analysis];
  const isBusy = status === "busy" || status === "stale";
  byId("result").ariaBusy = String(isBusy);
  byId("progress").hidden = !isBusy;
  byId("cancelled").hidden = status !== "cancelled";
  byId("phase").textContent =
    progress?.phase === "done" ? "drawing" : (progress?.phase ?? "reading");
  const bar = byId<HTMLProgressElement>("bar");
  if (progress) bar.value = progress.fraction;
  else bar.removeAttribute("value");
  drawError(refusal ?? error, refusal && source ? `${source.file.name} was not opened. ` : "");
  drawView(view, columns?.layout);
}

function paragraphOf(text: string): HTMLElement {
  const pieces = aroundExponents(text).map((piece, i) =>
    i % 2 ? element("span", { className: "number" }, piece) : piece,
  );
  return element("p", {}, ...pieces);
}

function figureOf(name: string, svg: string): HTMLElement {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const save = button(`Download ${name}.svg`, () =>
    download(`${name}.svg`, new Blob([svg], { type: "image/svg+xml" })),
  );
  return element("figure", {}, picture, save);
}

function tableOf({ title, cut, header, rows, wordColumns = 0 }: Listing): HTMLElement {
  const line = (tag: "th" | "td", cells: string[]): HTMLElement =>
    element(
      "tr",
      {},
      ...cells.map((cell, i) => element(tag, { className: i < wordColumns ? "words" : "" }, cell)),
    );
  const body = element("tbody", {});
  for (const cells of rows) body.append(line("td", cells));
  const table = element(
    "table",
    {},
    element("caption", {}, cut ? `${title} (${cut.shown})` : title),
    element("thead", {}, line("th", header)),
    body,
  );
  return element(
    "section",
    { className: "listing" },
    element("div", { className: "scrolls" }, table),
    cut ? button("Show more", showMore) : "",
  );
}
