// Applies a result's saved model to one typed row, as the command would to a file.
import Papa from "papaparse";
import type { Words } from "../../src/core/words.js";
import { Clustering, QuernError } from "../../src/index.js";
import type { Answer } from "../../src/summaries/answers/answer.js";
import { applyClusters } from "../../src/summaries/answers/cluster.js";
import { applyFit, openFit } from "../../src/summaries/answers/fit.js";
import { rounded } from "../../src/summaries/format.js";
import { jsonOf } from "../../src/summaries/json.js";
import type { Settings } from "../messages.js";
import { invocationOf, type Watch } from "./analysis.js";

/** A refusal is returned too, since a slip in this row should not take the result away. */
export function predictionOf(
  answer: Answer,
  { analysis, newRow, flags }: Settings,
  watch: Watch,
): Words | undefined {
  if (!newRow) return undefined;
  const lines = [newRow.map(([name]) => name), newRow.map(([, cell]) => cell)];
  const job = invocationOf(Papa.unparse(lines, { delimiter: "\t" }), watch);
  const { decimal, dateOrder } = flags;
  const reading = { header: true, totals: false, separator: "\t", decimal, dateOrder };
  const model = jsonOf(answer.model?.());
  const added = (applied: Answer): string[] =>
    applied
      .sheet()
      .row(0)
      .slice(newRow.length)
      .map((cell) => rounded(Number(cell), 6));
  try {
    if (analysis === "cluster") {
      const [cluster] = added(applyClusters(job, reading, Clustering.fromJSON(model)));
      return `The new row belongs to cluster ${cluster}.`;
    }
    const [predicted, lower, upper] = added(applyFit(job, reading, openFit(model)));
    const interval = lower && `, with a 95% confidence interval from ${lower} to ${upper}`;
    return `The prediction for the new row is ${predicted}${interval}.`;
  } catch (error) {
    if (!(error instanceof QuernError)) throw error;
    return error.parts.map((part) =>
      typeof part === "object" && "place" in part && part.place.line
        ? ["The new row", error.column === undefined ? "" : `'s ${error.column}`]
        : part,
    );
  }
}
