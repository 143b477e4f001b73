// One k on the scoring sample, and whether its clusters are groups.

import { inertiaOf } from "../kmeans/description.js";
import type { Lloyd } from "../kmeans/lloyd.js";
import type { Searcher } from "../search/searcher.js";
import { type Space, subspace } from "../space/space.js";
import type { Labelling } from "./candidate-scores.js";
import { beatsReferences } from "./references.js";
import { fewOf } from "./scoring-sample.js";

export interface Candidate extends Labelling {
  readonly inertia: number;
  readonly centers: Float64Array;
  readonly clusters: { size: number; variance: number }[];
  /** The clusters that hold only a few far rows. */
  readonly strays: Set<number>;
}

/** A cluster of strays is at least this many times lighter than the heaviest. */
const STRAY_RATIO = 5;

/** A candidate's run stops once an iteration gains this share of the inertia. */
const PRECISION = 1e-4;

/** A group lies this many times the sum of two radii from any other; a small one more, as by chance. */
const APART = { radii: 3, overSize: 18 };

export function refine(
  { workspace, maxIterations }: Searcher,
  lloyd: Lloyd,
  start: Float64Array,
): Candidate {
  const { arena } = workspace;
  const { rows } = lloyd.space;
  lloyd.writeCenters(start);
  lloyd.run({ maxIterations, moved: 0, saved: PRECISION * lloyd.assign() }, true);
  const labels = arena.i32(lloyd.labels, rows).slice();
  const masses = arena.numbers(lloyd.masses, lloyd.k);
  const clusters = masses.map(() => ({ size: 0, variance: 0 }));
  const costs = lloyd.measureCosts();
  arena.f64(costs.values, rows).forEach((cost, row) => {
    clusters[labels[row]].size++;
    clusters[labels[row]].variance += cost / masses[labels[row]];
  });
  return {
    k: lloyd.k,
    inertia: inertiaOf(workspace, lloyd.space, costs),
    centers: start,
    labels,
    clusters,
    strays: strayClusters(masses, rows),
  };
}

/** The lightest clusters, as far as they are far below the rest and together only a few rows. */
function strayClusters(masses: number[], rows: number): Set<number> {
  const total = masses.reduce((sum, mass) => sum + mass);
  const strays = new Set<number>();
  let taken = 0;
  for (const cluster of [...masses.keys()].sort((a, b) => masses[a] - masses[b]).slice(0, -1)) {
    taken += masses[cluster];
    if (taken * rows > fewOf(rows) * total || masses[cluster] * STRAY_RATIO > Math.max(...masses))
      break;
    strays.add(cluster);
  }
  return strays;
}

/** Strays are left out, as they would give the references a far group too. */
export function hasGroups(
  searcher: Searcher,
  sample: Space,
  { k, labels, strays }: Candidate,
): boolean {
  if (k - strays.size < 2) return false;
  const { workspace } = searcher;
  const rows = Int32Array.from(labels.keys()).filter((row) => !strays.has(labels[row]));
  return workspace.arena.scoped(() =>
    beatsReferences(searcher, subspace(workspace, sample, rows), k - strays.size),
  );
}

/**
 * Whether an empty gap surrounds some cluster, which no tail of one group has. `tied` is the variance
 * that ties hide.
 */
export function standsApart({ k, centers, clusters, strays }: Candidate, tied: number): boolean {
  const columns = centers.length / k;
  const kept = [...clusters.keys()].filter((c) => !strays.has(c));
  const usual = kept.reduce((sum, c) => sum + clusters[c].variance / kept.length, 0);
  const radiusOf = (c: number): number => Math.sqrt(Math.max(clusters[c].variance, usual) + tied);
  const areApart = (a: number, b: number): boolean => {
    let squares = 0;
    for (let j = 0; j < columns; j++) {
      const gap = centers[a * columns + j] - centers[b * columns + j];
      squares += gap * gap;
    }
    const size = Math.min(clusters[a].size, clusters[b].size);
    return Math.sqrt(squares) > (APART.radii + APART.overSize / size) * (radiusOf(a) + radiusOf(b));
  };
  return kept.length > 1 && kept.some((a) => kept.every((b) => a === b || areApart(a, b)));
}
