import { QuernError } from "../core/error.js";
import { grouped } from "../core/refusal.js";
import { aside, option, say, theOption, type Words } from "../core/words.js";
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
  otherRemedies: Words,
): Result {
  const { arena } = database.workspace;
  try {
    return arena.scoped(() => run(job));
  } catch (error) {
    if (!(error instanceof Overflow)) throw error;
    const limit = Math.min(job.limit, TRIAL_LIMIT);
    const fits = (change: Partial<MiningJob>): boolean =>
      ifItFits(() => arena.scoped(() => run({ ...job, limit, ...change }))) !== undefined;
    const [first, second] = [
      fittingLength(job, fits),
      fittingCount(job, database.highestCount, fits),
    ].filter((remedy) => remedy !== undefined);
    const tried = first
      ? [" ", first, " would fit", second ? [", and so would ", second] : [], "."]
      : [];
    const [most, theLimit] = [grouped(job.limit), theOption("limit")];
    const what = {
      itemsets: say`gives more than ${most} itemsets, which is ${theLimit}`,
      rules: say`gives more than ${most} rules, which is ${theLimit}`,
      candidates: say`examines more than ${grouped(CANDIDATES_PER_RESULT * job.limit)} candidates, ${CANDIDATES_PER_RESULT} times ${theLimit}`,
      space: say`has sets so long that they take more space than ${theLimit}, ${most}, allows`,
    }[error.what];
    const usual = say` Raise ${option("minSupport")} or ${option("minCount")}, lower ${option("maxLength")}`;
    throw new QuernError("LIMIT", [
      say`This request ${what}.${tried}`,
      aside(say`${usual}, ${otherRemedies}, or raise ${option("limit")}.`),
    ]);
  }
}

const setting = (name: string, value: number): Words => say`${option(name, `${name}:`)} ${value}`;

type Fits = (change: Partial<MiningJob>) => boolean;

function fittingLength({ minLength, maxLength }: MiningJob, fits: Fits): Words | undefined {
  const longest = Math.min(maxLength - 1, minLength + MAX_TRIED_LENGTH);
  let length = minLength - 1;
  while (length < longest && fits({ maxLength: length + 1 })) length++;
  return length >= minLength ? setting("maxLength", length) : undefined;
}

/** Bisects by ratio, as the counts that matter may be 5 or 50,000. */
function fittingCount(job: MiningJob, highestCount: number, fits: Fits): Words | undefined {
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
  return [setting("minCount", fitting), aside(say` (${setting("minSupport", support)})`)];
}
