import { startSearchArguments } from "../generated/rules-arguments.js";
import { type Pointer, roundUp } from "../runtime/memory/arena.js";
import { advancePhase } from "../runtime/progress.js";
import type { Database, Index } from "./database.js";
import {
  CANDIDATES_PER_RESULT,
  KINDS,
  Overflow,
  type RulesWorkspace,
  type Search,
} from "./search.js";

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

const PAUSED = 1;
const STACK_FULL = 2;

/** What the miners of all threads may take together. Little of it is ever touched. */
const MINERS_BYTES = 1 << 29;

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
  const { workspace } = database;
  const { arena } = workspace;
  return arena.scoped(() => {
    const index = database.index(search);
    // One level of the stack holds a bit for each packed item at most, so this is seldom too small.
    for (let stackBytes = index.packedLength + 1024 * (index.frequent + 1); ; stackBytes *= 4) {
      const trace = arena.scoped(() => mine(workspace, index, search, budget, wanted, stackBytes));
      if (trace) return trace;
    }
  });
}

/** Each thread has a miner, which takes the next branch when it has finished one. */
function mine(
  workspace: RulesWorkspace,
  index: Index,
  search: Search,
  budget: Budget,
  wanted: Pointer,
  stackBytes: number,
): Trace | undefined {
  const { arena, kernels } = workspace;
  const { frequent, required } = index;
  const stateBytes = roundUp(kernels.minerBytes(frequent, index.projectedLength), 64);
  const partialBytes = stateBytes + roundUp(stackBytes, 64);
  const total = Math.min(workspace.threads, Math.ceil(MINERS_BYTES / partialBytes));
  const [from, to] = wanted ? [required, frequent] : [0, required];
  const queue = arena.copyInI32([from, to, 0]);
  const partials = arena.allocate(total * partialBytes);
  const miners = Array.from({ length: total }, (_, i) => {
    const at = partials + i * partialBytes;
    index.open(at);
    kernels.startSearch(
      ...startSearchArguments({
        block: at,
        queue,
        kind: KINDS.indexOf(search.kind),
        minCount: search.minCount,
        minLength: search.minLength,
        maxLength: search.maxLength,
        wanted,
        stack: at + stateBytes,
        stackBytes,
      }),
    );
    return { at, chunks: [] as Int32Array[] };
  });

  const ranges = { total, rangeSize: 1, partials, partialBytes };
  for (let entries = 0; ; ) {
    arena.setI32(queue, 2, 0);
    workspace.forEachRange(kernels.mine, ranges, budget.sets);
    let [sets, candidates, status] = [0, 0, 0];
    for (const { at, chunks } of miners) {
      const taken = kernels.takeTrace(at);
      if (taken > 0) chunks.push(arena.i32(kernels.traceOf(at) >>> 0, 3 * taken).slice());
      entries += taken;
      sets += kernels.setsFound(at);
      candidates += kernels.candidatesCounted(at);
      status = Math.max(status, kernels.statusOf(at));
    }
    if (status === STACK_FULL) return undefined;
    if (sets > budget.sets) throw new Overflow("itemsets");
    if (entries > budget.entries) throw new Overflow("space");
    if (candidates > budget.candidates) throw new Overflow("candidates");
    if (status !== PAUSED) {
      const traces = miners.map(({ chunks }) => chunks).filter((chunks) => chunks.length > 0);
      const chunks = traces.length > 1 ? [inBranchOrder(traces.flat(), index.ids)] : traces.flat();
      return { search, chunks, sets, longestPath: frequent };
    }
    advancePhase("mining", (arena.i32At(queue) - from) / (to - from + total));
  }
}

/** The trace that one miner would have left. A branch opens with its item, first on the path. */
function inBranchOrder(chunks: Int32Array[], ids: number[]): Int32Array {
  const places = new Int32Array(ids.reduce((a, b) => Math.max(a, b)) + 1);
  let branch = 0;
  for (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += 3) {
      if (chunk[at] >> 2 === 0) branch = chunk[at + 1];
      places[branch] += 3;
    }
  }
  let next = 0;
  for (const id of ids) {
    next += places[id];
    places[id] = next - places[id];
  }
  const ordered = new Int32Array(next);
  for (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += 3) {
      if (chunk[at] >> 2 === 0) next = places[chunk[at + 1]];
      ordered[next++] = chunk[at];
      ordered[next++] = chunk[at + 1];
      ordered[next++] = chunk[at + 2];
    }
  }
  return ordered;
}
