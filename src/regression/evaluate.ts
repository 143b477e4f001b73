import { binary } from "../generated/regression.js";
import { withWorkspace } from "../runtime/workspace.js";
import { RANGE_POINTS, WINDOW_POINTS, windowBytes } from "./stream.js";

/** A polynomial in the stable basis that it was fitted in. */
export interface Curve {
  readonly terms: number;
  /** The layout of assembly/regression/basis.ts, then the weight of each term. */
  readonly basisAndWeights: number[];
}

export function evaluateCurve({ terms, basisAndWeights }: Curve, x: Float64Array): Float64Array {
  return withWorkspace(binary, (workspace) => {
    const { arena, kernels } = workspace;
    const basis = arena.copyInF64(basisAndWeights);
    const weights = basis + 8 * kernels.basisLength(terms);
    const window = arena.allocate(windowBytes(x.length));
    const y = new Float64Array(x.length);
    for (let from = 0; from < x.length; from += WINDOW_POINTS) {
      const total = Math.min(WINDOW_POINTS, x.length - from);
      arena.f64(window, total).set(total === x.length ? x : x.subarray(from, from + total));
      const ranges = { total, rangeSize: RANGE_POINTS };
      workspace.forEachRange(kernels.evaluate, ranges, window, basis, terms, weights);
      y.set(arena.f64(window, total), from);
    }
    return y;
  });
}
