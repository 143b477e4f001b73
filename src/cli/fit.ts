import type { Command } from "commander";
import { badOption } from "../core/refusal.js";
import type { IntervalOptions, PolyfitOptions } from "../index.js";
import type { Answer, Invocation } from "./answer.js";
import { namedColumns } from "./column-choice.js";
import { openCurve, planCurve } from "./fit-curve.js";
import { applyGroups, fitGroups, openGroups } from "./fit-groups.js";
import type { FitFlags, Opened } from "./fit-kinds.js";
import { predictedRows, predictionsOf } from "./fit-predictions.js";
import { inLines, readSample } from "./fit-sample.js";
import { openSeveral, planSeveral } from "./fit-several.js";
import { choice, collect, toCount, toCountOrAuto, toFraction, toNumber } from "./flags.js";
import { readModel } from "./input-file.js";
import { openTable } from "./numeric-rows.js";
import { finish } from "./subcommand.js";

export function addFit(program: Command): void {
  const command = program
    .command("fit")
    .description("fit a curve to two columns, or one column to several")
    .argument("<file>", "a table, or - for standard input")
    .option(
      "--x <column,...>",
      "numbers or dates, by name or place; several may also hold text (default: the first of two)",
      (text: string, earlier?: string) => (earlier ? `${earlier},${text}` : text),
    )
    .option("--y <column>", "the numbers to explain (default: the second of two)")
    .option("--by <column>", "a fit for each value of this column")
    .addOption(
      choice<PolyfitOptions["form"]>("--form <name>", "the kind of curve; the first by default", {
        polynomial: true,
        exponential: true,
        logarithmic: true,
        power: true,
      }),
    )
    .option(
      "--degree <n>",
      'or "auto" for the best one (default: auto for a polynomial in one x, else 1)',
      toCountOrAuto,
    )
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
    training: ["form", "degree", "maxDegree", "criterion", "errors", "weights", "intercept"],
    examples: [
      "sales.csv --x year --y revenue --predict 2030,2035",
      "sales.csv --degree 2 --plot sales.svg --save curve.json",
      "cases.csv --form exponential --by country",
      "flats.csv --x size,age,city --y price",
      "future.csv --model curve.json --out forecast.csv",
    ],
    run: (job, flags: FitFlags) =>
      flags.model === undefined ? fitRows(job, flags) : applyModel(job, flags, flags.model),
  });
}

async function fitRows(job: Invocation, flags: FitFlags): Promise<Answer> {
  const table = openTable(job, flags);
  const x = flags.x === undefined ? [] : namedColumns(table, [flags.x]);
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

async function applyModel(job: Invocation, flags: FitFlags, path: string): Promise<Answer> {
  const opened = await readModel(path, (json) => {
    const fields = JSON.parse(json);
    return "groups" in Object(fields) ? openGroups(fields, openOne) : openOne(fields);
  });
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
