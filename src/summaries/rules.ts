import { countOf } from "../core/refusal.js";
import type { Itemsets, Measure, Rule, Rules } from "../index.js";
import { fixed, percent, rounded } from "./format.js";
import type { Charts, Listing, Sheet, Summary } from "./parts.js";

export type Item = string | number;

/** The `minLift` that asks for a lift above 1. */
export const JUST_ABOVE_ONE = 1 + Number.EPSILON;

export const SHOWN_ROWS = 20;
const SHOWN_MEASURES: Measure[] = ["count", "support", "confidence", "lift"];
export const USUAL_MEASURES: Measure[] = [...SHOWN_MEASURES, "leverage", "conviction"];

/** An item with a comma of its own is quoted. */
export function joined(items: Item[]): string {
  return items.map((item) => (String(item).includes(",") ? `"${item}"` : item)).join(", ");
}

/** The first rows of a sheet, unless there are none. */
export function previewOf(
  title: string,
  sheet: Sheet,
  wordColumns: number,
  most = SHOWN_ROWS,
): Listing[] {
  const { header, length, row } = sheet;
  if (length === 0) return [];
  const shown = (cell: Item | undefined, column: number): string => {
    if (typeof cell !== "number" || header[column] === "count") return String(cell);
    return Math.abs(cell) < 0.001 && cell !== 0 ? rounded(cell, 2) : fixed(cell);
  };
  return [
    {
      title,
      cut: length > most ? { shown: `the first ${most}`, whole: "--out writes all" } : undefined,
      resized: (rows) => previewOf(title, sheet, wordColumns, rows)[0],
      header,
      wordColumns,
      rows: Array.from({ length: Math.min(most, length) }, (_, i) => row(i).map(shown)),
    },
  ];
}

export function scopeOf({ length, total, minCount }: Itemsets | Rules, noun: string): string {
  const found = length > 0 ? countOf(length, noun) : `No ${noun}`;
  return `${found} in at least ${minCount} of ${countOf(total, "basket")}`;
}

export function sheetOfRules(rules: Rules, measures: Measure[]): Sheet {
  return {
    header: ["antecedent", "consequent", ...measures],
    length: rules.length,
    row: (index) => {
      const rule = rules.at(index) as Rule<string>;
      return [
        joined(rule.antecedent),
        joined(rule.consequent),
        ...measures.map((name) => rule[name]),
      ];
    },
  };
}

function verdictOf(rules: Rules): string {
  const best = rules.at(0);
  if (!best) return `${scopeOf(rules, "rule")}.`;
  const { antecedent, consequent, confidence, lift } = best;
  return (
    `${scopeOf(rules, "rule")}; first, ${percent(confidence)} of those with ${joined(antecedent)} ` +
    `also hold ${joined(consequent)}, ${rounded(lift, 3)} times the usual share.`
  );
}

/** Those that were asked for beyond the usual ones. */
export function extraMeasures(rules: Rules): Measure[] {
  return (Object.keys(rules.at(0) ?? {}) as Measure[])
    .slice(2)
    .filter((name) => !USUAL_MEASURES.includes(name));
}

export function rulesCharts(rules: Rules<Item>): Charts {
  return { rules: (plots, size) => plots.plotRules(rules, size) };
}

export function rulesSummary(rules: Rules, order: Measure, top?: number): Summary {
  const shown = [...new Set([...SHOWN_MEASURES, order, ...extraMeasures(rules)])];
  return {
    verdict: verdictOf(rules),
    details:
      rules.found > rules.length ? [`They are the best of ${countOf(rules.found, "rule")}.`] : [],
    listings: previewOf(`Rules by ${order}`, sheetOfRules(rules, shown), 2, top),
  };
}
