import { QuernError } from "../core/error.js";
import { grouped } from "../core/refusal.js";
import type { Database } from "./database.js";
import { CANDIDATES_PER_RESULT, ifItFits, type MiningJob, Overflow } from "./search.js";

/** Remedies are tried under this limit at most, so that finding them is quick. */
const TRIAL_LIMIT = 200_000;
const MAX_TRIED_LENGTH = 6;
const COUNT_TRIALS = 5;

/** Runs a job. If it overflows, the error names a length and a count that have been tried and fit. */
export function withAdvice<Job extends MiningJob, Result>(
  database: Database,
  job: Job,
  run: (job: Job) => Result,
  otherRemedies: string,
): Result {
  const { arena } = database.workspace;
  try {
    return arena.scoped(() => run(job));
  } catch (error) {
    if (!(error instanceof Overflow)) throw error;
    const limit = Math.min(job.limit, TRIAL_LIMIT);
    const fits = (change: Partial<MiningJob>): boolean =>
      ifItFits(() => arena.scoped(() => run({ ...job, limit, ...change }))) !== undefined;
    const remedies = [fittingLength(job, fits), fittingCount(job, database.highestCount, fits)];
    const tried = remedies.filter(Boolean).join(" would fit, and so would ");
    const what = {
      itemsets: `gives more than ${grouped(job.limit)} itemsets, the option limit`,
      rules: `gives more than ${grouped(job.limit)} rules, the option limit`,
      candidates: `examines more than ${grouped(CANDIDATES_PER_RESULT * job.limit)} candidates, ${CANDIDATES_PER_RESULT} times the option limit`,
      space: `has sets so long that they take more space than the option limit, ${grouped(job.limit)}, allows`,
    }[error.what];
    const verb = remedies.every(Boolean) ? "" : " would fit";
    throw new QuernError(
      "LIMIT",
      `This request ${what}. ${tried ? `${tried}${verb}. ` : ""}` +
        `Raise minSupport or minCount, lower maxLength, ${otherRemedies}, or raise limit.`,
    );
  }
}

type Fits = (change: Partial<MiningJob>) => boolean;

function fittingLength({ minLength, maxLength }: MiningJob, fits: Fits): string | undefined {
  const longest = Math.min(maxLength - 1, minLength + MAX_TRIED_LENGTH);
  let length = minLength - 1;
  while (length < longest && fits({ maxLength: length + 1 })) length++;
  return length >= minLength ? `maxLength: ${length}` : undefined;
}

/** Bisects by ratio, as the counts that matter may be 5 or 50,000. */
function fittingCount(job: MiningJob, highestCount: number, fits: Fits): string | undefined {
  let failing = job.minCount ?? 1;
  let fitting = highestCount + 1;
  for (let trial = 0; trial < COUNT_TRIALS && failing + 1 < fitting; trial++) {
    const minCount = Math.max(failing + 1, Math.floor(Math.sqrt(failing * fitting)));
    if (fits({ minCount })) fitting = minCount;
    else failing = minCount;
  }
  if (fitting > highestCount) return undefined;
  // Half a basket lower, so that the support names this count however it is rounded.
  const support = Number(((fitting - 0.5) / job.total).toPrecision(String(fitting).length + 1));
  return `minCount: ${fitting} (minSupport: ${support})`;
}
