import { oneOf, readOptions, wholeNumber, withDefault } from "../core/options.js";
import { compareKeys, type Key } from "../data/dictionary.js";
import { type Items, itemSet, readItems } from "./baskets.js";
import { FlatList } from "./flat-list.js";
import {
  allMeasures,
  type ExtraMeasure,
  FORMULAS,
  type Measure,
  type RuleTable,
} from "./measures.js";
import { type Offer, Recommender } from "./recommender.js";
import { type PartnersJSON, writePartners } from "./saved-partners.js";
import { type RuleParts, readRules } from "./saved-rules.js";

/** "Baskets with the antecedent tend to hold the consequent." The option `measures` adds more. */
export interface Rule<Item> extends Partial<Record<ExtraMeasure, number>> {
  /** The items on the left. */
  antecedent: Item[];
  /** The items on the right. */
  consequent: Item[];
  /** The baskets that hold both sides. */
  count: number;
  /** Their share of all baskets. */
  support: number;
  /** Their share of the baskets with the antecedent. */
  confidence: number;
  /** The support over what independence would give. */
  lift: number;
  /** The support less what independence would give. */
  leverage: number;
  /** How much more often the rule would fail by chance; infinite if it never fails. */
  conviction: number;
}

/** The options of `Rules.recommend`. */
export interface RecommendOptions<Item> {
  /** The most items to name; all by default. */
  top?: number;
  /** What makes one rule better than another; "confidence" by default. */
  by?: Measure;
  /** Items never to name. */
  exclude?: Items<Item>;
}

/** An item to suggest, and the best rule for it. */
export interface Recommendation<Item> {
  item: Item;
  /** The best rule that leads to it. */
  rule: Rule<Item>;
}

/** Saved rules. */
export interface RulesJSON<Item> {
  version: number;
  total: number;
  minCount: number;
  found: number;
  measures: ExtraMeasure[];
  rules: Rule<Item>[];
  /** In format 2. */
  partners?: PartnersJSON<Item>;
}

/** What spells out the records of a table of rules. */
interface Sides<Item> {
  readonly keys: Item[];
  itemsOf(record: number): Item[];
}

interface Candidate<Item> extends Recommendation<Item> {
  readonly merit: number;
}

/**
 * The rules of `apriori`.
 *
 * @example
 * const { rules } = apriori([["bread", "butter"], ["bread", "butter"], ["tea"]]);
 * Array.from(rules, (rule) => rule.lift); // [1.5, 1.5]
 */
export class Rules<Item extends Key = string> extends FlatList<Rule<Item>> {
  /** The number of rules that met the thresholds, before `top`. */
  readonly found: number;
  readonly #parts: RuleParts<Item>;
  readonly #recommenders = new Map<Measure, Recommender>();

  /** @internal */
  constructor(parts: RuleParts<Item>) {
    super(parts.table.rules.length / 3, parts.table.total, parts.minCount);
    this.found = parts.found;
    this.#parts = parts;
  }

  /**
   * Opens saved rules, which recommend exactly as they did.
   *
   * @example
   * const saved = JSON.stringify(apriori(baskets).rules);
   * Rules.fromJSON(saved).recommend(["bread"])[0].item; // "butter"
   */
  static fromJSON<Item extends Key = string>(json: string | object): Rules<Item> {
    return new Rules(readRules<Item>(json));
  }

  /** The items that `recommend` knows, sorted. Each call makes the list anew. */
  items(): Item[] {
    const { tree, table, partners } = this.#parts;
    const sides = new Set(table.rules.filter((_, at) => at % 3 < 2));
    const items = new Set(partners?.keys);
    for (const record of sides) for (const item of tree.itemsOf(record)) items.add(item);
    return [...items].sort(compareKeys);
  }

  protected element(index: number): Rule<Item> {
    return this.#ruleAt(this.#parts.tree, this.#parts.table, index);
  }

  #ruleAt(sides: Sides<Item>, table: RuleTable, index: number): Rule<Item> {
    const { rules, counts, total, fisher } = table;
    const left = counts[rules[3 * index]];
    const right = counts[rules[3 * index + 1]];
    const both = rules[3 * index + 2];
    const rule: Rule<Item> = {
      antecedent: sides.itemsOf(rules[3 * index]),
      consequent: sides.itemsOf(rules[3 * index + 1]),
      count: both,
      support: FORMULAS.support(both, left, right, total),
      confidence: FORMULAS.confidence(both, left),
      lift: FORMULAS.lift(both, left, right, total),
      leverage: FORMULAS.leverage(both, left, right, total),
      conviction: FORMULAS.conviction(both, left, right, total),
    };
    for (const name of this.#parts.measures) {
      rule[name] = name === "fisher" ? fisher?.[index] : FORMULAS[name](both, left, right, total);
    }
    return rule;
  }

  /**
   * The items that go with a basket, best first. It uses the rules with a lift above 1 and, if no
   * support was given, each item's best partners. It names an item once, never one of the basket,
   * and skips items that it does not know. The first call builds an index.
   *
   * @example
   * apriori(baskets).rules.recommend(["bread"], { top: 3 }); // [{ item: "butter", rule: … }]
   */
  recommend(basket: Items<Item>, options?: RecommendOptions<Item>): Recommendation<Item>[] {
    const { tree, table, partners, measures } = this.#parts;
    const { top, by, exclude } = readOptions("recommend", options, {
      top: withDefault(Number.POSITIVE_INFINITY, wholeNumber(1)),
      by: withDefault<Measure>("confidence", (name, value) =>
        oneOf(...allMeasures().filter((m) => m !== "fisher" || measures.includes(m)))(name, value),
      ),
      exclude: itemSet(),
    });
    let recommender = this.#recommenders.get(by);
    if (!recommender) {
      recommender = new Recommender(tree, table, by);
      this.#recommenders.set(by, recommender);
    }
    const [held, barred] = [readItems("basket", basket), exclude ? [...exclude] : []];
    const offers = recommender.offers(tree.idsOf(held), tree.idsOf(barred), top);
    return mergeBest(
      this.#spelled(tree, table, offers),
      partners
        ? this.#spelled(partners, partners.table, partners.offers(held, barred, by, top))
        : [],
      top,
    );
  }

  #spelled(sides: Sides<Item>, table: RuleTable, offers: Offer[]): Candidate<Item>[] {
    return offers.map(({ item, rule, merit }) => ({
      item: sides.keys[item],
      rule: this.#ruleAt(sides, table, rule),
      merit,
    }));
  }

  toJSON(): RulesJSON<Item> {
    const { total, minCount, found } = this;
    const { partners } = this.#parts;
    return {
      version: partners ? 2 : 1,
      total,
      minCount,
      found,
      measures: [...this.#parts.measures],
      rules: this.toArray(),
      ...(partners && { partners: writePartners(partners) }),
    };
  }
}

/** The best of two lists that are each in order, with every item once. Of equals the first list's wins. */
function mergeBest<Item>(
  first: Candidate<Item>[],
  second: Candidate<Item>[],
  top: number,
): Recommendation<Item>[] {
  const best = new Map<Item, Recommendation<Item>>();
  const isBetter = (a: Candidate<Item>, b: Candidate<Item>): boolean =>
    (a.merit - b.merit || a.rule.lift - b.rule.lift || a.rule.count - b.rule.count) > 0;
  for (let i = 0, j = 0; i + j < first.length + second.length && best.size < top; ) {
    const takesSecond = i === first.length || (j < second.length && isBetter(second[j], first[i]));
    const { item, rule } = takesSecond ? second[j++] : first[i++];
    if (!best.has(item)) best.set(item, { item, rule });
  }
  return [...best.values()];
}
