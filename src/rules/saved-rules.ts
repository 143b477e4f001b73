import { openSaved, type SavedFields } from "../core/saved.js";
import { Dictionary, isKey, type Key } from "../data/dictionary.js";
import { MAX_VALUES } from "../data/numbers.js";
import { ItemTree } from "./item-tree.js";
import { EXTRA_MEASURES, type ExtraMeasure, isProbability, type RuleTable } from "./measures.js";
import type { Partners } from "./partners.js";
import { readPartners } from "./saved-partners.js";

/** Format 2 adds the partners. Rules without any are still saved as format 1. */
const RULES_VERSION = 2;

/** No mined side is longer: its subsets alone would pass any limit. */
const MAX_SIDE_LENGTH = 31;

/** What a `Rules` is made of. */
export interface RuleParts<Item extends Key> {
  readonly tree: ItemTree<Item>;
  readonly table: RuleTable;
  readonly partners: Partners<Item> | undefined;
  readonly minCount: number;
  readonly found: number;
  readonly measures: readonly ExtraMeasure[];
}

/** Rebuilds the counts of both sides from the confidence and the lift, so every measure is exact. */
export function readRules<Item extends Key>(json: unknown): RuleParts<Item> {
  const saved = openSaved(json, RULES_VERSION);
  const total = saved.whole("total", 0, MAX_VALUES);
  const minCount = saved.whole("minCount", 1);
  const entries = saved.records("rules");
  const isMeasure = (name: unknown): boolean => EXTRA_MEASURES.includes(name as ExtraMeasure);
  const measures = saved.has("measures")
    ? saved.list<ExtraMeasure>("measures", "measures' names", isMeasure)
    : [];
  const sides = new SideTree<Item>();
  const rules = new Int32Array(3 * entries.length);
  entries.forEach((rule, i) => {
    const both = rule.whole("count", 1, total);
    const left = sides.add(rule, "antecedent", "confidence", both, [both, total]);
    const leftCount = sides.counts[left];
    const rightRange = [both, total - leftCount + both];
    const right = sides.add(rule, "consequent", "lift", (both * total) / leftCount, rightRange);
    checkSidesDiffer(rule);
    rules.set([left, right, both], 3 * i);
  });
  const tree = sides.finish();
  const fisher = measures.includes("fisher")
    ? Float64Array.from(entries, (rule) =>
        rule.read<number>("fisher", "a probability", isProbability),
      )
    : undefined;
  const found = saved.has("found") ? saved.whole("found", entries.length) : entries.length;
  const partners =
    saved.whole("version", 1) > 1
      ? readPartners<Item>(saved.record("partners"), total, fisher !== undefined)
      : undefined;
  const table = { rules, counts: tree.counts, total, fisher };
  return { tree, table, partners, minCount, found, measures };
}

function checkSidesDiffer(rule: SavedFields): void {
  const antecedent = rule.list<Key>("antecedent", "items", isKey);
  rule.list(
    "consequent",
    "items outside the antecedent",
    (item) => !antecedent.includes(item as Key),
  );
}

/** Gathers the sides of saved rules into records. */
class SideTree<Item extends Key> {
  /** 0 for a record that only leads to a side. */
  readonly counts: number[] = [];
  readonly #parents: number[] = [];
  readonly #items: number[] = [];
  readonly #dictionary = new Dictionary<Item>();
  readonly #children = new Map<string, number>();

  /** The record of a side, whose count is `dividend` over the rule's `measure`. */
  add(
    rule: SavedFields,
    side: string,
    measure: string,
    dividend: number,
    [least, most]: number[],
  ): number {
    rule.read(
      side,
      `1 to ${MAX_SIDE_LENGTH} different items`,
      (items) =>
        Array.isArray(items) &&
        items.length > 0 &&
        items.length <= MAX_SIDE_LENGTH &&
        new Set(items).size === items.length,
    );
    const record = rule
      .list<Item>(side, "strings or numbers", isKey)
      .map((item) => this.#dictionary.idOf(item))
      .sort((a, b) => a - b)
      .reduce((parent, id) => this.#childOf(parent, id), -1);
    rule.read(measure, `the ${measure} that toJSON wrote, in step with the counts`, (value) => {
      const count = typeof value === "number" ? Math.round(dividend / value) : 0;
      this.counts[record] ||= count;
      return count >= least && count <= most && count === this.counts[record];
    });
    return record;
  }

  finish(): ItemTree<Item> {
    const [parents, items, counts] = [this.#parents, this.#items, this.counts].map((list) =>
      Int32Array.from(list),
    );
    return new ItemTree({ parents, items, counts }, this.#dictionary.keys);
  }

  #childOf(parent: number, id: number): number {
    const key = `${parent} ${id}`;
    if (!this.#children.has(key)) {
      this.#children.set(key, this.#parents.push(parent) - 1);
      this.#items.push(id);
      this.counts.push(0);
    }
    return this.#children.get(key) as number;
  }
}
