import { distinctRows } from "./distinct.js";
import { Gaps } from "./gaps.js";
import { drawRows } from "./random.js";
import type { Searcher } from "./search.js";
import { type Space, subspace } from "./space.js";

/** The silhouette is quadratic. Few columns are scored whole up to the first size, else sampled. */
const WHOLE_ROWS = 5000;
const SAMPLE_ROWS = 3000;
const LEAST_SAMPLE_ROWS = 1300;
const FEW_COLUMNS = 16;

/** A row is a stray if its squared distance from the middle is this many times the typical one. */
const STRAY = 100;

/** The most rows that count as "a few", as a share and at least. */
export function fewOf(rows: number): number {
  return Math.max(1, Math.min(3, rows / 10), rows / 200);
}

/** Unweighted rows that stand for a space when k is chosen: the space itself if it can. */
export function scoringSample(searcher: Searcher, space: Space, minK: number, maxK: number): Space {
  const { workspace, random } = searcher;
  const shrink = Math.sqrt(Math.min(1, FEW_COLUMNS / space.columns));
  const size = Math.max(LEAST_SAMPLE_ROWS, Math.round(shrink * SAMPLE_ROWS), 10 * maxK);
  const fits = space.rows <= Math.max(size, shrink * WHOLE_ROWS);
  if (fits && !space.weights) return space;
  const drawn = space.weights
    ? drawByWeight(searcher, space, size)
    : [...drawRows(size, space.rows, random)];
  const missed = new Set([
    ...distinctRows(workspace, space, minK),
    ...strays(searcher, space, drawn),
  ]);
  for (const row of drawn) missed.delete(row);
  return subspace(workspace, space, [...drawn, ...missed]);
}

/** Systematic resampling: each row as often as its weight says, to within one. */
function drawByWeight({ workspace, random }: Searcher, space: Space, size: number): number[] {
  const weights = workspace.arena.f64(space.weights, space.rows);
  const total = weights.reduce((sum, weight) => sum + weight);
  const lightest = weights.reduce((least, weight) => Math.min(least, weight));
  // No more copies than the weights call for, as copies of one point look like a group.
  const step = Math.max(total / size, lightest);
  const drawn: number[] = [];
  let owed = random() * step;
  weights.forEach((weight, row) => {
    for (owed += weight; owed >= step; owed -= step) drawn.push(row);
  });
  return drawn;
}

/** Far rows take centres of their own in the end, so the choice of k has to see them. */
function strays({ workspace }: Searcher, space: Space, drawn: number[]): number[] {
  const { arena } = workspace;
  const { points, rows, columns } = space;
  const median = (valueAt: (row: number) => number): number =>
    Float64Array.from(drawn, valueAt).sort()[drawn.length >> 1];
  return arena.scoped(() => {
    const middle = Array.from({ length: columns }, (_, j) =>
      median((row) => arena.f64At(points, row * columns + j)),
    );
    const gaps = new Gaps(workspace, { ...space, weights: 0 });
    gaps.reset();
    gaps.narrow(arena.copyInF64(middle));
    const distances = arena.f64(gaps.values, rows);
    const far = STRAY * median((row) => distances[row]);
    const found: number[] = [];
    for (let row = 0; row < rows; row++) if (distances[row] > far) found.push(row);
    return found.length <= fewOf(drawn.length) ? found : [];
  });
}
