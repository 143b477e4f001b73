import { scoreCandidatesArguments } from "../../generated/clustering-arguments.js";
import { PANEL_ROWS } from "../search/trials.js";
import { sortByLabel } from "../silhouette/silhouette-scores.js";
import type { ClusteringWorkspace } from "../space/rows.js";
import { massOf, type Space, weightOf } from "../space/space.js";
import { isGlobe } from "../space/transform.js";

/** From 0 to k - 1, each of them used. */
export interface Labelling {
  readonly k: number;
  readonly labels: Int32Array;
}

const RANGES = 32;

/** The weighted mean silhouette of each of some partitions of a space of doubles. */
export function scoreCandidates(
  workspace: ClusteringWorkspace,
  space: Space,
  labellings: Labelling[],
): number[] {
  const { arena, kernels } = workspace;
  const { points, weights, rows, columns, geometry } = space;
  const count = labellings.length;
  const ks = labellings.reduce((sum, { k }) => sum + k, 0);
  return arena.scoped(() => {
    const partitions = arena.allocate(4 * (count * (2 * rows + 2) + ks));
    const masses = arena.zeros(8 * ks);
    let [partition, mass] = [partitions, masses / 8];
    for (const labelling of labellings) {
      const { k, labels } = labelling;
      const { order, starts } = sortByLabel(labelling);
      for (const list of [[k], labels, order, starts]) {
        arena.i32(partition, list.length).set(list);
        partition += 4 * list.length;
      }
      for (let row = 0; row < rows; row++)
        arena.doubles[mass + labels[row]] += weightOf(workspace, space, row);
      mass += k;
    }
    const total = Math.ceil(rows / PANEL_ROWS);
    const ranges = {
      total,
      rangeSize: Math.ceil(total / RANGES),
      partials: arena.allocate(8 * count * RANGES),
      partialBytes: 8 * count,
      scratchBytes: kernels.candidateScratchBytes(rows, columns),
    };
    const radius = isGlobe(geometry) ? space.unit : geometry === "sphere" ? -1 : 0;
    const scored = { points, weights, rows, columns, radius, partitions, masses, count };
    workspace.forEachRange(kernels.scoreCandidates, ranges, ...scoreCandidatesArguments(scored));
    const all = massOf(workspace, space);
    return workspace.sumPartials(ranges).map((sum) => sum / all);
  });
}
