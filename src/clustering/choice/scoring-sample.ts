import { RowCosts } from "../kmeans/costs.js";
import { drawRows } from "../random.js";
import type { Searcher } from "../search/searcher.js";
import { distinctRows } from "../space/distinct.js";
import { massOf, type Space, subspace, widened } from "../space/space.js";

/** The silhouette is quadratic. Few columns are scored whole up to the first size, else sampled. */
const WHOLE_ROWS = 3200;
const SAMPLE_ROWS = 2500;
const LEAST_SAMPLE_ROWS = 1300;
const FEW_COLUMNS = 16;

/** A row is a stray if its squared distance from the middle is this many times the typical one. */
const STRAY = 100;
const MIDDLE_ROWS = 64;

/** The most rows that count as "a few", as a share and at least. */
export function fewOf(rows: number): number {
  return Math.max(1, Math.min(5, rows / 10), rows / 100);
}

/** The rows that stand for a space when k is chosen: the space itself if it is small. */
export function scoringSample(
  searcher: Searcher,
  space: Space,
  minK: number,
  leastRows: number,
): Space {
  const { workspace, random } = searcher;
  const shrink = Math.sqrt(Math.min(1, FEW_COLUMNS / space.columns));
  const size = Math.max(LEAST_SAMPLE_ROWS, Math.round(shrink * SAMPLE_ROWS), leastRows);
  if (space.rows <= Math.max(size, shrink * WHOLE_ROWS)) return space;
  const step = massOf(workspace, space) / size;
  const drawn = space.weights
    ? drawByWeight(searcher, space, step)
    : [...drawRows(size, space.rows, random)];
  const rows = [
    ...new Set([
      ...drawn,
      ...distinctRows(workspace, space, minK),
      ...strays(searcher, space, drawn),
    ]),
  ];
  if (!space.weights) return subspace(workspace, space, rows);
  const weights = rows.map((row) => Math.max(step, workspace.arena.f64At(space.weights, row)));
  return subspace(workspace, space, rows, workspace.arena.copyInF64(weights));
}

/** Takes a row for each `step` of weight, but none twice: copies of a point would look like a group. */
function drawByWeight({ workspace, random }: Searcher, space: Space, step: number): number[] {
  const drawn: number[] = [];
  let owed = random() * step;
  workspace.arena.f64(space.weights, space.rows).forEach((weight, row) => {
    owed += Math.min(weight, step);
    if (owed < step) return;
    owed -= step;
    drawn.push(row);
  });
  return drawn.length > 0 ? drawn : [0];
}

/** Far rows take centres of their own in the end, so the choice of k has to see them. */
function strays({ workspace }: Searcher, space: Space, drawn: number[]): number[] {
  const { arena } = workspace;
  const { rows, columns } = space;
  const median = (count: number, valueAt: (i: number) => number): number => {
    const values = new Float64Array(count);
    for (let i = 0; i < count; i++) values[i] = valueAt(i);
    return values.sort()[count >> 1];
  };
  return arena.scoped(() => {
    const stride = Math.ceil(drawn.length / MIDDLE_ROWS);
    const few = widened(
      workspace,
      subspace(
        workspace,
        space,
        drawn.filter((_, i) => i % stride === 0),
      ),
    );
    const middle = Array.from({ length: columns }, (_, j) =>
      median(few.rows, (row) => arena.f64At(few.points, row * columns + j)),
    );
    const costs = new RowCosts(workspace, { ...space, weights: 0 });
    costs.reset();
    costs.lower(arena.copyInF64(middle));
    const distances = arena.f64(costs.values, rows);
    const far = STRAY * median(drawn.length, (i) => distances[drawn[i]]);
    const found: number[] = [];
    for (let row = 0; row < rows; row++) if (distances[row] > far) found.push(row);
    return found.length <= fewOf(drawn.length) ? found : [];
  });
}
