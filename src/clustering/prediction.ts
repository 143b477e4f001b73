import { binary } from "../generated/clustering.js";
import type { Table } from "../input/points.js";
import { roundUp } from "../runtime/arena.js";
import { withWorkspace } from "../runtime/call.js";
import { Labeller } from "./labeller.js";
import {
  type ClusteringWorkspace,
  type ColumnTransform,
  type CopiedRows,
  copyRows,
  largestOf,
  normalizeRows,
  type Rows,
  scaleRows,
  transformRows,
  unitFor,
} from "./space.js";

/** All that labels depend on. */
export interface Model {
  /** Row after row, in input units. */
  readonly centers: Float64Array;
  readonly scale: number[] | null;
  readonly spherical: boolean;
}

/** Points pass through a window that fits the second cache, with enough rows for each centre. */
const WINDOW_VALUES = 65_536;
const WINDOW_ROWS_PER_CENTER = 16;

/** Rows · k · columns */
const WORK_PER_MS = 8_000_000;

/** From this many times the size of the centres, squared distances begin to round to ties. */
const FAR = 1e6;

/** Among centres of such values, no distance that decides a label overflows or underflows. */
function isModerate(value: number): boolean {
  return value === 0 || (Math.abs(value) > 1e-100 && Math.abs(value) < 1e100);
}

/** The nearest centre of each row. */
export function runPredict(model: Model, table: Table): Int32Array {
  const parallelMs = (table.rows * model.centers.length) / WORK_PER_MS;
  return withWorkspace(binary, (workspace) => labelRows(workspace, model, table), parallelMs);
}

function labelRows(workspace: ClusteringWorkspace, model: Model, table: Table): Int32Array {
  const { arena } = workspace;
  const { columns } = table;
  const k = model.centers.length / columns;
  const largest = ({ points, rows }: Rows): number => largestOf(workspace, points, rows * columns);
  const transform = model.scale && transformOf(workspace, model.centers, model.scale);
  const centers = { points: arena.copyInF64(model.centers), rows: k, columns };
  if (transform) transformRows(workspace, centers, transform);
  const limit = FAR * largest(centers);
  const moderate = arena.f64(centers.points, k * columns).every(isModerate);
  const unit = moderate ? 1 : unitFor(workspace, Math.min(limit, Number.MAX_VALUE));
  const labels = new Int32Array(table.rows);
  forEachWindow(workspace, table, k, (window, from, meanwhile) => {
    if (model.spherical) normalizeRows(workspace, window, table, from);
    if (transform) transformRows(workspace, window, transform);
    const reach = transform || model.spherical ? largest(window) : window.largest;
    const far = reach <= limit ? [] : takeFarRows(workspace, window, centers, limit);
    scaleRows(workspace, window, unit);
    const space = { ...window, weights: 0, unit, spherical: false };
    const labeller = new Labeller(workspace, space, k, false);
    arena.copy(labeller.centers, centers.points, model.centers.byteLength);
    scaleRows(workspace, { ...centers, points: labeller.centers }, unit);
    labeller.label(k, meanwhile);
    labels.set(arena.i32(labeller.labels, window.rows), from);
    for (const { row, label } of far) labels[from + row] = label;
  });
  return labels;
}

/** `use` calls `meanwhile` once. With helpers, that copies the next window in while they work. */
function forEachWindow(
  workspace: ClusteringWorkspace,
  table: Table,
  k: number,
  use: (window: CopiedRows, from: number, meanwhile: () => void) => void,
): void {
  const { arena, threads } = workspace;
  const { rows, columns } = table;
  const values = threads > 1 ? 4 * threads * WINDOW_VALUES : WINDOW_VALUES;
  const size = roundUp(Math.max(values / columns, WINDOW_ROWS_PER_CENTER * k), 2);
  const blocks = (threads > 1 && rows > size ? [size, size] : [Math.min(rows, size)]).map((held) =>
    arena.allocate(8 * held * columns),
  );
  const load = (from: number): CopiedRows =>
    copyRows(
      workspace,
      table,
      from,
      Math.min(from + size, rows),
      blocks[(from / size) % blocks.length],
    );
  let next: CopiedRows | undefined;
  for (let from = 0; from < rows; from += size) {
    const meanwhile = (): void => {
      if (blocks.length > 1 && from + size < rows) next = load(from + size);
    };
    arena.scoped(() => use(next ?? load(from), from, meanwhile));
  }
}

/** Divides by the scales, about the centres' value that is nearest to zero. */
function transformOf(
  { kernels }: ClusteringWorkspace,
  centers: Float64Array,
  scale: number[],
): ColumnTransform {
  const factors = scale.map((deviation) => Math.min(1, kernels.powerOfTwoScale(deviation, 0)));
  const anchors = factors.map((factor, j) => {
    let [least, greatest] = [centers[j], centers[j]];
    for (let at = j; at < centers.length; at += scale.length) {
      least = Math.min(least, centers[at]);
      greatest = Math.max(greatest, centers[at]);
    }
    return Math.max(least, Math.min(0, greatest)) * factor;
  });
  return {
    factors,
    anchors,
    means: factors.map(() => 0),
    deviations: scale.map((deviation, j) => deviation * factors[j]),
  };
}

/**
 * Labels the rows with a value beyond `limit` by |c|²/2 - x · c, which leaves out the huge |x|², and
 * puts zeros in their place.
 */
function takeFarRows(
  { arena }: ClusteringWorkspace,
  window: Rows,
  centers: Rows,
  limit: number,
): { row: number; label: number }[] {
  const { columns } = window;
  const rowOf = ({ points }: Rows, row: number): Float64Array =>
    arena.f64(points + 8 * row * columns, columns);
  const first = rowOf(centers, 0);
  const far: { row: number; label: number }[] = [];
  for (let row = 0; row < window.rows; row++) {
    const point = rowOf(window, row).map((value) =>
      Math.max(-Number.MAX_VALUE, Math.min(value, Number.MAX_VALUE)),
    );
    const size = point.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    if (size <= limit) continue;
    const scores = Array.from({ length: centers.rows }, (_, c) =>
      rowOf(centers, c).reduce(
        (sum, value, j) =>
          sum + (value - first[j]) * ((value / 2 + first[j] / 2) / size - point[j] / size),
        0,
      ),
    );
    far.push({ row, label: scores.indexOf(Math.min(...scores)) });
    rowOf(window, row).fill(0);
  }
  return far;
}
