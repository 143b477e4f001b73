import type { Kernels } from "../../generated/regression.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import type { Workspace } from "../../runtime/workspace.js";

export type FitWorkspace = Workspace<Kernels>;

export const MAX_DEGREE = 100;

/** All that a fit is. Everything that users see follows from it, so it is also what is saved. */
export interface CurveModel {
  readonly n: number;
  readonly dropped: number;
  readonly domain: [number, number];
  /** The layout of assembly/regression/basis.ts. */
  readonly basis: number[];
  /** What each term of the basis is multiplied by: the high parts, then the low. */
  readonly factors: number[];
  /** The inverse of the Gram matrix's Cholesky factor, as a lower triangle. */
  readonly inverse: number[];
  /** The model's and the residuals' sums of squares, in the basis's units. */
  readonly mss: number;
  readonly rss: number;
  /** Σ ln weight. */
  readonly logWeights: number;
}

/** The places in a basis that are read here. */
const X_SCALE = 0;
const Y_SCALE = 1;
const Y_SHIFT = 2;
const ROOT_SCALE = 3;
const THROUGH_ORIGIN = 4;

export const basisLength = (terms: number): number => 6 + 2 * terms;
export const triangleLength = (terms: number): number => (terms * (terms + 1)) / 2;

/** The number of fitted coefficients. */
export const termsOf = ({ factors }: CurveModel): number => factors.length / 2;
export const hasIntercept = (basis: number[]): boolean => basis[THROUGH_ORIGIN] === 0;
export const xScaleOf = (basis: number[]): number => basis[X_SCALE];
export const yScaleOf = (basis: number[]): number => basis[Y_SCALE];
export const rootScaleOf = (basis: number[]): number => basis[ROOT_SCALE];
export const lineTermsOf = (basis: number[]): number => 1 + Number(hasIntercept(basis));
export const degreeOf = (model: CurveModel): number =>
  termsOf(model) - Number(hasIntercept(model.basis));

/** A sum of weighted squares in input units. */
export function unscaledSquares(sum: number, basis: number[]): number {
  const root = yScaleOf(basis);
  return sum / rootScaleOf(basis) / root / rootScaleOf(basis) / root;
}

/** Residuals of this size, with the largest y scaled to between 1 and 2, are its rounding. */
const ROUNDING = 4 * Number.EPSILON;

/** Their sum of squares. The first entry of `inverse` is 1 over the root of all the points' weight. */
export function roundingSquares(firstOfInverse: number): number {
  return (ROUNDING / firstOfInverse) * (ROUNDING / firstOfInverse);
}

/** The same model as a function of u = x · xScale, which is of moderate size. */
export function inScaledX(model: CurveModel): { model: CurveModel; xScale: number } {
  const [xScale, ...rest] = model.basis;
  return { model: { ...model, basis: [1, ...rest] }, xScale };
}

/** The same basis for points that are already u and v. */
export function inBasisUnits(basis: number[]): number[] {
  return basis.slice().fill(1, X_SCALE, Y_SHIFT).fill(0, Y_SHIFT, ROOT_SCALE);
}

/** A model's basis and factors in the arena. */
export interface Curve {
  readonly basis: Pointer;
  readonly factors: Pointer;
  readonly terms: number;
}

export function copyInCurve({ arena }: FitWorkspace, model: CurveModel): Curve {
  return {
    basis: arena.copyInF64(model.basis),
    factors: arena.copyInF64(model.factors),
    terms: termsOf(model),
  };
}

/** The coefficients of the powers of x - origin, constant first. */
export function powersOf(
  { arena, kernels }: FitWorkspace,
  { basis, factors, terms }: Curve,
  degree: number,
  origin: number,
): number[] {
  const powers = arena.allocate(8 * (terms + 1));
  kernels.toPowers(
    basis,
    factors,
    terms,
    origin,
    powers,
    arena.allocate(kernels.powersScratchBytes(terms)),
  );
  return arena.numbers(powers, degree + 1);
}
