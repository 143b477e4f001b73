import { binary } from "../generated/rules.js";
import type { Pointer } from "../runtime/arena.js";
import { withWorkspace } from "../runtime/call.js";
import { rangeCount } from "../runtime/round.js";
import type { Ranges } from "../runtime/workspace.js";
import {
  LEFT,
  type MiningJob,
  RIGHT,
  type RulesWorkspace,
  type Search,
  UNBOUNDED,
} from "./search.js";

/** Bitsets over all baskets are built if no frequent item is rarer than one basket in this many. */
const BITSETS_UP_TO = 32;

/** An item is then still projected if it is rarer than one in this many. */
const PROJECTED_FROM = 4;

/** Projected items that make up less of the baskets than this have little before them to skip. */
const LEAST_SORTED_SHARE = 0.25;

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
  readonly highestCount: number = 0;
  /** For each item id, 1 if it is of those that every rule needs one of; undefined if all are. */
  readonly required: Int32Array | undefined;
  readonly #job: MiningJob;
  readonly #baskets: [entries: Pointer, marks: Pointer];
  /** Of the groups of baskets. */
  readonly #ranges: Ranges;
  readonly #rangeCount: number;
  readonly #rangeCounts: Pointer;
  readonly #counts: Int32Array;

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
    const ranges = { total, rangeSize, partials, partialBytes: bytes, scratchBytes: bytes };
    workspace.forEachRange(kernels.countItems, ranges, ...this.#baskets, items);
    kernels.totalCounts(partials, this.#rangeCount, items, this.itemCounts);
    this.#counts = arena.i32(this.itemCounts, items).map((count, id) => sides[id] && count);

    const onSide = { [LEFT]: 0, [RIGHT]: 0, either: 0 };
    for (let id = 0; id < items; id++) {
      const count = this.#counts[id];
      this.highestCount = Math.max(this.highestCount, count);
      onSide.either += count;
      if (sides[id] & LEFT) onSide[LEFT] += count;
      if (sides[id] & RIGHT) onSide[RIGHT] += count;
    }
    const rarer = onSide[LEFT] < onSide[RIGHT] ? LEFT : RIGHT;
    this.required =
      onSide[rarer] < onSide.either ? sides.map((side) => (side & rarer ? 1 : 0)) : undefined;
  }

  /** Ranks the items that reach a count, required and then rare ones first, and indexes them. */
  index({ minCount, kind, maxItems = UNBOUNDED }: Search): Index {
    const { workspace, required } = this;
    const { arena, kernels } = workspace;
    const { entries, marks, total } = this.#job;
    const counts = this.#counts;
    const ids: number[] = [];
    for (let id = 0; id < counts.length; id++) if (counts[id] >= minCount) ids.push(id);
    if (ids.length > maxItems) ids.sort((a, b) => counts[b] - counts[a]).length = maxItems;
    ids.sort((a, b) => (required ? required[b] - required[a] : 0) || counts[a] - counts[b]);
    const frequent = ids.length;
    const [items, rankCounts] = [
      arena.copyInI32(ids),
      arena.copyInI32(ids.map((id) => counts[id])),
    ];
    const ranks = arena.allocate(4 * (counts.length + 1));
    arena.i32(ranks, counts.length + 1).fill(-1);
    for (let rank = 0; rank < frequent; rank++) arena.setI32(ranks, ids[rank], rank);

    const dense = ids.every((id) => counts[id] * BITSETS_UP_TO >= total);
    const projectedBelow = dense ? Math.ceil(total / PROJECTED_FROM) : UNBOUNDED;
    let [occurring, projected] = [0, 0];
    for (const id of ids) {
      occurring += counts[id];
      if (counts[id] < projectedBelow) projected += counts[id];
    }
    const bytes = kernels.bitsetBytes(total);
    const bitsets = dense ? arena.allocate(frequent * bytes) : 0;
    const packed = projected && arena.allocate(4 * (entries.length + marks.length + 16));
    const occurrences = projected && arena.allocate(4 * occurring);
    // On sparse data closedness is tested in the baskets; see assembly/rules/closure.ts.
    const wholeBaskets =
      kind === "maximal" ||
      (dense && (kind === "closed" || projected < LEAST_SORTED_SHARE * occurring));

    const { total: groups, rangeSize } = this.#ranges;
    const count = this.#rangeCount;
    const partials = arena.allocate(4 * count * frequent);
    kernels.placeOccurrences(this.#rangeCounts, count, counts.length, items, frequent, partials);
    workspace.forEachRange(
      kernels.indexBaskets,
      {
        total: groups,
        rangeSize,
        partials,
        partialBytes: 4 * frequent,
        scratchBytes: 4 * (frequent + 9),
      },
      ...this.#baskets,
      ...[ranks, frequent, bitsets, bytes, packed, occurrences, Number(wholeBaskets)],
    );
    const ends = partials + 4 * (count - 1) * frequent;
    const packedLength = occurring + Math.min(total, occurring);
    return {
      ids,
      frequent,
      required: required ? ids.filter((id) => required[id]).length : frequent,
      packedLength,
      projectedLength: projected && packedLength,
      open: (miner) =>
        kernels.openMiner(
          ...[miner, total, frequent, items, rankCounts],
          ...[packed, occurrences, ends, bitsets, projectedBelow],
        ),
    };
  }
}
