// A finished run in input units.
import type { Table } from "../input/points.js";
import type { Lloyd } from "./lloyd.js";
import type { ClusteringWorkspace } from "./rows.js";
import type { OpenSpace, Space } from "./space.js";
import { EARTH_RADIUS, geometryCode, isGlobe } from "./transform.js";

/** The ranges of the sums for spreads together hold no more doubles than this. */
const MOST_PARTIAL_DOUBLES = 2_000_000;
const MOST_RANGES = 8;
const LEAST_RANGE_ROWS = 4096;

/** After a run: its inertia in input units, but for the unit of the weights. On the globe it is of arcs. */
export function inertiaOf({ arena, kernels }: ClusteringWorkspace, { space, gaps }: Lloyd): number {
  const { rows, weights, unit } = space;
  if (!isGlobe(space.geometry)) return gaps.total;
  return arena.scoped(() => {
    const weightOf = (row: number): number => (weights ? arena.f64At(weights, row) : 1);
    const arcs = arena.zeros(8 * (rows + 1));
    for (let row = 0; row < rows; row++)
      arena.doubles[arcs / 8 + row] = arena.f64At(gaps.values, row) / weightOf(row);
    kernels.takeRoots(arcs, rows, unit);
    const sum = arena
      .f64(arcs, rows)
      .reduce((total, arc, row) => total + weightOf(row) * arc * arc, 0);
    return EARTH_RADIUS * EARTH_RADIUS * sum;
  });
}

export function centersOf(
  { arena, kernels }: ClusteringWorkspace,
  space: OpenSpace,
  lloyd: Lloyd,
): number[][] {
  const { columns, unit, scaling, geometry } = space;
  return Array.from({ length: lloyd.k }, (_, c) => {
    const at = lloyd.centers + 8 * c * columns;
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
  workspace: ClusteringWorkspace,
  space: OpenSpace,
  lloyd: Lloyd,
): number[][] {
  const { arena, kernels } = workspace;
  const { columns, unit, scaling } = space;
  const doubles = 2 * lloyd.k * columns;
  const { count, rangeSize } = spreadRanges(space, doubles);
  const partials = arena.allocate(8 * doubles * count);
  const ranges = {
    total: space.rows,
    rangeSize,
    partials,
    partialBytes: 8 * doubles,
    scratchBytes: 8 * columns,
  };
  workspace.forEachRange(kernels.sumDeviations, ranges, lloyd.state);
  for (let range = 1; range < count; range++)
    kernels.addScaled(partials, partials + 8 * doubles * range, 1, doubles);
  return arena.numbers(lloyd.masses, lloyd.k).map((mass, c) => {
    const spreads = arena.numbers(partials + 16 * c * columns, columns);
    for (let j = 0; j < columns; j++) {
      const spread =
        deviationOf(spreads[j], arena.f64At(partials, (2 * c + 1) * columns + j), mass) / unit;
      spreads[j] = finite(scaling ? (spread * scaling.deviations[j]) / scaling.factors[j] : spread);
    }
    return spreads;
  });
}

function spreadRanges({ rows }: Space, doubles: number): { count: number; rangeSize: number } {
  const most = Math.min(MOST_RANGES, MOST_PARTIAL_DOUBLES / doubles, rows / LEAST_RANGE_ROWS);
  const rangeSize = Math.ceil(rows / Math.max(1, Math.floor(most)));
  return { count: Math.ceil(rows / rangeSize), rangeSize };
}

/** In degrees. A longitude counts the short way round from its centre's. */
export function spreadsOfPlaces(
  { arena }: ClusteringWorkspace,
  { space, labels, masses }: Lloyd,
  { values, stride = 2 }: Table,
  centers: number[][],
): number[][] {
  const sums = centers.map(() => [0, 0, 0, 0]);
  arena.i32(labels, space.rows).forEach((label, row) => {
    const weight = space.weights ? arena.f64At(space.weights, row) : 1;
    for (let j = 0; j < 2; j++) {
      const turn = values[row * stride + j] - centers[label][j];
      const gap = turn - 360 * Math.round(turn / 360);
      sums[label][j] += weight * gap;
      sums[label][2 + j] += weight * gap * gap;
    }
  });
  return sums.map((sum, c) =>
    [0, 1].map((j) => deviationOf(sum[j], sum[2 + j], arena.f64At(masses, c))),
  );
}
