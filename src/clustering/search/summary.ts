// Smaller spaces that stand for a large one.

import { drawByImportanceArguments } from "../../generated/clustering-arguments.js";
import { Lloyd } from "../kmeans/lloyd.js";
import type { Random } from "../random.js";
import { distinctRows } from "../space/distinct.js";
import { type ClusteringWorkspace, rowsAt } from "../space/rows.js";
import { type Space, subspace, widened, withRows } from "../space/space.js";

/** Small groups of neighbouring rows, each as its weighted mean. */
export interface Clumps extends Space {
  readonly inside: number;
}

/**
 * A weighted sample that stands for the space of a finished run. A row's chance follows its share
 * of its cluster and of the inertia, so small groups and far points are not missed.
 */
export function importanceSample(
  workspace: ClusteringWorkspace,
  lloyd: Lloyd,
  size: number,
  random: Random,
): Space {
  const { arena, kernels } = workspace;
  const { space, k } = lloyd;
  const costs = lloyd.measureCosts();
  const owed = arena.copyInF64(Array.from({ length: k }, random));
  const [rows, weights] = [arena.allocate(4 * (size + k + 1)), arena.allocate(8 * (size + k + 1))];
  const count = kernels.drawByImportance(
    ...drawByImportanceArguments({
      state: lloyd.state,
      rows: space.rows,
      costs: costs.values,
      total: costs.total,
      size,
      owed,
      drawn: rows,
      weights,
    }),
  );
  return subspace(workspace, space, arena.i32(rows, count).slice(), weights);
}

/** Gathers the rows of a finished run around about `size` of them. Few rows are their own clumps. */
export function clumpsOf(
  workspace: ClusteringWorkspace,
  lloyd: Lloyd,
  size: number,
  random: Random,
  iterations: number,
): Clumps {
  const { space } = lloyd;
  const { columns } = space;
  if (space.rows <= size) return { ...widened(workspace, space), inside: 0 };
  const drawn = importanceSample(workspace, lloyd, size, random);
  const seeds = distinctRows(workspace, drawn, drawn.rows);
  const fine = new Lloyd(workspace, { ...space, geometry: "flat" }, seeds.length, lloyd.grid);
  for (const row of seeds)
    workspace.kernels.copyPoint(drawn.source, row, fine.centers + 8 * columns * fine.k++);
  const { inertia } = fine.run({ maxIterations: iterations, moved: 0, saved: 0 });
  const inside = Math.max(0, inertia - fine.recenter());
  return {
    ...withRows(space, rowsAt(workspace, fine.centers, fine.k, columns), fine.masses),
    inside,
  };
}
