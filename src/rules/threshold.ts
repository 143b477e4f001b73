import { advancePhase, enterPhase } from "../runtime/progress.js";
import type { Database } from "./database.js";
import { cutAt, Expansion } from "./expansion.js";
import { ifItFits, type Search } from "./search.js";
import { type Budget, budgetFor, type Trace, traceSearch } from "./trace.js";

/** A probe may trace this many times what is wanted before it counts as having gone too far. */
const OVERSHOOT = 20;

const USUAL_PROBES = 6;

/** Ties at a chosen count may multiply the result by this before the next count up is taken. */
const MAX_TIES = 10;

/** A count of 1 is no evidence of anything. */
const LEAST_CHOSEN_COUNT = 2;

/** A budget on the miner's work alone: the trace of any number of tied sets is short. */
export function unlimitedSets(limit: number): Budget {
  return { ...budgetFor(limit), sets: Number.POSITIVE_INFINITY };
}

/**
 * A trace that holds the n most frequent sets, or all that reach `search.minCount`. It first tries
 * the count that n single items reach, if there is one. Otherwise it halves the count, which is cheap
 * while that is high. It bisects once a probe has gone too far.
 */
export function traceTop(database: Database, search: Search, n: number, limit: number): Trace {
  const probing = unlimitedSets(OVERSHOOT * n);
  let tooFew = Math.max(database.highestCount, search.minCount) + 1;
  let tooMany = search.minCount - 1;
  const ofItems = database.nthItemCount(n);
  enterPhase("choosing a count", 0.5);
  for (let probes = 0; ; probes++) {
    advancePhase("choosing a count", probes / (probes + USUAL_PROBES));
    const middle = Math.max(Math.floor((tooFew + tooMany) / 2), tooMany + 1, 1);
    const minCount = probes === 0 && ofItems > search.minCount ? ofItems : middle;
    const probe = { ...search, minCount };
    const trace =
      minCount === tooFew - 1
        ? traceSearch(database, probe, unlimitedSets(limit))
        : ifItFits(() => traceSearch(database, probe, probing));
    if (!trace) tooMany = minCount;
    else if (trace.sets >= n || minCount === search.minCount) return trace;
    else tooFew = minCount;
    // The count that went too far is now the highest untried, so it gets the whole budget.
    if (tooMany === tooFew - 1) tooMany--;
  }
}

/** The highest count that leaves about n itemsets. */
export function chooseMinCount(
  database: Database,
  search: Omit<Search, "minCount">,
  n: number,
  limit: number,
): number {
  // Maximal sets do not grow in number as the count falls, but the closed ones around them do.
  const kind = search.kind === "maximal" ? "closed" : search.kind;
  const trace = traceTop(database, { ...search, kind, minCount: LEAST_CHOSEN_COUNT }, n, limit);
  const { workspace } = database;
  return workspace.arena.scoped(() => {
    const expansion = new Expansion(
      workspace,
      trace,
      budgetFor(Math.max(limit, MAX_TIES * n)).entries,
    );
    const count = expansion.nthCount(n, database.highestCount);
    const flooded = expansion.count(cutAt(count), MAX_TIES * n) === MAX_TIES * n;
    return flooded && expansion.count(cutAt(count + 1), 1) > 0 ? count + 1 : count;
  });
}
