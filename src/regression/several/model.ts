import type { Kernels } from "../../generated/several.js";
import type { Workspace } from "../../runtime/workspace.js";
import type { LinearModel, Units } from "../linear/equations.js";
import { type Design, hasConstant, type Term } from "./design.js";

export type ModelWorkspace = Workspace<Kernels>;

/** All that a regression is. Its factors belong to terms of centred and scaled columns. */
export interface RegressionModel extends LinearModel {
  readonly design: Design;
  /** Those of the design. */
  readonly terms: Term[];
  /** The layout of assembly/several/design.ts. */
  readonly frame: number[];
}

export const frameLength = (columns: number): number => 2 * columns + 3;

/** y is the column after the last. */
export const scaleOf = (frame: number[], column: number): number => frame[2 * column];
export const shiftOf = (frame: number[], column: number): number => frame[2 * column + 1];

export function unitsOf({ design, frame }: RegressionModel): Units {
  const { length } = design.levels;
  return {
    yScale: scaleOf(frame, length),
    rootScale: scaleOf(frame, length + 1),
    centred: hasConstant(design),
  };
}
