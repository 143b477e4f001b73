import * as Plot from "@observablehq/plot";
import { readOptions } from "../core/options.js";
import { badInput, countOf, refusal } from "../core/refusal.js";
import { Clustering, PolynomialFit } from "../index.js";
import { PLOT_CHECKS, type PlotOptions } from "./arguments.js";
import { type Axis, axisAround, axisOfMagnitudes, labelFor, numbered } from "./axes.js";
import { calloutMark } from "./callouts.js";
import { type Figure, figure } from "./figure.js";
import { BLUE, ORANGE, PAPER } from "./palette.js";
import { drawPanel } from "./panel.js";

interface CandidateChart extends Omit<Figure, "legend"> {
  tried: { x: number; y: number }[];
  chosen: number;
  x: Axis;
  y: Axis;
}

const CRITERIA = {
  bicc: "Corrected BIC",
  bic: "BIC",
  aic: "AIC",
  cv: "Leave-one-out error",
  correlated: "BIC with correlated errors, over the best",
  forecast: "Forecast score, over the best",
};

/**
 * Draws the score of each degree that `polyfit` tried, or of each k that `kmeans` tried, and marks
 * the one that it chose.
 *
 * @example
 * plotCandidates(kmeans(points)); // "<svg …"
 */
export function plotCandidates(result: PolynomialFit | Clustering, options?: PlotOptions): string {
  if (!(result instanceof PolynomialFit || result instanceof Clustering))
    throw refusal("result", result, "the result of polyfit() or kmeans()");
  const checked = readOptions("plotCandidates", options, PLOT_CHECKS);
  const { tried, chosen, x, y, ...parts } =
    result instanceof PolynomialFit ? degreeSearch(result) : kSearch(result);
  // An exact fit scores minus infinity, which is drawn on the lower edge.
  const points = tried.map((point) => ({
    x: point.x,
    y: Math.min(Math.max(point.y, y.domain[0]), y.domain[1]),
    label: point.y === Number.NEGATIVE_INFINITY ? "exact fit" : "",
  }));
  const best = points.filter((point) => point.x === chosen);
  const marks = [
    Plot.line(points, { x: "x", y: "y", stroke: BLUE, strokeWidth: 2 }),
    Plot.dot(points, { x: "x", y: "y", r: 4, fill: BLUE, stroke: PAPER }),
    Plot.dot(best, { x: "x", y: "y", r: 6.5, fill: ORANGE, stroke: PAPER }),
    calloutMark(best.filter(({ label }) => label)),
  ];
  const legend: Figure["legend"] = [
    { label: "Tried", color: BLUE, symbol: "dot" },
    { label: "Chosen", color: ORANGE, symbol: "dot" },
  ];
  return figure({ ...parts, legend }, checked, (box) => drawPanel({ x, y, marks }, box));
}

function noCandidates(option: string): Error {
  return badInput(
    `result has no candidates, as its ${option} was not chosen by a search. Use ${option}: "auto".`,
  );
}

function degreeSearch({ candidates, criterion, degree }: PolynomialFit): CandidateChart {
  if (!candidates || !criterion) throw noCandidates("degree");
  const scored = candidates.filter(({ score }) => score < Infinity || criterion === "cv");
  const degrees = scored.map((candidate) => candidate.degree);
  const scores = scored.map(({ score }) => score);
  const y = criterion === "cv" ? axisOfMagnitudes(scores, 100) : axisAround(scores);
  if (scores.includes(Number.NEGATIVE_INFINITY)) y.domain[0] -= (y.domain[1] - y.domain[0]) / 2;
  return {
    title: "Score by degree",
    notes: [`Degree ${degree} is chosen`, "lower is better"],
    xLabel: "Degree",
    yLabel: labelFor(y, CRITERIA[criterion]),
    tried: degrees.map((x, i) => ({ x, y: scores[i] })),
    chosen: degree,
    x: { ...axisAround(degrees), ticks: numbered(degrees) },
    y,
  };
}

function kSearch({ candidates, clustered, sampleSize, k }: Clustering): CandidateChart {
  if (!candidates) throw noCandidates("k");
  const tried = candidates.map(({ k, silhouette }) => ({ x: k, y: silhouette }));
  tried.sort((a, b) => a.x - b.x);
  const ks = tried.map(({ x }) => x);
  const x = { ...axisOfMagnitudes(ks, 15), ticks: numbered(ks) };
  return {
    title: "Silhouette by number of clusters",
    notes: [
      `k = ${k} is chosen`,
      clustered === false && "data without groups would score as well",
      "a knee of the inertia also counts",
      !!sampleSize && `scored on ${countOf(sampleSize, "row")}`,
    ],
    xLabel: labelFor(x, "Number of clusters k"),
    yLabel: "Mean silhouette",
    tried,
    chosen: k,
    x,
    y: axisAround(tried.map(({ y }) => y)),
  };
}
