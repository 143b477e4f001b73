import { oneOf, optional, readOptions, withDefault } from "../core/options.js";
import type { Key } from "../data/dictionary.js";
import type { Prepared } from "../runtime/call.js";
import type { Baskets } from "./baskets.js";
import { ItemTree } from "./item-tree.js";
import { type ItemsetJob, runItemsets } from "./itemset-mining.js";
import { Itemsets } from "./itemsets.js";
import { type MiningOptions, miningChecks, prepareMining } from "./mining-options.js";
import { type FlatItemsets, type ItemsetKind, KINDS } from "./search.js";
import type { AttributeOptions, ColumnName, ItemIn, OrderLineOptions } from "./table-baskets.js";

/** The options of `frequentItemsets`. */
export interface ItemsetOptions<Item> extends MiningOptions<Item> {
  /**
   * "all" by default. "closed" sets have no superset as frequent, and "maximal" ones no frequent
   * superset at all.
   */
  kind?: ItemsetKind;
  /** The most frequent first. Without it the order is fixed but has no meaning. */
  sortBy?: "count" | "support";
}

/**
 * Finds the sets of items that many baskets hold.
 *
 * @example
 * frequentItemsets([["a", "b"], ["a", "b"], ["c"]], { minCount: 2, kind: "maximal" }).toArray();
 * // [{ items: ["a", "b"], count: 2, support: 0.666… }]
 */
export function frequentItemsets<Item extends Key>(
  baskets: Baskets<Item>,
  options?: ItemsetOptions<NoInfer<Item>>,
): Itemsets<Item>;
export function frequentItemsets(
  baskets: Baskets<Key | bigint>,
  options?: ItemsetOptions<Key>,
): Itemsets<Key>;
export function frequentItemsets<Table extends object, Name extends ColumnName<Table>>(
  table: Table,
  options: OrderLineOptions<ColumnName<Table>, Name> & ItemsetOptions<NoInfer<ItemIn<Table, Name>>>,
): Itemsets<ItemIn<Table, Name>>;
export function frequentItemsets<Table extends object>(
  table: Table,
  options: AttributeOptions<ColumnName<Table>> & ItemsetOptions<string>,
): Itemsets<string>;
export function frequentItemsets(baskets: unknown, options?: unknown): Itemsets<Key> {
  const { job, wrap } = prepareItemsets(baskets, options);
  return wrap(runItemsets(job));
}

export function prepareItemsets<Item extends Key>(
  baskets: unknown,
  options: unknown,
): Prepared<ItemsetJob, FlatItemsets, Itemsets<Item>> {
  const checked = readOptions("frequentItemsets", options, {
    ...miningChecks(),
    kind: withDefault<ItemsetKind>("all", oneOf(...KINDS)),
    sortBy: optional(oneOf("count", "support")),
  });
  const { job, keys } = prepareMining<Item>(baskets, checked);
  const { kind, top, sortBy } = checked;
  return {
    job: { ...job, kind, top, sorted: top !== undefined || sortBy !== undefined },
    wrap: (found) => new Itemsets(new ItemTree(found, keys), found, job.total),
  };
}
