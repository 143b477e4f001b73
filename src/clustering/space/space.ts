import { firstBadCell, type PointTable } from "../../data/point-table.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import { mergeRepeats } from "./repeats.js";
import {
  type ClusteringWorkspace,
  copyRows,
  decodeRows,
  gatherRows,
  type Rows,
  rowsAt,
  storedValueBytes,
  widen,
} from "./rows.js";
import {
  type Geometry,
  isGlobe,
  measureColumns,
  misfitError,
  packScaling,
  type Scaling,
  type Transform,
  transformed,
} from "./transform.js";

/** Points as they are clustered. */
export interface Space extends Rows {
  /** f64[rows], all above 0 and of moderate size; or 0 without weights. */
  readonly weights: Pointer;
  /** As in `Transform`. Unless the geometry is flat, points and centres all have this length. */
  readonly unit: number;
  readonly geometry: Geometry;
  /** If the points are means of other rows: the inertia inside them, which every partition has too. */
  readonly inside?: number;
  /** If gains below this share of the inertia are not worth an iteration here. */
  readonly precision?: number;
}

/** What is done to points before they are compared. */
export interface SpaceChoice {
  readonly standardize: boolean;
  readonly geometry: Geometry;
}

/** A table in the arena, with the way that it took. */
export interface OpenSpace extends Space {
  readonly scaling: Scaling | undefined;
  readonly transform: Transform;
  /** The power of two by which the weights were multiplied. */
  readonly weightUnit: number;
  /** If repeated rows were merged: i32 for each row of the table, its row in the space. */
  readonly places: Pointer | undefined;
}

export interface Opening {
  /** One for each row, all above 0. */
  readonly weights?: Float64Array;
  /** Floats and bytes stay as they are. */
  readonly narrow?: boolean;
  /** Repeated rows of a flat space become one row with their total weight, if that pays. */
  readonly merging?: boolean;
}

/** The largest value is scaled to 2^480: as high as sums of squares allow, to keep small ones. */
const TOP_EXPONENT = 480;

/** The power of two to scale by. It changes no digit. */
export function unitFor({ kernels }: ClusteringWorkspace, largest: number): number {
  return kernels.powerOfTwoScale(largest, TOP_EXPONENT);
}

/** Copies a table in and checks it. */
export function openSpace(
  workspace: ClusteringWorkspace,
  table: PointTable,
  { standardize, geometry }: SpaceChoice,
  { weights: given, narrow = false, merging = false }: Opening = {},
): OpenSpace {
  const own = given ? workspace.arena.copyInF64(given) : 0;
  const ownUnit = scaleWeights(workspace, own, table.rows);
  const copy = copyRows(workspace, table);
  const merged = merging ? mergeRepeats(workspace, copy, storedValueBytes(table), own) : undefined;
  const { rows: kept = copy, masses: weights = own, places } = merged ?? {};
  const weightUnit = ownUnit * (merged ? scaleWeights(workspace, weights, kept.rows) : 1);
  const { largest } = decodeRows(workspace, kept);
  if (Number.isNaN(largest)) throw firstBadCell(table);
  const scaling = standardize ? measureColumns(workspace, copy) : undefined;
  // No z-score passes the root of the rows, and no anchored one twice that.
  const reach = geometry !== "flat" ? 1 : scaling ? 2 * Math.sqrt(table.rows) : largest;
  const unit = unitFor(workspace, reach);
  const transform = {
    geometry,
    unit,
    scaling: scaling && packScaling(scaling, geometry !== "flat"),
  };
  const rows = enter(workspace, kept, table, transform, narrow);
  return { ...rows, weights, unit, geometry, scaling, transform, weightUnit, places };
}

/** Scales weights, if there are any, by a power of two to at most 2, and gives that power. */
function scaleWeights({ kernels }: ClusteringWorkspace, weights: Pointer, rows: number): number {
  if (!weights) return 1;
  const unit = kernels.powerOfTwoScale(kernels.largestIn(weights, rows), 0);
  kernels.scale(weights, rows, unit);
  return unit;
}

/** More points for a space, as doubles. */
export function enterSpace(
  workspace: ClusteringWorkspace,
  table: PointTable,
  transform: Transform,
): Rows {
  const copy = copyRows(workspace, table);
  if (Number.isNaN(decodeRows(workspace, copy).largest)) throw firstBadCell(table);
  return enter(workspace, copy, table, transform, false);
}

function enter(
  workspace: ClusteringWorkspace,
  copy: Rows,
  table: PointTable,
  transform: Transform,
  narrow: boolean,
): Rows {
  const rows = transformed(workspace, copy, transform);
  const checked = <Found extends { misfit: number }>(found: Found): Found => {
    if (found.misfit >= 0) throw misfitError(table, found.misfit, transform);
    return found;
  };
  if (!narrow || !copy.encoded)
    return checked(widen(workspace, rows, !copy.encoded && !isGlobe(transform.geometry)));
  if (transform.geometry !== "flat") checked(decodeRows(workspace, rows));
  return rows;
}

/** Other rows in the same space. */
export function withRows(
  { unit, geometry }: Space,
  { source, points, encoded, rowBytes, rows, columns }: Rows,
  weights: Pointer = 0,
): Space {
  return { source, points, encoded, rowBytes, rows, columns, weights, unit, geometry };
}

/** The same space, with its points as doubles. */
export function widened(workspace: ClusteringWorkspace, space: Space): Space {
  return space.encoded ? withRows(space, widen(workspace, space), space.weights) : space;
}

/** Copies some rows of a space, with their own weights unless new ones are given. */
export function subspace(
  workspace: ClusteringWorkspace,
  space: Space,
  rows: ArrayLike<number>,
  weights?: Pointer,
): Space {
  const { arena } = workspace;
  const kept =
    weights ??
    (space.weights && arena.copyInF64(Array.from(rows, (row) => arena.f64At(space.weights, row))));
  return withRows(space, gatherRows(workspace, space, rows), kept);
}

/** Where the space is a sphere, moves doubles in place onto it. */
export function putOnSphere(
  workspace: ClusteringWorkspace,
  space: Space,
  points: Pointer,
  rows: number,
): void {
  if (space.geometry === "flat") return;
  const transform = { geometry: "sphere", scaling: undefined, unit: space.unit } as const;
  decodeRows(
    workspace,
    transformed(workspace, rowsAt(workspace, points, rows, space.columns), transform),
    points,
  );
}

export function weightOf({ arena }: ClusteringWorkspace, { weights }: Space, row: number): number {
  return weights ? arena.f64At(weights, row) : 1;
}

/** The total weight. */
export function massOf({ arena }: ClusteringWorkspace, { weights, rows }: Space): number {
  return weights ? arena.f64(weights, rows).reduce((sum, weight) => sum + weight) : rows;
}

/** The mean of the columns' variances. */
export function meanVariance(workspace: ClusteringWorkspace, space: Rows): number {
  const { factors, deviations } = measureColumns(workspace, space);
  const variances = deviations.map(
    (deviation, j) => (deviation / factors[j]) * (deviation / factors[j]),
  );
  return variances.reduce((sum, variance) => sum + variance) / space.columns;
}
