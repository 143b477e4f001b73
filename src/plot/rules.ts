import * as Plot from "@observablehq/plot";
import { type Rule, Rules } from "../index.js";
import { type PlotOptions, readOptions, wrong } from "./arguments.js";
import { axisAround, axisOfMagnitudes, labelFor } from "./axes.js";
import { type Callout, calloutMark } from "./callouts.js";
import { cloudMark } from "./cloud.js";
import { figure } from "./figure.js";
import type { LegendEntry } from "./legend.js";
import { counted, rangeOf, rounded } from "./numbers.js";
import { FAINT, INK, RAMP } from "./palette.js";
import { drawPanel } from "./panel.js";
import { shorten } from "./text.js";

type Item = string | number;
type RuleList = Rules<Item> | readonly Rule<Item>[];

const NAMED_RULES = 6;
const SIDE_WIDTH = 130;

/**
 * Draws rules by support and confidence, coloured by lift, and names those of highest leverage.
 *
 * @example
 * plotRules(apriori(baskets).rules); // "<svg …"
 */
export function plotRules<Name extends Item>(
  rules: Rules<Name> | readonly Rule<Name>[],
  options?: PlotOptions,
): string {
  if (!(rules instanceof Rules || Array.isArray(rules)))
    throw wrong("rules", rules, "apriori().rules, or an array of rules");
  const checked = readOptions("plotRules", options);
  const { support, confidence, lift, named } = measure(rules);
  const { bounds, legend } = liftClasses(lift);
  const groups = lift.map((value) => bounds.findLastIndex((bound) => value >= bound) + 1);
  const x = axisOfMagnitudes(support, 20);
  const y = axisAround(confidence);
  const marks = [
    cloudMark(
      { x: support, y: confidence, groups, colors: [FAINT, ...RAMP.slice(-bounds.length)] },
      false,
    ),
    Plot.dot(named, { x: "x", y: "y", r: 5, stroke: INK, strokeWidth: 1.2 }),
    calloutMark(named),
  ];
  if (named.length > 0) legend.push({ label: "Highest leverage", color: INK, symbol: "ring" });
  const notes = [
    rules.length > 0 ? counted(rules.length, "rule") : "No rule meets the thresholds",
    rules instanceof Rules && counted(rules.total, "basket"),
  ];
  const xLabel = labelFor(x, "Support");
  const parts = { title: "Association rules", notes, legend, xLabel, yLabel: "Confidence" };
  return figure(parts, checked, (box) => drawPanel({ x, y, marks }, box));
}

/** One pass, which keeps no rule but the few to name: the best at each place in the picture. */
function measure(
  rules: RuleList,
): Record<"support" | "confidence" | "lift", Float64Array> & { named: Callout[] } {
  const [support, confidence, lift] = [0, 1, 2].map(() => new Float64Array(rules.length));
  let best: Rule<Item>[] = [];
  for (let i = 0; i < rules.length; i++) {
    const rule = rules.at(i);
    if (!isRule(rule)) throw wrong(`rules[${i}]`, rule, "a rule of apriori()");
    support[i] = rule.support;
    confidence[i] = rule.confidence;
    lift[i] = rule.lift;
    if (rule.leverage <= (best[NAMED_RULES - 1]?.leverage ?? 0)) continue;
    const twin = best.find((b) => b.support === rule.support && b.confidence === rule.confidence);
    if (twin && twin.leverage >= rule.leverage) continue;
    best = [...best.filter((other) => other !== twin), rule]
      .sort((a, b) => b.leverage - a.leverage)
      .slice(0, NAMED_RULES);
  }
  const side = (items: Item[]): string => shorten(items.join(", "), SIDE_WIDTH);
  const named = best.map((rule) => ({
    x: rule.support,
    y: rule.confidence,
    label: `${side(rule.antecedent)} → ${side(rule.consequent)}`,
  }));
  return { support, confidence, lift, named };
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
    const ends = new Set([rounded(bound), rounded(bounds[i + 1] ?? most)]);
    const label = `${legend.length === 0 ? "Lift " : ""}${[...ends].join("–")}`;
    legend.push({ label, color: RAMP[RAMP.length - bounds.length + i], symbol: "dot" });
  });
  return { bounds, legend };
}
