import { expandArguments } from "../generated/rules-arguments.js";
import type { Pointer } from "../runtime/memory/arena.js";
import {
  type FlatItemsets,
  leastPassing,
  Overflow,
  type RulesWorkspace,
  UNBOUNDED,
} from "./search.js";
import type { Trace } from "./trace.js";

/** Keeps the sets above `count`, and at it those shorter than `length` and `quota` of that length. */
interface Cut {
  readonly count: number;
  readonly length: number;
  readonly quota: number;
}

export function cutAt(count: number): Cut {
  return { count, length: UNBOUNDED, quota: UNBOUNDED };
}

type Output = Record<"parents" | "items" | "counts" | "shown", Pointer>;
const COUNT_ONLY: Output = { parents: 0, items: 0, counts: 0, shown: 0 };

/** A trace in the arena, to be counted and spelled out. */
export class Expansion {
  readonly #workspace: RulesWorkspace;
  readonly #trace: Trace;
  readonly #maxRecords: number;
  readonly #block: Pointer;
  readonly #entries: Pointer;
  readonly #entryCount: number;

  constructor(workspace: RulesWorkspace, trace: Trace, maxRecords: number) {
    const { arena, kernels } = workspace;
    this.#workspace = workspace;
    this.#trace = trace;
    this.#maxRecords = maxRecords;
    this.#block = arena.allocate(kernels.expansionBytes(trace.longestPath));
    this.#entryCount = trace.chunks.reduce((sum, chunk) => sum + chunk.length / 3, 0);
    this.#entries = arena.allocate(12 * this.#entryCount);
    let at = this.#entries;
    for (const chunk of trace.chunks) {
      arena.writeI32(at, chunk);
      at += chunk.byteLength;
    }
  }

  /** The number of sets that a cut keeps, counted no further than `most`. */
  count(cut: Cut, most: number): number {
    return this.#expand(cut, most, COUNT_ONLY).sets;
  }

  /** The count of the nth most frequent set; the search's own if there are fewer. */
  nthCount(n: number, highestCount: number): number {
    const tooFew = (count: number): boolean => this.count(cutAt(count + 1), n) < n;
    return leastPassing(this.#trace.search.minCount, highestCount, tooFew);
  }

  /** The cut that keeps the n most frequent sets, and of equally frequent ones the shortest. */
  topCut(n: number, highestCount: number): Cut {
    const count = this.nthCount(n, highestCount);
    const upTo = (length: number): number => this.count({ ...cutAt(count), length }, n);
    const length = leastPassing(1, this.#trace.longestPath, (length) => upTo(length) >= n);
    return { count, length, quota: n - upTo(length - 1) };
  }

  /** The itemsets, or those of them that a cut keeps. */
  records(cut?: Cut): FlatItemsets {
    const { arena } = this.#workspace;
    const { search, sets: traced } = this.#trace;
    const allShown = !cut && search.kind === "all" && search.minLength === 1;
    const used = cut ?? cutAt(0);
    const { records, sets } = allShown
      ? { records: traced, sets: traced }
      : this.#expand(used, UNBOUNDED, COUNT_ONLY);
    const [parents, items, counts] = [0, 1, 2].map(() => arena.allocate(4 * records));
    const shown = allShown ? 0 : arena.allocate(4 * sets);
    this.#expand(used, UNBOUNDED, { parents, items, counts, shown });
    return {
      minCount: search.minCount,
      parents: arena.i32(parents, records).slice(),
      items: arena.i32(items, records).slice(),
      counts: arena.i32(counts, records).slice(),
      shown: allShown ? undefined : arena.i32(shown, sets).slice(),
    };
  }

  #expand(cut: Cut, maxSets: number, output: Output): { records: number; sets: number } {
    const { arena, kernels } = this.#workspace;
    const { search, longestPath } = this.#trace;
    kernels.expand(
      ...expandArguments({
        block: this.#block,
        longestPath,
        trace: this.#entries,
        entries: this.#entryCount,
        minLength: search.minLength,
        maxLength: search.maxLength,
        cutCount: cut.count,
        cutLength: cut.length,
        cutQuota: cut.quota,
        maxSets,
        maxRecords: this.#maxRecords,
        ...output,
      }),
    );
    const records = arena.i32At(this.#block);
    if (records > this.#maxRecords) throw new Overflow("space");
    return { records, sets: arena.i32At(this.#block, 1) };
  }
}
