// The form of settings. Its controls have the names of the library's options.
import { QuernError } from "../../src/core/error.js";
import type { Analysis } from "../examples.js";
import type { ColumnChoice, Settings } from "../messages.js";
import { byId, element } from "./dom.js";

export const form = byId<HTMLFormElement>("settings");

const LEAST_WIDTH = 320;

/** The names of the file's columns, once they are known. */
let offered: string[] | undefined;

export function showControlsOf(analysis: Analysis): void {
  for (const part of document.querySelectorAll<HTMLElement>("[data-for]")) {
    part.hidden = !part.dataset.for?.split(" ").includes(analysis);
    if (part instanceof HTMLFieldSetElement) part.disabled = part.hidden;
  }
}

export function readSettings(): Settings {
  const data = new FormData(form);
  const text = <Value extends string>(name: string) =>
    (data.get(name) || undefined) as Value | undefined;
  const number = (name: string, scale = 1) =>
    text(name) === undefined ? undefined : Number(text(name)) / scale;
  const answer = (name: string) => (text(name) === undefined ? undefined : text(name) === "yes");
  const named = (name: string) =>
    data.getAll(name).flatMap((column) => (column && offered?.[Number(column)]) || []);
  return {
    sheet: text("sheet"),
    missingValues: text("missingValues")?.split(/,? +/),
    exactItems: data.has("exactItems"),
    encoding: text("encoding"),
    separator: text("separator"),
    header: answer("header"),
    totals: answer("totals"),
    decimal: text("decimal"),
    dateOrder: text("dateOrder"),
    layout: text("layout"),
    skipIncomplete: data.has("skipIncomplete"),
    x: number("x") ?? 0,
    y: number("y") ?? 0,
    degree: number("degree"),
    columns: data.getAll("columns").map(Number),
    k: number("k"),
    standardize: data.has("standardize"),
    basket: data.has("basket") ? named("basket") : undefined,
    item: named("item")[0],
    minCount: number("minCount"),
    minConfidence: number("minConfidence", 100),
    minLift: number("minLift"),
    maxLength: number("maxLength"),
    sortBy: text("sortBy") ?? "leverage",
    width: Math.max(LEAST_WIDTH, byId("result").clientWidth),
  };
}

export function hasColumns(): boolean {
  return offered !== undefined;
}

/** Without a choice, the controls that list columns are emptied. */
export function offerColumns(choice?: ColumnChoice): void {
  offered = choice?.names;
  const { names = [], curve = [], features = [] } = choice ?? {};
  const options = (selected?: number) =>
    names.map((name, column) => new Option(name, String(column), false, column === selected));
  const boxes = (name: string, ticked: number[]) =>
    names.map((text, column) =>
      element(
        "label",
        { className: "tick" },
        element("input", {
          type: "checkbox",
          name,
          value: String(column),
          checked: ticked.includes(column),
        }),
        text,
      ),
    );
  const counted = new Option("Months, quarters or row order", "-1", false, curve.length === 1);
  byId("x").replaceChildren(
    ...options(curve.length === 1 ? undefined : curve[0]),
    ...(choice ? [counted] : []),
  );
  byId("y").replaceChildren(...options(curve[1] ?? curve[0] ?? 1));
  byId("columns").replaceChildren(...boxes("columns", features));
  byId("basket").replaceChildren(...boxes("basket", []));
  byId("item").replaceChildren(new Option("None", ""), ...options());
  byId("long-table").hidden = !choice;
}

/** What is wrong with a number that was typed, if anything. */
export function invalidEntry(): string | undefined {
  const control = form.querySelector<HTMLInputElement>("input:invalid");
  return control ? `${labelOf(control.name)}: ${control.validationMessage}` : undefined;
}

function labelFor(option: string): Element | null {
  return form.querySelector(`[data-option="${option}"]`);
}

function labelOf(option: string): string | undefined {
  const label = labelFor(option);
  return label ? `“${label.textContent}”` : undefined;
}

/** The message with the labels of controls for the names of options. It unfolds those controls. */
export function inPageWords(error: Error): string {
  if (!(error instanceof QuernError)) return error.message;
  for (const option of error.options ?? [])
    labelFor(option)?.closest("details")?.setAttribute("open", "");
  return error.messageWith((option) => (option === "limit" ? "the page's limit" : labelOf(option)));
}
