// The three results of `rules`: rules, itemsets, and a saved model's suggestions.
import type {
  Itemset,
  Itemsets,
  Measure,
  Recommendation,
  RecommendOptions,
  Rule,
  Rules,
} from "../index.js";
import type { Answer, Listing, Sheet } from "./answer.js";
import { counted, fixed, percent, rounded } from "./format.js";
import { ItemFinder } from "./item-finder.js";

type Item = string | number;

const SHOWN_ROWS = 20;
const SHOWN_MEASURES: Measure[] = ["count", "support", "confidence", "lift"];
const USUAL_MEASURES: Measure[] = [...SHOWN_MEASURES, "leverage", "conviction"];

/** An item with a comma of its own is quoted. */
function joined(items: Item[]): string {
  return items.map((item) => (String(item).includes(",") ? `"${item}"` : item)).join(", ");
}

/** The first rows of a sheet, unless there are none. */
function previewOf(title: string, sheet: Sheet, wordColumns: number, most = SHOWN_ROWS): Listing[] {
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
      header,
      wordColumns,
      rows: Array.from({ length: Math.min(most, length) }, (_, i) => row(i).map(shown)),
    },
  ];
}

function scopeOf({ length, total, minCount }: Itemsets | Rules, noun: string): string {
  const found = length > 0 ? counted(length, noun) : `No ${noun}`;
  return `${found} in at least ${minCount} of ${counted(total, "basket")}`;
}

function sheetOfRules(rules: Rules, measures: Measure[]): Sheet {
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

function adviceListing(basket: string[], advice: Recommendation<string>[]): Listing[] {
  const row = (index: number): Item[] => {
    const { item, rule } = advice[index];
    return [item, joined(rule.antecedent), rule.confidence, rule.lift];
  };
  const sheet = {
    header: ["item", "because of", "confidence", "lift"],
    length: advice.length,
    row,
  };
  return previewOf(`What goes with ${joined(basket)}`, sheet, 2, advice.length);
}

export function rulesAnswer(rules: Rules, order: Measure, top?: number, basket?: string[]): Answer {
  const extras = (Object.keys(rules.at(0) ?? {}) as Measure[])
    .slice(2)
    .filter((name) => !USUAL_MEASURES.includes(name));
  const shown = [...new Set([...SHOWN_MEASURES, order, ...extras])];
  const recommendations = basket && rules.recommend(basket, { top: SHOWN_ROWS });
  const details: string[] = [];
  if (rules.length === 0) details.push("Lower --min-count, --min-support or --min-confidence.");
  if (rules.found > rules.length)
    details.push(`They are the best of ${counted(rules.found, "rule")}.`);
  if (recommendations?.length === 0) details.push("No rule suggests anything for that basket.");
  return {
    summary: () => ({
      verdict: verdictOf(rules),
      details,
      listings: [
        ...previewOf(`Rules by ${order}`, sheetOfRules(rules, shown), 2, top),
        ...(basket && recommendations ? adviceListing(basket, recommendations) : []),
      ],
    }),
    json: () => ({ ...rules.toJSON(), recommendations }),
    model: () => rules,
    sheet: () => sheetOfRules(rules, [...USUAL_MEASURES, ...extras]),
    charts: { rules: (plots) => plots.plotRules(rules) },
  };
}

export function itemsetsAnswer(itemsets: Itemsets, top?: number): Answer {
  const sheet: Sheet = {
    header: ["items", "count", "support"],
    length: itemsets.length,
    row: (index) => {
      const { items, count, support } = itemsets.at(index) as Itemset<string>;
      return [joined(items), count, support];
    },
  };
  const first = itemsets.at(0);
  const verdict = first
    ? `; the most frequent is ${joined(first.items)}, in ${percent(first.support)} of them.`
    : ". Lower --min-count or --min-support.";
  return {
    summary: () => ({
      verdict: scopeOf(itemsets, "itemset") + verdict,
      details: [],
      listings: previewOf("Itemsets by count", sheet, 1, top),
    }),
    json: () => itemsets,
    sheet: () => sheet,
    charts: { rules: undefined },
  };
}

export function adviceAnswer(
  rules: Rules<Item>,
  baskets: string[][],
  options: RecommendOptions<string>,
): Answer {
  // A file's items are text, and may differ in letter case from the model's, or be its numbers.
  const finder = new ItemFinder(function* () {
    for (const { antecedent, consequent } of rules) yield [...antecedent, ...consequent];
  });
  const own = (names: Iterable<string>): Item[] =>
    Array.from(names, (name) => finder.find(name) ?? name);
  const asked = { ...options, exclude: own(options.exclude ?? []) };
  const advice = baskets.map((basket) =>
    rules.recommend(own(basket), asked).map(({ item }) => item),
  );
  const sheet: Sheet = {
    header: ["basket", "suggestions"],
    length: baskets.length,
    row: (index) => [joined(baskets[index]), joined(advice[index])],
  };
  const helped = advice.filter((items) => items.length > 0).length;
  return {
    summary: () => ({
      verdict: `The saved rules suggest items for ${helped} of ${counted(baskets.length, "basket")}.`,
      details: [],
      listings: previewOf("Suggestions", sheet, 2),
    }),
    json: () => ({ suggestions: advice }),
    sheet: () => sheet,
    charts: { rules: (plots) => plots.plotRules(rules) },
  };
}
