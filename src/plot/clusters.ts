import * as Plot from "@observablehq/plot";
import { readOptions } from "../core/options.js";
import { countOf, refusal } from "../core/refusal.js";
import { argument, say } from "../core/words.js";
import { Clustering, QuernError } from "../index.js";
import { PLOT_CHECKS, type PlotOptions } from "./arguments.js";
import { type Axis, axisAround, numbered } from "./axes.js";
import { calloutMark } from "./callouts.js";
import { cloudMark, densityNote } from "./cloud.js";
import { figure } from "./figure.js";
import type { LegendEntry } from "./legend.js";
import { heaviest, scattered, sum } from "./numbers.js";
import { COLORS, colorAt, INK, PAPER } from "./palette.js";
import { drawPanel } from "./panel.js";
import { type Projection, project } from "./projection.js";

const MAX_CENTERS = 500;
const MAX_NUMBERED = 50;

/**
 * Draws points in the colours of their clusters, with the centres. One dimension gives a strip for
 * each cluster; more than two give the first two principal components of the space that was
 * clustered. Incomplete rows are skipped.
 *
 * @example
 * plotClusters(kmeans(points, { k: 4 }), points); // "<svg …"
 */
export function plotClusters(
  clustering: Clustering,
  points: object,
  options?: PlotOptions,
): string {
  if (!(clustering instanceof Clustering))
    throw refusal("clustering", clustering, "the result of kmeans()");
  const checked = readOptions("plotClusters", options, PLOT_CHECKS);
  // This checks every form of points, and also serves new points and models saved without labels.
  const labels = clustering.predict(points, { missing: "drop" });
  const sizes = clustering.centers.map(() => 0);
  for (const label of labels) if (label >= 0) sizes[label]++;
  const count = sum(sizes);
  if (count === 0)
    throw new QuernError(
      "TOO_FEW_POINTS",
      say`${argument("points")} has no complete row; expected at least one.`,
    );

  const { k } = clustering;
  const columns = clustering.centers[0].length;
  const projection = project(clustering, points, labels);
  const y = columns === 1 ? spreadIntoStrips(projection, labels) : axisFor(projection, "y");
  const x = axisFor(projection, "x");
  const colors = colorsOf(projection.centers, x, y);
  const cloud = { ...projection, groups: labels, colors };
  const centers = heaviest(
    projection.centers.map((center, c) => ({ ...center, label: String(c) })),
    MAX_CENTERS,
    (_, c) => sizes[c],
  );
  const few = k <= MAX_NUMBERED;
  const ring = { r: few ? 5 : 2.5, fill: PAPER, stroke: INK, strokeWidth: few ? 2 : 1 };
  const marks = [
    cloudMark(cloud),
    Plot.dot(centers, { x: "x", y: "y", ...ring }),
    few && columns > 1 ? calloutMark(centers) : null,
  ];
  const legend: LegendEntry[] = (k <= COLORS.length ? sizes : []).map((size, c) => ({
    label: `${c} (${countOf(size, "point")})`,
    color: colors[c],
    symbol: "dot",
  }));
  const centerLabel = k > MAX_CENTERS ? `Centres of the ${MAX_CENTERS} largest` : "Centre";
  legend.push({ label: centerLabel, color: INK, symbol: "ring" });
  const notes = [
    countOf(count, "point"),
    count < labels.length && `${countOf(labels.length - count, "incomplete row")} left out`,
    columns > 2 && countOf(columns, clustering.scale ? "standardised column" : "column"),
    clustering.metric === "cosine" && "scaled to length 1",
    k > COLORS.length && "colours repeat",
    densityNote(cloud),
  ];
  const { xLabel, yLabel } = projection;
  const parts = { title: countOf(k, "cluster"), notes, legend, xLabel, yLabel };
  return figure(parts, checked, (box) => drawPanel({ x, y, marks }, box));
}

function axisFor(projection: Projection, name: "x" | "y"): Axis {
  return axisAround(
    projection[name],
    projection.centers.map((center) => center[name]),
  );
}

/** Gives each cluster of one dimension a strip, over whose height its points are spread. */
function spreadIntoStrips(projection: Projection, labels: Int32Array): Axis {
  const { centers } = projection;
  projection.y = projection.y.map((_, i) => labels[i] + 0.6 * (scattered(i) - 0.5));
  projection.centers = centers.map(({ x }, y) => ({ x, y }));
  projection.yLabel = "Cluster";
  return { domain: [-0.6, centers.length - 0.4], ticks: numbered([...centers.keys()]) };
}

/** Once all colours are used, a cluster takes the one whose nearest use is furthest away. */
function colorsOf(centers: Projection["centers"], x: Axis, y: Axis): string[] {
  const [width, height] = [x, y].map(({ domain }) => domain[1] - domain[0]);
  const chosen: number[] = [];
  for (const center of centers) {
    const nearest = COLORS.map(() => Number.POSITIVE_INFINITY);
    for (let c = Math.max(0, chosen.length - MAX_CENTERS); c < chosen.length; c++) {
      const [across, up] = [(center.x - centers[c].x) / width, (center.y - centers[c].y) / height];
      nearest[chosen[c]] = Math.min(nearest[chosen[c]], across * across + up * up);
    }
    chosen.push(nearest.indexOf(Math.max(...nearest)));
  }
  return chosen.map(colorAt);
}
