// Shows progress, errors and results.
import type { Progress } from "../../src/async/index.js";
import type { Listing } from "../../src/summaries/parts.js";
import type { View } from "../messages.js";
import { button, byId, download, element } from "./dom.js";

const bar = byId<HTMLProgressElement>("bar");

export function showBusy(busy: boolean): void {
  byId("output").ariaBusy = String(busy);
  byId("progress").hidden = !busy;
  byId("cancelled").hidden = true;
  byId("phase").textContent = "reading";
  bar.removeAttribute("value");
}

export function showProgress({ phase, fraction }: Progress): void {
  byId("phase").textContent = phase === "done" ? "drawing" : phase;
  bar.value = fraction;
}

export function showError(message: string): void {
  showView(undefined);
  byId("error").textContent = message;
}

export function showView(view: View | undefined): void {
  const { verdict = "", details = [], listings = [], pictures = {}, notes = [] } = view ?? {};
  const figures = Object.entries(pictures).map(([name, svg]) => figureOf(name, svg));
  const tables = listings.map(tableOf);
  byId("error").textContent = "";
  byId("verdict").textContent = verdict;
  byId("details").replaceChildren(...[...details, ...notes].map((text) => element("p", {}, text)));
  byId("findings").replaceChildren(
    ...figures.splice(0, 1),
    ...tables.splice(0, 1),
    ...figures,
    ...tables,
  );
}

function figureOf(name: string, svg: string): HTMLElement {
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const save = button(`Download ${name}.svg`, () => download(`${name}.svg`, svg, "image/svg+xml"));
  return element("figure", {}, picture, save);
}

function tableOf({ title, cut, header, rows, wordColumns = 0 }: Listing): HTMLElement {
  const line = (tag: "th" | "td", cells: string[]): HTMLElement =>
    element(
      "tr",
      {},
      ...cells.map((cell, i) => element(tag, { className: i < wordColumns ? "words" : "" }, cell)),
    );
  const table = element(
    "table",
    {},
    element("caption", {}, cut ? `${title} (${cut.shown})` : title),
    element("thead", {}, line("th", header)),
    element("tbody", {}, ...rows.map((cells) => line("td", cells))),
  );
  return element("div", { className: "scrolls" }, table);
}
