// A large input of few columns, such as a picture, is clustered by the means of its cells.
import { type Assignment, deviationsOf } from "../kmeans/description.js";
import { FINAL_PRECISION, type Lloyd, type Run } from "../kmeans/lloyd.js";
import {
  isInOrder,
  MAX_RENUMBERINGS,
  numberByFirstMember,
  putInOrder,
} from "../kmeans/numbering.js";
import { cellMeans, LATTICE_COLUMNS, latticeAround, Shortlists } from "../labelling/lattice.js";
import { drawRows } from "../random.js";
import { distinctRows } from "../space/distinct.js";
import { type ClusteringWorkspace, type Rows, rowsAt } from "../space/rows.js";
import { putOnSphere, type Space, subspace, widened } from "../space/space.js";
import { breathes, lloydFor, search } from "./search.js";
import type { Searcher } from "./searcher.js";
import { seedCenters } from "./seeding.js";

const LEAST_ROWS = 32_000;
const BOX_ROWS = 1024;

/** From here the rows of a search by cells are not iterated to the end. */
const LEAST_ROUGH_ROWS = 200_001;

/** The cells of the lattice, by its columns. Only a small share of them get any rows. */
const CELLS = [
  { least: 40_000, perCenter: 200 },
  { least: 100_000, perCenter: 1700 },
];
const MOST_CELLS = 1_000_000;

/** Cells that hide this share of the seeds' inertia give way to so many times as many. */
const FINER = { hidden: 0.28, cells: 4 };

/** Cells serve if they are this many for each centre, and hide no more than this share of the inertia. */
const LEAST_CELLS_PER_CENTER = 4;
const MOST_HIDDEN = 0.35;

/** Breathing among cells has this share of its usual effort, as the cells blur small gains. */
const EFFORT = 0.5;

/** Before a rough end, an iteration on the rows or among many centres must gain this share of the inertia. */
const ROUGH_PRECISION = 2e-3;

type Size = Pick<Rows, "rows" | "columns">;

export function suitsCells({ rows, columns }: Size): boolean {
  return columns > 1 && columns <= LATTICE_COLUMNS && rows >= LEAST_ROWS;
}

export function suitsRoughEnd(size: Size): boolean {
  return suitsCells(size) && size.rows >= LEAST_ROUGH_ROWS;
}

export interface CellRun extends Run {
  readonly centers: Float64Array;
}

/** Undefined where the cells would be too many or too coarse. `givenRows` counts repeats too. */
export function searchCells(
  searcher: Searcher,
  space: Space,
  givenRows: number,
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
    const precision = givenRows >= LEAST_ROUGH_ROWS && breathes(k) ? ROUGH_PRECISION : undefined;
    const lloydOn = (most: number): Lloyd | undefined => {
      const lattice = latticeAround(workspace, sample, most);
      const room = Math.min(most, space.rows, givenRows >> 1);
      const cells = lattice && cellMeans(workspace, space, lattice, room);
      const enough = LEAST_CELLS_PER_CENTER * k;
      if (!cells || distinctRows(workspace, cells, enough).length < enough) return undefined;
      return lloydFor(workspace, { ...cells, precision }, k);
    };
    const count = Math.min(MOST_CELLS, Math.max(least, perCenter * k));
    let lloyd = lloydOn(count);
    if (!lloyd) return undefined;
    const seeds = seedCenters(searcher, lloyd.space, k);
    if (hides(lloyd, seeds, FINER.hidden)) {
      lloyd = lloydOn(FINER.cells * count) ?? lloyd;
      if (hides(lloyd, seeds, MOST_HIDDEN)) return undefined;
    }
    if (refine) lloyd.writeCenters(search({ ...searcher, effort: EFFORT }, lloyd, k, rival, seeds));
    const saved = (precision ?? FINAL_PRECISION) * lloyd.assign();
    const run = lloyd.run({ maxIterations, moved: 0, saved }, true);
    return { ...run, centers: lloyd.readCenters() };
  });
}

/** Whether cells hide more than a share of the inertia of some centres. */
function hides(lloyd: Lloyd, centers: Float64Array, share: number): boolean {
  const { inside = 0 } = lloyd.space;
  lloyd.writeCenters(centers);
  return !(inside <= share * (lloyd.assign() + inside));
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
    const converged = gain <= ROUGH_PRECISION * inertia;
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
