import * as Plot from "@observablehq/plot";
import { readOptions } from "../core/options.js";
import { countOf, refusal } from "../core/refusal.js";
import { type Rule, Rules } from "../index.js";
import { PLOT_CHECKS, type PlotOptions } from "./arguments.js";
import { axisAround, axisOfMagnitudes, labelFor, sharesOf } from "./axes.js";
import { calloutMark } from "./callouts.js";
import { cloudMark } from "./cloud.js";
import { figure } from "./figure.js";
import type { LegendEntry } from "./legend.js";
import { rangeOf, shortNumber } from "./numbers.js";
import { FAINT, INK, RAMP } from "./palette.js";
import { drawPanel } from "./panel.js";
import { shortenApart } from "./text.js";

type Item = string | number;
type RuleList = Rules<Item> | readonly Rule<Item>[];

const NAMED_RULES = 6;
const SIDE_WIDTH = 130;
/** The least distance of two named rules, as shares of the axes. */
const APART = { x: 0.2, y: 0.1 };

/**
 * Draws rules by support and confidence, coloured by lift, and names a few of high leverage.
 *
 * @example
 * plotRules(apriori(baskets).rules); // "<svg …"
 */
export function plotRules<Name extends Item>(
  rules: Rules<Name> | readonly Rule<Name>[],
  options?: PlotOptions,
): string {
  if (!(rules instanceof Rules || Array.isArray(rules)))
    throw refusal("rules", rules, "apriori().rules, or an array of rules");
  const checked = readOptions("plotRules", options, PLOT_CHECKS);
  const { support, confidence, lift, leverage } = measure(rules);
  const { bounds, legend } = liftClasses(lift);
  const groups = lift.map((value) => bounds.findLastIndex((bound) => value >= bound) + 1);
  const x = axisOfMagnitudes(support, 20);
  const y = axisAround(confidence);
  const best = standouts(leverage, sharesOf(x, support), sharesOf(y, confidence));
  const names = namesOf(best.map((i) => rules.at(i) as Rule<Item>));
  const named = best.map((i, place) => ({ x: support[i], y: confidence[i], label: names[place] }));
  const marks = [
    cloudMark(
      { x: support, y: confidence, groups, colors: [FAINT, ...RAMP.slice(-bounds.length)] },
      false,
    ),
    Plot.dot(named, { x: "x", y: "y", r: 5, stroke: INK, strokeWidth: 1.2 }),
    calloutMark(named),
  ];
  if (named.length > 0) legend.push({ label: "High leverage", color: INK, symbol: "ring" });
  const notes = [
    rules.length > 0 ? countOf(rules.length, "rule") : "No rule meets the thresholds",
    rules instanceof Rules && countOf(rules.total, "basket"),
  ];
  const xLabel = labelFor(x, "Support");
  const parts = { title: "Association rules", notes, legend, xLabel, yLabel: "Confidence" };
  return figure(parts, checked, (box) => drawPanel({ x, y, marks }, box));
}

/** One pass, which keeps no rule object. */
function measure(
  rules: RuleList,
): Record<"support" | "confidence" | "lift" | "leverage", Float64Array> {
  const [support, confidence, lift, leverage] = [0, 1, 2, 3].map(
    () => new Float64Array(rules.length),
  );
  for (let i = 0; i < rules.length; i++) {
    const rule = rules.at(i);
    if (!isRule(rule)) throw refusal(`rules[${i}]`, rule, "a rule of apriori()");
    support[i] = rule.support;
    confidence[i] = rule.confidence;
    lift[i] = rule.lift;
    leverage[i] = rule.leverage;
  }
  return { support, confidence, lift, leverage };
}

/** The rule of highest positive leverage, then the highest that is not near it, and so on. */
function standouts(leverage: Float64Array, x: Float64Array, y: Float64Array): number[] {
  const open = leverage.slice();
  const found: number[] = [];
  while (found.length < NAMED_RULES) {
    const most = rangeOf(open, [0])[1];
    if (most === 0) break;
    const best = open.indexOf(most);
    found.push(best);
    for (let i = 0; i < open.length; i++)
      if (Math.abs(x[i] - x[best]) < APART.x && Math.abs(y[i] - y[best]) < APART.y) open[i] = 0;
  }
  return found;
}

function namesOf(rules: Rule<Item>[]): string[] {
  const sides = rules.flatMap(({ antecedent, consequent }) => [
    antecedent.join(", "),
    consequent.join(", "),
  ]);
  const short = shortenApart(sides, SIDE_WIDTH);
  return rules.map((_, i) => `${short[2 * i]} → ${short[2 * i + 1]}`);
}

function isRule(rule: Rule<Item> | undefined): rule is Rule<Item> {
  return (
    Array.isArray(rule?.antecedent) &&
    Array.isArray(rule.consequent) &&
    Number.isFinite(rule.support + rule.confidence + rule.lift + rule.leverage)
  );
}

/** Classes of equal ratio from a lift of 1 up, by their lower bounds. A lesser lift is grey. */
function liftClasses(lifts: Float64Array): { bounds: number[]; legend: LegendEntry[] } {
  const positive = lifts.filter((lift) => lift >= 1);
  const legend: LegendEntry[] = [];
  if (positive.length < lifts.length)
    legend.push({ label: "Lift below 1", color: FAINT, symbol: "dot" });
  if (positive.length === 0) return { bounds: [], legend };
  const [least, most] = rangeOf(positive);
  const digits = most > 2 * least ? 2 : 3;
  const steps = RAMP.map((_, i) =>
    Number((least * (most / least) ** (i / RAMP.length)).toPrecision(digits)),
  );
  const bounds = [least, ...new Set(steps.slice(1).filter((step) => step > least && step < most))];
  bounds.forEach((bound, i) => {
    const ends = new Set([shortNumber(bound), shortNumber(bounds[i + 1] ?? most)]);
    const label = `${legend.length === 0 ? "Lift " : ""}${[...ends].join("–")}`;
    legend.push({ label, color: RAMP[RAMP.length - bounds.length + i], symbol: "dot" });
  });
  return { bounds, legend };
}
