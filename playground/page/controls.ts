// The forms at the side. Their controls have the names of the command's flags.
import type { ColumnChoice } from "../messages.js";
import { byId, element, whenChanged } from "./dom.js";
import { labelOf } from "./page-words.js";
import { COUNTED, chosen, explaining, newRowControl, newRowNames } from "./settings.js";
import { type State, shownTab } from "./store.js";
import { changeWork } from "./work.js";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const form = byId<HTMLFormElement>("settings");

const isBox = (control: Control): control is HTMLInputElement => control.type === "checkbox";

/** The id of the list of columns that a control is or lies in. */
const pickerOf = (control: Control): string | undefined => control.closest("[data-picks]")?.id;

const offerColumns = whenChanged((columns: ColumnChoice | undefined) => {
  const names = columns?.names ?? [];
  const options = () => names.map((name, column) => new Option(name, String(column)));
  byId("x").replaceChildren(
    ...options(),
    ...(columns ? [new Option("Months, quarters or row order", String(COUNTED))] : []),
  );
  byId("y").replaceChildren(...options());
  for (const id of ["by", "item"]) byId(id).replaceChildren(new Option("None", ""), ...options());
  for (const name of ["moreX", "columns", "basket"]) {
    const boxes = names.map((text, column) =>
      element(
        "label",
        { className: "tick" },
        element("input", { type: "checkbox", name, value: String(column) }),
        text,
      ),
    );
    byId(name).replaceChildren(...boxes);
  }
  byId("long-table").hidden = !columns;
});

const offerNewRow = whenChanged((...names: string[]) => {
  byId("new-row").hidden = names.length === 0;
  byId("cells").replaceChildren(
    ...names.map((name) =>
      element(
        "label",
        { className: "threshold" },
        name,
        element("input", { name: newRowControl(name) }),
      ),
    ),
  );
});

const offerJudges = whenChanged((...judges: string[]) => {
  byId("who").hidden = judges.length === 0;
  byId("judge").replaceChildren(
    new Option("Anyone", ""),
    ...judges.map((name) => new Option(name, name)),
  );
});

export function drawControls({ analysis, tabs }: State): void {
  const tab = tabs[analysis];
  for (const part of document.querySelectorAll<HTMLElement>("[data-for]")) {
    part.hidden = !part.dataset.for?.split(" ").includes(analysis);
    if (part instanceof HTMLFieldSetElement) part.disabled = part.hidden;
  }
  offerColumns(tab.columns);
  offerNewRow(...newRowNames(analysis, tab));
  offerJudges(...(tab.standing?.judges ?? []));
  const xs = explaining(tab);
  const axes = [xs[0], ...chosen(tab, "y")];
  byId("one-x").hidden = xs.length > 1;
  byId("several").hidden = xs[0] === COUNTED || (tab.columns?.names.length ?? 0) < 3;
  for (const picker of form.querySelectorAll("[data-picks]")) {
    const places = new Set(chosen(tab, picker.id));
    if (picker instanceof HTMLSelectElement) picker.value = [...places].join();
    for (const box of picker.querySelectorAll("input")) {
      box.disabled = picker.id === "moreX" && axes.includes(Number(box.value));
      box.checked = places.has(Number(box.value)) && !box.disabled;
    }
  }
  for (const control of document.querySelectorAll<Control>("[data-values] [name]")) {
    if (pickerOf(control)) continue;
    const value = tab.work.values[control.name] ?? "";
    if (isBox(control)) control.checked = value !== "";
    else if (control.value !== value) control.value = value;
  }
}

/** Takes a control's new value into the work. */
export function onInput({ target }: Event): void {
  const control = target as Control;
  const { work, columns, source, status } = shownTab();
  const picker = pickerOf(control);
  if (picker) {
    const places = new FormData(form).getAll(picker).filter(Boolean).map(Number);
    changeWork({ picks: { ...work.picks, [picker]: { places, among: columns?.names ?? [] } } });
    return;
  }
  const value = isBox(control) && !control.checked ? "" : control.value;
  const values = { ...work.values, [control.name]: value };
  if (control.form?.id === "new-decision") changeWork({ values }, { status, refusal: undefined });
  else if (control.name === "judge") changeWork({ values }, { reopened: undefined, step: 0 });
  else changeWork({ values }, { source: source && { ...source, isRead: false } });
}

/** What is wrong with a number that was typed, if anything. */
export function invalidEntry(): string | undefined {
  const control = form.querySelector<HTMLInputElement>("input:invalid");
  return control ? `${labelOf(control.name)}: ${control.validationMessage}` : undefined;
}
