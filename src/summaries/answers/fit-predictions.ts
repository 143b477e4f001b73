// Results for each row of a table. A row that no fit covers has NaN, which files show as empty.
import type { Columns } from "../../io/index.js";
import { extended } from "../csv.js";
import type { Sheet } from "../parts.js";
import type { Fitted } from "./fit-kinds.js";
import { inLines, type Sample } from "./fit-sample.js";

/** A fit, and the rows that it is for. */
export interface Part {
  readonly fitted: Fitted;
  readonly sample: Sample;
}

/** `listsOf` gives some lists for a part's rows. */
function byRow(
  table: Columns,
  parts: Part[],
  listsOf: (part: Part) => Float64Array[],
): Float64Array[] {
  const all: Float64Array[] = [];
  for (const part of parts) {
    const { rows } = part.sample;
    try {
      listsOf(part).forEach((values, j) => {
        all[j] ??= new Float64Array(table.length).fill(Number.NaN);
        for (let i = 0; i < rows.length; i++) all[j][rows[i]] = values[i];
      });
    } catch (error) {
      throw inLines(error, part.sample);
    }
  }
  return all;
}

export function predictionsOf(table: Columns, parts: Part[]): Float64Array {
  return byRow(table, parts, ({ fitted, sample }) => [fitted.predict(sample)])[0];
}

export function predictedRows(table: Columns, parts: Part[]): Sheet {
  const [predicted, lower, upper, observed] = byRow(table, parts, ({ fitted, sample }) => {
    const band = fitted.interval(sample);
    return [fitted.predict(sample), band.lower, band.upper, ...(sample.y ? [sample.y] : [])];
  });
  return extended(table, {
    predicted: (row) => predicted[row],
    ...(observed && { residual: (row: number) => observed[row] - predicted[row] }),
    lower: (row) => lower[row],
    upper: (row) => upper[row],
  });
}
