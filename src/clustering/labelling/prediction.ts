// Places new points by a model, a window at a time.

import { firstBadCell, type PointTable } from "../../data/point-table.js";
import { binary } from "../../generated/clustering.js";
import { rankDirectlyArguments } from "../../generated/clustering-arguments.js";
import { withWorkspace } from "../../runtime/call.js";
import { roundUp } from "../../runtime/memory/arena.js";
import { Windows } from "../../runtime/memory/windows.js";
import {
  allocateRows,
  type ClusteringWorkspace,
  copyRows,
  type Rows,
  rowsAt,
  widen,
  withPartials,
} from "../space/rows.js";
import {
  EARTH_RADIUS,
  isGlobe,
  misfitError,
  packScaling,
  type Transform,
  transformed,
} from "../space/transform.js";
import { rankFromAfar } from "./far-rows.js";
import { PrincipalAxes } from "./grid.js";
import { keepsBounds, Labeller } from "./labeller.js";
import { LATTICE_COLUMNS, Shortlists } from "./lattice.js";
import type { CenterModel } from "./model.js";

/** The nearest centres of each row in turn, the nearest first. */
export interface Nearest {
  readonly labels: Int32Array;
  /** In the space that was clustered: input units, z-scores, unit vectors or kilometres. */
  readonly distances: Float64Array;
}

/** Points pass through a window that fits the second cache, with enough rows for each centre. */
const WINDOW_VALUES = 65_536;
const WINDOW_ROWS_PER_CENTER = 8;

/** Each window has a cost for each column, so wide rows get a larger one. */
const WIDE_WINDOW = { rows: 2048, values: 524_288 };

/** Rows · k · columns */
const WORK_PER_MS = 8_000_000;

/** For fewer rows it is quicker to measure every centre than to set up a screen. */
const LEAST_SCREENED_ROWS = 12;
const LEAST_LISTED_ROWS = 20_000;

/** With a `top` of 0 it gives one label for each row, and no distances. */
export function runNearest(model: CenterModel, table: PointTable, top: number): Nearest {
  const parallelMs = (table.rows * model.centers.length) / WORK_PER_MS;
  return withWorkspace(binary, (workspace) => rankRows(workspace, model, table, top), parallelMs);
}

function rankRows(
  workspace: ClusteringWorkspace,
  model: CenterModel,
  table: PointTable,
  top: number,
): Nearest {
  const { arena, kernels } = workspace;
  const { k, columns, unit, transform } = model;
  const each = Math.max(top, 1);
  const labels = new Int32Array(table.rows * each);
  const distances = new Float64Array(table.rows * top);
  const centers = arena.copyInF64(model.centers);
  if (unit !== 1) kernels.scale(centers, k * columns, unit);
  const radius = isGlobe(transform.geometry) ? unit : 0;
  const listed = top <= 1 && columns <= LATTICE_COLUMNS && table.rows >= LEAST_LISTED_ROWS;
  const lists = listed
    ? Shortlists.of(workspace, rowsAt(workspace, centers, k, columns), table.rows)
    : undefined;
  const axes =
    top <= 1 && keepsBounds(k, columns) ? PrincipalAxes.for(workspace, table, k) : undefined;
  forEachInSpace(workspace, table, transform, k, (window, largest, from, meanwhile) => {
    const { points, rows } = window;
    const far = largest <= model.limit ? [] : takeFarRows(workspace, window, model);
    if (unit !== 1) kernels.scale(points, rows * columns, unit);
    const squares = arena.allocate(8 * roundUp(rows * each, 2));
    let found = arena.allocate(4 * rows * each);
    if (rows < LEAST_SCREENED_ROWS) {
      kernels.rankDirectly(
        ...rankDirectlyArguments({
          points,
          rows,
          centers,
          k,
          columns,
          top: each,
          labels: found,
          distances: squares,
        }),
      );
    } else {
      const space = { ...window, weights: 0, unit, geometry: "flat" as const };
      if (lists) lists.label(window, found, meanwhile);
      else
        found = new Labeller(workspace, space, k, { centers, axes }).rank(top, squares, meanwhile);
      if (top === 1) {
        const ranges = withPartials(workspace, window, 3, 1);
        workspace.forEachRange(
          kernels.measureCosts,
          ranges,
          window.source,
          0,
          squares,
          centers,
          found,
        );
      }
    }
    labels.set(arena.i32(found, rows * each), from * each);
    if (top > 0) {
      kernels.takeRoots(squares, rows * top, radius);
      kernels.scale(squares, rows * top, (radius ? EARTH_RADIUS : 1) / unit);
      distances.set(arena.f64(squares, rows * top), from * top);
    }
    for (const { row, ranked } of far) {
      for (let i = 0; i < each; i++) labels[(from + row) * each + i] = ranked[i].label;
      for (let i = 0; i < top; i++) distances[(from + row) * top + i] = ranked[i].distance;
    }
  });
  return { labels, distances };
}

/** The rows as z-scores, as unit vectors, or in kilometres from the centre of the earth. */
export function runTransform(
  { transform, scaling, columns }: CenterModel,
  table: PointTable,
): Float64Array {
  const { geometry } = transform;
  const unit = isGlobe(geometry) ? EARTH_RADIUS : 1;
  const centered = { geometry, unit, scaling: scaling && packScaling(scaling, true) };
  const data = new Float64Array(table.rows * columns);
  withWorkspace(binary, (workspace) =>
    forEachInSpace(workspace, table, centered, 1, ({ points, rows }, _largest, from) => {
      data.set(workspace.arena.f64(points, rows * columns), from * columns);
    }),
  );
  return data;
}

/** `use` gets doubles in the space, with their largest magnitude or NaN if one overflowed. */
function forEachInSpace(
  workspace: ClusteringWorkspace,
  table: PointTable,
  transform: Transform,
  k: number,
  use: (window: Rows, largest: number, from: number, meanwhile: () => void) => void,
): void {
  const { arena, threads } = workspace;
  const { rows, columns } = table;
  const values = threads > 1 ? 4 * threads * WINDOW_VALUES : WINDOW_VALUES;
  const least = Math.min(WIDE_WINDOW.rows, WIDE_WINDOW.values / columns);
  const size = roundUp(Math.max(values / columns, least, WINDOW_ROWS_PER_CENTER * k), 2);
  new Windows(rows, size, threads, {
    open: () => allocateRows(workspace, table, Math.min(rows, size)),
    fill: (block, from, count) => copyRows(workspace, table, { ...block, rows: count }, from),
  }).forEach((block, from, count, meanwhile) => {
    arena.scoped(() => {
      const copy = { ...block, rows: count };
      const inPlace = !copy.encoded && !isGlobe(transform.geometry);
      const window = widen(workspace, transformed(workspace, copy, transform), inPlace);
      const flaw = Number.isNaN(window.largest) && firstBadCell(table, from, from + copy.rows);
      if (flaw) throw flaw;
      if (window.misfit >= 0) throw misfitError(table, from + window.misfit, transform);
      use(window, window.largest, from, meanwhile);
    });
  });
}

/** Ranks the rows with a value beyond the model's limit, and puts zeros in their place. */
function takeFarRows(
  { arena }: ClusteringWorkspace,
  { points, rows, columns }: Rows,
  model: CenterModel,
) {
  const far: { row: number; ranked: ReturnType<typeof rankFromAfar> }[] = [];
  for (let row = 0; row < rows; row++) {
    const point = arena.f64(points + 8 * row * columns, columns);
    if (point.every((value) => Math.abs(value) <= model.limit)) continue;
    far.push({ row, ranked: rankFromAfar(model, point) });
    point.fill(0);
  }
  return far;
}
