import { option, say, theOption } from "../core/words.js";
import { enterPhase } from "../runtime/progress.js";
import { withAdvice } from "./advice.js";
import { type Database, withDatabase } from "./database.js";
import { Expansion } from "./expansion.js";
import { bestIndices } from "./ordering.js";
import { type FlatItemsets, type MiningJob, Overflow, type Search } from "./search.js";
import { chooseMinCount, traceTop, unlimitedSets } from "./threshold.js";
import { budgetFor, traceSearch } from "./trace.js";

export interface ItemsetJob extends MiningJob {
  readonly top: number | undefined;
  readonly sorted: boolean;
}

/** About how many itemsets a chosen count leaves. */
export const DEFAULT_ITEMSETS = 1000;

export function runItemsets(job: ItemsetJob): FlatItemsets {
  const found = withDatabase(job, (database) => {
    const remedies = say`ask for ${option("kind")} "closed" or "maximal" or for a few with ${theOption("top")}`;
    return withAdvice(database, job, (tried) => findItemsets(database, tried), remedies);
  });
  return job.sorted ? mostFrequentFirst(found) : found;
}

function findItemsets(database: Database, job: ItemsetJob): FlatItemsets {
  if (job.top !== undefined) return findTop(database, job, job.top);
  const minCount = minCountOf(database, job);
  enterPhase("mining", 0.95);
  return mineItemsets(database, { ...job, minCount }, job.limit);
}

function minCountOf(database: Database, job: MiningJob): number {
  return job.minCount ?? chooseMinCount(database, job, DEFAULT_ITEMSETS, job.limit);
}

/** All the itemsets of a search; see `traceSearch` for `wanted`. */
export function mineItemsets(
  database: Database,
  search: Search,
  limit: number,
  wanted = 0,
): FlatItemsets {
  const { workspace } = database;
  const budget = budgetFor(limit);
  const trace = traceSearch(database, search, budget, wanted);
  return workspace.arena.scoped(() => new Expansion(workspace, trace, budget.entries).records());
}

function findTop(database: Database, job: ItemsetJob, top: number): FlatItemsets {
  const { limit, kind } = job;
  const n = Math.min(top, limit + 1);
  // Each item of a set is itself a set that comes no later, so the top n hold n items at most.
  const maxItems = kind === "all" && job.minLength === 1 ? n : undefined;
  // Which sets are maximal depends on the count, so for them it must not depend on `top`.
  const trace =
    kind === "maximal"
      ? traceSearch(database, { ...job, minCount: minCountOf(database, job) }, unlimitedSets(limit))
      : traceTop(database, { ...job, minCount: job.minCount ?? 1, maxItems }, n, limit);
  if (Math.min(trace.sets, top) > limit) throw new Overflow("itemsets");
  const expansion = new Expansion(database.workspace, trace, budgetFor(limit).entries);
  const cut = expansion.topCut(n, database.highestCount);
  const found = expansion.records(cut);
  return kind === "maximal" ? found : { ...found, minCount: job.minCount ?? cut.count };
}

/** The number of items in each record. */
export function lengthsOf(parents: Int32Array): Int32Array {
  const lengths = new Int32Array(parents.length);
  for (let r = 0; r < parents.length; r++)
    lengths[r] = parents[r] < 0 ? 1 : lengths[parents[r]] + 1;
  return lengths;
}

function mostFrequentFirst(found: FlatItemsets): FlatItemsets {
  const records = found.shown ?? found.counts.map((_, record) => record);
  const lengths = lengthsOf(found.parents);
  const counts = Float64Array.from(records, (record) => found.counts[record]);
  const order = bestIndices(
    counts,
    counts.length,
    (a, b) => lengths[records[a]] - lengths[records[b]],
  );
  return { ...found, shown: order.map((index) => records[index]) };
}
