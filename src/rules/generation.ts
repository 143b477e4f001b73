import { openGeneratorArguments } from "../generated/rules-arguments.js";
import { type Pointer, roundUp } from "../runtime/memory/arena.js";
import { advancePhase } from "../runtime/progress.js";
import { rangeCount } from "../runtime/threads/round.js";
import type { Database } from "./database.js";
import {
  CANDIDATES_PER_RESULT,
  concatenate,
  type MiningJob,
  Overflow,
  type Records,
  type RulesWorkspace,
} from "./search.js";

/** What a rule must meet. */
export interface RuleFilter {
  readonly minConfidence: number;
  readonly minLift: number;
  readonly maxConsequent: number;
  readonly prune: boolean;
}

/** Itemsets in the arena, with a table to look them up. */
export interface Lookup {
  readonly table: Pointer;
  readonly parents: Pointer;
  readonly items: Pointer;
}

const RANGE_RECORDS = 512;
const ROUND_RECORDS = 16 * RANGE_RECORDS;
const HEADER_BYTES = 16;
const RULE_BYTES = 12;

/**
 * Tables the records. With `omitted` it tables what is left of each without those items, and
 * clashes are harmless; otherwise a clash, one in 2^32 for each record, takes another salt.
 */
export function tableSets(
  { arena, kernels }: RulesWorkspace,
  records: Records,
  omitted?: Int32Array,
): Lookup {
  const { length } = records.parents;
  const parents = arena.copyInI32(records.parents);
  const items = arena.copyInI32(records.items);
  const table = arena.allocate(kernels.setTableBytes(length));
  arena.scoped(() => {
    const hashes = arena.allocate(8 * length);
    const flags = omitted ? arena.copyInI32(omitted) : 0;
    let salt = 1;
    while (kernels.fillSetTable(table, parents, items, length, flags, salt, hashes) > 0 && !omitted)
      salt += 2;
  });
  return { table, parents, items };
}

/** The rules of the first `sources` records, three numbers each. All their subsets are records. */
export function generateRules(
  database: Database,
  records: Records,
  sources: number,
  job: MiningJob & RuleFilter,
): Int32Array {
  const { workspace } = database;
  const { arena, kernels } = workspace;
  const { table, parents, items } = tableSets(workspace, records);
  const generator = arena.allocate(kernels.generatorBytes());
  const [counts, sides] = [arena.copyInI32(records.counts), arena.copyInI32(job.sides)];
  kernels.openGenerator(
    ...openGeneratorArguments({
      ...job,
      block: generator,
      table,
      parents,
      items,
      counts,
      sides,
      itemCounts: database.itemCounts,
      prune: Number(job.prune),
    }),
  );
  const scratchBytes = kernels.splitScratchBytes();
  const left = { rules: job.limit, splits: CANDIDATES_PER_RESULT * job.limit };

  if (sources > 0) {
    const partials = arena.allocate(8 * rangeCount(sources, ROUND_RECORDS));
    const ranges = {
      total: sources,
      rangeSize: ROUND_RECORDS,
      partials,
      partialBytes: 8,
      scratchBytes,
    };
    workspace.forEachRange(kernels.forecastSplits, ranges, generator);
    if (workspace.sumPartials(ranges)[0] > left.splits) throw new Overflow("candidates");
  }

  const chunks: Int32Array[] = [];
  let capacity = 8 * RANGE_RECORDS;
  /** Takes the rules of one round, or raises the capacity and gives false. */
  const takeRound = (first: number): boolean => {
    const total = Math.min(ROUND_RECORDS, sources - first);
    const partialBytes = roundUp(HEADER_BYTES + RULE_BYTES * capacity, 64);
    const count = rangeCount(total, RANGE_RECORDS);
    const partials = arena.allocate(count * partialBytes);
    const ranges = { total, rangeSize: RANGE_RECORDS, partials, partialBytes, scratchBytes };
    workspace.forEachRange(
      kernels.generateRules,
      ranges,
      generator,
      first,
      capacity,
      left.rules,
      left.splits,
    );
    const outputs = Array.from({ length: count }, (_, range) => partials + range * partialBytes);
    const found = outputs.map((output) => arena.f64At(output));
    const rules = found.reduce((sum, rules) => sum + rules);
    const splits = outputs.reduce((sum, output) => sum + arena.f64At(output, 1), 0);
    if (rules > left.rules) throw new Overflow("rules");
    if (splits > left.splits) throw new Overflow("candidates");
    if (Math.max(...found) > capacity) {
      capacity = 2 * Math.max(...found);
      return false;
    }
    left.rules -= rules;
    left.splits -= splits;
    chunks.push(
      ...outputs.map((at, range) => arena.i32(at + HEADER_BYTES, 3 * found[range]).slice()),
    );
    return true;
  };
  for (let first = 0; first < sources; ) {
    if (arena.scoped(() => takeRound(first))) first += ROUND_RECORDS;
    advancePhase("making rules", first / sources);
  }
  return concatenate(chunks);
}
