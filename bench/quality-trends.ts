// How well the default fit forecasts.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { polyfit } from "../dist/index.js";
import { dataFolder } from "../test/support/data.js";
import { forecastFigures, lineFigures, seriesIn } from "../test/support/trends.js";
import { printHeader, printRow } from "./table.js";

const TRIALS = 1000;

const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** Every JSON file of the folder series/ is one collection. */
export function realTrends(): void {
  printHeader(
    "Series",
    "Errors",
    "Error over a line's (0.8)",
    "Over 3 times (10%)",
    "Band holds (80%)",
  );
  for (const file of readdirSync(join(dataFolder, "series"))) {
    if (!file.endsWith(".json")) continue;
    const all = seriesIn(`series/${file}`);
    for (const errors of ["auto", "independent"]) {
      const { error, wild, held } = forecastFigures(polyfit, all, { errors });
      printRow(`${file}, ${all.length}`, errors, error, percent(wild), percent(held));
    }
  }
}

/** Each cell has the figure for plain numbers as x, and then for Dates. */
export function simulatedTrends(): void {
  printHeader("Points", "ρ", "A line (85%)", "Slope covered (88%)", "Forecast covered (88%)");
  for (const n of [30, 100, 300, 1000]) {
    for (const rho of [0, 0.3, 0.6, 0.9, 1]) {
      const both = [false, true].map((dates) => lineFigures(polyfit, n, rho, dates, TRIALS));
      const cells = (["line", "slope", "forecast"] as const).map((name) =>
        both.map((figures) => percent(figures[name])).join(" / "),
      );
      printRow(n, rho === 1 ? "walk" : rho, ...cells);
    }
  }
}
