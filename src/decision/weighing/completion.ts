import { QuernError } from "../../core/error.js";
import { atPath, say } from "../../core/words.js";
import { checkpoint } from "../../runtime/progress.js";
import type { Batch, DecisionWorkspace } from "./batch.js";

/** The steps of power iteration that any matrix may take. Judgments on the scale need under 1,000. */
const STEPS_PER_MATRIX = 5000;

/** Beyond those, all the matrices of one call share a few seconds' products. */
const SPARE_PRODUCTS = 1e10;
const spareProductsOf = /* @__PURE__ */ new WeakMap<DecisionWorkspace, number>();

/** Infers the missing judgments of a batch, in place. `onFailure` gets each matrix that keeps its gaps. */
export function complete(
  workspace: DecisionWorkspace,
  { matrices, count, n }: Batch,
  onFailure: (index: number) => void,
): void {
  const { arena, kernels } = workspace;
  const productsPerStep = (n + 4) * (n + 4); // with the overhead of a small matrix
  let spareSteps = (spareProductsOf.get(workspace) ?? SPARE_PRODUCTS) / productsPerStep;
  arena.scoped(() => {
    const scratch = arena.allocate(kernels.completionBytes(n));
    for (let m = 0; m < count; m++) {
      const matrix = matrices + 8 * m * n * n;
      const taken = kernels.completeMatrix(matrix, n, STEPS_PER_MATRIX + spareSteps, scratch);
      spareSteps -= Math.min(Math.max(taken - STEPS_PER_MATRIX, 0), spareSteps);
      if (arena.f64(matrix, n * n).includes(Number.NaN)) onFailure(m);
      checkpoint();
    }
  });
  spareProductsOf.set(workspace, spareSteps * productsPerStep);
}

export function refuseAsTooExtreme(place: string): never {
  throw new QuernError("LIMIT", [
    say`${atPath(place)}: the judgments are too extreme to infer the missing ones, as when they imply a ratio `,
    "above 1e40 or take too long to settle. Compare more pairs, or split the items into groups.",
  ]);
}
