import { oneOf, optional, readOptions, wholeNumber, withDefault } from "../core/options.js";
import type { Key } from "../data/dictionary.js";
import { type Items, itemSet } from "./baskets.js";
import { FlatList } from "./flat-list.js";
import { allMeasures, type ExtraMeasure, FORMULAS, type Measure } from "./measures.js";
import { Recommender } from "./recommender.js";
import { RULES_VERSION, type RuleParts, readRules } from "./saved-rules.js";

/** "Baskets with the antecedent tend to hold the consequent." The option `measures` adds more. */
export interface Rule<Item> extends Partial<Record<ExtraMeasure, number>> {
  antecedent: Item[];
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
}

/**
 * The rules of `apriori`.
 *
 * @example
 * for (const rule of apriori(baskets).rules) console.log(rule.antecedent, rule.consequent);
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
   * Rules.fromJSON(JSON.stringify(rules)).recommend(["bread"]);
   */
  static fromJSON<Item extends Key = string>(json: string | object): Rules<Item> {
    return new Rules(readRules<Item>(json));
  }

  protected element(index: number): Rule<Item> {
    const { tree, table, measures } = this.#parts;
    const { rules, counts, total, fisher } = table;
    const left = counts[rules[3 * index]];
    const right = counts[rules[3 * index + 1]];
    const both = rules[3 * index + 2];
    const rule: Rule<Item> = {
      antecedent: tree.itemsOf(rules[3 * index]),
      consequent: tree.itemsOf(rules[3 * index + 1]),
      count: both,
      support: FORMULAS.support(both, left, right, total),
      confidence: FORMULAS.confidence(both, left),
      lift: FORMULAS.lift(both, left, right, total),
      leverage: FORMULAS.leverage(both, left, right, total),
      conviction: FORMULAS.conviction(both, left, right, total),
    };
    for (const name of measures) {
      rule[name] = name === "fisher" ? fisher?.[index] : FORMULAS[name](both, left, right, total);
    }
    return rule;
  }

  /**
   * The items that go with a basket, best first. It uses rules with a lift above 1, names an item
   * once, never one of the basket, and skips items that it does not know.
   *
   * @example
   * rules.recommend(["bread"], { top: 3 }); // [{ item: "butter", rule }]
   */
  recommend(basket: Items<Item>, options?: RecommendOptions<Item>): Recommendation<Item>[] {
    const { tree, table, measures } = this.#parts;
    const { top, by, exclude } = readOptions("recommend", options, {
      top: optional(wholeNumber(1)),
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
    return recommender
      .offers(
        tree.idsOf("basket", basket),
        tree.idsOf("exclude", exclude ?? []),
        top ?? Number.POSITIVE_INFINITY,
      )
      .map(({ item, rule }) => ({ item: tree.keys[item], rule: this.element(rule) }));
  }

  toJSON(): RulesJSON<Item> {
    const { total, minCount, found } = this;
    return {
      version: RULES_VERSION,
      total,
      minCount,
      found,
      measures: [...this.#parts.measures],
      rules: this.toArray(),
    };
  }
}
