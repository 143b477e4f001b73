import type { ClusteringWorkspace } from "./rows.js";
import type { Space } from "./space.js";

/** Differences below this have no square, so they are none. It is 2^-500. */
const RESOLUTION = 3.054936363499605e-151;

/** Directions that differ by less are the same but for rounding. */
const ANGULAR_RESOLUTION = 1e-12;

/** The first row of each distinct point, until there are `enough`. */
export function distinctRows(
  { arena, kernels }: ClusteringWorkspace,
  { source, rows, columns, geometry, unit }: Space,
  enough: number,
): Int32Array {
  const resolution = geometry === "flat" ? RESOLUTION : ANGULAR_RESOLUTION * unit;
  const most = Math.min(enough, rows);
  return arena.scoped(() => {
    const found = arena.allocate(4 * most);
    const slots = arena.zeros(kernels.distinctScratchBytes(most, columns));
    const count = kernels.findDistinct(source, rows, resolution, most, found, slots);
    return arena.i32(found, count).slice();
  });
}
