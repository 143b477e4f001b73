// The three results of `rules`: rules, itemsets, and a saved model's suggestions.

import { countOf } from "../../core/refusal.js";
import { say } from "../../core/words.js";
import type {
  AprioriOptions,
  Itemset,
  Itemsets,
  Measure,
  Recommendation,
  RecommendOptions,
  Rules,
} from "../../index.js";
import type { IdentifiedBaskets } from "../../io/index.js";
import { percent } from "../format.js";
import type { Listing, Sheet } from "../parts.js";
import {
  extraMeasures,
  type Item,
  JUST_ABOVE_ONE,
  joined,
  previewOf,
  rulesCharts,
  rulesSummary,
  SHOWN_ROWS,
  scopeOf,
  sheetOfRules,
  USUAL_MEASURES,
} from "../rules.js";
import { advise, flag } from "../wording.js";
import type { Answer } from "./answer.js";
import { ItemFinder } from "./item-finder.js";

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
  return previewOf(`What goes with ${joined(basket)}`, sheet, 2, advice.length).map((listing) => ({
    ...listing,
    isAsked: true,
  }));
}

type Thresholds = Pick<AprioriOptions<string>, "minConfidence" | "minLift" | "maxLength" | "top">;

/** Also those that the library chose. */
function thresholdsText(
  { minCount }: Rules,
  { minConfidence, minLift, maxLength, top }: Thresholds,
): string {
  const unguided = [minConfidence, minLift, top].every((limit) => limit === undefined);
  const aboveChance = unguided || minLift === JUST_ABOVE_ONE;
  const limits = [
    `at least ${countOf(minCount, "basket")}`,
    minConfidence ? `a confidence of at least ${percent(minConfidence)}` : "any confidence",
    aboveChance ? "a lift above 1" : minLift ? `a lift of at least ${minLift}` : "any lift",
    maxLength ? `at most ${countOf(maxLength, "item")}` : "any number of items",
  ];
  return `Thresholds in force: ${limits.join(", ")}.`;
}

export function rulesAnswer(
  rules: Rules,
  order: Measure,
  thresholds: Thresholds,
  basket?: string[],
): Answer {
  const recommendations = basket && rules.recommend(basket, { top: SHOWN_ROWS });
  return {
    summary: () => {
      const summary = rulesSummary(rules, order, thresholds.top);
      const { details, listings } = summary;
      if (rules.length === 0)
        details.push(
          advise`Lower ${flag("minCount")}, ${flag("minSupport")} or ${flag("minConfidence")}.`,
        );
      if (recommendations?.length === 0) details.push("No rule suggests anything for that basket.");
      if (basket && recommendations) listings.push(...adviceListing(basket, recommendations));
      return { ...summary, settings: thresholdsText(rules, thresholds) };
    },
    json: () => ({ ...rules.toJSON(), recommendations }),
    model: () => rules,
    sheet: () => sheetOfRules(rules, [...USUAL_MEASURES, ...extraMeasures(rules)]),
    charts: rulesCharts(rules),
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
    : say`.${advise` Lower ${flag("minCount")} or ${flag("minSupport")}.`}`;
  return {
    summary: () => ({
      verdict: [scopeOf(itemsets, "itemset"), verdict],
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
  { baskets, idNames, idsOf }: IdentifiedBaskets,
  exactItems: boolean | undefined,
  options: RecommendOptions<string>,
): Answer {
  // A file's items are text, and may differ in letter case from the model's, or be its numbers.
  const finder = new ItemFinder(() => [rules.items()], exactItems);
  const own = (names: Iterable<string>): Item[] =>
    Array.from(names, (name) => finder.find(name) ?? name);
  const asked = { ...options, exclude: own(options.exclude ?? []) };
  const advice = baskets.map((basket) =>
    rules.recommend(own(basket), asked).map(({ item }) => item),
  );
  const sheet: Sheet = {
    header: [...idNames, "basket", "suggestions"],
    length: baskets.length,
    row: (index) => [...idsOf(index), joined(baskets[index]), joined(advice[index])],
  };
  const helped = advice.filter((items) => items.length > 0).length;
  return {
    summary: () => ({
      verdict: `The saved rules suggest items for ${helped} of ${countOf(baskets.length, "basket")}.`,
      details: [],
      listings: previewOf("Suggestions", sheet, sheet.header.length),
    }),
    json: () => ({ suggestions: advice }),
    sheet: () => sheet,
    charts: rulesCharts(rules),
  };
}
