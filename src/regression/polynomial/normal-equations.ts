import type { Pointer } from "../../runtime/memory/arena.js";
import { type NormalEquations, triangleLength } from "../linear/equations.js";
import type { PointStream } from "../linear/stream.js";
import type { FitWorkspace } from "./model.js";

/** They hold the equations of every lower degree. */
export interface CurveEquations extends NormalEquations {
  /** As many as were asked for, or as many as can be solved accurately. */
  readonly terms: number;
}

/** Past this the Chebyshev basis does not suit the spread of x, as with bunches or an outlier. */
const MAX_CHEBYSHEV_CONDITION = 1e7;

/** Past this a refining pass no longer gains digits for certain. */
const MAX_CONDITION = 1e14;

/** Below this the inverse of a Newton term's peak would overflow in compensated arithmetic. */
const MIN_PEAK = 1e-270;

/**
 * Sets up the equations in the Chebyshev basis that `basis` holds, which takes one pass. If they
 * are ill-conditioned it overwrites `basis` with one made for the data, at one more pass a term.
 */
export function formEquations(
  workspace: FitWorkspace,
  stream: PointStream,
  basis: Pointer,
  wanted: number,
): CurveEquations {
  const { arena, kernels } = workspace;
  const gram = arena.allocate(8 * triangleLength(wanted));
  const inverse = arena.allocate(8 * triangleLength(wanted));
  const conditions = arena.allocate(8 * wanted);

  const moments = stream.sum(kernels.sumMoments, 1 + 3 * wanted, basis, wanted);
  kernels.gramFromMoments(moments, wanted, gram);
  kernels.factorGram(gram, wanted, inverse, conditions);
  if (arena.f64At(conditions, wanted - 1) <= MAX_CHEBYSHEV_CONDITION) {
    return { terms: wanted, sums: moments, inverse, conditions };
  }

  const placed = placeLejaNodes(workspace, stream, basis, wanted);
  const sums = stream.sum(kernels.sumGram, 1 + placed + triangleLength(placed), basis, placed);
  kernels.factorGram(sums + 8 * (1 + placed), placed, inverse, conditions);
  const terms = arena.numbers(conditions, placed).filter((value) => value <= MAX_CONDITION).length;
  return { terms, sums, inverse, conditions };
}

/** Leja's order: each node is the x at which the newest term is largest. Gives the terms placed. */
function placeLejaNodes(
  { arena, kernels }: FitWorkspace,
  stream: PointStream,
  basis: Pointer,
  terms: number,
): number {
  let firstPeak = 0;
  for (let k = 0; k < terms; k++) {
    let peak = 0;
    let node = 0;
    const keepLargest = (partial: Pointer): void => {
      if (arena.f64At(partial) <= peak) return;
      peak = arena.f64At(partial);
      node = arena.f64At(partial, 1);
    };
    stream.forEachPartial(kernels.findPeak, 2, keepLargest, basis, k + 1);
    if (peak < MIN_PEAK) return k;
    firstPeak ||= peak;
    kernels.setNewtonNode(basis, k, node, peak / firstPeak);
  }
  return terms;
}
