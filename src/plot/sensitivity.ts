import * as Plot from "@observablehq/plot";
import { readOptions, unchecked } from "../core/options.js";
import { badInput, countOf, refusal } from "../core/refusal.js";
import { optionFirst } from "../core/words.js";
import type { Decision, Tipping } from "../index.js";
import { checkDecision, PLOT_CHECKS, type PlotOptions } from "./arguments.js";
import { axisAround } from "./axes.js";
import { calloutMark } from "./callouts.js";
import { DEFAULT_WIDTH, type Figure, figure } from "./figure.js";
import { heaviest, percentLabel } from "./numbers.js";
import { colorAt, INK, PAPER } from "./palette.js";
import { drawPanel, type PlotArea } from "./panel.js";
import { type Box, element, textLine } from "./svg.js";
import { FONT_SIZE, shortenApart } from "./text.js";

/** What `plotSensitivity` takes. */
export interface SensitivityPlotOptions extends PlotOptions {
  /** Draw this criterion alone: its name, or the names from the root down to it. */
  criterion?: string | readonly string[];
}

interface ShownCriterion {
  path: string[];
  weight: number;
  tippings: Tipping[];
}

const MAX_PANELS = 6;
const MAX_LINES = 8;
const LEAST_PANEL = { width: 210, height: 150 };
const SURROUNDINGS = 130;
const HEADING = 18;
/** What the axis, the margin and the weight take of a panel's width. */
const BESIDE_TITLE = 115;
/** Ideal synthesis bends the lines, so they need more than their ends. */
const WEIGHTS = Array.from({ length: 21 }, (_, step) => step / 20);

/**
 * Draws how the scores follow the weight of each top criterion, with its present weight and those at
 * which the winner changes.
 *
 * @example
 * plotSensitivity(ahp(decision)); // "<svg …"
 * plotSensitivity(ahp(decision), { criterion: "price" });
 */
export function plotSensitivity(decision: Decision, options?: SensitivityPlotOptions): string {
  checkDecision(decision);
  const checked = readOptions("plotSensitivity", options, { ...PLOT_CHECKS, criterion: unchecked });
  const criteria = criteriaOf(decision, checked.criterion);
  const across = Math.max(
    1,
    Math.floor(((checked.width ?? DEFAULT_WIDTH) - 50) / LEAST_PANEL.width),
  );
  const down = checked.height
    ? Math.max(1, Math.floor((checked.height - SURROUNDINGS) / LEAST_PANEL.height))
    : Math.ceil(MAX_PANELS / across);
  // Those nearest to changing the winner, and then the heaviest.
  const shown = heaviest(criteria, across * down, ({ weight, tippings }) =>
    Math.max(weight - 1, ...tippings.map((tipping) => 1 - Math.abs(tipping.weight - weight))),
  );
  const rows = Math.ceil(shown.length / across);
  const columns = Math.ceil(shown.length / rows);

  const winners = new Set(shown.flatMap(({ tippings }) => tippings.map(({ winner }) => winner)));
  const names = heaviest(decision.ranking, MAX_LINES, ({ name, score }, place) =>
    place === 0 ? 2 : score + Number(winners.has(name)),
  ).map(({ name }) => name);
  const lines = shown.map(({ path }) => {
    const scores = WEIGHTS.map((weight) => decision.scoresAt(path, weight));
    return names.map((name) => scores.map((all) => all[name]));
  });
  const crossings = shown.map(({ path, tippings }) =>
    tippings.map(({ weight }) => ({
      x: weight,
      y: decision.scoresAt(path, weight)[names[0]],
      label: percentLabel(weight),
    })),
  );
  const y = axisAround(...lines.flat());
  const ticks = [0, 0.25, 0.5, 0.75, 1].map((value) => ({ value, label: `${100 * value}%` }));
  const panelOf = ({ weight }: ShownCriterion, index: number): PlotArea => ({
    x: { domain: [0, 1], ticks },
    y,
    overhang: 22,
    marks: [
      Plot.ruleX([weight], { stroke: INK, strokeDasharray: "5 4" }),
      lines[index]
        .map((line, i) => Plot.lineY(line, { x: WEIGHTS, stroke: colorAt(i), strokeWidth: 2 }))
        .reverse(),
      Plot.dot(crossings[index], {
        x: "x",
        y: "y",
        r: 4,
        fill: PAPER,
        stroke: INK,
        strokeWidth: 1.5,
      }),
      calloutMark(crossings[index]),
    ],
  });

  const parts: Figure = {
    title: `${decision.name}: sensitivity`,
    notes: [
      shown.length < criteria.length &&
        `${shown.length} of ${criteria.length} criteria, the most sensitive`,
      names.length < decision.ranking.length &&
        `${names.length} of ${countOf(decision.ranking.length, "alternative")}`,
      "the highest line wins",
    ],
    legend: [
      ...names.map((label, i) => ({ label, color: colorAt(i), symbol: "line" as const })),
      { label: "Present weight", color: INK, symbol: "dashes" },
      { label: "Winner changes", color: INK, symbol: "ring" },
    ],
    xLabel: "Weight of the criterion among its siblings",
    yLabel: "Score",
    height: SURROUNDINGS + Math.max(columns > 1 ? 250 : 330, 210 * rows),
  };
  return figure(parts, checked, (frame) => {
    const [width, height] = [Math.floor(frame.width / columns), Math.floor(frame.height / rows)];
    const titles = shortenApart(
      shown.map(({ path }) => path[path.length - 1]),
      width - BESIDE_TITLE,
      1.1 * FONT_SIZE,
    );
    const panels = shown.flatMap((criterion, i) => {
      const [x, y] = [frame.x + (i % columns) * width, frame.y + Math.floor(i / columns) * height];
      return drawHeaded(`${titles[i]} (${percentLabel(criterion.weight)})`, panelOf(criterion, i), {
        x,
        y,
        width,
        height,
      });
    });
    return { content: element("g", {}, panels), frame };
  });
}

function drawHeaded(heading: string, panel: PlotArea, box: Box): Element[] {
  const below = { ...box, y: box.y + HEADING, height: box.height - HEADING };
  const { content, frame } = drawPanel(panel, below);
  const place = { x: frame.x, y: frame.y - 10, room: frame.width };
  return [textLine(heading, place, { "font-weight": "bold" }), content];
}

/** The criterion that is asked for, or else those of the highest node that has several. */
function criteriaOf(decision: Decision, wanted: unknown): ShownCriterion[] {
  const parents = decision.nodes.filter((node) => !node.ratesAlternatives && node.items.length > 1);
  if (parents.length === 0) {
    throw badInput(
      "decision weighs no criteria against each other, so it has no sensitivity. Use plotRanking.",
    );
  }
  const same = (a: unknown, b: string[]): boolean =>
    Array.isArray(a) && a.length === b.length && b.every((name, level) => name === a[level]);
  const found = (wanted === undefined ? [parents[0]] : parents)
    .flatMap(({ path, items, weights }) =>
      items.map((name, i) => ({ path: [...path, name], weight: weights[i] })),
    )
    .filter(({ path }) => wanted === undefined || wanted === path.at(-1) || same(wanted, path));
  if (wanted !== undefined && found.length !== 1) {
    const expected =
      found.length > 1
        ? "its path from the root, as several criteria have that name"
        : "the name or the path of a criterion that has siblings";
    throw refusal(optionFirst("criterion"), wanted, expected, "INVALID_OPTION");
  }
  const tippings = decision.sensitivity();
  return found.map((criterion) => ({
    ...criterion,
    tippings: tippings.filter(({ path }) => same(path, criterion.path)),
  }));
}
