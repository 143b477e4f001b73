// `fit` with one x.

import { badInput, badOption, describe } from "../../core/refusal.js";
import { say } from "../../core/words.js";
import { PolynomialFit } from "../../index.js";
import { type Columns, readColumns } from "../../io/index.js";
import {
  type Axes,
  appliedFitSummary,
  axesOf,
  fitCharts,
  fitSummary,
  type Queries,
} from "../fit.js";
import { formAdvice } from "../fit-advice.js";
import { flag } from "../wording.js";
import { chooseAxes } from "./column-choice.js";
import type { FitFlags, Fitted, Opened, Plan } from "./fit-kinds.js";
import type { Sample } from "./fit-sample.js";
import { pick, splitNames } from "./flags.js";

export function planCurve(table: Columns, flags: FitFlags): Plan {
  // Like the weights, the column of the groups is neither axis.
  const [x, y] = chooseAxes(table, { ...flags, weights: flags.weights ?? flags.by });
  const axes = axesOf(table, [x, y]);
  const options = pick(flags, "form", "degree", "maxDegree", "criterion", "errors", "intercept");
  return {
    columns: { x: [x], y },
    async fit(quern, watch, sample) {
      const settings = { ...options, ...watch, weights: sample.weights, dates: axes.dates };
      return fittedCurve(await quern.polyfit(xOf(sample), sample.y ?? [], settings), axes, flags);
    },
  };
}

const xOf = ({ x }: Sample): Float64Array => x[0] as Float64Array;

function fittedCurve(fit: PolynomialFit, axes: Axes, flags: FitFlags): Fitted {
  return {
    fit,
    axes,
    queries: () => answerQueries(fit, axes, flags),
    saved: () => ({ ...fit.toJSON(), axes }),
    predict: (sample) => fit.predict(xOf(sample)),
    interval: (sample) => fit.interval(xOf(sample), { level: flags.level, kind: flags.interval }),
    summary(sample) {
      const summary = fitSummary(fit, axes, this.queries(), flags);
      const { y, weights } = sample;
      const advice = y && formAdvice(fit, { x: xOf(sample), y, weights });
      return advice ? { ...summary, details: [...summary.details, advice] } : summary;
    },
    appliedSummary(sample) {
      return appliedFitSummary(fit, axes, xOf(sample), this.queries(), flags);
    },
    charts(sample) {
      return fitCharts(fit, axes, xOf(sample), sample.y ?? this.predict(sample));
    },
  };
}

function toX(text: string, { dates }: Axes): number {
  const cell = readColumns(`x\n${text}`, { header: true, separator: "\t", decimal: "." });
  if (cell.kind(0) === (dates ? "date" : "number") && (!dates || /^\d{4}|[a-z]/i.test(text))) {
    return cell.values(0)[0];
  }
  const expected = dates ? "a date such as 2030-01-31, as x holds dates" : "a number";
  throw badOption(say`${flag("predict")} is ${describe(text)}; expected ${expected}.`);
}

/** The most milliseconds that a Date holds. */
const LAST_TIME = 8.64e15;

/** Each x in the data and the first after them, or if there is none at all, the last before them. */
function solutionsOf(fit: PolynomialFit, y: number): Queries {
  const [least, greatest] = fit.domain;
  const far = fit.dates ? LAST_TIME : Number.POSITIVE_INFINITY;
  const all = fit.solve(y, { from: -far, to: far });
  const within = fit.solve(y);
  // Rounding may move a solution at an end of the data to just outside.
  const margin = 1e-9 * (greatest - least);
  const after = all.filter((x) => x > greatest + margin).slice(0, 1);
  const extrapolated = within.length + after.length > 0 ? after : all.slice(-1);
  return { solutions: [...within, ...extrapolated], extrapolated };
}

function answerQueries(fit: PolynomialFit, axes: Axes, flags: FitFlags): Queries {
  const xs = splitNames(flags.predict ?? []).map((text) => toX(text, axes));
  const logless = xs.find((x) => x <= 0);
  if (logless !== undefined && (fit.form === "logarithmic" || fit.form === "power"))
    throw badOption(
      `--predict is ${logless}; expected a value above 0, as the curve takes its logarithm.`,
    );
  const y = fit.predict(xs);
  const { lower, upper } = fit.interval(xs, { level: flags.level, kind: flags.interval });
  return {
    predictions:
      flags.predict && xs.map((x, i) => ({ x, y: y[i], lower: lower[i], upper: upper[i] })),
    ...(flags.solve !== undefined && solutionsOf(fit, flags.solve)),
  };
}

function holdsOnlyY({ names, hasHeader }: Columns, saved?: Partial<Axes>): boolean {
  const isNamed = (axis: unknown): boolean => String(axis).toLowerCase() === names[0].toLowerCase();
  return hasHeader && names.length === 1 && isNamed(saved?.y) && !isNamed(saved?.x);
}

/** In a file of format 1, only the axes may tell that x held dates. */
export function openCurve(fields: { axes?: Partial<Axes> }): Opened {
  const saved = fields.axes;
  const plain = PolynomialFit.fromJSON(fields);
  const fit = saved?.dates === true ? PolynomialFit.fromJSON({ ...fields, dates: true }) : plain;
  return (table, flags) => {
    const xName = flags.x ?? (table.names.length === 1 ? "1" : saved?.x);
    if (typeof xName !== "string") throw badOption("Name the column to predict from with --x.");
    if (flags.x === undefined && holdsOnlyY(table, saved)) {
      throw badInput(
        `The file's only column, ${describe(table.names[0])}, is what the model predicts. ` +
          `Give a column ${describe(saved?.x)}, or name the one to predict from with --x.`,
      );
    }
    const columns = [xName, ...(flags.y === undefined ? [] : [flags.y])].map((name) =>
      table.find(name),
    );
    const dates = table.kind(columns[0]) === "date";
    const axes = { x: table.names[columns[0]], y: String(flags.y ?? saved?.y ?? "y"), dates };
    if (typeof saved?.dates === "boolean" && saved.dates !== dates) {
      const held = saved.dates ? "dates" : "numbers";
      throw badInput(
        `The model was fitted to ${held}, which column ${describe(axes.x)} does not hold.`,
      );
    }
    return { columns: { x: [columns[0]], y: columns[1] }, fitted: fittedCurve(fit, axes, flags) };
  };
}
