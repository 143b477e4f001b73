import * as Plot from "@observablehq/plot";
import { readOptions } from "../core/options.js";
import { badInput, countOf, refusal } from "../core/refusal.js";
import { isList, isRecord } from "../core/shapes.js";
import type { Silhouette } from "../index.js";
import { PLOT_CHECKS, type PlotOptions } from "./arguments.js";
import type { Axis } from "./axes.js";
import { DEFAULT_HEIGHT, type Figure, figure } from "./figure.js";
import { heaviest, rangeOf, shortNumber, sum } from "./numbers.js";
import { colorAt, INK, MUTED } from "./palette.js";
import { drawPanel } from "./panel.js";

type Label = string | number;

const MAX_CLUSTERS = 200;
/** The bars over all clusters. Beyond as many points, a bar stands for a quantile. */
const BARS = 600;
const LEAST_BARS = 8;

/**
 * Draws every point's silhouette, sorted within its cluster, and the mean. `labels` are those that
 * `silhouette` took.
 *
 * @example
 * plotSilhouette(silhouette(points, labels), labels); // "<svg …"
 */
export function plotSilhouette<Name extends Label>(
  silhouette: Silhouette<Name>,
  labels: ArrayLike<Name>,
  options?: PlotOptions,
): string {
  if (!isRecord(silhouette) || !isList(silhouette.samples) || !Array.isArray(silhouette.clusters))
    throw refusal("silhouette", silhouette, "the result of silhouette()");
  const scores = scoresByCluster(silhouette, labels);
  const checked = readOptions("plotSilhouette", options, PLOT_CHECKS);
  const { samples, score, exact } = silhouette;
  const clusters = heaviest(silhouette.clusters, MAX_CLUSTERS, ({ size }) => size);
  const total = sum(clusters.map(({ size }) => size));
  const gap = total * Math.min(0.025, 0.2 / clusters.length);

  let top = gap;
  const ticks: Axis["ticks"] = [];
  const outlines = clusters.flatMap(({ label, size }, c) => {
    const sorted = Float64Array.from(scores.get(label) as number[]).sort();
    const bars = Math.min(size, Math.max(LEAST_BARS, Math.ceil((BARS * size) / total)));
    const [start, height] = [top, Math.max(size, total / BARS)];
    top += height + gap;
    ticks.push({ value: -start - height / 2, label: String(label) });
    return Array.from({ length: bars + 1 }, (_, bar) => ({
      x: sorted[Math.max(0, Math.floor(size * (1 - (bar + 0.5) / bars)))],
      y: -start - (height * bar) / bars,
      c,
    }));
  });
  const x: Axis = { domain: [Math.min(0, rangeOf(samples)[0]) - 0.05, 1] };
  const y: Axis = { domain: [-top, 0], ticks: ticks.reverse(), grid: false };
  const fill = { value: ({ c }: { c: number }) => colorAt(c), scale: null };
  const marks = [
    Plot.areaX(outlines, { x1: 0, x2: "x", y: "y", z: "c", fill, curve: "step-before" }),
    Plot.ruleX([0], { stroke: MUTED }),
    Plot.ruleX([score], { stroke: INK, strokeWidth: 1.5, strokeDasharray: "5 4" }),
  ];
  const parts: Figure = {
    title: "Silhouette",
    notes: [
      countOf(samples.length, exact ? "point" : "sampled point"),
      countOf(scores.size, "cluster"),
      clusters.length < scores.size && `the ${clusters.length} largest are shown`,
      "a point below 0 is nearer to another cluster",
    ],
    legend: [{ label: `Mean ${shortNumber(score)}`, color: INK, symbol: "dashes" }],
    xLabel: "Silhouette of each point",
    yLabel: "Cluster",
    height: Math.max(DEFAULT_HEIGHT, 5 * clusters.length),
  };
  return figure(parts, checked, (box) => drawPanel({ x, y, marks }, box));
}

function scoresByCluster(
  { samples, clusters, rows }: Silhouette<Label>,
  labels: unknown,
): Map<unknown, number[]> {
  const expected = "the labels that silhouette() took";
  if (!isList(labels)) throw refusal("labels", labels, expected);
  if (!rows && labels.length !== samples.length)
    throw refusal("labels", labels, `${expected}, of length ${samples.length}`);
  const scores = new Map<unknown, number[]>(clusters.map(({ label }) => [label, []]));
  for (let i = 0; i < samples.length; i++) {
    const row = rows ? rows[i] : i;
    const own = scores.get(labels[row]);
    if (!own) throw refusal(`labels[${row}]`, labels[row], `one of ${expected}`);
    own.push(samples[i]);
  }
  if (clusters.every(({ label, size }) => scores.get(label)?.length === size)) return scores;
  throw badInput(`labels gives clusters of other sizes; expected ${expected}.`);
}
