import type { Key } from "../data/dictionary.js";
import { program } from "../generated/rules-worker.js";
import { type AprioriOptions, type AprioriResult, prepareRules } from "../rules/apriori.js";
import type { Baskets } from "../rules/baskets.js";
import { type ItemsetOptions, prepareItemsets } from "../rules/frequent-itemsets.js";
import { runItemsets } from "../rules/itemset-mining.js";
import type { Itemsets } from "../rules/itemsets.js";
import { runRules } from "../rules/rule-mining.js";
import type { MiningJob } from "../rules/search.js";
import type {
  AttributeOptions,
  ColumnName,
  ItemIn,
  OrderLineOptions,
} from "../rules/table-baskets.js";
import { type AsyncOptions, type Owned, offload } from "./offload.js";

/**
 * Finds association rules, on a worker.
 *
 * @example
 * const { rules } = await apriori([["bread", "butter"], ["bread", "butter"], ["tea"]]);
 * rules.recommend(["bread"])[0].item; // "butter"
 */
export function apriori<Item extends Key>(
  baskets: Baskets<Item>,
  options?: AprioriOptions<NoInfer<Item>> & AsyncOptions,
): Promise<AprioriResult<Item>>;
export function apriori(
  baskets: Baskets<Key | bigint>,
  options?: AprioriOptions<Key> & AsyncOptions,
): Promise<AprioriResult<Key>>;
export function apriori<Table extends object, Name extends ColumnName<Table>>(
  table: Table,
  options: OrderLineOptions<ColumnName<Table>, Name> &
    AprioriOptions<NoInfer<ItemIn<Table, Name>>> &
    AsyncOptions,
): Promise<AprioriResult<ItemIn<Table, Name>>>;
export function apriori<Table extends object>(
  table: Table,
  options: AttributeOptions<ColumnName<Table>> & AprioriOptions<string> & AsyncOptions,
): Promise<AprioriResult<string>>;
export function apriori(baskets: unknown, options?: unknown): Promise<AprioriResult<Key>> {
  const task = { program, name: "runRules", run: runRules, own };
  return offload(task, options, (rest) => prepareRules(baskets, rest));
}

/**
 * Finds the sets of items that many baskets hold, on a worker.
 *
 * @example
 * (await frequentItemsets([["a", "b"], ["a", "b"], ["c"]], { minCount: 2 })).length; // 3
 */
export function frequentItemsets<Item extends Key>(
  baskets: Baskets<Item>,
  options?: ItemsetOptions<NoInfer<Item>> & AsyncOptions,
): Promise<Itemsets<Item>>;
export function frequentItemsets(
  baskets: Baskets<Key | bigint>,
  options?: ItemsetOptions<Key> & AsyncOptions,
): Promise<Itemsets<Key>>;
export function frequentItemsets<Table extends object, Name extends ColumnName<Table>>(
  table: Table,
  options: OrderLineOptions<ColumnName<Table>, Name> &
    ItemsetOptions<NoInfer<ItemIn<Table, Name>>> &
    AsyncOptions,
): Promise<Itemsets<ItemIn<Table, Name>>>;
export function frequentItemsets<Table extends object>(
  table: Table,
  options: AttributeOptions<ColumnName<Table>> & ItemsetOptions<string> & AsyncOptions,
): Promise<Itemsets<string>>;
export function frequentItemsets(baskets: unknown, options?: unknown): Promise<Itemsets<Key>> {
  const task = { program, name: "runItemsets", run: runItemsets, own };
  return offload(task, options, (rest) => prepareItemsets(baskets, rest));
}

function own<Job extends MiningJob>(job: Job): Owned<Job> {
  return { job, transfer: [job.entries.buffer] };
}
