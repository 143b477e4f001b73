import type { Key } from "../data/dictionary.js";
import { type Items, readItems } from "./baskets.js";
import { FlatList } from "./flat-list.js";
import type { ItemTree } from "./item-tree.js";
import type { FlatItemsets } from "./search.js";
import { SetIndex } from "./set-index.js";

/** Items that occur together. */
export interface Itemset<Item> {
  /** Sorted: numbers by value, then strings by code unit. */
  items: Item[];
  /** The baskets that hold the items. */
  count: number;
  /** The share of all baskets that hold the items. */
  support: number;
}

/**
 * The result of `frequentItemsets`.
 *
 * @example
 * frequentItemsets([["a", "b"], ["a"]], { minCount: 2 }).toArray();
 * // [{ items: ["a"], count: 2, support: 1 }]
 */
export class Itemsets<Item extends Key = string> extends FlatList<Itemset<Item>> {
  readonly #tree: ItemTree<Item>;
  readonly #shown: Int32Array | undefined;
  #index: SetIndex | undefined;

  /** @internal */
  constructor(tree: ItemTree<Item>, { shown, minCount }: FlatItemsets, total: number) {
    super((shown ?? tree.counts).length, total, minCount);
    this.#tree = tree;
    this.#shown = shown;
  }

  protected element(index: number): Itemset<Item> {
    const record = this.#shown ? this.#shown[index] : index;
    const count = this.#tree.counts[record];
    return { items: this.#tree.itemsOf(record), count, support: count / this.total };
  }

  /**
   * The count of an itemset, in any order, or undefined if it is not among these.
   *
   * @example
   * frequentItemsets([["a", "b"], ["a"]], { minCount: 1 }).count(["b", "a"]); // 1
   */
  count(items: Items<Item>): number | undefined {
    const ids = this.#tree.idsOf(readItems("items", items));
    this.#index ??= new SetIndex(this.#tree, this.#shown);
    const record = this.#index.find(ids);
    return record < 0 ? undefined : this.#tree.counts[record];
  }

  toJSON(): { total: number; minCount: number; itemsets: Itemset<Item>[] } {
    return { total: this.total, minCount: this.minCount, itemsets: this.toArray() };
  }
}
