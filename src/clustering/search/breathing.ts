import { advancePhase } from "../../runtime/progress.js";
import type { Lloyd, Run, Stopping } from "../kmeans/lloyd.js";
import type { Random } from "../random.js";

/** Centres in the space that is clustered, row after row. */
export interface ScoredCenters {
  readonly centers: Float64Array;
  readonly inertia: number;
}

/** The most centres that one breath adds and removes. */
export function breathDepth(k: number): number {
  return Math.min(k, Math.max(5, Math.ceil(k / 12)));
}

/** A breath counts as a success if it gains this share of the inertia. */
const LEAST_GAIN = 1e-4;

/** Breathing ends where every centre is worth this many times all that the deepest breath added. */
const CLEAR_WORTH = 4;

/** Within a search, a run stops once an iteration gains less than this share. */
const precisionOf = ({ space }: Lloyd): number => space.precision ?? 5e-5;

/**
 * A new centre starts just beside the old one, which halves the cluster; in many columns one put on
 * a row would keep that row alone. That is wanted only for a row with this share of the error.
 */
const NUDGE = 0.01;
const OUTLYING = 0.1;

/** With clusters this small on average, single rows are moved after every run; means of rows are not. */
const SMALL_CLUSTER = 100;
const MAX_TRANSFER_PASSES = 8;

/** Such moves gain less than this share of the inertia. */
const POLISH_GAIN = 0.05;

/** The most rows · columns · k of all their passes. */
const POLISH_WORK = 1e9;

/** Runs from the present centres, just far enough to compare the outcome with an inertia. */
export function settle(
  lloyd: Lloyd,
  maxIterations: number,
  inertia: number,
  resumes = false,
): number {
  const stopping = { maxIterations, moved: 0, saved: precisionOf(lloyd) * inertia };
  const run = lloyd.run(stopping, resumes);
  const small = lloyd.space.rows <= SMALL_CLUSTER * lloyd.k && !lloyd.space.inside;
  return small && run.inertia < (1 + POLISH_GAIN) * inertia
    ? polish(lloyd, stopping, run).inertia
    : run.inertia;
}

/** After a run: moves single rows, and runs again. */
export function polish(lloyd: Lloyd, stopping: Stopping, run: Run): Run {
  const { rows, columns, geometry } = lloyd.space;
  const most =
    geometry !== "flat"
      ? 0
      : Math.min(MAX_TRANSFER_PASSES, POLISH_WORK / (rows * columns * lloyd.k));
  let passes = 0;
  while (passes + 1 <= most && lloyd.transferRows() > 0) passes++;
  return passes > 0 ? lloyd.run(stopping) : run;
}

/**
 * Fritzke's breathing k-means: add centres where the error is largest, then remove the least useful.
 * Each failure makes the next breath shallower, and after the shallowest it goes deep again. It starts
 * from a finished run, and stops early where the clusters stand clearly apart.
 */
export function breathe(
  lloyd: Lloyd,
  random: Random,
  maxIterations: number,
  breaths: number,
): ScoredCenters {
  const { k } = lloyd;
  let best = { centers: lloyd.readCenters(), inertia: lloyd.measureCosts().total };
  const deepest = Math.min(breathDepth(k), lloyd.capacity - k);
  let depth = deepest;
  for (let breath = 0; breath < breaths && depth > 0 && best.inertia > 0; breath++) {
    advancePhase("searching", breath / breaths);
    breatheIn(lloyd, depth, random);
    const saved = 10 * precisionOf(lloyd) * best.inertia;
    const added = best.inertia - lloyd.run({ maxIterations, moved: 0, saved }).inertia;
    breatheOut(lloyd, k);
    const inertia = settle(lloyd, maxIterations, best.inertia);
    const failed = inertia > best.inertia * (1 - LEAST_GAIN);
    if (inertia < best.inertia) {
      best = { centers: lloyd.readCenters(), inertia };
    } else if (inertia > best.inertia * (1 + LEAST_GAIN)) {
      lloyd.writeCenters(best.centers);
      lloyd.assign();
    }
    if (!failed) continue;
    if (depth === deepest && lloyd.utilities().every((worth) => worth > CLEAR_WORTH * added)) break;
    depth = Math.floor(0.85 * depth) || deepest;
  }
  return best;
}

/** Errors are jittered, so that a breath that failed is not simply repeated. */
function breatheIn(lloyd: Lloyd, depth: number, random: Random): void {
  const crowded = lloyd
    .measureCosts()
    .byCluster(lloyd.labels, lloyd.k, random)
    .map((share) => ({ share, need: share.error * (1 + random() / 2) }))
    .sort((a, b) => b.need - a.need);
  for (const { share } of crowded.slice(0, depth)) {
    const { cluster, error, row, cost } = share;
    lloyd.addCenter(cluster, row, cost > OUTLYING * error ? 1 : NUDGE);
  }
}

/** Two neighbours each make the other look useless, so the nearest to a removed centre is kept. */
function breatheOut(lloyd: Lloyd, k: number): void {
  const utilities = lloyd.utilities();
  const removed: number[] = [];
  const kept = new Set<number>();
  for (const cluster of [...utilities.keys()].sort((a, b) => utilities[a] - utilities[b])) {
    if (removed.length === lloyd.k - k) break;
    if (kept.has(cluster)) continue;
    removed.push(cluster);
    if (kept.size < k) kept.add(lloyd.nearestCenter(cluster));
  }
  for (const cluster of removed.sort((a, b) => b - a)) lloyd.removeCenter(cluster);
}
