import * as Plot from "@observablehq/plot";
import { readOptions, unchecked } from "../core/options.js";
import { badOption, countOf, refusal } from "../core/refusal.js";
import { say, theOption } from "../core/words.js";
import { chunksOf, columnFrom } from "../data/column.js";
import { checkOneForEach, columnOf, tableOf } from "../data/source.js";
import type { List, Numeric } from "../data/types.js";
import { Regression } from "../index.js";
import { PLOT_CHECKS, type PlotOptions } from "./arguments.js";
import { axisAround } from "./axes.js";
import { cloudMark, densityNote } from "./cloud.js";
import { figure } from "./figure.js";
import { CURVE } from "./fit.js";
import { completePoints } from "./fit-data.js";
import type { LegendEntry } from "./legend.js";
import { shortNumber } from "./numbers.js";
import { BLUE, ORANGE } from "./palette.js";
import { drawPanel } from "./panel.js";
import { element } from "./svg.js";

/** What `plotRegression` takes. */
export interface RegressionPlotOptions extends PlotOptions {
  /** The observed values, or the name of their column; that of the model by default. */
  y?: List<Numeric> | string;
}

/** The upper panel's share of the height. */
const UPPER_SHARE = 0.6;

/**
 * Draws the observed values against the fitted ones, and below them the residuals. Incomplete rows are skipped.
 *
 * @example
 * plotRegression(regress(flats, { features: ["size", "city"], y: "price" }), flats); // "<svg …"
 * plotRegression(regress(points, y), points, { y });
 */
export function plotRegression(
  model: Regression,
  data: object,
  given?: RegressionPlotOptions,
): string {
  if (!(model instanceof Regression)) throw refusal("model", model, "the result of regress()");
  const checks = { ...PLOT_CHECKS, y: unchecked };
  const { y = model.y, ...options } = readOptions("plotRegression", given, checks);
  if (y === null)
    throw badOption(
      say`The model has no name for y. Give the observed values as ${theOption("y")}.`,
    );
  const observed = typeof y === "string" ? tableOf("table", data)(y) : columnOf("y", y);
  const fitted: unknown = model.predict(data, { missing: "drop" });
  if (!(fitted instanceof Float64Array)) throw refusal("data", data, "a table or a list of rows");
  checkOneForEach(observed, "data", fitted.length);
  const points = completePoints(columnFrom("data", chunksOf(fitted)), observed);
  const residuals = points.y.map((value, i) => value - points.x[i]);

  const name = typeof y === "string" ? y : (model.y ?? "y");
  const notes = [
    `R² ${shortNumber(model.r2, 4)}`,
    countOf(points.x.length, "row"),
    countOf(model.terms.length, "term"),
    densityNote({ ...points, colors: [] }),
  ];
  const legend: LegendEntry[] = [
    { label: "Observed", color: BLUE, symbol: "dot" },
    { label: "Residual: observed less fitted", color: ORANGE, symbol: "dot" },
    { label: "Perfect fit", color: CURVE, symbol: "line" },
  ];
  const parts = { title: "Observed against fitted values", notes, legend };
  const labels = { xLabel: `Fitted ${name}`, yLabel: name };
  const x = axisAround(points.x);
  const [least, most] = x.domain;
  const line = (from: number, to: number): Plot.Markish =>
    Plot.line(
      [
        [least, from],
        [most, to],
      ],
      { stroke: CURVE, strokeWidth: 1.5 },
    );
  const upper = {
    x,
    y: axisAround(points.y, x.domain),
    marks: [cloudMark({ ...points, colors: [BLUE] }), line(least, most)],
  };
  const lower = {
    x,
    y: axisAround(residuals, [0]),
    marks: [cloudMark({ x: points.x, y: residuals, colors: [ORANGE] }), line(0, 0)],
  };
  return figure({ ...parts, ...labels, height: 560 }, options, (box) => {
    const height = Math.round(UPPER_SHARE * box.height);
    const boxes = [
      { ...box, height },
      { ...box, y: box.y + height, height: box.height - height },
    ];
    // Drawn again from one left edge, the panels line up whatever the widths of their labels.
    const draw = (insets: number[]) =>
      [upper, lower].map((panel, i) =>
        drawPanel(panel, { ...boxes[i], x: box.x + insets[i], width: box.width - insets[i] }),
      );
    const edges = draw([0, 0]).map(({ frame }) => frame.x);
    const panels = draw(edges.map((edge) => Math.max(...edges) - edge));
    return {
      content: element(
        "g",
        {},
        panels.map(({ content }) => content),
      ),
      frame: { ...panels[0].frame, height: box.height },
    };
  });
}
