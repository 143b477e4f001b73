import { badOption } from "../../core/refusal.js";
import type { Answer, Invocation } from "./answer.js";
import { namedColumns } from "./column-choice.js";
import { openCurve, planCurve } from "./fit-curve.js";
import { applyGroups, fitGroups, type OpenedGroups, openGroups } from "./fit-groups.js";
import type { FitFlags, Opened } from "./fit-kinds.js";
import { predictedRows, predictionsOf } from "./fit-predictions.js";
import { inLines, readSample } from "./fit-sample.js";
import { openSeveral, planSeveral } from "./fit-several.js";
import { openTable } from "./numeric-rows.js";

export async function fitRows(job: Invocation, flags: FitFlags): Promise<Answer> {
  const table = openTable(job, flags);
  const x = flags.x === undefined ? [] : namedColumns(table, [flags.x, ...(flags.moreX ?? [])]);
  const plan = x.length > 1 ? planSeveral(table, x, flags) : planCurve(table, flags);
  if (flags.by !== undefined) return fitGroups(job, table, plan, table.find(flags.by), flags);
  const sample = readSample(job, table, plan.columns, flags);
  const fitted = await job
    .analyse((quern, watch) => plan.fit(quern, watch, sample))
    .catch((error) => {
      throw inLines(error, sample);
    });
  const dropped = fitted.fit.dropped + table.length - sample.rows.length;
  const model = () => ({ ...fitted.saved(), dropped });
  return {
    summary: () => fitted.summary(sample),
    json: () => ({ ...model(), ...fitted.queries() }),
    model,
    sheet: () => predictedRows(table, [{ fitted, sample }]),
    charts: fitted.charts(sample),
  };
}

function openOne(fields: object): Opened {
  return "terms" in Object(fields) ? openSeveral(fields) : openCurve(fields);
}

/** Opens the text of a saved model. */
export function openFit(json: string): Opened | OpenedGroups {
  const fields = JSON.parse(json);
  return "groups" in Object(fields) ? openGroups(fields, openOne) : openOne(fields);
}

export function applyFit(job: Invocation, flags: FitFlags, opened: Opened | OpenedGroups): Answer {
  const table = openTable(job, flags);
  if (typeof opened !== "function") return applyGroups(job, table, opened, flags);
  if (flags.by !== undefined) throw badOption("The model was fitted without --by. Leave it out.");
  const { columns, fitted } = opened(table, flags);
  const sample = readSample(job, table, columns, flags);
  const predicted = predictionsOf(table, [{ fitted, sample }]);
  return {
    summary: () => fitted.appliedSummary(sample),
    json: () => ({ predicted: Array.from(predicted), ...fitted.queries() }),
    sheet: () => predictedRows(table, [{ fitted, sample }]),
    charts: { fit: fitted.charts(sample).fit },
  };
}
