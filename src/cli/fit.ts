import type { Command } from "commander";
import { badInput, badOption, describe } from "../core/refusal.js";
import { type IntervalOptions, type PolyfitOptions, PolynomialFit } from "../index.js";
import { type Columns, type NumericRows, readColumns } from "../io/index.js";
import {
  type Axes,
  appliedFitSummary,
  axesOf,
  fitCharts,
  fitSummary,
  type Queries,
} from "../summaries/fit.js";
import type { Sheet } from "../summaries/parts.js";
import type { Answer, Invocation } from "./answer.js";
import { chooseAxes } from "./column-choice.js";
import { extended } from "./csv.js";
import {
  choice,
  collect,
  pick,
  splitNames,
  toCount,
  toCountOrAuto,
  toFraction,
  toNumber,
} from "./flags.js";
import { readModel } from "./input-file.js";
import { openTable, readRows, type TableFlags } from "./numeric-rows.js";
import { finish } from "./subcommand.js";

interface FitFlags extends TableFlags, Omit<PolyfitOptions, "weights" | "dates"> {
  x?: string;
  y?: string;
  predict?: string[];
  solve?: number;
  level?: number;
  interval?: IntervalOptions["kind"];
}

export function addFit(program: Command): void {
  const command = program
    .command("fit")
    .description("fit a polynomial curve to two columns")
    .argument("<file>", "a table, or - for standard input")
    .option("--x <column>", "numbers or dates, by name or place (default: the first of two)")
    .option("--y <column>", "the numbers to explain (default: the second of two)")
    .option("--degree <n>", 'or "auto", the default, for the best one', toCountOrAuto)
    .option("--max-degree <n>", "the highest degree to try (default: 10)", toCount)
    .addOption(
      choice<PolyfitOptions["criterion"]>(
        "--criterion <name>",
        "how degrees are compared; the first by default",
        { bicc: true, bic: true, aic: true, cv: true },
      ),
    )
    .addOption(
      choice<PolyfitOptions["errors"]>(
        "--errors <kind>",
        "whether neighbouring rows share their errors; the first by default",
        { auto: true, independent: true, correlated: true },
      ),
    )
    .option("--weights <column>", "a weight for each row")
    .option("--no-intercept", "hold the curve to the origin")
    .option("--predict <x,...>", "give the curve at these numbers or dates", collect)
    .option(
      "--solve <y>",
      "give each x at which the curve has this value, and the next beyond the data",
      toNumber,
    )
    .addOption(
      choice<IntervalOptions["kind"]>(
        "--interval <kind>",
        "the band around predictions; the first by default",
        { confidence: true, prediction: true },
      ),
    )
    .option("--level <fraction>", "of that band (default: 0.95)", toFraction);
  finish(command, {
    reads: "numbers",
    out: "the rows with their predictions",
    charts: ["fit", "candidates"],
    training: ["degree", "maxDegree", "criterion", "errors", "weights", "intercept"],
    examples: [
      "sales.csv --x year --y revenue --predict 2030,2035",
      "sales.csv --degree 2 --plot sales.svg --save curve.json",
      "future.csv --model curve.json --out forecast.csv",
    ],
    run: (job, flags: FitFlags) =>
      flags.model === undefined ? fitCurve(job, flags) : applyCurve(job, flags, flags.model),
  });
}

function toX(text: string, { dates }: Axes): number {
  const cell = readColumns(`x\n${text}`, { header: true, separator: "\t", decimal: "." });
  if (cell.kind(0) === (dates ? "date" : "number") && (!dates || /^\d{4}|[a-z]/i.test(text))) {
    return cell.values(0)[0];
  }
  const expected = dates ? "a date such as 2030-01-31, as x holds dates" : "a number";
  throw badOption(`--predict is ${describe(text)}; expected ${expected}.`);
}

function bandOf(fit: PolynomialFit, x: ArrayLike<number>, { level, interval }: FitFlags) {
  return { y: fit.predict(x), ...fit.interval(x, { level, kind: interval }) };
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
  const { y, lower, upper } = bandOf(fit, xs, flags);
  return {
    predictions:
      flags.predict && xs.map((x, i) => ({ x, y: y[i], lower: lower[i], upper: upper[i] })),
    ...(flags.solve !== undefined && solutionsOf(fit, flags.solve)),
  };
}

function predictedRows(
  table: Columns,
  rows: NumericRows,
  fit: PolynomialFit,
  flags: FitFlags,
): Sheet {
  const [x, observed] = rows.columns;
  const { y, lower, upper } = bandOf(fit, x, flags);
  return extended(table, {
    predicted: rows.byRow(y),
    ...(observed && { residual: rows.byRow(observed.map((value, i) => value - y[i])) }),
    lower: rows.byRow(lower),
    upper: rows.byRow(upper),
  });
}

async function fitCurve(job: Invocation, flags: FitFlags): Promise<Answer> {
  const table = openTable(job, flags);
  const columns = chooseAxes(table, flags);
  const axes = axesOf(table, columns);
  const rows = readRows(table, columns, flags, job);
  const [x, y] = rows.columns;
  const options = pick(flags, "degree", "maxDegree", "criterion", "errors", "intercept");
  const fit = await job.analyse((quern, watch) =>
    quern.polyfit(x, y, { ...options, ...watch, weights: rows.weights, dates: axes.dates }),
  );
  const queries = answerQueries(fit, axes, flags);
  const model = () => ({ ...fit.toJSON(), dropped: fit.dropped + rows.dropped, axes });
  return {
    summary: () => fitSummary(fit, axes, queries, flags),
    json: () => ({ ...model(), ...queries }),
    model,
    sheet: () => predictedRows(table, rows, fit, flags),
    charts: fitCharts(fit, axes, x, y),
  };
}

function holdsOnlyY({ names, hasHeader }: Columns, saved?: Partial<Axes>): boolean {
  const isNamed = (axis: unknown): boolean => String(axis).toLowerCase() === names[0].toLowerCase();
  return hasHeader && names.length === 1 && isNamed(saved?.y) && !isNamed(saved?.x);
}

/** In a file of format 1, only the axes may tell that x held dates. */
function openCurve(json: string): { fit: PolynomialFit; saved?: Partial<Axes> } {
  const fit = PolynomialFit.fromJSON(json);
  const fields = JSON.parse(json);
  const dated = fields.axes?.dates === true && !fit.dates;
  return {
    fit: dated ? PolynomialFit.fromJSON({ ...fields, dates: true }) : fit,
    saved: fields.axes,
  };
}

async function applyCurve(job: Invocation, flags: FitFlags, path: string): Promise<Answer> {
  const { fit, saved } = await readModel(path, openCurve);
  const table = openTable(job, flags);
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
  const rows = readRows(table, columns, flags, job);
  const [x, observed] = rows.columns;
  const queries = answerQueries(fit, axes, flags);
  const predicted = fit.predict(x);
  const predictedAt = rows.byRow(predicted);
  return {
    summary: () => appliedFitSummary(fit, axes, x, queries, flags),
    json: () => ({
      predicted: Array.from({ length: table.length }, (_, row) => predictedAt(row)),
      ...queries,
    }),
    sheet: () => predictedRows(table, rows, fit, flags),
    charts: { fit: fitCharts(fit, axes, x, observed ?? predicted).fit },
  };
}
