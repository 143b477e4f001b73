// `fit --by`: a fit for each value of a column.

import { badOption, countOf, describe, listNames } from "../../core/refusal.js";
import { openSaved } from "../../core/saved.js";
import { isRecord } from "../../core/shapes.js";
import { say } from "../../core/words.js";
import { PolynomialFit, QuernError } from "../../index.js";
import type { Columns } from "../../io/index.js";
import { groupsSummary, type Unfitted } from "../fit-groups.js";
import type { Charts, Summary } from "../parts.js";
import { advise, flag } from "../wording.js";
import type { Answer, Invocation } from "./answer.js";
import type { FitFlags, Opened, Plan } from "./fit-kinds.js";
import { type Part, predictedRows, predictionsOf } from "./fit-predictions.js";
import { inLines, partOf, readSample, type Sample, type SampleColumns } from "./fit-sample.js";

const GROUPS_VERSION = 2;

interface Group extends Part {
  readonly name: string;
}

export interface OpenedGroups {
  readonly by: string;
  readonly models: Map<string, Opened>;
}

/** In the order of their first rows. */
function readGroups(
  job: Invocation,
  table: Columns,
  columns: SampleColumns,
  by: number,
  flags: FitFlags,
): [name: string, sample: Sample][] {
  if ([...columns.x, columns.y].includes(by))
    throw badOption(
      say`Column ${describe(table.names[by])} is fitted, so it cannot also be ${flag("by")}.`,
    );
  const sample = readSample(job, table, { ...columns, text: [...(columns.text ?? []), by] }, flags);
  const places = new Map<string, number[]>();
  sample.rows.forEach((row, place) => {
    const name = table.text(row, by);
    if (!places.get(name)?.push(place)) places.set(name, [place]);
  });
  return Array.from(places, ([name, own]) => [name, partOf(sample, own)]);
}

/** A group with too little in it does not cost the others their fits. */
const isOfGroup = (error: unknown): error is QuernError =>
  error instanceof QuernError &&
  (error.code === "TOO_FEW_POINTS" || error.code === "ILL_CONDITIONED");

export async function fitGroups(
  job: Invocation,
  table: Columns,
  plan: Plan,
  column: number,
  flags: FitFlags,
): Promise<Answer> {
  const samples = readGroups(job, table, plan.columns, column, flags);
  const groups: Group[] = [];
  const failures: [name: string, error: QuernError][] = [];
  await job.analyse(async (quern, { onProgress }) => {
    for (const [i, [name, sample]] of samples.entries()) {
      onProgress?.({ phase: "fitting", fraction: i / samples.length });
      try {
        groups.push({ name, sample, fitted: await plan.fit(quern, {}, sample) });
      } catch (error) {
        if (!isOfGroup(error)) throw inLines(error, sample);
        failures.push([name, error]);
      }
    }
  });
  if (groups.length === 0) {
    const [[name, { code, parts }]] = failures;
    throw new QuernError(code, say`No group can be fitted. For ${describe(name)}: ${parts}`);
  }
  const unfitted = failures.map(([group, { message }]) => ({ group, reason: message }));
  const by = table.names[column];
  const savedWith = (more: (group: Group) => object) => ({
    version: GROUPS_VERSION,
    by,
    groups: groups.map((group) => ({ group: group.name, ...group.fitted.saved(), ...more(group) })),
    unfitted,
  });
  return {
    summary: () => summaryOf(by, groups, unfitted, flags),
    json: () => savedWith(({ fitted }) => fitted.queries()),
    model: () => savedWith(() => ({})),
    sheet: () => predictedRows(table, groups),
    charts: chartsOf(groups),
  };
}

function summaryOf(by: string, groups: Group[], unfitted: Unfitted[], flags: FitFlags): Summary {
  const fits = groups.map(({ name, fitted }) => ({
    name,
    fit: fitted.fit,
    queries: fitted.queries(),
  }));
  return groupsSummary(by, groups[0].fitted.axes, fits, unfitted, flags);
}

/** Only curves can share a picture. */
function chartsOf(groups: Group[]): Charts {
  const { x: xLabel, y: yLabel, dates } = groups[0].fitted.axes;
  const curves = groups.flatMap(({ name, fitted: { fit }, sample: { x, y } }) =>
    fit instanceof PolynomialFit ? { name, fit, data: y && { x: x[0] as Float64Array, y } } : [],
  );
  return {
    fit:
      curves.length > 0
        ? (plots, size) => plots.plotFits(curves, { ...size, xLabel, yLabel, dates })
        : undefined,
  };
}

export function openGroups(fields: object, open: (fields: object) => Opened): OpenedGroups {
  const saved = openSaved(fields, GROUPS_VERSION);
  const by = saved.read<string>("by", "a column's name", (name) => typeof name === "string");
  const isGroup = (value: unknown): boolean => isRecord(value) && typeof value.group === "string";
  const groups = saved.list<{ group: string }>(
    "groups",
    "fits with the names of their groups",
    isGroup,
  );
  const kinds = new Set(groups.map((group) => "terms" in group));
  saved.read("groups", "one or more fits of one kind", () => kinds.size === 1);
  return { by, models: new Map(groups.map((group) => [group.group, open(group)])) };
}

export function applyGroups(
  job: Invocation,
  table: Columns,
  { by, models }: OpenedGroups,
  flags: FitFlags,
): Answer {
  const column = table.find(flags.by ?? by);
  const [first] = models.values();
  const samples = readGroups(job, table, first(table, flags).columns, column, flags);
  const groups = samples.map(([name, sample]) => {
    const model = models.get(name);
    if (model) return { name, sample, fitted: model(table, flags).fitted };
    throw table.refusal(
      sample.rows[0],
      column,
      `a group that has a fit: ${listNames([...models.keys()])}`,
    );
  });
  const predicted = predictionsOf(table, groups);
  const rows = groups.reduce((sum, { sample }) => sum + sample.rows.length, 0);
  return {
    summary: () => ({
      ...summaryOf(by, groups, [], flags),
      verdict: say`The saved fits predict ${groups[0].fitted.axes.y} for ${countOf(rows, "row")}${advise`; ${flag("out")} writes them`}.`,
    }),
    json: () => ({
      predicted: Array.from(predicted),
      groups: groups.map(({ name, fitted }) => ({ group: name, ...fitted.queries() })),
    }),
    sheet: () => predictedRows(table, groups),
    charts: chartsOf(groups),
  };
}
