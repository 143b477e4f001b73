// `fit` with several x.

import { badInput, badOption, countOf, describe, listNames } from "../../core/refusal.js";
import { option, say } from "../../core/words.js";
import { Regression } from "../../index.js";
import { type Columns, featureColumns } from "../../io/index.js";
import { axesOf, SHOWN_ROWS } from "../fit.js";
import { appliedRegressionSummary, regressionSummary } from "../fit-several.js";
import { listed } from "../format.js";
import { flag } from "../wording.js";
import { namedColumns } from "./column-choice.js";
import type { FitFlags, Fitted, Opened, Plan } from "./fit-kinds.js";
import { partOf, type Sample } from "./fit-sample.js";
import { pick } from "./flags.js";

const FOR_ONE_X = ["form", "maxDegree", "criterion", "errors", "predict", "solve"] as const;

function checkFlags(flags: FitFlags): void {
  const name = FOR_ONE_X.find((flag) => flags[flag] !== undefined);
  if (flags.degree === "auto")
    throw badOption(say`${option("degree")} "auto" is for one x. For several, give a number.`);
  if (!name) return;
  const remedy =
    name === "predict" ? "Use --save, and then --model on a file of new rows" : "Leave it out";
  throw badOption(say`${option(name)} is for one x, but the model has several. ${remedy}.`);
}

function chooseY(table: Columns, x: number[], { y, weights, by }: FitFlags): number {
  if (y !== undefined) return table.find(y);
  const others = [weights, by].flatMap((name) => (name === undefined ? [] : table.find(name)));
  const open = featureColumns(table, [...x, ...others]);
  if (open.length === 1) return open[0];
  throw badOption(
    `Name the column to explain with --y. The file's columns are ${listNames(table.names)}.`,
  );
}

const datedAmong = (table: Columns, x: number[]): boolean[] =>
  x.map((column) => table.kind(column) === "date");

/** A sample's x, under the names of a model's features. */
const named = (features: string[], { x }: Sample) =>
  Object.fromEntries(features.map((name, j) => [name, x[j]]));

export function planSeveral(table: Columns, x: number[], flags: FitFlags): Plan {
  checkFlags(flags);
  const column = chooseY(table, x, flags);
  if (x.includes(column))
    throw badOption(
      say`Column ${describe(table.names[column])} is both ${flag("y")} and in ${flag("x")}.`,
    );
  const { y } = axesOf(table, [x[0], column]);
  const features = x.map((j) => table.names[j]);
  const options = { features, y, degree: flags.degree as number, ...pick(flags, "intercept") };
  return {
    columns: { x, y: column, text: x.filter((j) => table.kind(j) === "text") },
    async fit(quern, watch, sample) {
      const rows = { ...named(features, sample), [y]: sample.y };
      const model = await quern.regress(rows, { ...options, ...watch, weights: sample.weights });
      return fittedModel(model, y, datedAmong(table, x), flags);
    },
  };
}

function fittedModel(fit: Regression, y: string, dated: boolean[], flags: FitFlags): Fitted {
  const features = fit.features ?? [];
  const rowsOf = (sample: Sample) => named(features, sample);
  return {
    fit,
    axes: { x: listed(features), y, dates: false },
    queries: () => ({}),
    saved: () => ({ ...fit.toJSON(), dated }),
    predict: (sample) => fit.predict(rowsOf(sample)),
    interval: (sample) =>
      fit.interval(rowsOf(sample), { level: flags.level, kind: flags.interval }),
    summary: () => regressionSummary(fit, y, dated),
    appliedSummary(sample) {
      const { table, rows } = sample;
      const first = partOf(sample, [...rows.subarray(0, SHOWN_ROWS).keys()]);
      const lines = Array.from(first.rows, (row) => table.line(row));
      const shown = { lines, y: this.predict(first), ...this.interval(first) };
      return appliedRegressionSummary(fit, y, rows.length, shown, flags);
    },
    charts: (sample) => ({
      fit:
        sample.y &&
        ((plots, size) => plots.plotRegression(fit, rowsOf(sample), { ...size, y: sample.y })),
    }),
  };
}

export function openSeveral(fields: { dated?: unknown }): Opened {
  const saved = Regression.fromJSON(fields);
  // A model of points without names takes those of its terms.
  const features = saved.features ?? saved.levels.map((_, j) => `x${j}`);
  const fit = saved.features ? saved : Regression.fromJSON({ ...fields, features });
  return (table, flags) => {
    checkFlags(flags);
    const x =
      flags.x === undefined
        ? features.map((name) => table.find(name))
        : namedColumns(table, [flags.x]);
    if (x.length !== features.length)
      throw badOption(
        `--x names ${countOf(x.length, "column")}, but the model has ${listNames(features)}.`,
      );
    const dated = datedAmong(table, x);
    const held = Array.isArray(fields.dated) ? fields.dated : dated;
    const other = x.findIndex((_, j) => !fit.levels[j] && dated[j] !== held[j]);
    if (other >= 0) {
      throw badInput(
        `The model was fitted to ${held[other] ? "dates" : "numbers"}, which column ${describe(table.names[x[other]])} does not hold.`,
      );
    }
    const y = flags.y === undefined ? undefined : table.find(flags.y);
    return {
      columns: { x, y, text: x.filter((_, j) => fit.levels[j]) },
      fitted: fittedModel(fit, fit.y ?? "y", dated, flags),
    };
  };
}
