// All that the page knows. Actions change it with `update`, and the page is drawn from it.
import type { Progress } from "../../src/async/index.js";
import type { DecisionInput } from "../../src/index.js";
import type { Analysis } from "../examples.js";
import type { ColumnChoice, Pair, Standing, View } from "../messages.js";

/** Some columns that the user chose, with the names that the table had then. */
export interface Picked {
  readonly places: number[];
  readonly among: string[];
}

/** What the user has put into a tab. It is only ever replaced by putting it on the shelf. */
export interface Work {
  readonly name: string;
  /** A decision's tab has the decision in place of a file. */
  readonly file?: File;
  readonly decision?: DecisionInput;
  /** What was found when the decision's file was read. */
  readonly notes?: string[];
  /** By the names of the controls. */
  readonly values: Readonly<Record<string, string>>;
  readonly picks: Readonly<Record<string, Picked>>;
  /** Whether the user opened or changed it in this tab, so that it is worth keeping. */
  readonly isOwn: boolean;
}

export interface Shelved {
  readonly label: string;
  readonly work: Work;
}

export interface Tab {
  readonly work: Work;
  /** Earlier work, the latest first. */
  readonly shelf: readonly Shelved[];
  readonly offersUndo?: boolean;
  /** A stale tab is run as soon as it is shown. */
  readonly status: "stale" | "busy" | "done" | "cancelled";
  readonly progress?: Progress;
  readonly error?: Error;
  /** The most rows to show of a long table. */
  readonly rows: number;
  readonly columns?: ColumnChoice;
  readonly view?: View;
  /** The width that the view was drawn for. */
  readonly drawnAt?: number;

  /** The file that a decision is to come from, until the first answer is given. */
  readonly source?: { readonly file: File; readonly isRead: boolean };
  /** Why a file or the form gave no new decision. The decision at hand stays. */
  readonly refusal?: Error;
  readonly standing?: Standing;
  /** A pair that is asked again, in place of the next one. */
  readonly reopened?: Pair;
  /** Where the slider stands. */
  readonly step?: number;
}

export interface State {
  readonly analysis: Analysis;
  readonly tabs: Readonly<Record<Analysis, Tab>>;
  /** Of the place for pictures, in pixels. */
  readonly width: number;
  /** Whether the browser refused to store the draft. */
  readonly isUnsaved?: boolean;
}

export const FIRST_ROWS = 20;

export function tabWith(work: Work, shelf: readonly Shelved[] = []): Tab {
  return { work, shelf, status: "stale", rows: FIRST_ROWS };
}

let state: State;
let listeners: ((state: State) => void)[] = [];

export function start(first: State, ...onChange: typeof listeners): void {
  listeners = onChange;
  update(first);
}

export const current = (): State => state;

export const shownTab = (): Tab => state.tabs[state.analysis];

export function update(changes: Partial<State>): void {
  state = { ...state, ...changes };
  for (const listener of listeners) listener(state);
}

export function setTab(analysis: Analysis, tab: Tab): void {
  update({ tabs: { ...state.tabs, [analysis]: tab } });
}

export function updateTab(analysis: Analysis, changes: Partial<Tab>): void {
  setTab(analysis, { ...state.tabs[analysis], ...changes });
}
