import { QuernError } from "../../core/error.js";
import { countOf } from "../../core/refusal.js";
import { argument, aside, option, say } from "../../core/words.js";
import type { PointTable } from "../../data/point-table.js";
import { binary } from "../../generated/clustering.js";
import { withWorkspace } from "../../runtime/call.js";
import { enterPhase } from "../../runtime/progress.js";
import { chooseK, type KChoice, type KRange } from "../choice/k-choice.js";
import { centerModelOf } from "../labelling/model.js";
import { runNearest } from "../labelling/prediction.js";
import { seededRandom } from "../random.js";
import { polish } from "../search/breathing.js";
import { finishOnRows, searchCells, suitsCells, suitsRoughEnd } from "../search/cell-search.js";
import { isLarge, lloydFor, search } from "../search/search.js";
import type { Searcher } from "../search/searcher.js";
import { seedCenters } from "../search/seeding.js";
import { distinctRows } from "../space/distinct.js";
import type { ClusteringWorkspace } from "../space/rows.js";
import {
  enterSpace,
  meanVariance,
  type OpenSpace,
  openSpace,
  type Space,
  type SpaceChoice,
  widened,
} from "../space/space.js";
import { isGlobe, meansAndScales } from "../space/transform.js";
import { RowCosts } from "./costs.js";
import {
  type Assignment,
  centersOf,
  type Deviations,
  deviationsOf,
  inertiaOf,
  spreadsOf,
  spreadsOfPlaces,
} from "./description.js";
import { FINAL_PRECISION, Lloyd, type Run, type Stopping } from "./lloyd.js";
import { isInOrder, MAX_RENUMBERINGS, numberByFirstMember } from "./numbering.js";

export interface KMeansJob extends SpaceChoice, KRange {
  readonly table: PointTable;
  /** One for each row, all above 0. */
  readonly weights: Float64Array | undefined;
  /** The rows of weight 0, which are only labelled. */
  readonly weightless: PointTable | undefined;
  readonly k: number | "auto";
  readonly init: PointTable | undefined;
  readonly reduce: boolean;
  readonly refine: boolean;
  readonly maxIterations: number;
  readonly tolerance: number | undefined;
  readonly seed: number;
}

export interface FlatClustering extends Run {
  readonly labels: Int32Array;
  /** Each cluster's total weight, which without weights is its size. */
  readonly masses: number[];
  readonly weightlessLabels?: Int32Array;
  readonly centers: number[][];
  readonly spreads: number[][];
  readonly mean: number[] | null;
  readonly scale: number[] | null;
  readonly choice: KChoice | undefined;
}

/** Rows · k · (columns + the overhead of a pair). */
const WORK_PER_MS = 3_000_000;
const PAIR_WORK = 30;

/** In fewer columns, decoding a row would cost more than its memory is worth. */
const LEAST_NARROW_COLUMNS = 32;

/** Fewer values than this make rounds too short to share. */
const LEAST_SHARED_VALUES = 8192;

export function runKMeans(job: KMeansJob): FlatClustering {
  const { rows, columns } = job.table;
  const work = rows * (job.k === "auto" ? 100 : job.k) * (columns + PAIR_WORK);
  const parallelMs = rows * columns < LEAST_SHARED_VALUES ? 0 : work / WORK_PER_MS;
  const found = withWorkspace(binary, (workspace) => findClustering(workspace, job), parallelMs);
  if (!job.weightless) return found;
  const model = centerModelOf({ ...found, geometry: job.geometry });
  return { ...found, weightlessLabels: runNearest(model, job.weightless, 0).labels };
}

function findClustering(workspace: ClusteringWorkspace, job: KMeansJob): FlatClustering {
  const { arena, kernels } = workspace;
  const { table, weights } = job;
  const rough = job.geometry === "flat" && endsByCells(job);
  const narrow = rough || table.columns >= LEAST_NARROW_COLUMNS;
  const merging = rough && job.k !== "auto";
  const space = openSpace(workspace, table, job, { weights, narrow, merging });
  const { places, weightUnit } = space;
  const {
    assignment,
    run,
    choice,
    deviations = deviationsOf(workspace, assignment),
  } = cluster(workspace, space, job);
  const inInputUnits = (inertia: number): number => inertia / space.unit / weightUnit / space.unit;
  const scaling = space.scaling && meansAndScales(space.scaling);
  const centers = centersOf(workspace, space, assignment);
  const arcs = isGlobe(job.geometry) ? new RowCosts(workspace, space) : undefined;
  arcs?.measure(assignment.centers, assignment.labels);
  if (places) kernels.spreadLabels(places, table.rows, assignment.labels);
  return {
    iterations: run.iterations,
    converged: run.converged,
    inertia: inInputUnits(arcs ? inertiaOf(workspace, space, arcs) : deviations.inertia),
    labels: arena.i32(places ?? assignment.labels, table.rows).slice(),
    masses: deviations.masses.map((mass) => mass / weightUnit),
    centers,
    spreads: arcs
      ? spreadsOfPlaces(workspace, assignment, deviations, table, centers)
      : spreadsOf(space, deviations),
    mean: scaling?.mean ?? null,
    scale: scaling?.scale ?? null,
    choice: choice && {
      candidates: choice.candidates.map((tried) => ({
        ...tried,
        inertia: inInputUnits(tried.inertia),
      })),
      clustered: choice.clustered,
      sampleSize: choice.sampleSize,
    },
  };
}

function endsByCells({ table, init, tolerance }: KMeansJob): boolean {
  return suitsRoughEnd(table) && !init && tolerance === undefined;
}

interface Finish {
  readonly assignment: Assignment;
  readonly run: Run;
  readonly deviations?: Deviations;
}

function cluster(
  workspace: ClusteringWorkspace,
  opened: OpenSpace,
  job: KMeansJob,
): Finish & { choice?: KChoice } {
  const { init, maxIterations, refine } = job;
  const least = fittingK(workspace, opened, job);
  const forLloyd = (given: OpenSpace): OpenSpace =>
    given.columns < LEAST_NARROW_COLUMNS ? { ...given, ...widened(workspace, given) } : given;
  const newSearcher = (): Searcher => ({
    workspace,
    random: seededRandom(job.seed),
    maxIterations,
  });
  if (init) {
    const lloyd = new Lloyd(workspace, opened, least);
    const { points } = enterSpace(workspace, init, opened.transform);
    lloyd.writeCenters(workspace.arena.f64(points, least * opened.columns));
    return iterate(workspace, lloyd, job);
  }

  if (job.k === "auto") enterPhase("choosing k", 0.7);
  const space = job.k === "auto" ? forLloyd(opened) : opened;
  const choice =
    job.k === "auto" ? chooseK(newSearcher(), space, { minK: least, maxK: job.maxK }) : undefined;
  const k = choice ? choice.centers.length / space.columns : least;
  enterPhase("searching", refine ? 0.85 : 0.3);
  const searcher = newSearcher();
  const suits = suitsCells({ rows: job.table.rows, columns: space.columns });
  const byCells =
    suits && k > 1
      ? searchCells(searcher, space, job.table.rows, k, refine, choice?.centers)
      : undefined;
  const finish =
    byCells && endsByCells(job) && finishOnRows(workspace, space, byCells, maxIterations);
  if (finish) return { ...finish, choice };
  const lloyd = lloydFor(workspace, forLloyd(space), k);
  lloyd.writeCenters(
    byCells?.centers ??
      (refine
        ? search(searcher, lloyd, k, choice?.centers)
        : seedCenters(searcher, lloyd.space, k)),
  );
  return { ...iterate(workspace, lloyd, job), choice };
}

/** The last run, from the centres that were written. */
function iterate(workspace: ClusteringWorkspace, lloyd: Lloyd, job: KMeansJob): Finish {
  const { init, maxIterations, tolerance } = job;
  enterPhase("iterating", 1);
  const moved = tolerance ? tolerance * meanVariance(workspace, lloyd.space) : 0;
  const large = tolerance === undefined && !init && isLarge(lloyd.space, lloyd.k);
  const saved = large ? FINAL_PRECISION * lloyd.assign() : 0;
  const stopping: Stopping = { maxIterations, moved, saved };
  const run = lloyd.run(stopping, large);
  if (init) return { assignment: lloyd, run };
  const polished = job.refine && !large ? polish(lloyd, stopping, run) : run;
  return { assignment: lloyd, run: renumber(workspace, lloyd, stopping, polished) };
}

/** Numbers the clusters by their first member. A tie goes to the lower number, as it will in `predict`. */
function renumber(
  { arena }: ClusteringWorkspace,
  lloyd: Lloyd,
  stopping: Stopping,
  finished: Run,
): Run {
  let run = finished;
  for (let attempt = 0; attempt < MAX_RENUMBERINGS; attempt++) {
    const order = numberByFirstMember(arena.i32(lloyd.labels, lloyd.space.rows), lloyd.k);
    if (isInOrder(order)) break;
    if (!lloyd.reorder(order)) break;
    const next = lloyd.run({ ...stopping, maxIterations: stopping.maxIterations - run.iterations });
    run = { ...next, iterations: run.iterations + next.iterations };
  }
  return run;
}

/** The k that is asked for, or the least candidate, as far as the distinct points allow. */
function fittingK(
  workspace: ClusteringWorkspace,
  space: Space,
  { k, minK, reduce, weights }: KMeansJob,
): number {
  const asked = k === "auto" ? minK : k;
  const { length } = distinctRows(workspace, space, asked);
  if (length === asked || reduce) return length;
  throw new QuernError("TOO_FEW_POINTS", [
    say`${option(k === "auto" ? "minK" : "k")} is ${asked}, but ${argument("points")} has only `,
    `${countOf(length, "distinct point")}${weights ? " with a weight" : ""}. Ask for fewer clusters`,
    aside(say`, or set ${option("fewerPoints")} to "reduce"`),
    ".",
  ]);
}
