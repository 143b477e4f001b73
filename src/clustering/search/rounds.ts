// A round gathers the rows into clumps, runs many trials on those, and enters the best few in the
// contest on all rows. Clumps rank optima only roughly, so the trials are short and varied.
import { advancePhase } from "../../runtime/progress.js";
import { Lloyd } from "../kmeans/lloyd.js";
import type { Random } from "../random.js";
import type { ClusteringWorkspace } from "../space/rows.js";
import { type Space, widened } from "../space/space.js";
import type { Contest } from "./contest.js";
import { clumpsOf, importanceSample } from "./summary.js";
import { areAlike, meansOf, type Outcome, runTrials, seedsFor } from "./trials.js";

const ROUNDS = 2;

/** Few rows are quick to search, and have many optima that are nearly as good. */
const FEW_ROWS = 1000;
const ROUNDS_OF_FEW = 4;

/** Clumps of more rows in fewer columns rank the optima better once Lloyd's iteration has rounded them. */
const ROUGH = { rows: 3000, columns: 32 };
const CLUMP_ITERATIONS = 2;

/** Where runs are costly, the clumps are of a sample with this many rows for each. */
const SAMPLED_PER_CLUMP = 12;

/** Up to twice as many rows as clumps are searched as they are. */
const CLUMPS = { least: 64, perCenter: 8, most: 1024 };

/** Trials · k, within bounds. */
const TRIALS = { timesK: 200, least: 4, most: 16 };
const SWAPS_PER_CENTER = 0.3;

/** Finalists are within this share of the best trial's inertia, and have less than this in common. */
const FINALISTS = 3;
const MARGIN = 0.02;
const ALIKE = 0.9;

/** A round with one finalist is the last, unless it gains this share of the inertia. */
const SURPRISE = 0.001;

export function hasRoughClumps({ rows, columns }: Space): boolean {
  return rows >= ROUGH.rows && columns <= ROUGH.columns;
}

/** Whether the last round still left a doubt. Where runs are `costly`, a round has one finalist. */
export function playRounds(
  workspace: ClusteringWorkspace,
  contest: Contest,
  space: Space,
  random: Random,
  costly: boolean,
): boolean {
  const rounds = space.rows < FEW_ROWS ? ROUNDS_OF_FEW : ROUNDS;
  for (let round = 0; round < rounds; round++) {
    advancePhase("searching", round / rounds);
    const before = contest.best.inertia;
    const contested = workspace.arena.scoped(() =>
      playRound(workspace, contest, space, random, costly),
    );
    if ((costly || !contested) && contest.best.inertia >= (1 - SURPRISE) * before) return false;
  }
  return true;
}

/** Whether unlike partitions came close. */
function playRound(
  workspace: ClusteringWorkspace,
  contest: Contest,
  space: Space,
  random: Random,
  costly: boolean,
): boolean {
  const k = contest.best.centers.length / space.columns;
  const size = Math.min(CLUMPS.most, CLUMPS.least + CLUMPS.perCenter * k);
  const gathered = (): Lloyd => {
    const [all, rows] = [contest.winner(), SAMPLED_PER_CLUMP * size];
    if (!costly || hasRoughClumps(space) || space.rows < 2 * rows) return all;
    const sample = new Lloyd(workspace, importanceSample(workspace, all, rows, random), k);
    sample.writeCenters(contest.best.centers);
    sample.assign();
    return sample;
  };
  const clumps =
    space.rows <= Math.min(CLUMPS.most, 2 * size)
      ? { ...widened(workspace, space), inside: 0 }
      : clumpsOf(
          workspace,
          gathered(),
          size,
          random,
          hasRoughClumps(space) && !costly ? CLUMP_ITERATIONS : 0,
        );
  const trials = Math.max(TRIALS.least, Math.min(TRIALS.most, Math.round(TRIALS.timesK / k)));
  const swaps = Math.round(1 + SWAPS_PER_CENTER * k);
  const [outcomes] = runTrials(
    workspace,
    clumps,
    { leastK: k, mostK: k, seeds: seedsFor(k), trials, swaps },
    random,
  );
  const finalists: Outcome[] = [];
  for (const outcome of outcomes) {
    const [{ inertia: least }] = outcomes;
    if (outcome.inertia - least > MARGIN * (least + clumps.inside)) break;
    if (finalists.some((other) => areAlike(other, outcome, ALIKE))) continue;
    if (finalists.length === (clumps.inside > 0 && !costly ? FINALISTS : 1)) return true;
    finalists.push(outcome);
    contest.enter(meansOf(workspace, clumps, outcome));
  }
  return finalists.length > 1;
}
