// Brings the tab that is shown up to date, on that tab's own worker.
import type { QuernError } from "../../src/core/error.js";
import type { Analysis } from "../examples.js";
import type { Output, Results, Task } from "../messages.js";
import { invalidEntry } from "./controls.js";
import { download } from "./dom.js";
import { Engine } from "./engine.js";
import { chosen, settingsOf } from "./settings.js";
import { current, type Tab, updateTab } from "./store.js";
import { openDecision } from "./work.js";

const ENDINGS: Record<Output, string> = {
  csv: ".csv",
  model: "-model.json",
  report: "-report.html",
};
const CSV_CONTENTS: Record<Analysis, string> = {
  fit: "predictions",
  cluster: "clusters",
  rules: "rules",
  rank: "scores",
};

const engines = new Map<Analysis, Engine>();

/** The way of reading that each list of columns came from. */
const readings = new WeakMap<object, string>();

const tabOf = (analysis: Analysis): Tab => current().tabs[analysis];

const isAbort = (error: unknown): boolean => (error as Error).name === "AbortError";

async function perform<Name extends Task>(
  analysis: Analysis,
  task: Name,
  output?: Output,
): Promise<Results[Name]> {
  const { work, source } = tabOf(analysis);
  const file = work.file ?? source?.file;
  let engine = engines.get(analysis);
  if (!engine || (file && file !== engine.file)) {
    engine?.close();
    engine = new Engine(file ?? new Blob(), (progress) => updateTab(analysis, { progress }));
    engines.set(analysis, engine);
  }
  const result = await engine.run(task, { ...settingsOf(current(), analysis), output });
  // A hidden tab may have been given another file meanwhile.
  if (tabOf(analysis).status !== "busy")
    throw new DOMException("The task is out of date.", "AbortError");
  return result;
}

async function learnColumns(analysis: Analysis): Promise<void> {
  const { sheet, encoding, separator, header, totals, missingValues, decimal, dateOrder } =
    tabOf(analysis).work.values;
  const reading = JSON.stringify([
    sheet,
    encoding,
    separator,
    header,
    totals,
    missingValues,
    decimal,
    dateOrder,
  ]);
  const known = tabOf(analysis).columns;
  if (known && readings.get(known) === reading) return;
  const columns = await perform(analysis, "columns");
  readings.set(columns, reading);
  updateTab(analysis, { columns });
}

async function runTable(analysis: Analysis): Promise<Partial<Tab>> {
  if (analysis !== "rules" || tabOf(analysis).columns) await learnColumns(analysis);
  const tab = tabOf(analysis);
  if (analysis === "fit" && chosen(tab, "x")[0] === chosen(tab, "y")[0])
    throw new Error("A curve needs two different columns.");
  try {
    return { view: await perform(analysis, "view") };
  } catch (error) {
    // Baskets need columns only when the reader asks which ones hold them.
    const asks = (error as QuernError).options?.some(
      (name) => name === "basket" || name === "item",
    );
    if (!asks || tab.columns) throw error;
    await learnColumns(analysis);
    return runTable(analysis);
  }
}

async function runDecision(): Promise<Partial<Tab>> {
  const { source } = tabOf("rank");
  if (source && !source.isRead) {
    const read = { ...source, isRead: true };
    try {
      const opened = await perform("rank", "decision");
      openDecision(
        { name: source.file.name, ...opened },
        {
          source: read,
          status: "busy",
        },
      );
    } catch (error) {
      if (isAbort(error)) throw error;
      updateTab("rank", { source: read, refusal: error as Error });
    }
  }
  const standing = await perform("rank", "standing");
  return { standing, view: standing.view };
}

/** Shows the tab as busy meanwhile. `onError` is what a failure takes away. */
async function busyWith(
  analysis: Analysis,
  job: () => Promise<Partial<Tab>>,
  onError: Partial<Tab>,
): Promise<void> {
  engines.get(analysis)?.cancel();
  updateTab(analysis, { status: "busy", progress: undefined });
  const changes = await job().then(
    (result) => ({ ...result, error: undefined }),
    (error) => (isAbort(error) ? undefined : { ...onError, error }),
  );
  // A hidden tab that has changed meanwhile is stale, and stays so.
  if (changes && tabOf(analysis).status === "busy")
    updateTab(analysis, { ...changes, status: "done" });
}

/** A new width waits for the run at hand, which it would otherwise start again. */
export function runIfStale(): void {
  const { analysis, tabs, width } = current();
  const { status, view, drawnAt } = tabs[analysis];
  if (status !== "stale" && !(status === "done" && view && drawnAt !== width)) return;
  const run = async (): Promise<Partial<Tab>> => {
    const problem = invalidEntry();
    if (problem) throw new Error(problem);
    return {
      ...(await (analysis === "rank" ? runDecision() : runTable(analysis))),
      drawnAt: width,
    };
  };
  void busyWith(analysis, run, { view: undefined, standing: undefined });
}

export function cancel(): void {
  const { analysis } = current();
  engines.get(analysis)?.cancel();
  updateTab(analysis, {
    status: "cancelled",
    view: undefined,
    standing: undefined,
    error: undefined,
  });
}

/** The name of the file or decision, without an ending. */
export const stemOf = (name: string): string => name.replace(/\.\w{1,5}$/, "");

export function takeAway(output: Output): void {
  const { analysis } = current();
  const { status, work } = tabOf(analysis);
  if (status !== "done") return;
  const name =
    stemOf(work.name) + (output === "csv" ? `-${CSV_CONTENTS[analysis]}` : "") + ENDINGS[output];
  const save = async (): Promise<Partial<Tab>> => {
    download(name, await perform(analysis, "output", output));
    return {};
  };
  void busyWith(analysis, save, {});
}
