// The silhouettes that `cluster` shows. Their cost grows with the square of the rows.

import { countOf } from "../../core/refusal.js";
import { say } from "../../core/words.js";
import type { Clustering, Silhouette } from "../../index.js";
import { SUMMARY_ROWS, unscorable } from "../cluster.js";
import { advise, flag } from "../wording.js";
import type { Invocation } from "./answer.js";

/** A file of rows is worth some seconds. */
const OUT_ROWS = 100_000;

interface ScoreFlags {
  sample?: number;
  seed?: number;
  out?: string;
}

/** Undefined where no two clusters can be compared. */
export async function scoreRows(
  points: Record<string, Float64Array>,
  { labels, metric, features, scale }: Clustering,
  { seed, out, sample: asked }: ScoreFlags,
  job: Invocation,
): Promise<Silhouette | undefined> {
  const rows = labels.length;
  const sample = asked ?? (out !== undefined && rows <= OUT_ROWS ? OUT_ROWS : SUMMARY_ROWS);
  const options = { features: features ?? [], metric, standardize: scale !== null, sample, seed };
  const scores = await job
    .analyse(
      (quern, watch) => quern.silhouette(points, labels, { ...options, ...watch }),
      "silhouettes",
    )
    .catch(unscorable);
  if (scores?.exact === false) {
    job.note(
      say`Silhouettes are those of a sample of ${countOf(sample, "row")}${advise`; ${flag("sample")} ${rows} scores all`}.`,
    );
  }
  return scores;
}

/** NaN for the rows outside the sample. */
export function scoresByRow(scores: Silhouette | undefined, rows: number): Float64Array {
  const all = new Float64Array(rows).fill(Number.NaN);
  scores?.samples.forEach((score, i) => {
    all[scores.rows?.[i] ?? i] = score;
  });
  return all;
}
