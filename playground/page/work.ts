// Opens, changes and restores a tab's work. Whatever is replaced goes on the tab's shelf.
import { countOf } from "../../src/core/refusal.js";
import { type Analysis, EXAMPLES } from "../examples.js";
import { TYPED_FIELDS } from "./new-decision.js";
import {
  current,
  type Shelved,
  setTab,
  type Tab,
  tabWith,
  update,
  updateTab,
  type Work,
} from "./store.js";

/** The build writes them in, by the name of the file. */
declare const EXAMPLE_TEXTS: Record<string, string>;

const SHELF_SIZE = 20;
const TABLE_TABS = ["fit", "cluster", "rules"] as const;

function tableWork(file: File, isOwn: boolean): Work {
  return {
    name: file.name,
    file,
    values: { standardize: "on", sortBy: "leverage" },
    picks: {},
    isOwn,
  };
}

export function exampleWork(analysis: Analysis): Work {
  const name = EXAMPLES[analysis];
  const text = EXAMPLE_TEXTS[name];
  if (analysis !== "rank") return tableWork(new File([text], name), false);
  return { name, decision: JSON.parse(text), values: {}, picks: {}, isOwn: false };
}

function labelOf({ work: { name, decision }, standing }: Tab): string {
  return decision && standing ? `${decision.name} (${countOf(standing.judged, "answer")})` : name;
}

/** What is typed under "Start a decision" belongs to no one decision, and stays. */
function typedIn({ values }: Work): Work["values"] {
  return Object.fromEntries(TYPED_FIELDS.map((name) => [name, values[name] ?? ""]));
}

function replace(analysis: Analysis, work: Work, more: Partial<Tab> = {}): void {
  const tab = current().tabs[analysis];
  const isKept = tab.work.isOwn;
  const others = tab.shelf.filter((shelved) => shelved.work !== work);
  const shelf = isKept ? [{ label: labelOf(tab), work: tab.work }, ...others] : others;
  const values = analysis === "rank" ? { ...work.values, ...typedIn(tab.work) } : work.values;
  setTab(analysis, {
    ...tabWith({ ...work, values }, shelf.slice(0, SHELF_SIZE)),
    offersUndo: isKept,
    ...more,
  });
}

export function restore({ work }: Shelved): void {
  replace(current().analysis, work, { offersUndo: false });
}

export function openExample(analysis: Analysis): void {
  replace(analysis, exampleWork(analysis));
  update({ analysis });
}

/** With a `source`, the controls that it was read by keep their values. */
export function openDecision(
  opened: Pick<Work, "name" | "decision" | "notes">,
  more: Partial<Tab> = {},
): void {
  const values = more.source ? current().tabs.rank.work.values : {};
  replace("rank", { ...opened, values: { ...values, judge: "" }, picks: {}, isOwn: true }, more);
}

/** A table also goes to the tabs in which the user has done nothing yet. */
export function openOwn(file: File): void {
  const { analysis, tabs } = current();
  if (analysis === "rank" || /\.(json|ya?ml)$/i.test(file.name)) {
    const work = { ...tabs.rank.work, values: typedIn(tabs.rank.work) };
    updateTab("rank", { work, source: { file, isRead: false }, status: "stale" });
    update({ analysis: "rank" });
    return;
  }
  for (const other of TABLE_TABS) {
    if (other === analysis || !tabs[other].work.isOwn)
      replace(other, tableWork(file, other === analysis));
  }
}

export function changeWork(changes: Partial<Work>, more: Partial<Tab> = {}): void {
  const { analysis, tabs } = current();
  const work = { ...tabs[analysis].work, isOwn: true, ...changes };
  updateTab(analysis, { work, status: "stale", offersUndo: false, ...more });
}
