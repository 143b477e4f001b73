// A large input of few columns, such as a picture, is clustered by the means of its cells.
import { type Assignment, deviationsOf } from "./description.js";
import { distinctRows } from "./distinct.js";
import { cellMeans, LATTICE_COLUMNS, latticeAround, Shortlists } from "./lattice.js";
import { FINAL_PRECISION, type Run } from "./lloyd.js";
import { isInOrder, MAX_RENUMBERINGS, numberByFirstMember, putInOrder } from "./numbering.js";
import { drawRows } from "./random.js";
import { type ClusteringWorkspace, type Rows, rowsAt } from "./rows.js";
import { lloydFor, type Searcher, search } from "./search.js";
import { seedCenters } from "./seeding.js";
import { putOnSphere, type Space, subspace, widened } from "./space.js";

const LEAST_ROWS = 32_000;
const BOX_ROWS = 1024;

/** The cells of the lattice, by its columns. Only a small share of them get any rows. */
const CELLS = [
  { least: 40_000, perCenter: 200 },
  { least: 100_000, perCenter: 1700 },
];
const MOST_CELLS = 1_000_000;

/** Cells serve if they are this many for each centre, and hide no more than this share of the inertia. */
const LEAST_CELLS_PER_CENTER = 4;
const MOST_HIDDEN = 0.35;

/** Breathing among cells has this share of its usual effort, as the cells blur small gains. */
const EFFORT = 0.5;

/** Rows are moved among the clusters while that would gain this share of the inertia. */
const ROW_PRECISION = 2e-3;

export function suitsCells({ rows, columns }: Pick<Rows, "rows" | "columns">): boolean {
  return columns > 1 && columns <= LATTICE_COLUMNS && rows >= LEAST_ROWS;
}

export interface CellRun extends Run {
  readonly centers: Float64Array;
}

/** Undefined where the cells would be too many or too coarse. */
export function searchCells(
  searcher: Searcher,
  space: Space,
  k: number,
  refine: boolean,
  rival?: Float64Array,
): CellRun | undefined {
  const { workspace, random, maxIterations } = searcher;
  return workspace.arena.scoped(() => {
    const { least, perCenter } = CELLS[space.columns - 2];
    const sample = widened(
      workspace,
      subspace(workspace, space, drawRows(BOX_ROWS, space.rows, random)),
    );
    const lattice = latticeAround(
      workspace,
      sample,
      Math.min(MOST_CELLS, Math.max(least, perCenter * k)),
    );
    const cells =
      lattice && cellMeans(workspace, space, lattice, Math.min(lattice.cells, space.rows >> 1));
    if (
      !cells ||
      distinctRows(workspace, cells, LEAST_CELLS_PER_CENTER * k).length < LEAST_CELLS_PER_CENTER * k
    )
      return undefined;
    const lloyd = lloydFor(workspace, cells, k);
    const seeds = seedCenters(searcher, cells, k);
    lloyd.writeCenters(seeds);
    const hides = (inertia: number): boolean =>
      !(cells.inside <= MOST_HIDDEN * (inertia + cells.inside));
    if (hides(lloyd.assign())) return undefined;
    if (refine) lloyd.writeCenters(search({ ...searcher, effort: EFFORT }, lloyd, k, rival, seeds));
    const run = lloyd.run(
      { maxIterations, moved: 0, saved: FINAL_PRECISION * lloyd.assign() },
      true,
    );
    return hides(run.inertia) ? undefined : { ...run, centers: lloyd.readCenters() };
  });
}

/**
 * Labels the rows, and moves the centres to their means while that pays. Undefined if that leaves a
 * cluster empty.
 */
export function finishOnRows(
  workspace: ClusteringWorkspace,
  space: Space,
  start: CellRun,
  maxIterations: number,
) {
  const { arena } = workspace;
  const { rows, columns } = space;
  const k = start.centers.length / columns;
  const assignment: Assignment = {
    space,
    k,
    centers: arena.copyInF64(start.centers),
    labels: arena.allocate(4 * rows),
  };
  for (let { iterations } = start; ; iterations++) {
    if (!labelInOrder(workspace, assignment)) return undefined;
    const deviations = deviationsOf(workspace, assignment);
    const { masses, means, inertia } = deviations;
    const centers = arena.f64(assignment.centers, k * columns);
    const gain = means.reduce(
      (sum, mean, at) => sum + masses[Math.floor(at / columns)] * mean * mean,
      0,
    );
    const converged = gain <= ROW_PRECISION * inertia;
    if (converged || iterations >= maxIterations)
      return {
        assignment,
        deviations,
        run: { inertia, iterations, converged: converged && start.converged },
      };
    centers.set(centers.map((value, at) => value + means[at]));
    putOnSphere(workspace, space, assignment.centers, k);
  }
}

/** Numbers the clusters by their first member. False if that fails, or if one has none. */
function labelInOrder(
  workspace: ClusteringWorkspace,
  { space, k, centers, labels }: Assignment,
): boolean {
  const { arena } = workspace;
  const { rows, columns } = space;
  for (let attempt = 0; attempt < MAX_RENUMBERINGS; attempt++) {
    const tied = arena.scoped(() => {
      const lists = Shortlists.of(workspace, rowsAt(workspace, centers, k, columns), rows);
      lists?.label(space, labels);
      return lists?.anyTie;
    });
    if (tied === undefined) return false;
    const order = numberByFirstMember(arena.i32(labels, rows), k);
    if (order.length < k) return false;
    putInOrder(arena.f64(centers, k * columns), order);
    if (!tied || isInOrder(order)) return true;
  }
  return false;
}
