import { CANDIDATES, RowCosts } from "../kmeans/costs.js";
import { Labeller } from "../labelling/labeller.js";
import { drawRows } from "../random.js";
import { distinctRows } from "../space/distinct.js";
import { type Space, subspace } from "../space/space.js";
import type { Searcher } from "./searcher.js";

/** Seeding passes over its rows k times, so it takes a sample. */
const ROWS_PER_CENTER = 16;
const LEAST_ROWS = 600;

/** Greedy k-means++: each centre is the best of a few rows, drawn in proportion to their costs. */
export function seedCenters(
  { workspace, random }: Searcher,
  whole: Space,
  k: number,
): Float64Array {
  const { arena, kernels } = workspace;
  const { columns } = whole;
  const size = Math.max(LEAST_ROWS, ROWS_PER_CENTER * k);
  const tries = Math.min(CANDIDATES, 2 + Math.floor(Math.LN2 * (31 - Math.clz32(k)))); // 2 + ln k
  return arena.scoped(() => {
    const rows = (): number[] => [
      ...new Set([...distinctRows(workspace, whole, k), ...drawRows(size, whole.rows, random)]),
    ];
    const space = whole.rows <= 2 * size ? whole : subspace(workspace, whole, rows());
    const candidates = new Labeller(workspace, space, tries);
    const costs = new RowCosts(workspace, space);
    const candidateAt = (place: number): number => candidates.centers + 8 * place * columns;
    const centers = new Float64Array(k * columns);
    kernels.copyPoint(space.source, Math.floor(random() * space.rows), candidateAt(0));
    costs.reset();
    costs.lower(candidateAt(0));
    centers.set(arena.f64(candidateAt(0), columns));
    for (let cluster = 1; cluster < k; cluster++) {
      for (let place = 0; place < tries; place++)
        kernels.copyPoint(space.source, costs.draw(random()), candidateAt(place));
      kernels.adoptCenters(candidates.state, tries);
      const best = costs.lowerByBest(candidates.state, tries);
      centers.set(arena.f64(candidateAt(best), columns), cluster * columns);
    }
    return centers;
  });
}
