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
import {
  ABOVE_CHANCE,
  allMeasures,
  EXTRA_MEASURES,
  type ExtraMeasure,
  type Measure,
} from "./measures.js";
import { type MiningOptions, miningChecks, prepareMining } from "./mining-options.js";
import { Partners } from "./partners.js";
import { type FlatRules, type RuleJob, runRules, type Selection } from "./rule-mining.js";
import { Rules } from "./rules.js";
import { UNBOUNDED } from "./search.js";
import type { AttributeOptions, ColumnName, ItemIn, OrderLineOptions } from "./table-baskets.js";

/**
 * With none of `minConfidence`, `minLift` and `top`, the result is the 1,000 best rules by
 * `sortBy` that have a lift above 1.
 */
export interface AprioriOptions<Item> extends MiningOptions<Item> {
  /** From 0 to 1. It holds as written: `count / antecedentCount >= minConfidence`. */
  minConfidence?: number;
  /** The least lift of a rule. */
  minLift?: number;
  /** More fields on each rule: "jaccard", "kulczynski", "zhang" or "fisher". */
  measures?: readonly ExtraMeasure[];
  /** The most items on the right. */
  maxConsequent?: number;
  /** The only items allowed on the left. */
  antecedent?: Items<Item>;
  /** The only items allowed on the right. */
  consequent?: Items<Item>;
  /**
   * Whether to drop a rule when a non-empty proper subset of its antecedent gives the same
   * consequent as confidently; false by default.
   */
  prune?: boolean;
  /**
   * "count" or any measure, the best first. Where only the best are kept, it is "leverage" by
   * default. Otherwise the order without it is fixed, but has no meaning.
   */
  sortBy?: Measure;
}

/** The result of `apriori`. */
export interface AprioriResult<Item extends Key> {
  /**
   * The frequent itemsets. `antecedent` and `consequent` narrow the search, and these are then only
   * the sets with an item of the more restricted side.
   */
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
 * const lines = { order: [1, 1, 2], product: ["tea", "milk", "jam"] };
 * apriori(lines, { basket: "order", item: "product" }).rules.total; // 2
 * const customers = { plan: ["free", "free", "paid"], left: [true, true, false] };
 * apriori(customers, { attributes: ["plan", "left"] }).rules.items(); // ["left=true", "plan=free"]
 */
export function apriori<Item extends Key>(
  baskets: Baskets<Item>,
  options?: AprioriOptions<NoInfer<Item>>,
): AprioriResult<Item>;
export function apriori(
  baskets: Baskets<Key | bigint>,
  options?: AprioriOptions<Key>,
): AprioriResult<Key>;
export function apriori<Table extends object, Name extends ColumnName<Table>>(
  table: Table,
  options: OrderLineOptions<ColumnName<Table>, Name> & AprioriOptions<NoInfer<ItemIn<Table, Name>>>,
): AprioriResult<ItemIn<Table, Name>>;
export function apriori<Table extends object>(
  table: Table,
  options: AttributeOptions<ColumnName<Table>> & AprioriOptions<string>,
): AprioriResult<string>;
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
  const kept = unguided ? DEFAULT_RULES : top;
  const selection: Selection | undefined =
    sortBy || kept ? { by: sortBy ?? "leverage", top: kept ?? UNBOUNDED } : undefined;
  const measures = EXTRA_MEASURES.filter(
    (name) => options.measures.includes(name) || name === sortBy,
  );
  const { job, keys } = prepareMining<Item>(baskets, options);
  return {
    job: {
      ...job,
      minConfidence: minConfidence ?? 0,
      minLift: minLift ?? (unguided ? ABOVE_CHANCE : 0),
      maxConsequent: Math.min(options.maxConsequent, UNBOUNDED),
      prune,
      selection,
      withFisher: measures.includes("fisher"),
    },
    wrap({ itemsets, table, found, partners: flat }) {
      const tree = new ItemTree(itemsets, keys);
      const partners =
        flat &&
        new Partners(
          Array.from(flat.ids, (id) => keys[id]),
          flat.table,
        );
      return {
        itemsets: new Itemsets(tree, itemsets, job.total),
        rules: new Rules({ tree, table, partners, minCount: itemsets.minCount, found, measures }),
      };
    },
  };
}
