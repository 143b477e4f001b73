import * as Plot from "@observablehq/plot";
import { boolean, columnName, optional, readOptions } from "../core/options.js";
import { badInput, countOf, refusal } from "../core/refusal.js";
import { isRecord } from "../core/shapes.js";
import { argument, say } from "../core/words.js";
import { placeOfCell } from "../data/column.js";
import type { NumericName, RowOf } from "../data/types.js";
import { PolynomialFit } from "../index.js";
import { PLOT_CHECKS, type PlotOptions } from "./arguments.js";
import { type Axis, axisAround } from "./axes.js";
import { cloudMark, densityNote } from "./cloud.js";
import { figure } from "./figure.js";
import { type FitData, type Observations, readLists, readNamed } from "./fit-data.js";
import type { LegendEntry } from "./legend.js";
import { rangeOf, shortNumber } from "./numbers.js";
import { BLUE, ORANGE, TINTS } from "./palette.js";
import { drawPanel } from "./panel.js";

/** What `plotFit` takes. */
export interface FitPlotOptions extends PlotOptions {
  /** Whether x is time in milliseconds, for a UTC axis. By default, whether the fit or the data has Dates. */
  dates?: boolean;
}

/** For records, columns or an Arrow table: the names of the two columns, which also label the axes. */
export interface RecordPlotOptions<Row> extends FitPlotOptions {
  x: NumericName<Row>;
  y: NumericName<Row>;
}

export const FIT_PLOT_CHECKS = { ...PLOT_CHECKS, dates: optional(boolean()) };

export const CURVE_POINTS = 200;
export const CURVE = "#c8500a";

/**
 * Draws a fit's curve with its 95% confidence band, over the points if they are given. Points with
 * a missing value are skipped, and Dates give a time axis.
 *
 * @example
 * plotFit(polyfit(x, y), { x, y }, { title: "Sales" }); // "<svg …"
 * plotFit(fit, records, { x: "date", y: "sales" });
 */
export function plotFit(fit: PolynomialFit, data?: FitData, options?: FitPlotOptions): string;
export function plotFit(fit: PolynomialFit, options: FitPlotOptions): string;
export function plotFit<Table extends object>(
  fit: PolynomialFit,
  table: Table,
  options: RecordPlotOptions<RowOf<Table>>,
): string;
export function plotFit(fit: PolynomialFit, data?: unknown, given?: unknown): string {
  if (!(fit instanceof PolynomialFit)) throw refusal("fit", fit, "the result of polyfit()");
  if (Array.isArray(data) || (isRecord(given) && ("x" in given || "y" in given))) {
    // Numbers in place of records are the likelier slip than missing names.
    if (Array.isArray(data) && data.length > 0 && typeof data[0] !== "object")
      throw refusal(placeOfCell("table", 0), data[0], "a record");
    const { x, y, ...options } = readOptions("plotFit", given, {
      ...FIT_PLOT_CHECKS,
      x: columnName(),
      y: columnName(),
    });
    const { xLabel = x, yLabel = y } = options;
    return drawFit(fit, readNamed(data, x, y), { ...options, xLabel, yLabel });
  }
  const isOptions = given === undefined && isRecord(data) && !("x" in data || "y" in data);
  const points = readLists(isOptions || data === undefined ? { x: [], y: [] } : data);
  return drawFit(fit, points, readOptions("plotFit", isOptions ? data : given, FIT_PLOT_CHECKS));
}

export function xAxisAround(dates: boolean, ...lists: ArrayLike<number>[]): Axis {
  const x = axisAround(...lists);
  if (dates && x.domain.some((end) => Number.isNaN(new Date(end).getTime()))) {
    throw badInput(
      say`${argument("x")} reaches from ${x.domain[0]} to ${x.domain[1]}, which is past the range of dates.`,
    );
  }
  if (dates) x.type = "utc";
  return x;
}

function drawFit(fit: PolynomialFit, points: Observations, options: FitPlotOptions): string {
  const dates = options.dates ?? fit.dates ?? points.dates;
  const x = xAxisAround(dates, fit.domain, points.x);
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
  if (banded) legend.push({ label: "95% confidence band", color: TINTS.orange, symbol: "square" });
  const notes = [
    `R² ${shortNumber(fit.r2, 4)}`,
    countOf(fit.n, "point"),
    densityNote(cloud),
    fit.errors === "correlated" && "errors taken as correlated",
    // An equation in milliseconds tells a reader nothing.
    (!dates || fit.dates === true) && String(fit),
  ];
  const marks = [
    Plot.areaY(band, { x: "x", y1, y2, fill: ORANGE, fillOpacity: 0.25 }),
    cloudMark(cloud),
    Plot.line(curve, { x: "x", y: "y", stroke: CURVE, strokeWidth: 2 }),
  ];
  const isTrendLine = fit.form !== "polynomial" && fit.degree === 1;
  const kind = fit.form .replace(/^./, (first) => first.toUpperCase());
  const title = `${kind} fit${isTrendLine ? "" : ` of degree ${fit.degree}`}`;
  const xLabel = dates ? "Date (UTC)" : "x";
  return figure({ title, notes, legend, xLabel, yLabel: "y" }, options, (box) =>
    drawPanel({ x, y, marks }, box),
  );
}
