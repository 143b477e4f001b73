import type { Pointer } from "../../runtime/memory/arena.js";
import type { PointStream } from "../linear/stream.js";
import { frameLength, type ModelWorkspace } from "./model.js";
import { firstFlaw, type Rows } from "./rows.js";

/**
 * Checks a stream's values, and gives the frame that scales each column's largest to about 1. If it is to be
 * `centred` it also shifts each by its weighted mean.
 */
export function findFrame(
  { arena, kernels }: ModelWorkspace,
  stream: PointStream,
  design: Pointer,
  rows: Rows,
  centred: boolean,
): number[] {
  const { columns } = rows.table;
  const largest = new Array<number>(columns + 2).fill(0);
  let first: number[] | undefined;
  const fold = (partial: Pointer): void => {
    first ??= largest.map((_, j) => arena.f64At(partial, 2 * j + 1));
    for (let j = 0; j < largest.length; j++)
      largest[j] = Math.max(largest[j], arena.f64At(partial, 2 * j));
    if (largest.includes(Number.NaN)) throw firstFlaw(rows);
  };
  stream.forEachPartial(kernels.findMagnitudes, 2 * largest.length, fold, design);

  const frame = new Array<number>(frameLength(columns));
  for (let j = 0; j <= columns; j++) {
    frame[2 * j] = kernels.powerOfTwoScale(largest[j], 0);
    frame[2 * j + 1] = centred && first ? first[j] * frame[2 * j] : 0;
  }
  const largestRoot = rows.weights ? Math.sqrt(largest[columns + 1]) : 1;
  frame[2 * columns + 2] = kernels.powerOfTwoScale(largestRoot, 0);
  if (!centred || !first) return frame;

  // From the first row, a constant column's mean is exact. A short step keeps whole numbers' products so too.
  const sums = stream.sum(kernels.sumColumns, columns + 2, design, arena.copyInF64(frame));
  for (let j = 0; j <= columns; j++)
    frame[2 * j + 1] += Math.fround(arena.f64At(sums, j) / arena.f64At(sums, columns + 1));
  return frame;
}
