// Reads, analyses and draws, so that the page stays free. quern/async starts workers of its own from
// here, which leaves this one able to hear that a task is cancelled.
import type { QuernError } from "../../src/core/error.js";
import type { FromWorker, Order, Results, Settings, Task, ToWorker } from "../messages.js";
import { analyse, type Watch } from "./analysis.js";
import { columns } from "./columns.js";
import { decision, standing } from "./decision.js";
import { output } from "./output.js";
import { predictionOf } from "./prediction.js";
import { Source } from "./source.js";
import { viewOf } from "./view.js";

type Tasks = {
  [Name in Task]: (source: Source, settings: Settings, watch: Watch) => Promise<Results[Name]>;
};

const TASKS: Tasks = {
  columns,
  decision,
  standing,
  output,
  async view(source, settings, watch) {
    const outcome = await analyse(source, settings, watch);
    return {
      ...viewOf(outcome, settings),
      prediction: predictionOf(outcome.answer, settings, watch),
    };
  },
};

let source: Promise<Source>;
let running = new AbortController();

async function perform({ id, task, settings }: Order, signal: AbortSignal): Promise<void> {
  const tell = (message: FromWorker): void => postMessage(message);
  try {
    const opened = await source;
    // Orders that piled up during a long read are all superseded but the last.
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
    const watch: Watch = { signal, onProgress: (progress) => tell({ id, progress }) };
    tell({ id, result: await TASKS[task](opened, settings, watch) });
  } catch (error) {
    const { code = "INVALID_INPUT", message, parts = [message] } = error as QuernError;
    if (!signal.aborted) tell({ id, error: { code, parts } });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  running.abort();
  running = new AbortController();
  if (data === "cancel") return;
  if ("file" in data) source = Source.open(data.file);
  else void perform(data, running.signal);
});
