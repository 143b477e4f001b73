import * as Plot from "@observablehq/plot";
import { readOptions } from "../core/options.js";
import { countOf } from "../core/refusal.js";
import type { Decision } from "../index.js";
import { checkDecision, PLOT_CHECKS, type PlotOptions } from "./arguments.js";
import type { Axis } from "./axes.js";
import { consistencyNotes } from "./consistency.js";
import { type Figure, figure } from "./figure.js";
import { heaviest, shortNumber, sum } from "./numbers.js";
import { COLORS, colorAt, FAINT, PAPER } from "./palette.js";
import { drawPanel } from "./panel.js";

const DEFAULT_BARS = 25;
const LEAST_ROW = 17;
/** The height of all but the bars, with a legend of three rows. */
const SURROUNDINGS = 170;

/**
 * Draws the scores as bars, the best first, each split by the root's criteria.
 *
 * @example
 * plotRanking(ahp(decision)); // "<svg …"
 */
export function plotRanking(decision: Decision, options?: PlotOptions): string {
  checkDecision(decision);
  const checked = readOptions("plotRanking", options, PLOT_CHECKS);
  const fitting = checked.height ? (checked.height - SURROUNDINGS) / LEAST_ROW : DEFAULT_BARS;
  const shown = decision.ranking.slice(0, Math.floor(fitting));
  const splits = shown.map(({ name }) => new Map(Object.entries(decision.contributions[name])));
  const criteria = [...new Set([decision.name, ...decision.nodes[0].items])].filter((name) =>
    splits.some((split) => split.has(name)),
  );
  const named = heaviest(criteria, COLORS.length, (name) =>
    sum(splits.map((split) => split.get(name) ?? 0)),
  );
  const others = criteria.filter((name) => !named.includes(name));
  const series = named.map((label, i) => ({ label, color: colorAt(i), names: [label] }));
  if (others.length > 0)
    series.push({ label: countOf(others.length, "other"), color: FAINT, names: others });

  const segments = splits.flatMap((split, row) => {
    let end = 0;
    return series.flatMap(({ color, names }) => {
      const x1 = end;
      end += sum(names.map((name) => split.get(name) ?? 0));
      return end > x1 ? [{ x1, x2: end, y1: -row - 0.36, y2: -row + 0.36, color }] : [];
    });
  });
  const fill = { value: "color", scale: null };
  const marks = [
    Plot.rect(segments, {
      x1: "x1",
      x2: "x2",
      y1: "y1",
      y2: "y2",
      fill,
      stroke: PAPER,
      strokeWidth: 0.5,
    }),
    Plot.text(shown, {
      x: "score",
      y: (_, row) => -row,
      text: ({ score }) => (score < 0.01 ? shortNumber(score, 2) : score.toFixed(3)),
      textAnchor: "start",
      dx: 5,
    }),
  ];
  const ticks = shown.map(({ name }, row) => ({ value: -row, label: name })).reverse();
  const y: Axis = { domain: [0.4 - shown.length, 0.6], ticks, grid: false };
  const parts: Figure = {
    title: `${decision.name}: ranking`,
    notes: [
      shown.length < decision.ranking.length &&
        `The best ${shown.length} of ${countOf(decision.ranking.length, "alternative")}`,
      ...consistencyNotes(decision),
    ],
    legend: series.map(({ label, color }) => ({ label, color, symbol: "square" })),
    xLabel: "Score",
    height: SURROUNDINGS + Math.max(80, shown.length * (shown.length > 10 ? 22 : 34)),
  };
  return figure(parts, checked, (box) => {
    // Room for the number after the longest bar.
    const x: Axis = { domain: [0, shown[0].score / (1 - 52 / (0.6 * box.width))] };
    return drawPanel({ x, y, marks }, box);
  });
}
