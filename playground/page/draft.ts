// Keeps the decision's tab in the browser's own storage. Tables and baskets are never stored.
import type { Analysis } from "../examples.js";
import { type State, setTab, type Tab, tabWith, update, type Work } from "./store.js";
import { exampleWork } from "./work.js";

const KEY = "quern-playground-draft";

type Draft = Pick<Tab, "work" | "shelf">;

/** What the storage holds, as far as this page knows. */
let stored: Draft | undefined;

const isWork = (work: Work): boolean => Boolean(work.decision?.name && work.values && work.picks);

function readDraft(): Draft | undefined {
  try {
    const { work, shelf }: Draft = JSON.parse(localStorage.getItem(KEY) ?? "");
    return isWork(work) && shelf.every(({ work }) => isWork(work)) ? { work, shelf } : undefined;
  } catch {
    // There is none, it is damaged, or the browser allows no storage.
    return undefined;
  }
}

/** The decision's tab as it was left, or else its example. */
export function draftTab(): Tab {
  stored = readDraft() ?? { work: exampleWork("rank"), shelf: [] };
  return tabWith(stored.work, stored.shelf);
}

/** Someone who has a draft comes back to it. */
export function firstAnalysis({ work }: Tab): Analysis {
  return work.isOwn ? "rank" : "fit";
}

export function saveDraft({
  tabs: {
    rank: { work, shelf },
  },
  isUnsaved = false,
}: State): void {
  if (work === stored?.work && shelf === stored.shelf) return;
  stored = { work, shelf };
  try {
    localStorage.setItem(KEY, JSON.stringify(stored));
    if (isUnsaved) update({ isUnsaved: false });
  } catch {
    update({ isUnsaved: true });
  }
}

export function forgetDraft(): void {
  if (!confirm("Delete the decision, its answers and the earlier ones from this browser?")) return;
  stored = { work: exampleWork("rank"), shelf: [] };
  setTab("rank", tabWith(stored.work, stored.shelf));
  localStorage.removeItem(KEY);
}

/** Follows the page's other windows, so that none writes an older draft over a newer one. */
export function followDraft({ key }: StorageEvent): void {
  if (key === KEY) setTab("rank", draftTab());
}
