import { option, say } from "../core/words.js";
import { enterPhase } from "../runtime/progress.js";
import { withAdvice } from "./advice.js";
import { type Database, withDatabase } from "./database.js";
import { generateRules, type RuleFilter, tableSets } from "./generation.js";
import { DEFAULT_ITEMSETS, lengthsOf, mineItemsets } from "./itemset-mining.js";
import { type Measure, meritsBy, type RuleTable } from "./measures.js";
import { bestIndices } from "./ordering.js";
import { type FlatPartners, minePartners } from "./partner-mining.js";
import {
  concatenate,
  type FlatItemsets,
  type MiningJob,
  type Records,
  type RulesWorkspace,
} from "./search.js";
import { chooseMinCount } from "./threshold.js";

/** Keeps the best rules by a measure, in that order. */
export interface Selection {
  readonly by: Measure;
  readonly top: number;
}

export interface RuleJob extends MiningJob, RuleFilter {
  readonly selection: Selection | undefined;
  readonly withFisher: boolean;
}

export interface FlatRules {
  readonly itemsets: FlatItemsets;
  readonly table: RuleTable;
  readonly found: number;
  readonly partners: FlatPartners | undefined;
}

const FISHER_RANGE = 4096;

export function runRules(job: RuleJob): FlatRules {
  return withDatabase(job, (database) => {
    const { workspace } = database;
    const remedies = say`raise ${option("minConfidence")}, set ${option("maxConsequent")} or ${option("consequent")}`;
    const { itemsets, rules } = withAdvice(
      database,
      job,
      (tried) => findRules(database, tried),
      remedies,
    );
    let table: RuleTable = { rules, counts: itemsets.counts, total: job.total, fisher: undefined };
    const { selection } = job;
    if (selection)
      table = select(selection.by === "fisher" ? withFisher(workspace, table) : table, selection);
    if (job.withFisher) table = withFisher(workspace, table);
    const partners = hasPartners(job) ? findPartners(database, job, itemsets.minCount) : undefined;
    return { itemsets, table, found: rules.length / 3, partners };
  });
}

/** Partners are rules of two items, below any count that a user could have set. */
function hasPartners({ minCount, minLength, maxLength }: RuleJob): boolean {
  return minCount === undefined && minLength <= 2 && maxLength >= 2;
}

function findPartners(
  database: Database,
  job: RuleJob,
  rulesCount: number,
): FlatPartners | undefined {
  enterPhase("making rules", 0.95);
  const { ids, table } = minePartners(database, job, rulesCount);
  if (ids.length === 0) return undefined;
  return { ids, table: job.withFisher ? withFisher(database.workspace, table) : table };
}

function findRules(
  database: Database,
  job: RuleJob,
): { itemsets: FlatItemsets; rules: Int32Array } {
  const { workspace, required } = database;
  const top = job.selection?.top ?? 0;
  const wanted = Math.max(DEFAULT_ITEMSETS, top <= job.limit ? top : 0);
  const minCount = job.minCount ?? chooseMinCount(database, job, wanted, job.limit);
  const search = { ...job, minCount, minLength: 1 }; // a rule needs the counts of its short sides
  enterPhase("mining", hasPartners(job) ? 0.6 : 0.7);
  const sources = mineItemsets(database, search, job.limit);
  let records: Records = sources;
  if (required) {
    // Only sets with a required item were mined. Their other sides are counted in a second search.
    const others = workspace.arena.scoped(() =>
      mineItemsets(database, search, job.limit, tableSets(workspace, sources, required).table),
    );
    records = append(sources, others);
  }
  enterPhase("making rules", hasPartners(job) ? 0.65 : 0.95);
  const rules = generateRules(database, records, sources.parents.length, job);
  const shown = required || job.minLength > 1 ? longEnough(sources, job.minLength) : undefined;
  return { itemsets: { ...records, minCount, shown }, rules };
}

function append(first: Records, second: Records): Records {
  const shift = first.parents.length;
  const parents = second.parents.map((parent) => (parent < 0 ? parent : parent + shift));
  return {
    parents: concatenate([first.parents, parents]),
    items: concatenate([first.items, second.items]),
    counts: concatenate([first.counts, second.counts]),
  };
}

function longEnough({ parents }: Records, minLength: number): Int32Array {
  const lengths = lengthsOf(parents);
  return lengths.map((_, record) => record).filter((record) => lengths[record] >= minLength);
}

/** Of equally good rules, the more frequent comes first. */
function select(table: RuleTable, { by, top }: Selection): RuleTable {
  const { rules, fisher } = table;
  const order = bestIndices(
    meritsBy(by, table),
    top,
    (a, b) => rules[3 * b + 2] - rules[3 * a + 2],
  );
  const kept = new Int32Array(3 * order.length);
  for (let i = 0; i < kept.length; i++) kept[i] = rules[3 * order[Math.floor(i / 3)] + (i % 3)];
  return { ...table, rules: kept, fisher: fisher && Float64Array.from(order, (i) => fisher[i]) };
}

function withFisher(workspace: RulesWorkspace, table: RuleTable): RuleTable {
  if (table.fisher) return table;
  const { arena, kernels } = workspace;
  const total = table.rules.length / 3;
  return arena.scoped(() => {
    const [rules, counts] = [arena.copyInI32(table.rules), arena.copyInI32(table.counts)];
    const pValues = arena.allocate(8 * total);
    workspace.forEachRange(
      kernels.fisherTests,
      { total, rangeSize: FISHER_RANGE },
      rules,
      counts,
      table.total,
      pValues,
    );
    return { ...table, fisher: arena.f64(pValues, total).slice() };
  });
}
