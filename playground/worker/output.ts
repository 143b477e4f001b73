// The files that the command writes for --out, --save and --report.
import * as plots from "../../src/plot/index.js";
import { csvOf } from "../../src/summaries/csv.js";
import { jsonOf } from "../../src/summaries/json.js";
import { reportOf } from "../../src/summaries/report.js";
import type { Settings } from "../messages.js";
import { analyse, type Watch } from "./analysis.js";
import type { Source } from "./source.js";

const CSV_NAME = "rows.csv";

export async function output(source: Source, settings: Settings, watch: Watch): Promise<Blob> {
  const { analysis, name, output } = settings;
  // For a file of clusters, more rows get a silhouette than for the summary.
  const out = output === "csv" && analysis === "cluster" ? CSV_NAME : undefined;
  const { answer, notes } = await analyse(
    source,
    { ...settings, flags: { ...settings.flags, out } },
    watch,
  );
  if (output === "csv") return new Blob(csvOf(answer.sheet(), CSV_NAME), { type: "text/csv" });
  if (output === "model") return new Blob([jsonOf(answer.model?.())], { type: "application/json" });
  const findings = { summary: answer.summary(), notes, charts: answer.charts };
  return new Blob([reportOf(analysis, name, findings, plots)], { type: "text/html" });
}
