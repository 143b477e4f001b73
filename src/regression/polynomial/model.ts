import type { Kernels } from "../../generated/regression.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import type { Workspace } from "../../runtime/workspace.js";
import { type LinearModel, ROUNDING, termsOf, type Units } from "../linear/equations.js";

export type FitWorkspace = Workspace<Kernels>;

export const MAX_DEGREE = 100;

/** All that a fit is. Everything that users see follows from it, so it is also what is saved. */
export interface CurveModel extends LinearModel {
  readonly domain: [number, number];
  /** The layout of assembly/regression/basis.ts. */
  readonly basis: number[];
}

/** The places in a basis that are read here. */
const X_SCALE = 0;
const Y_SCALE = 1;
const Y_SHIFT = 2;
const ROOT_SCALE = 3;
const THROUGH_ORIGIN = 4;

export const basisLength = (terms: number): number => 6 + 2 * terms;
export const hasIntercept = (basis: number[]): boolean => basis[THROUGH_ORIGIN] === 0;
export const xScaleOf = (basis: number[]): number => basis[X_SCALE];
export const yScaleOf = (basis: number[]): number => basis[Y_SCALE];
export const rootScaleOf = (basis: number[]): number => basis[ROOT_SCALE];
export const lineTermsOf = (basis: number[]): number => 1 + Number(hasIntercept(basis));
export const degreeOf = (model: CurveModel): number =>
  termsOf(model) - Number(hasIntercept(model.basis));

export const unitsOf = (basis: number[]): Units => ({
  yScale: yScaleOf(basis),
  rootScale: rootScaleOf(basis),
  centred: hasIntercept(basis),
});

/**
 * The sum of squares of the rounding of y, whose largest is scaled to between 1 and 2. The first entry
 * of `inverse` is 1 over the root of all the points' weight.
 */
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
