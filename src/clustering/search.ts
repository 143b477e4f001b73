import { binary } from "../generated/clustering.js";
import type { Table } from "../input/points.js";
import { withWorkspace } from "../runtime/workspace.js";
import { Lloyd, type Run } from "./lloyd.js";
import { seedCenters, seededRandom } from "./seeding.js";
import { type ClusteringWorkspace, meanVariance, openSpace, type Space } from "./space.js";

export interface KMeansJob {
  readonly table: Table;
  readonly k: number;
  readonly init: Float64Array | undefined;
  readonly standardize: boolean;
  readonly maxIterations: number;
  readonly tolerance: number;
  readonly seed: number;
}

export interface FlatClustering extends Run {
  readonly labels: Int32Array;
  readonly centers: number[][];
  readonly sizes: number[];
}

/** Starts are repeated until rows · k · columns · starts reaches this, some tens of milliseconds. */
const RESTART_BUDGET = 2_000_000;
const MAX_STARTS = 256;

export function runKMeans(job: KMeansJob): FlatClustering {
  const { table, k, init, maxIterations, tolerance } = job;
  return withWorkspace(binary, (workspace) => {
    const space = openSpace(workspace, table, job.standardize);
    const settled = tolerance > 0 ? tolerance * meanVariance(workspace, space) : 0;
    const stopping = { maxIterations, settled };
    const lloyd = new Lloyd(workspace, space, k);
    if (init) {
      workspace.arena.copy(lloyd.centers, space.enter(init), init.byteLength);
      return copyOut(workspace, space, lloyd, lloyd.run(stopping));
    }

    const random = seededRandom(job.seed);
    const starts = k === 1 ? 1 : Math.min(MAX_STARTS, RESTART_BUDGET / (k * table.values.length));
    let least = Number.POSITIVE_INFINITY;
    let best: FlatClustering | undefined;
    for (let start = 1; !best || start <= starts; start++) {
      seedCenters(lloyd, space.rows, random);
      const run = lloyd.run(stopping);
      if (run.inertia >= least) continue;
      least = run.inertia;
      best = copyOut(workspace, space, lloyd, run);
    }
    return numberByFirstMember(best);
  });
}

function copyOut(
  { arena }: ClusteringWorkspace,
  space: Space,
  lloyd: Lloyd,
  run: Run,
): FlatClustering {
  const { rows, columns, unit } = space;
  const sizes = Array.from(arena.i32(lloyd.sizes, lloyd.k));
  return {
    ...run,
    inertia: run.inertia / unit / unit,
    labels: arena.i32(lloyd.labels, rows).slice(),
    centers: sizes.map((_, cluster) =>
      arena.numbers(lloyd.centers + 8 * cluster * columns, columns).map(space.leave),
    ),
    sizes,
  };
}

function numberByFirstMember(found: FlatClustering): FlatClustering {
  const { labels, centers, sizes } = found;
  const order: number[] = [];
  const numbers = new Int32Array(sizes.length).fill(-1);
  for (let i = 0; i < labels.length; i++) {
    if (numbers[labels[i]] < 0) numbers[labels[i]] = order.push(labels[i]) - 1;
    labels[i] = numbers[labels[i]];
  }
  return { ...found, centers: order.map((c) => centers[c]), sizes: order.map((c) => sizes[c]) };
}
