import type { PointTable } from "../../data/point-table.js";
import { binary } from "../../generated/clustering.js";
import { openScoringArguments } from "../../generated/clustering-arguments.js";
import { withWorkspace } from "../../runtime/call.js";
import { roundUp } from "../../runtime/memory/arena.js";
import { advancePhase, enterPhase } from "../../runtime/progress.js";
import { type ClusteringWorkspace, rowRanges } from "../space/rows.js";
import { openSpace, type Space, type SpaceChoice, subspace } from "../space/space.js";

/** In the order of the kernel's constants. On unit vectors, cosine distance is half the squared one. */
export const SILHOUETTE_METRICS = [
  "euclidean",
  "manhattan",
  "haversine",
  "sqeuclidean",
  "cosine",
] as const;
export type SilhouetteMetric = (typeof SILHOUETTE_METRICS)[number];

/** From 0 to k - 1, each of them used. */
export interface Grouping {
  readonly labels: Int32Array;
  readonly k: number;
  readonly metric: SilhouetteMetric;
}

export interface SilhouetteJob extends Grouping, SpaceChoice {
  readonly table: PointTable;
  /** The rows that are scored, if not all; `labels` has one for each. */
  readonly sample: Int32Array | undefined;
}

/** Points in one block of the kernel's layout. */
const BLOCK_ROWS = 8;

/** A range takes some milliseconds, but has enough rows to reuse a cluster while it is cached. */
const RANGE_WORK = 64_000_000;
const MIN_RANGE_ROWS = 16;
const MAX_RANGE_ROWS = 256;
const PROFILE_RANGES = 64;

/** In units of one coordinate's work: a square root, and what a thread does in a millisecond. */
const ROOT_WORK = 12;
const WORK_PER_MS = 9_000_000;

/** About how many clusters a row visits once the rest are ruled out. */
const VISITED_CLUSTERS = 3;

function hasClosedForm(metric: SilhouetteMetric): boolean {
  return metric === "sqeuclidean" || metric === "cosine";
}

function rowWork({ labels, k, metric }: Grouping, columns: number): number {
  const visited = hasClosedForm(metric) ? 0 : labels.length * Math.min(1, VISITED_CLUSTERS / k);
  return (visited + 4 * k) * (columns + ROOT_WORK);
}

export function runSilhouette(job: SilhouetteJob): Float64Array {
  const { table, labels, sample } = job;
  return withWorkspace(
    binary,
    (workspace) => {
      const space = openSpace(workspace, table, job);
      return scoreRows(workspace, sample ? subspace(workspace, space, sample) : space, job);
    },
    (labels.length * rowWork(job, table.columns)) / WORK_PER_MS,
  );
}

function scoreRows(workspace: ClusteringWorkspace, space: Space, grouping: Grouping): Float64Array {
  const { points, weights, rows, columns } = space;
  const { arena, kernels } = workspace;
  const { k, metric } = grouping;
  const sorted = sortByLabel(grouping);
  return arena.scoped(() => {
    const [labels, order, starts] = [grouping.labels, sorted.order, sorted.starts].map((list) =>
      arena.copyInI32(list),
    );
    const profiles = arena.allocate(4 * k);
    const detailed = Number(metric === "euclidean" || metric === "haversine");
    for (let c = 0; c < k; c++) {
      const length = kernels.profileLength(
        detailed * (sorted.starts[c + 1] - sorted.starts[c]),
        columns,
      );
      arena.setI32(profiles, c, arena.allocate(8 * length));
    }
    const scratchBytes = 16 * columns;
    const clusters = { total: k, rangeSize: Math.ceil(k / PROFILE_RANGES), scratchBytes };
    workspace.forEachRange(
      kernels.profileClusters,
      clusters,
      points,
      weights,
      columns,
      order,
      starts,
      profiles,
      detailed,
    );

    let blocks = 0;
    if (!hasClosedForm(metric)) {
      blocks = arena.allocate(Math.ceil(rows / BLOCK_ROWS) * kernels.blockBytes(columns));
      workspace.forEachRange(
        kernels.fillBlocks,
        { total: rows, rangeSize: rowRanges(space).rangeSize, scratchBytes },
        points,
        weights,
        columns,
        labels,
        order,
        profiles,
        blocks,
      );
    }
    const [scoring, scores] = [arena.allocate(kernels.scoringBytes()), arena.allocate(8 * rows)];
    kernels.openScoring(
      ...openScoringArguments({
        block: scoring,
        metric: SILHOUETTE_METRICS.indexOf(metric),
        radius: space.unit,
        points,
        weights,
        columns,
        labels,
        k,
        order,
        starts,
        profiles,
        blocks,
        forward: arena.zeros(8 * roundUp(rows, BLOCK_ROWS)),
        backward: arena.zeros(8 * roundUp(rows, BLOCK_ROWS)),
        scores,
      }),
    );
    enterPhase("within clusters", 0.25);
    if (blocks) sumWithinClusters(workspace, scoring, sorted.starts, columns);
    enterPhase("between clusters", 1);
    const fitting = Math.floor(RANGE_WORK / rowWork(grouping, columns));
    const rangeSize = Math.min(rows, MAX_RANGE_ROWS, Math.max(MIN_RANGE_ROWS, fitting));
    const ranges = {
      total: rows,
      rangeSize,
      scratchBytes: kernels.silhouetteScratchBytes(rangeSize, columns),
      phase: "between clusters",
    };
    workspace.forEachRange(kernels.scoreRows, ranges, scoring);
    return arena.f64(scores, rows).slice();
  });
}

/** Each round pairs every range with one a step further on, until no cluster reaches that far. */
function sumWithinClusters(
  workspace: ClusteringWorkspace,
  scoring: number,
  starts: number[],
  columns: number,
): void {
  const { kernels } = workspace;
  const total = starts[starts.length - 1];
  const rangeSize = Math.min(roundUp(total, BLOCK_ROWS), MAX_RANGE_ROWS);
  const scratchBytes = kernels.silhouetteScratchBytes(rangeSize, columns);
  const largest = starts.reduce((most, start, c) => Math.max(most, start - (starts[c - 1] ?? 0)));
  for (let shift = 0; shift < Math.min(total, largest + rangeSize); shift += rangeSize) {
    workspace.forEachRange(kernels.sumWithin, { total, rangeSize, scratchBytes }, scoring, shift);
    advancePhase("within clusters", shift / largest);
  }
}

/** The rows by label, and where each label starts among them. */
export function sortByLabel({ labels, k }: Pick<Grouping, "labels" | "k">): {
  order: number[];
  starts: number[];
} {
  const starts = new Array<number>(k + 1).fill(0);
  for (let i = 0; i < labels.length; i++) starts[labels[i] + 1]++;
  for (let c = 0; c < k; c++) starts[c + 1] += starts[c];
  const next = starts.slice();
  const order = new Array<number>(labels.length).fill(0);
  for (let i = 0; i < labels.length; i++) order[next[labels[i]]++] = i;
  return { order, starts };
}
