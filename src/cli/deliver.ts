import { basename } from "node:path";
import { badOption } from "../core/refusal.js";
import { messageOf, type Words } from "../core/words.js";
import type { Answer } from "../summaries/answers/answer.js";
import type { OutputFlags } from "../summaries/answers/flags.js";
import { csvOf } from "../summaries/csv.js";
import { printable } from "../summaries/format.js";
import { jsonOf } from "../summaries/json.js";
import type { Chart, Summary } from "../summaries/parts.js";
import { reportOf } from "../summaries/report.js";
import { worded } from "../summaries/wording.js";
import { type OutputFile, writeFiles } from "./output-files.js";
import { print } from "./standard-output.js";
import { terminalText } from "./terminal.js";

interface Origin {
  readonly command: string;
  readonly file: string;
  /** It may grow while the answer's parts are made. */
  readonly notes: Words[];
}

const loadPlots = () => import("../plot/index.js");

function chosenChart({ charts }: Answer, name = Object.keys(charts)[0]): Chart {
  const chart = charts[name];
  if (chart) return chart;
  const others = Object.keys(charts).filter((other) => charts[other]);
  const remedy = others.length > 0 ? `For --chart it has ${others.join(", ")}` : "Leave out --plot";
  throw badOption(`This result has no ${name} chart. ${remedy}.`);
}

/** Makes every output before it writes any, so that a failure leaves nothing behind. */
export async function deliver(answer: Answer, call: Origin, flags: OutputFlags): Promise<void> {
  const { out, plot, report, save, json } = flags;
  const files: OutputFile[] = [];
  if (plot)
    files.push({ path: plot, chunks: [chosenChart(answer, flags.chart)(await loadPlots())] });
  if (out) files.push({ path: out, chunks: csvOf(answer.sheet(), out) });
  if (save) files.push({ path: save, chunks: [jsonOf(answer.model?.())] });
  let made: Summary | undefined;
  const summary = (): Summary => {
    made ??= answer.summary();
    return made;
  };
  if (report) {
    const name = call.file === "-" ? "standard input" : basename(call.file);
    const parts = { summary: summary(), notes: call.notes, charts: answer.charts };
    files.push({ path: report, chunks: [reportOf(call.command, name, parts, await loadPlots())] });
  }
  const written = files.length > 0 ? [`Wrote ${files.map(({ path }) => path).join(", ")}.`] : [];
  const text = json
    ? jsonOf(answer.json())
    : await terminalText(worded(summary()), [
        ...call.notes.map((note) => messageOf(note)),
        ...written,
      ]);
  await writeFiles(files);
  if (json) for (const note of call.notes) process.stderr.write(`${printable(messageOf(note))}\n`);
  print(text);
}
