import type { Kernels } from "../../generated/decision.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import type { Workspace } from "../../runtime/workspace.js";

export type DecisionWorkspace = Workspace<Kernels>;

/** `count` matrices of n items in the arena, one after another. */
export interface Batch {
  readonly matrices: Pointer;
  readonly count: number;
  readonly n: number;
}
