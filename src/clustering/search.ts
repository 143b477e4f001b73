import { breathDepth, breathe, type Solution, settle } from "./breathing.js";
import { distinctRows } from "./distinct.js";
import { bestOnLine } from "./line.js";
import { Lloyd } from "./lloyd.js";
import { drawRows, type Random } from "./random.js";
import { type ClusteringWorkspace, type Space, subspace } from "./space.js";

export interface Searcher {
  readonly workspace: ClusteringWorkspace;
  readonly random: Random;
  readonly maxIterations: number;
}

/** In the units of `Lloyd.work`. */
export interface Effort {
  /** No breath starts after this much. */
  readonly budget: number;
  /** How many more times the breaths may run from deep to shallow. */
  readonly patience: number;
  /** No further start is made after this much. */
  readonly restarts: number;
}

/** The last run on a sample stops once an iteration gains this share of the inertia. */
const SAMPLE_PRECISION = 1e-7;

/** Starts end early once enough have reached the best inertia. Small clusters have many near optima. */
const AGREEMENT = { small: { starts: 5, within: 1e-9 }, large: { starts: 2, within: 1e-4 } };
const LARGE_CLUSTER = 100;

/** A search takes this share of the rows, within these bounds for each centre. A seeding takes fewer. */
const SEARCH_SHARE = 1 / 6;
const SEARCH_ROWS_PER_CENTER = [400, 3000];
const LEAST_SEARCH_ROWS = 16_000;
const SEED_ROWS_PER_CENTER = 16;
const LEAST_SEED_ROWS = 2000;

const LARGE_WORK = 2e8;

/** The effort for a given k: a fraction of one plain k-means, but enough for small inputs to finish. */
export function fullEffort({ rows, columns }: Space, k: number): Effort {
  const plain = rows * k * (columns + 52);
  return { budget: Math.max(plain, 6e8), patience: 2, restarts: Math.max(plain / 2, 6e7) };
}

/** Lloyd's iteration with room to breathe, on a space that has at least k distinct points. */
export function lloydFor(workspace: ClusteringWorkspace, space: Space, k: number): Lloyd {
  return new Lloyd(workspace, space, distinctRows(workspace, space, k + breathDepth(k)).length);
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

/** Finds good centres for the space of `whole`, first from `start` if there is one. */
export function search(
  searcher: Searcher,
  whole: Lloyd,
  k: number,
  effort: Effort,
  given?: Float64Array,
): Float64Array {
  const { workspace } = searcher;
  const onLine = bestOnLine(workspace, whole, k);
  if (onLine?.certain) return onLine.centers;
  const start = given ?? onLine?.centers;
  if (!isSampled(whole.space, k)) return searchWhole(searcher, whole, k, effort, start).centers;
  whole.writeCenters(start ?? seedCenters(searcher, whole, k));
  whole.assign();
  return workspace.arena.scoped(() => {
    const sample = lloydFor(
      workspace,
      importanceSample(searcher, whole, searchRows(whole.space.rows, k)),
      k,
    );
    const { centers, inertia } = searchWhole(searcher, sample, k, effort, whole.readCenters());
    // The last, slow approach to the optimum is far cheaper here than on the whole.
    sample.writeCenters(centers);
    sample.run({
      maxIterations: searcher.maxIterations,
      moved: 0,
      saved: SAMPLE_PRECISION * inertia,
    });
    return sample.readCenters();
  });
}

function searchWhole(
  searcher: Searcher,
  lloyd: Lloyd,
  k: number,
  effort: Effort,
  start?: Float64Array,
): Solution {
  const { random, maxIterations } = searcher;
  const { starts, within } = AGREEMENT[lloyd.space.rows < LARGE_CLUSTER * k ? "small" : "large"];
  const begun = lloyd.work;
  let best: Solution | undefined;
  let agreeing = 0;
  while (
    !best ||
    (agreeing < starts && k > 1 && best.inertia > 0 && lloyd.work < begun + effort.restarts)
  ) {
    lloyd.writeCenters(best || !start ? seedCenters(searcher, lloyd, k) : start);
    settle(lloyd, maxIterations, lloyd.run({ maxIterations: 1, moved: 0, saved: 0 }).inertia);
    const found = breathe(lloyd, random, maxIterations, effort.patience, begun + effort.budget);
    const gain = best ? 1 - found.inertia / best.inertia : 1;
    if (gain > -within) agreeing = gain > within ? 1 : agreeing + 1;
    if (!best || gain > 0) best = found;
  }
  return best;
}

/** Seeding passes over its rows k times, so it takes a sample. Breathing makes up for what that misses. */
function seedCenters({ workspace, random }: Searcher, lloyd: Lloyd, k: number): Float64Array {
  const { space } = lloyd;
  const size = Math.max(LEAST_SEED_ROWS, SEED_ROWS_PER_CENTER * k);
  if (space.rows <= 2 * size) {
    lloyd.seed(k, random);
    return lloyd.readCenters();
  }
  return workspace.arena.scoped(() => {
    const rows = [
      ...new Set([...distinctRows(workspace, space, k), ...drawRows(size, space.rows, random)]),
    ];

    const sample = new Lloyd(workspace, subspace(workspace, space, rows), k);
    sample.seed(k, random);
    lloyd.work += sample.work;
    return sample.readCenters();
  });
}

/**
 * A weighted sample that stands for the space of a finished run. A row's chance follows its share
 * of its cluster and of the inertia, so small groups and far points are not missed.
 */
function importanceSample({ workspace, random }: Searcher, lloyd: Lloyd, size: number): Space {
  const { arena } = workspace;
  const { space, k, gaps } = lloyd;
  const labels = arena.i32(lloyd.labels, space.rows);
  const errors = arena.f64(gaps.values, space.rows);
  const given = space.weights ? arena.f64(space.weights, space.rows) : undefined;
  const perMass = Float64Array.from(
    arena.f64(lloyd.masses, k),
    (mass) => (0.5 * size) / (k * mass),
  );
  const perError = gaps.total > 0 ? (0.5 * size) / gaps.total : 0;
  const rows: number[] = [];
  const weights: number[] = [];
  // Each cluster is sampled systematically, so that it gets its due share and not just about that.
  const owed = Float64Array.from(perMass, random);
  for (let row = 0; row < space.rows; row++) {
    const label = labels[row];
    const weight = given ? given[row] : 1;
    const chance = Math.min(1, weight * perMass[label] + errors[row] * perError);
    owed[label] += chance;
    if (owed[label] < 1) continue;
    owed[label] -= 1;
    rows.push(row);
    weights.push(weight / chance);
  }
  const heaviest = weights.reduce((most, weight) => Math.max(most, weight));
  return subspace(
    workspace,
    space,
    rows,
    weights.map((weight) => weight / heaviest),
  );
}
