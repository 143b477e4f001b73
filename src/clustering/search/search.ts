// The search beyond the first local optimum. Its effort is counted in trials and breaths, never in
// time or in a kernel's costs, so results repeat and tuning cannot change them.

import { Lloyd } from "../kmeans/lloyd.js";
import { distinctRows } from "../space/distinct.js";
import type { ClusteringWorkspace } from "../space/rows.js";
import type { Space } from "../space/space.js";
import { breathDepth, breathe, type ScoredCenters } from "./breathing.js";
import { Contest } from "./contest.js";
import { bestOnLine } from "./line.js";
import { hasRoughClumps, playRounds } from "./rounds.js";
import type { Searcher } from "./searcher.js";
import { seedCenters } from "./seeding.js";
import { importanceSample } from "./summary.js";

/** The last run on a sample stops once an iteration gains this share of the inertia. */
const SAMPLE_PRECISION = 1e-7;

/** A search takes this share of the rows, within these bounds for each centre. */
const SEARCH_SHARE = 1 / 6;
const SEARCH_ROWS_PER_CENTER = [400, 3000];
const LEAST_SEARCH_ROWS = 16_000;

/** In rows · columns · k. */
const LARGE_WORK = 2e8;
const COSTLY_WORK = 1e8;

/** From here clumps would be too many for a table of their distances, and the search breathes. */
export const breathes = (k: number): boolean => k > 128;

/** Breaths · rows · k · (columns + the overhead of a pair), within bounds. */
const BREATHS = { work: 1.2e9, least: 1, most: 30 };
const PAIR_WORK = 30;

/** Optima that clumps cannot tell apart are left to a few breaths on the rows. */
const LAST_BREATHS = { centersEach: 5, most: 4 };

/** Lloyd's iteration with room to breathe, on a space that has at least k distinct points. */
export function lloydFor(workspace: ClusteringWorkspace, space: Space, k: number): Lloyd {
  const depth = !breathes(k) && !hasRoughClumps(space) ? 0 : breathDepth(k);
  return new Lloyd(workspace, space, distinctRows(workspace, space, k + depth).length);
}

/** Whether the last millionths of the inertia would cost more than anyone wants to wait for. */
export function isLarge(space: Space, k: number): boolean {
  return isSampled(space, k) || space.rows * space.columns * k > LARGE_WORK;
}

/** Whether a search of this space works on a sample of it. */
function isSampled({ rows }: Space, k: number): boolean {
  return rows > 2 * searchRows(rows, k);
}

function searchRows(rows: number, k: number): number {
  const [least, most] = SEARCH_ROWS_PER_CENTER;
  return Math.max(LEAST_SEARCH_ROWS, least * k, Math.min(most * k, SEARCH_SHARE * rows));
}

/** Good centres for the space of `whole`. They are no worse than a run from `seedCenters`, or from `given`. */
export function search(
  searcher: Searcher,
  whole: Lloyd,
  k: number,
  given?: Float64Array,
  start?: Float64Array,
): Float64Array {
  const { workspace, random, maxIterations } = searcher;
  const onLine = bestOnLine(workspace, whole, k);
  if (onLine?.certain) return onLine.centers;
  const seeds = start ?? seedCenters(searcher, whole.space, k);
  const rival = given ?? onLine?.centers;
  if (!isSampled(whole.space, k)) return improve(searcher, whole, seeds, rival).centers;
  whole.writeCenters(seeds);
  whole.assign();
  return workspace.arena.scoped(() => {
    const size = searchRows(whole.space.rows, k);
    const sample = lloydFor(workspace, importanceSample(workspace, whole, size, random), k);
    const { centers, inertia } = improve(searcher, sample, whole.readCenters(), rival);
    // The last, slow approach to the optimum is far cheaper here than on the whole.
    sample.writeCenters(centers);
    sample.run({ maxIterations, moved: 0, saved: SAMPLE_PRECISION * inertia });
    return sample.readCenters();
  });
}

function improve(
  { workspace, random, maxIterations, effort = 1 }: Searcher,
  lloyd: Lloyd,
  start: Float64Array,
  rival: Float64Array | undefined,
): ScoredCenters {
  const { space } = lloyd;
  const k = start.length / space.columns;
  const contest = new Contest(
    lloyd,
    maxIterations,
    start,
    isLarge(space, k) || space.precision !== undefined,
  );
  if (k === 1 || contest.best.inertia === 0) return contest.best;
  if (rival) contest.enter(rival);
  if (breathes(k)) {
    const affordable = (effort * BREATHS.work) / (space.rows * k * (space.columns + PAIR_WORK));
    const breaths = Math.max(BREATHS.least, Math.min(BREATHS.most, affordable));
    return breathe(contest.winner(), random, maxIterations, breaths);
  }
  const costly = space.rows * space.columns * k > COSTLY_WORK;
  const doubtful = playRounds(workspace, contest, space, random, costly);
  if (!doubtful || costly || !hasRoughClumps(space)) return contest.best;
  const breaths = Math.min(LAST_BREATHS.most, Math.floor(k / LAST_BREATHS.centersEach));
  return breathe(contest.winner(), random, maxIterations, breaths);
}
