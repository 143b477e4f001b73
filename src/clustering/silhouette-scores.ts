import { binary } from "../generated/clustering.js";
import type { Table } from "../input/points.js";
import { roundUp } from "../runtime/arena.js";
import { withWorkspace } from "../runtime/workspace.js";
import { openSpace, rowRanges } from "./space.js";

export interface SilhouetteJob {
  readonly table: Table;
  readonly standardize: boolean;
  /** From 0 to k - 1, each of them used. */
  readonly labels: Int32Array;
  readonly k: number;
}

/** Points in one block of the kernel's layout. */
const BLOCK_ROWS = 16;

/** A range takes a few milliseconds, but has enough rows to reuse a cluster while it is cached. */
const RANGE_WORK = 32_000_000;
const MIN_RANGE_ROWS = 16;
const MAX_RANGE_ROWS = 256;
const PROFILE_RANGES = 64;

/** In units of one coordinate's work: a square root, and what a thread does in a millisecond. */
const ROOT_WORK = 6;
const WORK_PER_MS = 4_000_000;

/** About how many clusters a row visits once the rest are ruled out. */
const VISITED_CLUSTERS = 3;

/** The score of each row. */
export function runSilhouette({ table, standardize, labels, k }: SilhouetteJob): Float64Array {
  const { rows, columns } = table;
  const { order, starts } = sortByLabel(labels, k);
  const rowWork = (rows * Math.min(1, VISITED_CLUSTERS / k) + k) * (columns + ROOT_WORK);
  const rangeSize = Math.min(
    MAX_RANGE_ROWS,
    Math.max(MIN_RANGE_ROWS, Math.floor(RANGE_WORK / rowWork)),
  );
  return withWorkspace(
    binary,
    (workspace) => {
      const { arena, kernels } = workspace;
      const { points } = openSpace(workspace, table, standardize);
      const orderAt = arena.copyInI32(order);
      const startsAt = arena.copyInI32(starts);
      const profiles = arena.allocate(4 * k);
      for (let c = 0; c < k; c++) {
        const length = kernels.profileLength(starts[c + 1] - starts[c], columns);
        arena.setI32(profiles, c, arena.allocate(8 * length));
      }
      workspace.forEachRange(
        kernels.profileClusters,
        { total: k, rangeSize: Math.ceil(k / PROFILE_RANGES), scratchBytes: 16 * columns },
        ...[points, columns, orderAt, startsAt, profiles],
      );

      const blocks = arena.allocate(8 * roundUp(rows, BLOCK_ROWS) * columns);
      workspace.forEachRange(kernels.fillBlocks, rowRanges(rows), points, columns, orderAt, blocks);
      const labelsAt = arena.copyInI32(labels);
      const scores = arena.allocate(8 * rows);
      workspace.forEachRange(
        kernels.scoreRows,
        {
          total: rows,
          rangeSize,
          scratchBytes: kernels.silhouetteScratchBytes(rangeSize, columns),
        },
        ...[points, columns, labelsAt, k, orderAt, startsAt, profiles, blocks, scores],
      );
      return arena.f64(scores, rows).slice();
    },
    (rows * rowWork) / WORK_PER_MS,
  );
}

/** The rows by label, and where each label starts among them. */
function sortByLabel(labels: Int32Array, k: number): { order: Int32Array; starts: Int32Array } {
  const starts = new Int32Array(k + 1);
  for (let i = 0; i < labels.length; i++) starts[labels[i] + 1]++;
  for (let c = 0; c < k; c++) starts[c + 1] += starts[c];
  const next = starts.slice();
  const order = new Int32Array(labels.length);
  for (let i = 0; i < labels.length; i++) order[next[labels[i]]++] = i;
  return { order, starts };
}
