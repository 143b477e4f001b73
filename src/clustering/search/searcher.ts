import type { Random } from "../random.js";
import type { ClusteringWorkspace } from "../space/rows.js";

/** What every step of a search needs. */
export interface Searcher {
  readonly workspace: ClusteringWorkspace;
  readonly random: Random;
  readonly maxIterations: number;
  /** The share of the usual breaths, if not all. */
  readonly effort?: number;
}
