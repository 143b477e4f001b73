import { binary } from "../generated/clustering.js";
import { QuernError } from "../input/error.js";
import type { Table } from "../input/points.js";
import { countOf } from "../input/refusal.js";
import { withWorkspace } from "../runtime/call.js";
import { enterPhase } from "../runtime/progress.js";
import { polish } from "./breathing.js";
import { centersOf, inertiaOf, spreadsOf, spreadsOfPlaces } from "./description.js";
import { distinctRows } from "./distinct.js";
import { chooseK, type KChoice, type KRange } from "./k-choice.js";
import { Lloyd, type Run, type Stopping } from "./lloyd.js";
import { modelOf } from "./model.js";
import { runNearest } from "./prediction.js";
import { seededRandom } from "./random.js";
import type { ClusteringWorkspace } from "./rows.js";
import { isLarge, lloydFor, type Searcher, search, seedCenters } from "./search.js";
import {
  enterSpace,
  meanVariance,
  type OpenSpace,
  openSpace,
  type Space,
  type SpaceChoice,
} from "./space.js";
import { isGlobe, meansAndScales } from "./transform.js";

export interface KMeansJob extends SpaceChoice, KRange {
  readonly table: Table;
  /** One for each row, all above 0. */
  readonly weights: Float64Array | undefined;
  /** The rows of weight 0, which are only labelled. */
  readonly weightless: Table | undefined;
  readonly k: number | "auto";
  readonly init: Table | undefined;
  readonly reduce: boolean;
  readonly refine: boolean;
  readonly maxIterations: number;
  readonly tolerance: number | undefined;
  readonly seed: number;
}

export interface FlatClustering extends Run {
  readonly labels: Int32Array;
  readonly weightlessLabels?: Int32Array;
  readonly centers: number[][];
  readonly spreads: number[][];
  readonly mean: number[] | null;
  readonly scale: number[] | null;
  readonly choice: KChoice | undefined;
}

/** By default a large input's last run stops once an iteration gains this share of the inertia. */
const FINAL_PRECISION = 5e-6;

/** Renumbering may move tied rows, and so call for renumbering again. */
const MAX_RENUMBERINGS = 8;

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
  const model = modelOf({ ...found, geometry: job.geometry });
  return { ...found, weightlessLabels: runNearest(model, job.weightless, 0).labels };
}

function findClustering(workspace: ClusteringWorkspace, job: KMeansJob): FlatClustering {
  const { arena } = workspace;
  const { table } = job;
  const { weights, weightUnit } = copyWeights(workspace, job.weights);
  const space = openSpace(workspace, table, job, table.columns >= LEAST_NARROW_COLUMNS, weights);
  const { lloyd, run, choice } = cluster(workspace, space, job);
  const inInputUnits = (inertia: number): number => inertia / space.unit / weightUnit / space.unit;
  const scaling = space.scaling && meansAndScales(space.scaling);
  const centers = centersOf(workspace, space, lloyd);
  return {
    iterations: run.iterations,
    converged: run.converged,
    inertia: inInputUnits(inertiaOf(workspace, lloyd)),
    labels: arena.i32(lloyd.labels, space.rows).slice(),
    centers,
    spreads: isGlobe(job.geometry)
      ? spreadsOfPlaces(workspace, lloyd, table, centers)
      : spreadsOf(workspace, space, lloyd),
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

/** Scales the weights by a power of two, to at most 2. */
function copyWeights(
  workspace: ClusteringWorkspace,
  given: Float64Array | undefined,
): { weights: number; weightUnit: number } {
  if (!given) return { weights: 0, weightUnit: 1 };
  const { arena, kernels } = workspace;
  const weights = arena.copyInF64(given);
  const weightUnit = kernels.powerOfTwoScale(kernels.largestIn(weights, given.length), 0);
  kernels.scale(weights, given.length, weightUnit);
  return { weights, weightUnit };
}

function cluster(
  workspace: ClusteringWorkspace,
  space: OpenSpace,
  job: KMeansJob,
): { lloyd: Lloyd; run: Run; choice?: KChoice } {
  const { init, maxIterations, tolerance } = job;
  const least = fittingK(workspace, space, job);
  const moved = tolerance ? tolerance * meanVariance(workspace, space) : 0;
  const newSearcher = (): Searcher => ({
    workspace,
    random: seededRandom(job.seed),
    maxIterations,
  });
  const searcher = newSearcher();
  if (job.k === "auto") enterPhase("choosing k", 0.7);
  const choice =
    job.k === "auto" ? chooseK(newSearcher(), space, { minK: least, maxK: job.maxK }) : undefined;
  const k = choice ? choice.centers.length / space.columns : least;
  const refines = job.refine && !init;
  const lloyd = init ? new Lloyd(workspace, space, k) : lloydFor(workspace, space, k);
  if (!init) enterPhase("searching", refines ? 0.85 : 0.3);
  if (init) {
    const { points } = enterSpace(workspace, init, space.transform);
    lloyd.writeCenters(workspace.arena.f64(points, k * space.columns));
  } else if (refines) lloyd.writeCenters(search(searcher, lloyd, k, choice?.centers));
  else lloyd.writeCenters(seedCenters(searcher, lloyd, k));

  enterPhase("iterating", 1);
  const large = tolerance === undefined && !init && isLarge(space, k);
  const saved = large ? FINAL_PRECISION * lloyd.assign() : 0;
  const stopping: Stopping = { maxIterations, moved, saved };
  const run = lloyd.run(stopping, large);
  if (init) return { lloyd, run };
  return {
    lloyd,
    run: renumber(
      workspace,
      lloyd,
      stopping,
      refines && !large ? polish(lloyd, stopping, run) : run,
    ),
    choice,
  };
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
    if (order.every((cluster, number) => cluster === number)) break;
    if (!lloyd.reorder(order)) break;
    const next = lloyd.run({ ...stopping, maxIterations: stopping.maxIterations - run.iterations });
    run = { ...next, iterations: run.iterations + next.iterations };
  }
  return run;
}

/** Renumbers labels in place, leaving -1 as it is. Gives the old number of each new one. */
export function numberByFirstMember(labels: Int32Array, k: number): number[] {
  const order: number[] = [];
  const numbers = new Array<number>(k).fill(-1);
  for (let i = 0; i < labels.length; i++) {
    const label = labels[i];
    if (label < 0) continue;
    if (numbers[label] < 0) numbers[label] = order.push(label) - 1;
    labels[i] = numbers[label];
  }
  return order;
}

/** The k that is asked for, or the least candidate, as far as the distinct points allow. */
function fittingK(
  workspace: ClusteringWorkspace,
  space: Space,
  { k, minK, reduce }: KMeansJob,
): number {
  const asked = k === "auto" ? minK : k;
  const { length } = distinctRows(workspace, space, asked);
  if (length === asked || reduce) return length;
  throw new QuernError(
    "TOO_FEW_POINTS",
    `${k === "auto" ? "minK" : "k"} is ${asked}, but points has only ${countOf(length, "distinct point")}${space.weights ? " with a weight" : ""}. ` +
      'Ask for fewer clusters, or set fewerPoints to "reduce".',
  );
}
