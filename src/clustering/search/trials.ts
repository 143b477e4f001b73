import { runTrialsArguments } from "../../generated/clustering-arguments.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import type { Random } from "../random.js";
import type { ClusteringWorkspace } from "../space/rows.js";
import { massOf, putOnSphere, type Space, weightOf } from "../space/space.js";

/** A partition of the points that trials ran on. */
export interface Outcome {
  readonly k: number;
  readonly inertia: number;
  readonly labels: Uint8Array;
}

/** How much to search. It speaks of the problem alone, so no tuning of a kernel changes an answer. */
export interface TrialPlan {
  readonly leastK: number;
  readonly mostK: number;
  /** The most clusters that a trial starts with. */
  readonly seeds: number;
  readonly trials: number;
  /** Of one trial at `leastK`; fewer in proportion at a larger k. */
  readonly swaps: number;
}

/** A label is a byte. */
export const MOST_TRIAL_K = 256;

/** As in assembly/clustering/panel.ts. */
export const PANEL_ROWS = 8;
const TABLE_RANGES = 16;
const SEEDS = 0x1_0000_0000;

/** Merging down from more clusters finds what a start at k cannot, as where groups outnumber centres. */
export function seedsFor(k: number): number {
  return Math.round(1.6 * k + 2);
}

/** Independent searches on a few points. Gives, for each k of the plan, every outcome, the best first. */
export function runTrials(
  workspace: ClusteringWorkspace,
  space: Space,
  { leastK, mostK, seeds, trials, swaps }: TrialPlan,
  random: Random,
): Outcome[][] {
  const { arena, kernels } = workspace;
  const { rows } = space;
  const mass = massOf(workspace, space);
  return arena.scoped(() => {
    const table = distanceTable(workspace, space);
    const weights = arena.zeros(8 * kernels.strideOf(rows));
    for (let i = 0; i < rows; i++)
      arena.doubles[weights / 8 + i] = weightOf(workspace, space, i) / mass;
    const [ks, bytes] = [mostK - leastK + 1, kernels.resultBytes(rows)];
    const results = arena.allocate(trials * ks * bytes);
    const scratchBytes = kernels.trialScratchBytes(rows, seeds);
    const plan = {
      leastK,
      mostK,
      mostSeeds: seeds,
      swaps,
      firstSeed: Math.floor(random() * SEEDS),
    };
    const ranges = { total: trials, rangeSize: 1, scratchBytes };
    workspace.forEachRange(
      kernels.runTrials,
      ranges,
      ...runTrialsArguments({ table, weights, size: rows, ...plan, results }),
    );

    const copied = new Uint8Array(arena.i32(results, (trials * ks * bytes) / 4).slice().buffer);
    return Array.from({ length: ks }, (_, place) => {
      const outcomes: Outcome[] = [];
      for (let at = place * bytes; at < copied.length; at += ks * bytes) {
        const inertia = mass * Math.max(0, arena.f64At(results + at));
        const labels = copied.subarray(at + 8, at + 8 + rows);
        if (inertia < Infinity) outcomes.push({ k: leastK + place, inertia, labels });
      }
      return outcomes.sort((a, b) => a.inertia - b.inertia);
    });
  });
}

/** Of squared distances, with rows that are padded to `strideOf`. */
export function distanceTable(
  workspace: ClusteringWorkspace,
  { points, rows, columns }: Space,
): Pointer {
  const { arena, kernels } = workspace;
  const stride = kernels.strideOf(rows);
  const table = arena.allocate(8 * stride * stride);
  const total = stride / PANEL_ROWS;
  const rangeSize = Math.ceil(total / TABLE_RANGES);
  const ranges = { total, rangeSize, scratchBytes: 8 * PANEL_ROWS * columns };
  workspace.forEachRange(kernels.fillTable, ranges, points, rows, columns, table);
  return table;
}

/** The means of an outcome's clusters, row after row. */
export function meansOf(
  workspace: ClusteringWorkspace,
  space: Space,
  { k, labels }: { k: number; labels: ArrayLike<number> },
): Float64Array {
  const { arena, kernels } = workspace;
  const { points, rows, columns } = space;
  const masses = new Array<number>(k).fill(0);
  for (let row = 0; row < rows; row++) masses[labels[row]] += weightOf(workspace, space, row);
  return arena.scoped(() => {
    const centers = arena.zeros(8 * k * columns);
    for (let row = 0; row < rows; row++) {
      const [center, point] = [centers + 8 * labels[row] * columns, points + 8 * row * columns];
      kernels.addScaled(
        center,
        point,
        weightOf(workspace, space, row) / masses[labels[row]],
        columns,
      );
    }
    putOnSphere(workspace, space, centers, k);
    return arena.f64(centers, k * columns).slice();
  });
}

/** Whether each cluster has this share of its points in common with one of the other outcome. */
export function areAlike(a: Outcome, b: Outcome, share: number): boolean {
  const { k } = a;
  const common = new Int32Array(k * k);
  const [sizesA, sizesB] = [new Int32Array(k), new Int32Array(k)];
  for (let i = 0; i < a.labels.length; i++) {
    common[a.labels[i] * k + b.labels[i]]++;
    sizesA[a.labels[i]]++;
    sizesB[b.labels[i]]++;
  }
  return sizesA.every((size, c) =>
    sizesB.some((other, d) => common[c * k + d] >= share * Math.max(size, other)),
  );
}
