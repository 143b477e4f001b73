// A finished run in input units.
import { cellsOf, type PointTable } from "../../data/point-table.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import type { ClusteringWorkspace } from "../space/rows.js";
import { type OpenSpace, type Space, weightOf } from "../space/space.js";
import { EARTH_RADIUS, geometryCode, isGlobe } from "../space/transform.js";
import type { RowCosts } from "./costs.js";

/** Centres, and the nearest of them for each row of a space. */
export interface Assignment {
  readonly space: Space;
  readonly k: number;
  /** f64[k · columns] */
  readonly centers: Pointer;
  /** i32[rows] */
  readonly labels: Pointer;
}

/** Of the members' differences from their centre. */
export interface Deviations {
  readonly masses: number[];
  /** For each cluster and column, their mean and their standard deviation. */
  readonly means: Float64Array;
  readonly spreads: Float64Array;
  readonly inertia: number;
}

/** The ranges of the sums of deviations together hold no more doubles than this. */
const MOST_PARTIAL_DOUBLES = 2_000_000;
const MOST_RANGES = 8;
const LEAST_RANGE_ROWS = 4096;

export function deviationsOf(
  workspace: ClusteringWorkspace,
  { space, k, centers, labels }: Assignment,
): Deviations {
  const { arena, kernels } = workspace;
  const { source, weights, rows, columns } = space;
  const stride = 2 * columns + 1;
  const most = Math.min(MOST_RANGES, MOST_PARTIAL_DOUBLES / (k * stride), rows / LEAST_RANGE_ROWS);
  const rangeSize = Math.ceil(rows / Math.max(1, Math.floor(most)));
  const [count, partialBytes] = [Math.ceil(rows / rangeSize), 8 * k * stride];
  return arena.scoped(() => {
    const partials = arena.allocate(count * partialBytes);
    const scratchBytes = 8 * columns * kernels.batchRows(columns);
    const ranges = { total: rows, rangeSize, partials, partialBytes, scratchBytes };
    workspace.forEachRange(kernels.sumDeviations, ranges, source, weights, centers, k, labels);
    for (let range = 1; range < count; range++)
      kernels.addScaled(partials, partials + range * partialBytes, 1, k * stride);
    const masses: number[] = [];
    const [means, spreads] = [new Float64Array(k * columns), new Float64Array(k * columns)];
    const sums = arena.doubles;
    let inertia = 0;
    for (let c = 0, at = partials / 8; c < k; c++, at += stride) {
      masses.push(sums[at + 2 * columns]);
      for (let j = 0; j < columns; j++) {
        means[c * columns + j] = sums[at + j] / masses[c];
        spreads[c * columns + j] = deviationOf(sums[at + j], sums[at + columns + j], masses[c]);
        inertia += sums[at + columns + j];
      }
    }
    return { masses, means, spreads, inertia };
  });
}

/** The sum of some costs, which on the globe are taken as arcs of the earth. */
export function inertiaOf(workspace: ClusteringWorkspace, space: Space, costs: RowCosts): number {
  const { arena, kernels } = workspace;
  const { rows, unit } = space;
  if (!isGlobe(space.geometry)) return costs.total;
  return arena.scoped(() => {
    const arcs = arena.zeros(8 * (rows + 1));
    for (let row = 0; row < rows; row++)
      arena.doubles[arcs / 8 + row] =
        arena.f64At(costs.values, row) / weightOf(workspace, space, row);
    kernels.takeRoots(arcs, rows, unit);
    const sum = arena
      .f64(arcs, rows)
      .reduce((total, arc, row) => total + weightOf(workspace, space, row) * arc * arc, 0);
    return EARTH_RADIUS * EARTH_RADIUS * sum;
  });
}

export function centersOf(
  { arena, kernels }: ClusteringWorkspace,
  { columns, unit, scaling, geometry }: OpenSpace,
  { k, centers }: Assignment,
): number[][] {
  return Array.from({ length: k }, (_, c) => {
    const at = centers + 8 * c * columns;
    if (isGlobe(geometry)) {
      const place = arena.copyInF64(arena.numbers(at, columns));
      kernels.leaveGlobe(place, geometryCode(geometry));
      return arena.numbers(place, 2);
    }
    const center = arena.numbers(at, columns);
    for (let j = 0; j < columns; j++) {
      center[j] = scaling
        ? finite(
            ((center[j] / unit) * scaling.deviations[j] + scaling.anchors[j]) / scaling.factors[j],
          )
        : center[j] / unit;
    }
    return center;
  });
}

/** On its way back from z-scores, a value may round past the largest double. */
function finite(value: number): number {
  return Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE));
}

function deviationOf(sum: number, squares: number, mass: number): number {
  return Math.sqrt(Math.max(0, squares / mass - (sum / mass) * (sum / mass)));
}

export function spreadsOf(
  { columns, unit, scaling }: OpenSpace,
  { masses, spreads }: Deviations,
): number[][] {
  return masses.map((_, c) => {
    const row = new Array<number>(columns);
    for (let j = 0; j < columns; j++) {
      const spread = spreads[c * columns + j] / unit;
      row[j] = scaling ? finite((spread * scaling.deviations[j]) / scaling.factors[j]) : spread;
    }
    return row;
  });
}

/** In degrees. A longitude counts the short way round from its centre's. */
export function spreadsOfPlaces(
  workspace: ClusteringWorkspace,
  { space, labels }: Assignment,
  { masses }: Deviations,
  table: PointTable,
  centers: number[][],
): number[][] {
  const cell = cellsOf(table);
  const sums = centers.map(() => [0, 0, 0, 0]);
  workspace.arena.i32(labels, space.rows).forEach((label, row) => {
    const weight = weightOf(workspace, space, row);
    for (let j = 0; j < 2; j++) {
      const turn = cell(row, j) - centers[label][j];
      const gap = turn - 360 * Math.round(turn / 360);
      sums[label][j] += weight * gap;
      sums[label][2 + j] += weight * gap * gap;
    }
  });
  return sums.map((sum, c) => [0, 1].map((j) => deviationOf(sum[j], sum[2 + j], masses[c])));
}
