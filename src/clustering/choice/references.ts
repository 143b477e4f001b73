// Whether data have groups: their silhouette must beat that of data like them, but without any.

import { drawRows, type Random } from "../random.js";
import { lloydFor, search } from "../search/search.js";
import type { Searcher } from "../search/searcher.js";
import { MOST_TRIAL_K, runTrials, seedsFor } from "../search/trials.js";
import { distinctRows } from "../space/distinct.js";
import { type ClusteringWorkspace, rowsAt } from "../space/rows.js";
import { putOnSphere, type Space, subspace, withRows } from "../space/space.js";
import { scoreCandidates } from "./candidate-scores.js";
import { referenceMaker } from "./reference-data.js";

const REFERENCES = 5;
const EFFORT = { trials: 2, swaps: 4 };

/** The test takes at least this many rows, and this many for each cluster. */
const LEAST_ROWS = 400;
const ROWS_PER_CLUSTER = 10;

/** More columns are folded into this many, which keeps distances to within a few percent. */
const MOST_COLUMNS = 256;

/**
 * The data must beat their references by a lead that matters, plus what the best of many k gains by
 * chance: this much over the root of the rows, or this many of the references' deviations.
 */
const LEAST_LEAD = 0.025;
const CHANCE_LEAD = 0.35;
const DEVIATIONS = 2;

/** This many times the lead that is needed, over two references, ends the test. */
const CLEAR_LEAD = 3;

export function beatsReferences(searcher: Searcher, whole: Space, k: number): boolean {
  const { workspace, random } = searcher;
  const { arena } = workspace;
  const size = Math.min(whole.rows, Math.max(LEAST_ROWS, ROWS_PER_CLUSTER * k));
  const data = folded(
    workspace,
    subspace(workspace, whole, drawRows(size, whole.rows, random)),
    random,
  );
  const silhouette = bestSilhouette(searcher, data, k);
  if (silhouette <= LEAST_LEAD) return false;
  const makeReference = referenceMaker(workspace, data);
  const scores: number[] = [];
  for (;;) {
    const score = arena.scoped(() => {
      const points = makeReference(random);
      putOnSphere(workspace, data, points, size);
      const reference = withRows(data, rowsAt(workspace, points, size, data.columns), data.weights);
      return bestSilhouette(searcher, reference, k);
    });
    const count = scores.push(score);
    if (count < 2) continue;
    const mean = scores.reduce((sum, value) => sum + value) / count;
    const variance =
      scores.reduce((sum, value) => sum + (value - mean) * (value - mean), 0) / (count - 1);
    const needed =
      LEAST_LEAD + Math.max(CHANCE_LEAD / Math.sqrt(size), DEVIATIONS * Math.sqrt(variance));
    const lead = (silhouette - mean) / needed;
    if (count === REFERENCES || lead > CLEAR_LEAD || lead <= 0) return lead > 1;
  }
}

function bestSilhouette(searcher: Searcher, space: Space, asked: number): number {
  const { workspace, random } = searcher;
  const k = distinctRows(workspace, space, asked).length;
  if (k < 2) return 0;
  const labelsOf = (): Int32Array => {
    const plan = { leastK: k, mostK: k, seeds: seedsFor(k), ...EFFORT };
    const [outcome] = k > MOST_TRIAL_K ? [] : runTrials(workspace, space, plan, random)[0];
    if (outcome) return Int32Array.from(outcome.labels);
    const lloyd = lloydFor(workspace, space, k);
    lloyd.writeCenters(search(searcher, lloyd, k));
    lloyd.assign();
    return workspace.arena.i32(lloyd.labels, space.rows).slice();
  };
  return scoreCandidates(workspace, space, [{ k, labels: labelsOf() }])[0];
}

/** Adds each run of columns into the first, with a random sign for each column. */
function folded(workspace: ClusteringWorkspace, space: Space, random: Random): Space {
  const { arena } = workspace;
  const { rows, columns } = space;
  if (columns <= 2 * MOST_COLUMNS) return space;
  const points = arena.zeros(8 * rows * MOST_COLUMNS);
  const signs = Float64Array.from({ length: columns }, () => (random() < 0.5 ? -1 : 1));
  const [given, sums] = [
    arena.f64(space.points, rows * columns),
    arena.f64(points, rows * MOST_COLUMNS),
  ];
  for (let row = 0; row < rows; row++)
    for (let j = 0; j < columns; j++)
      sums[row * MOST_COLUMNS + (j % MOST_COLUMNS)] += signs[j] * given[row * columns + j];
  putOnSphere(workspace, space, points, rows);
  return withRows(space, rowsAt(workspace, points, rows, MOST_COLUMNS), space.weights);
}
