import type { Kernels } from "../generated/regression.js";
import { QuernError } from "../input/error.js";
import type { Pointer } from "../runtime/arena.js";
import type { Workspace } from "../runtime/workspace.js";
import type { PointStream } from "./stream.js";

/** The factored equations of a fit. */
export interface NormalEquations {
  /** The totals of the first pass. */
  readonly sums: Pointer;
  /** The inverse of the Gram matrix's Cholesky factor. */
  readonly inverse: Pointer;
  /** About how much they magnify rounding errors. */
  readonly condition: number;
}

/** Past this the Chebyshev basis does not suit the spread of x, as with bunches or an outlier. */
const MAX_CHEBYSHEV_CONDITION = 1e8;

/** Past this a refining pass no longer gains digits for certain. */
const MAX_CONDITION = 1e14;

/** Below this the inverse of a Newton term's peak would overflow in compensated arithmetic. */
const MIN_PEAK = 1e-270;

/**
 * Sets up the equations in the Chebyshev basis that `basis` holds, which takes one pass. If they
 * are ill-conditioned it overwrites `basis` with one made for the data, at one more pass a term.
 */
export function formEquations(
  workspace: Workspace<Kernels>,
  points: PointStream,
  basis: Pointer,
  terms: number,
): NormalEquations {
  const { arena, kernels } = workspace;
  const gram = arena.allocate(8 * terms * terms);
  const inverse = arena.allocate(8 * terms * terms);
  const conditions = arena.allocate(8 * terms);

  const moments = points.sum(kernels.sumMoments, 1 + 3 * terms, basis, terms);
  kernels.gramFromMoments(moments, terms, gram);
  kernels.factorGram(gram, terms, inverse, conditions);
  const condition = arena.f64At(conditions, terms - 1);
  if (condition <= MAX_CHEBYSHEV_CONDITION) return { sums: moments, inverse, condition };

  placeLejaNodes(workspace, points, basis, terms);
  const sums = points.sum(kernels.sumGram, 1 + terms + terms * terms, basis, terms);
  kernels.factorGram(sums + 8 * (1 + terms), terms, inverse, conditions);
  const unsolvable = arena.f64(conditions, terms).findIndex((value) => value > MAX_CONDITION);
  if (unsolvable >= 0) throw illConditioned(terms - 1, unsolvable - 1);
  return { sums, inverse, condition: arena.f64At(conditions, terms - 1) };
}

/** Leja's order: each node is the x at which the newest term is largest. */
function placeLejaNodes(
  { arena, kernels }: Workspace<Kernels>,
  points: PointStream,
  basis: Pointer,
  terms: number,
): void {
  for (let k = 0; k < terms; k++) {
    let peak = 0;
    let node = 0;
    const keepLargest = (partial: Pointer): void => {
      if (arena.f64At(partial) <= peak) return;
      peak = arena.f64At(partial);
      node = arena.f64At(partial, 1);
    };
    points.forEachPartial(kernels.findPeak, 2, keepLargest, basis, k + 1);
    if (peak < MIN_PEAK) throw illConditioned(terms - 1, k - 1);
    kernels.setNewtonNode(basis, k, node, peak);
  }
}

function illConditioned(degree: number, highest: number): QuernError {
  return new QuernError(
    "ILL_CONDITIONED",
    `Option degree is ${degree}, but x is spread so unevenly that ${highest} is the highest ` +
      "degree with an accurate fit. Lower the degree, or transform x.",
  );
}
