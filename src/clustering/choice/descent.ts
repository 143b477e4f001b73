// The best centres for each k of a range, and the knees in their inertias.

import { Lloyd } from "../kmeans/lloyd.js";
import type { ScoredCenters } from "../search/breathing.js";
import { lloydFor, search } from "../search/search.js";
import type { Searcher } from "../search/searcher.js";
import { seedCenters } from "../search/seeding.js";
import { type Clumps, clumpsOf, importanceSample } from "../search/summary.js";
import { MOST_TRIAL_K, meansOf, runTrials } from "../search/trials.js";
import { distinctRows } from "../space/distinct.js";
import { massOf, type Space } from "../space/space.js";

const CLUMPS = { least: 512, perCenter: 4 };

/** Trials · clumps · the largest k, within bounds. */
const TRIALS = { work: 1e5, least: 2, most: 16 };
const SWAPS = 4;
const SEEDS_PER_CENTER = 1.3;

/** The clusters by which rows are drawn, so that small groups are not missed. */
const GUIDING_K = { usual: 16, wide: 48 };
const MANY_COLUMNS = 32;

/** More rows than this, or than these values, are sampled before they are clumped. */
const MOST_ROWS = 24_000;
const MOST_VALUES = 8_000_000;

/** A knee looks k over this to each side, and counts no more than the second. */
const KNEE_REACH = 8;
const SHARPEST = 256;

/** Solutions for k from 1 to `most`, with inertias for each unit of weight. */
export class Descent {
  readonly #inertias = new Map<number, number>();
  readonly #solve: (k: number) => ScoredCenters;
  readonly #centers = new Map<number, Float64Array>();
  readonly #floor: number;
  readonly #columns: number;

  /**
   * Trials on clumps of the space give every k at once. Past their limit, each k that is asked for is
   * searched on the sample. `floor` is added to the inertias.
   */
  constructor(searcher: Searcher, space: Space, sample: Space, most: number, floor: number) {
    const { workspace, random } = searcher;
    this.#floor = floor;
    this.#columns = space.columns;
    if (most > MOST_TRIAL_K) {
      this.#solve = (k) => searchSample(searcher, sample, k);
      return;
    }
    const clumps = summarize(searcher, space, most);
    const mass = massOf(workspace, clumps);
    const trials = Math.max(
      TRIALS.least,
      Math.min(TRIALS.most, Math.round(TRIALS.work / (clumps.rows * most))),
    );
    const plan = {
      leastK: 1,
      mostK: most,
      seeds: Math.round(SEEDS_PER_CENTER * most + 2),
      trials,
      swaps: SWAPS,
    };
    const best = runTrials(workspace, clumps, plan, random).map(([outcome]) => outcome);
    const inertiaAt = (k: number): number => (best[k - 1].inertia + clumps.inside) / mass;
    for (const outcome of best) if (outcome) this.#inertias.set(outcome.k, inertiaAt(outcome.k));
    this.#solve = (k) =>
      best[k - 1]
        ? { centers: meansOf(workspace, clumps, best[k - 1]), inertia: inertiaAt(k) }
        : searchSample(searcher, sample, k);
  }

  /** Those whose inertia is known, ascending. */
  get ks(): number[] {
    return [...this.#inertias.keys()].sort((a, b) => a - b);
  }

  centersAt(k: number): Float64Array {
    let centers = this.#centers.get(k);
    if (!centers) {
      const solution = this.#solve(k);
      centers = solution.centers;
      this.#centers.set(k, centers);
      this.#inertias.set(k, solution.inertia);
    }
    return centers;
  }

  /**
   * For each of `ks`, how many times faster the inertia falls before it than after, in logarithms.
   * It is about 1 where there are no groups.
   */
  knees(log: (value: number) => number): Map<number, number> {
    const { ks } = this;
    const logs = ks.map((k) => log((this.#inertias.get(k) as number) + this.#floor));
    // One poor solution must not make a knee, so each side takes the less striking of its slopes.
    const slopesOf = (at: number, side: number): number[] => {
      const slopes: number[] = [];
      for (let other = at + side; ks[other] !== undefined; other += side) {
        if (slopes.length > 0 && Math.abs(ks[other] - ks[at]) > reachOf(ks[at])) break;
        slopes.push((logs[at] - logs[other]) / log(ks[other] / ks[at]));
      }
      return slopes;
    };
    return new Map(
      ks.map((k, at) => {
        const after = at + 1 < ks.length ? Math.max(0, ...slopesOf(at, 1)) : 2 / this.#columns;
        const knee =
          at > 0 && Number.isFinite(logs[at]) ? Math.min(...slopesOf(at, -1)) / after : 1;
        return [k, knee > 0 ? Math.min(knee, SHARPEST) : 0];
      }),
    );
  }
}

/** How far to each side a knee looks. */
export function reachOf(k: number): number {
  return Math.ceil(k / KNEE_REACH);
}

function summarize(searcher: Searcher, space: Space, most: number): Clumps {
  const { workspace, random } = searcher;
  const size = Math.max(CLUMPS.least, CLUMPS.perCenter * most);
  const k = distinctRows(
    workspace,
    space,
    space.columns < MANY_COLUMNS ? GUIDING_K.usual : Math.min(most, GUIDING_K.wide),
  ).length;
  const guide = (guided: Space, centers?: Float64Array): Lloyd => {
    const lloyd = new Lloyd(workspace, guided, k);
    lloyd.writeCenters(centers ?? seedCenters(searcher, guided, k));
    lloyd.run({ maxIterations: 2, moved: 0, saved: 0 });
    return lloyd;
  };
  let lloyd = guide(space);
  const rows = Math.max(4 * size, Math.min(MOST_ROWS, Math.floor(MOST_VALUES / space.columns)));
  if (space.rows > 1.5 * rows)
    lloyd = guide(importanceSample(workspace, lloyd, rows, random), lloyd.readCenters());
  return clumpsOf(workspace, lloyd, size, random, 1);
}

function searchSample(searcher: Searcher, sample: Space, k: number): ScoredCenters {
  const { workspace, maxIterations } = searcher;
  return workspace.arena.scoped(() => {
    const lloyd = lloydFor(workspace, sample, k);
    lloyd.writeCenters(search(searcher, lloyd, k));
    const { inertia } = lloyd.run({ maxIterations, moved: 0, saved: 0 });
    return { centers: lloyd.readCenters(), inertia: inertia / massOf(workspace, sample) };
  });
}
