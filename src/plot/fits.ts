import * as Plot from "@observablehq/plot";
import { readOptions } from "../core/options.js";
import { countOf, refusal } from "../core/refusal.js";
import { everyPlace, isRecord } from "../core/shapes.js";
import { PolynomialFit } from "../index.js";
import { axisAround } from "./axes.js";
import { cloudMark, densityNote } from "./cloud.js";
import { figure } from "./figure.js";
import { CURVE_POINTS, FIT_PLOT_CHECKS, type FitPlotOptions, xAxisAround } from "./fit.js";
import { type FitData, readLists } from "./fit-data.js";
import type { LegendEntry } from "./legend.js";
import { colorAt } from "./palette.js";
import { drawPanel } from "./panel.js";

/** One of the curves of `plotFits`, with its points if they are to be drawn. */
export interface NamedFit {
  name: string;
  fit: PolynomialFit;
  data?: FitData;
}

const MOST_FITS = 50;

const isNamedFit = (value: unknown): boolean =>
  isRecord(value) && typeof value.name === "string" && value.fit instanceof PolynomialFit;

/**
 * Draws up to 50 fits in one picture, each with its points in a colour of its own.
 *
 * @example
 * plotFits([{ name: "North", fit: polyfit(x, north), data: { x, y: north } }, { name: "South", fit }]);
 */
export function plotFits(fits: readonly NamedFit[], given?: FitPlotOptions): string {
  if (!Array.isArray(fits) || fits.length === 0 || !everyPlace(fits, isNamedFit))
    throw refusal("fits", fits, "an array of { name, fit }, each with a result of polyfit()");
  const options = readOptions("plotFits", given, FIT_PLOT_CHECKS);
  const shown: NamedFit[] = fits.slice(0, MOST_FITS);
  const lists = shown.map(({ data = { x: [], y: [] } }, i) => readLists(data, `fits[${i}].data`));
  const curves = shown.map(({ fit }) => fit.curve({ points: CURVE_POINTS }));
  const cloud = {
    x: joined(lists.map(({ x }) => x)),
    y: joined(lists.map(({ y }) => y)),
    groups: joined(lists.map(({ x }, i) => x.map(() => i))),
    colors: shown.map((_, i) => colorAt(i)),
  };
  const dates = options.dates ?? shown[0].fit.dates ?? lists[0].dates;
  const x = xAxisAround(dates, cloud.x, ...shown.map(({ fit }) => fit.domain));
  const y = axisAround(
    cloud.y,
    curves.flat().map(({ y }) => y),
  );
  const marks = [
    cloudMark(cloud),
    ...curves.map((curve, i) =>
      Plot.line(curve, { x: "x", y: "y", stroke: colorAt(i), strokeWidth: 2 }),
    ),
  ];
  const legend = shown.map(
    ({ name }, i): LegendEntry => ({ label: name, color: colorAt(i), symbol: "line" }),
  );
  const notes = [fits.length > MOST_FITS && `the first ${MOST_FITS}`, densityNote(cloud)];
  const labels = { xLabel: dates ? "Date (UTC)" : "x", yLabel: "y" };
  return figure({ title: countOf(fits.length, "fit"), notes, legend, ...labels }, options, (box) =>
    drawPanel({ x, y, marks }, box),
  );
}

function joined(lists: Float64Array[]): Float64Array {
  const all = new Float64Array(lists.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const list of lists) {
    all.set(list, at);
    at += list.length;
  }
  return all;
}
