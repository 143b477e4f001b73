import { binary } from "../generated/rules.js";
import { openMinerArguments } from "../generated/rules-arguments.js";
import { withWorkspace } from "../runtime/call.js";
import type { Pointer } from "../runtime/memory/arena.js";
import { rangeCount } from "../runtime/threads/round.js";
import type { Ranges } from "../runtime/workspace.js";
import {
  LEFT,
  type MiningJob,
  RIGHT,
  type RulesWorkspace,
  type Search,
  UNBOUNDED,
} from "./search.js";

/** Pairs are counted faster on bitsets than in the baskets if one bit in this many is set. */
const DENSE_FROM = 16;

/** A few very long baskets are not dense if their tile would be more than this out of proportion. */
const FREE_TILE_BYTES = 1 << 20;

/** A range has this many entries at least, and far more than its counts. */
const RANGE_ENTRIES = 32_768;
const RANGE_ENTRIES_PER_ITEM = 8;
const MAX_RANGES = 64;

/** Reading an entry is quick, but even a few thousand of them can hold a long search. */
const ENTRIES_PER_MS = 60_000;
const LEAST_SEARCH_MS = 2;
const TINY_ENTRIES = 2000;

/** The frequent items, as a miner reads them. */
export interface Index {
  /** The item of each rank. */
  readonly ids: number[];
  readonly frequent: number;
  /** The first ranks, which are the required items. */
  readonly required: number;
  /** Bounds on the ranks in all baskets, and on those that one projection copies. */
  readonly packedLength: number;
  readonly projectedLength: number;
  /** Gives them to a block of `minerBytes`. */
  open(miner: Pointer): void;
}

/** Either the first three or the last are 0; see assembly/rules/{sparse,dense}-index.ts. */
type Layout = Record<"packed" | "occurrences" | "occurrenceEnds" | "bitsets", Pointer>;

/** Runs a job on its baskets. */
export function withDatabase<Result>(job: MiningJob, run: (database: Database) => Result): Result {
  const { length } = job.entries;
  const parallelMs = length < TINY_ENTRIES ? 0 : LEAST_SEARCH_MS + length / ENTRIES_PER_MS;
  return withWorkspace(binary, (workspace) => run(new Database(workspace, job)), parallelMs);
}

/** The baskets in the arena, with the count of each item. */
export class Database {
  readonly workspace: RulesWorkspace;
  /** i32 for each item id. */
  readonly itemCounts: Pointer;
  /** The same, but 0 for an ignored item. */
  readonly counts: Int32Array;
  readonly highestCount: number = 0;
  /** For each item id, 1 if it is of those that every rule needs one of; undefined if all are. */
  readonly required: Int32Array | undefined;
  readonly #job: MiningJob;
  readonly #baskets: [entries: Pointer, marks: Pointer];
  /** Of the groups of baskets. */
  readonly #ranges: Ranges;
  readonly #rangeCount: number;
  readonly #rangeCounts: Pointer;

  constructor(workspace: RulesWorkspace, job: MiningJob) {
    const { arena, kernels } = workspace;
    const { entries, marks, sides } = job;
    const items = sides.length;
    const total = marks.length - 1;
    const wanted = entries.length / Math.max(RANGE_ENTRIES, RANGE_ENTRIES_PER_ITEM * items);
    const rangeSize = Math.ceil(total / Math.min(MAX_RANGES, Math.floor(wanted) || 1)) || 1;
    this.workspace = workspace;
    this.#job = job;
    this.#baskets = [arena.copyInI32(entries), arena.copyInI32(marks)];
    this.#ranges = { total, rangeSize };
    this.#rangeCount = rangeCount(total, rangeSize);
    const bytes = 4 * items;
    const partials = arena.allocate(this.#rangeCount * bytes);
    this.#rangeCounts = partials;
    this.itemCounts = arena.allocate(bytes);
    const ranges = {
      total,
      rangeSize,
      partials,
      partialBytes: bytes,
      scratchBytes: 2 * (bytes + 4),
    };
    workspace.forEachRange(kernels.countItems, ranges, ...this.#baskets, items);
    kernels.totalCounts(partials, this.#rangeCount, items, this.itemCounts);
    this.counts = arena.i32(this.itemCounts, items).map((count, id) => sides[id] && count);

    const onSide = { [LEFT]: 0, [RIGHT]: 0, either: 0 };
    for (let id = 0; id < items; id++) {
      const count = this.counts[id];
      this.highestCount = Math.max(this.highestCount, count);
      onSide.either += count;
      if (sides[id] & LEFT) onSide[LEFT] += count;
      if (sides[id] & RIGHT) onSide[RIGHT] += count;
    }
    const rarer = onSide[LEFT] < onSide[RIGHT] ? LEFT : RIGHT;
    this.required =
      onSide[rarer] < onSide.either ? sides.map((side) => (side & rarer ? 1 : 0)) : undefined;
  }

  /** The count of the nth most frequent item, or 0 if there are fewer. */
  nthItemCount(n: number): number {
    return this.counts.slice().sort().at(-n) ?? 0;
  }

  /** The pairs in all baskets, each in both orders, of the items that reach a count. */
  pairsInBaskets(minCount: number): number {
    const { arena, kernels } = this.workspace;
    return arena.scoped(() => {
      const counts = arena.zeros(4 * (this.counts.length + 2)) + 4;
      arena.writeI32(counts, this.counts);
      return kernels.pairsInBaskets(this.#baskets[0], this.#job.entries.length, counts, minCount);
    });
  }

  /** Ranks the items that reach a count, required and then rare ones first, and indexes them. */
  index({ minCount, kind, maxItems = UNBOUNDED }: Search): Index {
    const { workspace, required } = this;
    const { arena, kernels } = workspace;
    const { total } = this.#job;
    const counts = this.counts;
    const ids: number[] = [];
    for (let id = 0; id < counts.length; id++) if (counts[id] >= minCount) ids.push(id);
    if (ids.length > maxItems) ids.sort((a, b) => counts[b] - counts[a]).length = maxItems;
    ids.sort((a, b) => (required ? required[b] - required[a] : 0) || counts[a] - counts[b]);
    const frequent = ids.length;
    const [items, rankCounts] = [
      arena.copyInI32(ids),
      arena.copyInI32(ids.map((id) => counts[id])),
    ];
    const ranks = arena.allocate(4 * (counts.length + 2)) + 4;
    arena.i32(ranks - 4, counts.length + 2).fill(-1);
    for (let rank = 0; rank < frequent; rank++) arena.setI32(ranks, ids[rank], rank);

    const occurring = ids.reduce((sum, id) => sum + counts[id], 0);
    const dense =
      DENSE_FROM * occurring >= frequent * total &&
      DENSE_FROM * occurring + FREE_TILE_BYTES >= kernels.tileBytes(frequent);
    // Closedness is tested in sorted baskets; see assembly/rules/closure.ts.
    const layout: Layout = dense
      ? this.#fillBitsets(ranks, frequent)
      : this.#packBaskets(ranks, items, frequent, occurring, kind === "maximal");
    const packedLength = occurring + Math.min(total, occurring);
    return {
      ids,
      frequent,
      required: required ? ids.filter((id) => required[id]).length : frequent,
      packedLength,
      projectedLength: dense ? 0 : packedLength,
      open: (block) =>
        kernels.openMiner(
          ...openMinerArguments({ block, total, frequent, items, counts: rankCounts, ...layout }),
        ),
    };
  }

  #fillBitsets(ranks: Pointer, frequent: number): Layout {
    const { arena, kernels } = this.workspace;
    const bytes = kernels.bitsetBytes(this.#job.total);
    const bitsets = arena.allocate(frequent * bytes);
    this.workspace.forEachRange(
      kernels.fillBitsets,
      { ...this.#ranges, scratchBytes: kernels.tileBytes(frequent) },
      ...this.#baskets,
      ...[ranks, frequent, bitsets, bytes],
    );
    return { packed: 0, occurrences: 0, occurrenceEnds: 0, bitsets };
  }

  #packBaskets(
    ranks: Pointer,
    items: Pointer,
    frequent: number,
    occurring: number,
    wholeBaskets: boolean,
  ): Layout {
    const { arena, kernels } = this.workspace;
    const { entries, marks, sides } = this.#job;
    const count = this.#rangeCount;
    const partialBytes = 4 * frequent;
    const packed = arena.allocate(
      kernels.rankBytes(frequent) * (entries.length + marks.length) + 64,
    );
    const occurrences = arena.allocate(4 * occurring);
    const partials = arena.allocate((count + 1) * partialBytes);
    kernels.placeOccurrences(this.#rangeCounts, count, sides.length, items, frequent, partials);
    this.workspace.forEachRange(
      kernels.packBaskets,
      { ...this.#ranges, partials, partialBytes, scratchBytes: partialBytes + 8 },
      ...this.#baskets,
      ...[ranks, frequent, packed, occurrences, Number(wholeBaskets)],
    );
    return { packed, occurrences, occurrenceEnds: partials + count * partialBytes, bitsets: 0 };
  }
}
