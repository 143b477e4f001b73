// What a polynomial and a model of several variables have in common: the equations of assembly/linear/.
import type { Kernels } from "../../generated/regression.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import type { Workspace } from "../../runtime/workspace.js";

/** Either binary has these kernels. */
export type LinearWorkspace = Workspace<
  Pick<Kernels, "addScaled" | "criticalT" | "improveFit" | "logarithm">
>;

export const triangleLength = (terms: number): number => (terms * (terms + 1)) / 2;

/** The factored equations of a fit. They hold those of its first terms alone. */
export interface NormalEquations {
  /** The totals of the first pass. */
  readonly sums: Pointer;
  /** The inverse of the Gram matrix's Cholesky factor. */
  readonly inverse: Pointer;
  /** f64[terms]: for each number of terms, about how much rounding errors are magnified. */
  readonly conditions: Pointer;
}

/** How a fit has scaled its points. Both scales are powers of two. */
export interface Units {
  readonly yScale: number;
  /** It multiplies the root of each weight. */
  readonly rootScale: number;
  /** Whether the fit has a constant, so that y is measured from its mean. */
  readonly centred: boolean;
}

/** What the measures of a fit follow from. */
export interface Squares {
  readonly n: number;
  /** The model's and the residuals' sums of squares, as scaled. */
  readonly mss: number;
  readonly rss: number;
  /** Σ ln weight. */
  readonly logWeights: number;
}

/** A solved fit, less the description of its terms. */
export interface LinearModel extends Squares {
  readonly dropped: number;
  /** What each term is multiplied by: the high parts, then the low. */
  readonly factors: number[];
  /** The inverse of the Gram matrix's Cholesky factor, as a lower triangle. */
  readonly inverse: number[];
}

/** The number of fitted coefficients. */
export const termsOf = ({ factors }: LinearModel): number => factors.length / 2;

export const freedomOf = (model: LinearModel): number => model.n - termsOf(model);

/** Residuals of this size, relative to y, are its rounding. */
export const ROUNDING = 4 * Number.EPSILON;
