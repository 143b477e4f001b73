// Rules of one item on each side, far below the chosen count, so that rare items get suggestions too.
import type { Pointer } from "../runtime/memory/arena.js";
import { advancePhase } from "../runtime/progress.js";
import type { Database, Index } from "./database.js";
import type { RuleFilter } from "./generation.js";
import { ABOVE_CHANCE, type RuleTable } from "./measures.js";
import type { MiningJob, RulesWorkspace } from "./search.js";

/** More for each item made no more hits on real baskets, and neither did rarer pairs. */
const PARTNERS = 20;
const LEAST_SHARED = 3;

/** A basket has the square of its length in pairs, so this many are counted at most. */
const FREE_PAIRS = 1 << 28;
const PAIRS_PER_ENTRY = 256;

/** A step on bitsets does the work of this many baskets. */
const BASKETS_PER_STEP = 64;

const ROUND_ENTRIES = 65_536;
const MAX_ROUNDS = 256;

/** Fewer threads take part where their lists would pass this. */
const LISTS_BYTES = 1 << 24;

/** A table whose records are single items. Its rules are in the order of their left records. */
export interface FlatPartners {
  /** The item of each record. */
  readonly ids: Int32Array;
  readonly table: RuleTable;
}

/** The most confident partners of each item, among those that meet the job's thresholds. */
export function minePartners(
  database: Database,
  job: MiningJob & RuleFilter,
  rulesCount: number,
): FlatPartners {
  const { workspace } = database;
  const { arena } = workspace;
  const minCount = affordableCount(database, job, Math.min(LEAST_SHARED, rulesCount));
  return arena.scoped(() => {
    const index = database.index({ ...job, minCount });
    const lists = listPartners(workspace, index, job, minCount);
    const { ranks, rules } = rulesIn(
      arena.i32(lists, 2 * PARTNERS * index.frequent),
      index.frequent,
    );
    const ids = ranks.map((rank) => index.ids[rank]);
    const counts = ids.map((id) => database.counts[id]);
    return { ids, table: { rules, counts, total: job.total, fisher: undefined } };
  });
}

/** A pair is counted once for both its items, so each thread has a lane with lists of its own. */
function listPartners(
  workspace: RulesWorkspace,
  index: Index,
  job: MiningJob & RuleFilter,
  minCount: number,
): Pointer {
  const { arena, kernels } = workspace;
  const { frequent } = index;
  const miner = arena.allocate(kernels.minerBytes(frequent, 0));
  index.open(miner);
  const sides = arena.copyInI32(job.sides);
  const partialBytes = 8 * PARTNERS * frequent;
  const lanes = Math.min(workspace.threads, Math.ceil(LISTS_BYTES / partialBytes));
  const partials = arena.zeros(lanes * partialBytes);
  const scratchBytes =
    kernels.minerBytes(frequent, index.projectedLength) + kernels.bitsetBytes(job.total);
  const rounds = Math.min(Math.ceil(index.packedLength / ROUND_ENTRIES), MAX_ROUNDS);
  for (let round = 0; round < rounds; round++) {
    workspace.forEachRange(
      kernels.findPartners,
      { total: lanes, rangeSize: 1, partials, partialBytes, scratchBytes },
      ...[miner, round * lanes, rounds * lanes, sides],
      ...[minCount, job.minConfidence, Math.max(job.minLift, ABOVE_CHANCE), PARTNERS],
    );
    advancePhase("making rules", (round + 1) / rounds);
  }
  for (let lane = 1; lane < lanes; lane++)
    kernels.mergePartners(partials, partials + lane * partialBytes, frequent, PARTNERS);
  return partials;
}

/** Doubles a count until few enough pairs reach it. Only baskets of hundreds of items need that. */
function affordableCount(database: Database, { entries, total }: MiningJob, least: number): number {
  const budget = FREE_PAIRS + PAIRS_PER_ENTRY * entries.length;
  for (let minCount = least; ; minCount *= 2) {
    const frequent = database.counts.reduce((sum, count) => sum + Number(count >= minCount), 0);
    const onBitsets = frequent * frequent * Math.ceil(total / BASKETS_PER_STEP);
    if (onBitsets <= budget || database.pairsInBaskets(minCount) <= budget) return minCount;
  }
}

/** Reads the output of `findPartners`. Each rank that is in a rule gets a record. */
function rulesIn(best: Int32Array, frequent: number): { ranks: Int32Array; rules: Int32Array } {
  const rules = new Int32Array(1.5 * best.length);
  const isUsed = new Uint8Array(frequent);
  let size = 0;
  for (let rank = 0; rank < frequent; rank++) {
    const end = 2 * PARTNERS * (rank + 1);
    for (let at = end - 2 * PARTNERS; at < end && best[at + 1] > 0; at += 2) {
      isUsed[rank] = isUsed[~best[at]] = 1;
      rules[size++] = rank;
      rules[size++] = ~best[at];
      rules[size++] = best[at + 1];
    }
  }
  const ranks: number[] = [];
  const records = new Int32Array(frequent).map((_, rank) => isUsed[rank] && ranks.push(rank) - 1);
  for (let at = 0; at < size; at += 3) {
    rules[at] = records[rules[at]];
    rules[at + 1] = records[rules[at + 1]];
  }
  return { ranks: Int32Array.from(ranks), rules: rules.slice(0, size) };
}
