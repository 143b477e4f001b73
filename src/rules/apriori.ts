import {
  boolean,
  finiteNumber,
  listOf,
  nonNegative,
  oneOf,
  optional,
  readOptions,
  wholeNumber,
  withDefault,
} from "../core/options.js";
import type { Key } from "../data/dictionary.js";
import type { Prepared } from "../runtime/call.js";
import { type Baskets, type Items, itemSet } from "./baskets.js";
import { ItemTree } from "./item-tree.js";
import { Itemsets } from "./itemsets.js";
import { allMeasures, EXTRA_MEASURES, type ExtraMeasure, type Measure } from "./measures.js";
import { type MiningOptions, miningChecks, prepareMining } from "./mining-options.js";
import { type FlatRules, type RuleJob, runRules, type Selection } from "./rule-mining.js";
import { Rules } from "./rules.js";
import { UNBOUNDED } from "./search.js";

/**
 * With none of `minConfidence`, `minLift` and `top`, the result is the 1,000 rules of highest
 * leverage that have a lift above 1.
 */
export interface AprioriOptions<Item> extends MiningOptions<Item> {
  /** From 0 to 1. */
  minConfidence?: number;
  minLift?: number;
  /** More fields on each rule. */
  measures?: readonly ExtraMeasure[];
  /** The most items on the right. */
  maxConsequent?: number;
  /** The only items allowed on the left. */
  antecedent?: Items<Item>;
  /** The only items allowed on the right. */
  consequent?: Items<Item>;
  /** Drop a rule when a part of its antecedent gives the same consequent as confidently. */
  prune?: boolean;
  /** The best first. `top` takes "leverage" by default. */
  sortBy?: Measure;
}

/** The result of `apriori`. */
export interface AprioriResult<Item extends Key> {
  /** With `antecedent` or `consequent`, only those that the narrowed search covers. */
  readonly itemsets: Itemsets<Item>;
  readonly rules: Rules<Item>;
}

const DEFAULT_RULES = 1000;

/**
 * Finds association rules, with one or several items on each side.
 *
 * @example
 * const { rules } = apriori([["bread", "butter"], ["bread", "butter"], ["tea"]]);
 * rules.recommend(["bread"])[0].item; // "butter"
 */
export function apriori<Item extends Key>(
  baskets: Baskets<Item>,
  options?: AprioriOptions<NoInfer<Item>>,
): AprioriResult<Item>;
export function apriori(
  baskets: Baskets<Key | bigint>,
  options?: AprioriOptions<Key>,
): AprioriResult<Key>;
export function apriori(baskets: unknown, options?: unknown): AprioriResult<Key> {
  const { job, wrap } = prepareRules(baskets, options);
  return wrap(runRules(job));
}

export function prepareRules<Item extends Key>(
  baskets: unknown,
  given: unknown,
): Prepared<RuleJob, FlatRules, AprioriResult<Item>> {
  const options = readOptions("apriori", given, {
    ...miningChecks(),
    minConfidence: optional(finiteNumber("a fraction from 0 to 1", (c) => c >= 0 && c <= 1)),
    minLift: optional(nonNegative()),
    measures: withDefault([], listOf(oneOf(...EXTRA_MEASURES))),
    maxConsequent: withDefault(UNBOUNDED, wholeNumber(1)),
    antecedent: itemSet(),
    consequent: itemSet(),
    prune: withDefault(false, boolean()),
    sortBy: optional(oneOf(...allMeasures())),
  });
  const { minConfidence, minLift, top, sortBy, prune } = options;
  const unguided = minConfidence === undefined && minLift === undefined && top === undefined;
  const selections: Selection[] = unguided ? [{ by: "leverage", top: DEFAULT_RULES }] : [];
  if (sortBy || top) selections.push({ by: sortBy ?? "leverage", top: top ?? UNBOUNDED });
  const measures = EXTRA_MEASURES.filter(
    (name) => options.measures.includes(name) || name === sortBy,
  );
  const { job, keys } = prepareMining<Item>(baskets, options);
  return {
    job: {
      ...job,
      minConfidence: minConfidence ?? 0,
      minLift: minLift ?? (unguided ? 1 + Number.EPSILON : 0),
      maxConsequent: Math.min(options.maxConsequent, UNBOUNDED),
      prune,
      selections,
      withFisher: measures.includes("fisher"),
    },
    wrap({ itemsets, table, found }) {
      const tree = new ItemTree(itemsets, keys);
      return {
        itemsets: new Itemsets(tree, itemsets, job.total),
        rules: new Rules({ tree, table, minCount: itemsets.minCount, found, measures }),
      };
    },
  };
}
