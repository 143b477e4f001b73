import type { Command } from "commander";
import type { IntervalOptions, PolyfitOptions } from "../index.js";
import { applyFit, fitRows, openFit } from "../summaries/answers/fit.js";
import type { FitFlags } from "../summaries/answers/fit-kinds.js";
import { choice, collect, toCount, toCountOrAuto, toFraction, toNumber } from "./flags.js";
import { readModel } from "./input-file.js";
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
    run: async (job, flags: FitFlags) =>
      flags.model === undefined
        ? fitRows(job, flags)
        : applyFit(job, flags, await readModel(flags.model, openFit)),
  });
}
