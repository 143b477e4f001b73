import * as Plot from "@observablehq/plot";
import { PolynomialFit } from "../index.js";
import { isRecord, type PlotOptions, readOptions, wrong } from "./arguments.js";
import { axisAround } from "./axes.js";
import { cloudMark, densityNote } from "./cloud.js";
import { figure } from "./figure.js";
import {
  type FitData,
  type Observations,
  type RecordPlotOptions,
  readLists,
  readRecords,
} from "./fit-data.js";
import type { LegendEntry } from "./legend.js";
import { counted, rangeOf, rounded } from "./numbers.js";
import { BLUE, ORANGE } from "./palette.js";
import { drawPanel } from "./panel.js";

type Options = PlotOptions & { x?: string; y?: string };

const CURVE_POINTS = 200;
const CURVE = "#c8500a";

/**
 * Draws a fit's curve with its 95% confidence band, over the points if they are given. Points with
 * a missing value are skipped, and Dates give a time axis.
 *
 * @example
 * plotFit(polyfit(x, y), { x, y }, { title: "Sales" }); // "<svg …"
 * plotFit(fit, records, { x: "date", y: "sales" });
 */
export function plotFit(fit: PolynomialFit, data?: FitData, options?: PlotOptions): string;
export function plotFit(fit: PolynomialFit, options: PlotOptions): string;
export function plotFit<Row extends object>(
  fit: PolynomialFit,
  records: readonly Row[],
  options: RecordPlotOptions<Row>,
): string;
export function plotFit(fit: PolynomialFit, data?: unknown, given?: Options): string {
  if (!(fit instanceof PolynomialFit)) throw wrong("fit", fit, "the result of polyfit()");
  if (Array.isArray(data)) {
    const options = readOptions("plotFit", given, ["x", "y"]);
    return drawFit(fit, readRecords(data, options), options);
  }
  const isOptions = given === undefined && isRecord(data) && !("x" in data || "y" in data);
  const points = readLists(isOptions || data === undefined ? { x: [], y: [] } : data);
  return drawFit(fit, points, readOptions("plotFit", isOptions ? data : given));
}

function drawFit(fit: PolynomialFit, points: Observations, options: Options): string {
  const x = axisAround(fit.domain, points.x);
  if (points.dates) x.type = "utc";
  const [from, to] = fit.domain[0] < fit.domain[1] ? fit.domain : x.domain;
  const curve = fit.curve({ points: CURVE_POINTS, from, to });
  const banded = curve.every(({ lower, upper }) => Number.isFinite(upper - lower));

  // A band that is many times as tall as the data is cut off, so that they stay readable.
  const [least, most] = rangeOf(
    points.y,
    curve.map(({ y }) => y),
  );
  const reach = most - least || Number.POSITIVE_INFINITY;
  const band = banded ? curve : [];
  const y = axisAround(
    [least, most],
    band.flatMap(({ lower, upper }) => [
      Math.max(lower, least - reach),
      Math.min(upper, most + reach),
    ]),
  );
  const y1 = band.map(({ lower }) => Math.max(lower, y.domain[0]));
  const y2 = band.map(({ upper }) => Math.min(upper, y.domain[1]));

  const cloud = { ...points, colors: [BLUE] };
  const legend: LegendEntry[] = [{ label: "Fitted curve", color: CURVE, symbol: "line" }];
  if (points.x.length > 0) legend.unshift({ label: "Data", color: BLUE, symbol: "dot" });
  if (banded) legend.push({ label: "95% confidence band", color: "#f9e0c7", symbol: "square" });
  const notes = [
    `R² ${rounded(fit.r2, 4)}`,
    counted(fit.n, "point"),
    densityNote(cloud),
    // An equation in milliseconds tells a reader nothing.
    !points.dates && String(fit),
  ];
  const marks = [
    Plot.areaY(band, { x: "x", y1, y2, fill: ORANGE, fillOpacity: 0.25 }),
    cloudMark(cloud),
    Plot.line(curve, { x: "x", y: "y", stroke: CURVE, strokeWidth: 2 }),
  ];
  const title = `Polynomial fit of degree ${fit.degree}`;
  const xLabel = options.x ?? (points.dates ? "Date (UTC)" : "x");
  return figure({ title, notes, legend, xLabel, yLabel: options.y ?? "y" }, options, (box) =>
    drawPanel({ x, y, marks }, box),
  );
}
