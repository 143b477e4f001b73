// Rules of one item on each side, far below the chosen count, so that rare items get suggestions too.
import type { Database } from "./database.js";
import type { RuleFilter } from "./generation.js";
import { ABOVE_CHANCE, type RuleTable } from "./measures.js";
import type { MiningJob } from "./search.js";

/** More for each item made no more hits on real baskets, and neither did rarer pairs. */
const PARTNERS = 20;
const LEAST_SHARED = 3;

/** A basket has the square of its length in pairs, so this many are counted at most. */
const FREE_PAIRS = 1 << 28;
const PAIRS_PER_ENTRY = 256;

/** A step on bitsets does the work of this many baskets. */
const BASKETS_PER_STEP = 64;

const RANGE_ENTRIES = 16_384;
const MAX_RANGES = 256;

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
  const { arena, kernels } = workspace;
  const minCount = affordableCount(database, job, Math.min(LEAST_SHARED, rulesCount));
  return arena.scoped(() => {
    const index = database.index({ ...job, minCount }, true);
    const { frequent, projectedLength } = index;
    const miner = arena.allocate(kernels.minerBytes(frequent, 0));
    index.open(miner);
    const best = arena.allocate(8 * PARTNERS * frequent);
    // Each range takes rare and common items alike, as the commonest few are half the work.
    const total = Math.min(Math.ceil(index.packedLength / RANGE_ENTRIES), MAX_RANGES, frequent);
    const scratchBytes =
      kernels.minerBytes(frequent, projectedLength) + kernels.bitsetBytes(job.total);
    workspace.forEachRange(
      kernels.findPartners,
      { total, rangeSize: 1, scratchBytes, phase: "making rules" },
      miner,
      total,
      arena.copyInI32(job.sides),
      minCount,
      job.minConfidence,
      Math.max(job.minLift, ABOVE_CHANCE),
      PARTNERS,
      best,
    );
    const { ranks, rules } = rulesIn(arena.i32(best, 2 * PARTNERS * frequent), frequent);
    const ids = ranks.map((rank) => index.ids[rank]);
    const counts = ids.map((id) => database.counts[id]);
    return { ids, table: { rules, counts, total: job.total, fisher: undefined } };
  });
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
