import type { Pointer } from "../runtime/arena.js";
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

/** A miner that has been given the frequent items. */
export interface Index {
  readonly miner: Pointer;
  readonly frequent: number;
  /** The first ranks, which are the required items. */
  readonly required: number;
  readonly packedLength: number;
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
  readonly #entries: Pointer;
  readonly #counts: Int32Array;

  constructor(workspace: RulesWorkspace, job: MiningJob) {
    const { arena, kernels } = workspace;
    const { entries, sides } = job;
    this.workspace = workspace;
    this.#job = job;
    this.#entries = arena.copyInI32(entries);
    this.itemCounts = arena.allocate(4 * (sides.length + 1));
    const lastSeen = arena.allocate(4 * sides.length);
    kernels.countItems(this.#entries, entries.length, sides.length, this.itemCounts, lastSeen);
    this.#counts = arena.i32(this.itemCounts, sides.length).map((count, id) => sides[id] && count);

    const onSide = { [LEFT]: 0, [RIGHT]: 0, either: 0 };
    for (let id = 0; id < sides.length; id++) {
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
  index({ minCount, kind }: Search): Index {
    const { arena, kernels } = this.workspace;
    const { entries, total } = this.#job;
    const counts = this.#counts;
    const { required } = this;
    const ids: number[] = [];
    for (let id = 0; id < counts.length; id++) if (counts[id] >= minCount) ids.push(id);
    ids.sort((a, b) => (required ? required[b] - required[a] : 0) || counts[a] - counts[b]);
    const frequent = ids.length;

    const ranks = arena.allocate(4 * (counts.length + 1));
    const starts = arena.allocate(4 * frequent);
    arena.i32(ranks, counts.length + 1).fill(-1);
    let occurrenceCount = 0;
    let rarest = total;
    ids.forEach((id, rank) => {
      arena.setI32(ranks, id, rank);
      arena.setI32(starts, rank, occurrenceCount);
      occurrenceCount += counts[id];
      rarest = Math.min(rarest, counts[id]);
    });

    // The projection copies baskets 16 values at a time.
    const packed = arena.allocate(4 * (occurrenceCount + Math.min(total, occurrenceCount) + 18));
    const packedLength = kernels.packBaskets(this.#entries, entries.length, ranks, packed);
    let bitsets = 0;
    let projectedBelow = UNBOUNDED;
    if (rarest * BITSETS_UP_TO >= total) {
      bitsets = arena.allocate(frequent * kernels.bitsetBytes(total));
      kernels.fillBitsets(packed, packedLength, total, frequent, bitsets);
      projectedBelow = Math.ceil(total / PROJECTED_FROM);
    }
    const projects = rarest < projectedBelow;
    const occurrences = arena.allocate(projects ? 4 * occurrenceCount : 0);
    if (projects) {
      const scratch = arena.allocate(4 * (frequent + 16));
      // On sparse data closedness is tested in the baskets; see assembly/rules/closure.ts.
      const wholeBaskets = kind === "maximal" || (kind === "closed" && bitsets !== 0);
      kernels.fillOccurrences(
        packed,
        packedLength,
        Number(wholeBaskets),
        starts,
        occurrences,
        scratch,
      );
    }

    const miner = arena.allocate(kernels.minerBytes(frequent, projects ? packedLength : 0));
    const items = arena.copyInI32(ids);
    const rankCounts = arena.copyInI32(ids.map((id) => counts[id]));
    kernels.openMiner(
      miner,
      total,
      frequent,
      items,
      rankCounts,
      packed,
      occurrences,
      starts,
      bitsets,
      projectedBelow,
    );
    return {
      miner,
      frequent,
      required: required ? ids.filter((id) => required[id]).length : frequent,
      packedLength,
    };
  }
}
