import type { Pointer } from "../runtime/arena.js";
import type { Database } from "./database.js";
import { CANDIDATES_PER_RESULT, KINDS, Overflow, type Search } from "./search.js";

/** The miner's compact output; see assembly/rules/trace.ts. */
export interface Trace {
  readonly search: Search;
  readonly chunks: Int32Array[];
  /** The itemsets that it stands for. */
  readonly sets: number;
  readonly longestPath: number;
}

/** Past any of these a search overflows. */
export interface Budget {
  readonly sets: number;
  readonly entries: number;
  readonly candidates: number;
}

/** Records that only lead to results are bounded too: a few for each result, above a floor. */
export function budgetFor(limit: number): Budget {
  return { sets: limit, entries: 3 * limit + 100_000, candidates: CANDIDATES_PER_RESULT * limit };
}

const DONE = 0;
const STACK_FULL = 2;

/**
 * Mines the itemsets that hold a required item. Given a table of `wanted` sets, it mines instead
 * those of them that hold none.
 */
export function traceSearch(
  database: Database,
  search: Search,
  budget: Budget,
  wanted: Pointer = 0,
): Trace {
  const { arena, kernels } = database.workspace;
  const { kind, minCount, minLength, maxLength } = search;
  return arena.scoped(() => {
    const { miner, frequent, required, packedLength } = database.index(search);
    const [from, to] = wanted ? [required, frequent] : [0, required];
    const attempt = (stackBytes: number): Trace | undefined => {
      const stack = arena.allocate(stackBytes);
      kernels.startSearch(
        miner,
        from,
        to,
        KINDS.indexOf(kind),
        minCount,
        minLength,
        maxLength,
        wanted,
        stack,
        stackBytes,
      );
      const chunks: Int32Array[] = [];
      for (let entries = 0; ; ) {
        const status = kernels.mine(miner, budget.sets);
        if (status === STACK_FULL) return undefined;
        const taken = kernels.takeTrace(miner);
        const sets = kernels.setsFound(miner);
        entries += taken;
        if (sets > budget.sets) throw new Overflow("itemsets");
        if (entries > budget.entries) throw new Overflow("space");
        if (kernels.candidatesCounted(miner) > budget.candidates) throw new Overflow("candidates");
        if (taken > 0) chunks.push(arena.i32(kernels.traceOf(miner) >>> 0, 3 * taken).slice());
        if (status === DONE) return { search, chunks, sets, longestPath: frequent };
      }
    };
    // One level of the stack holds a bit for each packed item at most, so this is seldom too small.
    for (let stackBytes = packedLength + 1024 * (frequent + 1); ; stackBytes *= 4) {
      const trace = arena.scoped(() => attempt(stackBytes));
      if (trace) return trace;
    }
  });
}
