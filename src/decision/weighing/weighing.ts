import { QuernError } from "../../core/error.js";
import { describe } from "../../core/refusal.js";
import { atPath, option, say } from "../../core/words.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import type { Ranges } from "../../runtime/workspace.js";
import { MAX_RATIO } from "../parsing/ratios.js";
import type { Batch, DecisionWorkspace } from "./batch.js";
import { complete, refuseAsTooExtreme } from "./completion.js";
import { hasGaps, type Member, type Panel } from "./panel.js";
import { METHODS, type Method, type Settings } from "./settings.js";

/** f64[count · n] and f64[count]. `matrices` is 0 where the weights come from none. */
export interface Weighed {
  readonly matrices: Pointer;
  readonly weights: Pointer;
  readonly lambdas: Pointer;
}

const RANGE_ENTRIES = 8192;

/** How many matrices of n items fit in a number of entries: an even number, to fill both lanes. */
export function matricesIn(entries: number, n: number): number {
  return 2 * Math.ceil(entries / (2 * n * n));
}

export function rangesOf(
  { count, n }: Batch,
  scratchBytes: number,
  meanwhile?: () => void,
): Ranges {
  return { total: count, rangeSize: matricesIn(RANGE_ENTRIES, n), scratchBytes, meanwhile };
}

/** Weighs a batch of complete matrices. For `meanwhile` see `Ranges`. */
export function weigh(
  workspace: DecisionWorkspace,
  batch: Batch,
  method: Method,
  meanwhile?: () => void,
): Weighed {
  const { arena, kernels } = workspace;
  const { matrices, count, n } = batch;
  const weights = arena.allocate(8 * count * n);
  const lambdas = arena.allocate(8 * count);
  const ranges = rangesOf(batch, kernels.iterationBytes(n), meanwhile);
  workspace.forEachRange(
    kernels.weighMatrices,
    ranges,
    matrices,
    n,
    METHODS.indexOf(method),
    weights,
    lambdas,
  );
  const { doubles } = arena;
  for (let at = lambdas / 8; at < lambdas / 8 + count; at++) {
    if (Number.isNaN(doubles[at])) throw new Error("power iteration did not converge");
  }
  return { matrices, weights, lambdas };
}

/** Some versions of a panel's judgments. */
export interface Versions {
  readonly count: number;
  /** Puts those of one member's matrix in the arena. */
  vary(matrix: number[], n: number): Pointer;
}

/**
 * Weighs a panel as it is, or in several versions. `visit` sees each member's own while they last,
 * and whether gaps were filled.
 */
export function weighPanel(
  workspace: DecisionWorkspace,
  { items, members }: Panel,
  { method, aggregate }: Settings,
  {
    versions,
    visit,
  }: { versions?: Versions; visit?: (own: Weighed, filled: boolean) => void } = {},
): Weighed {
  const { arena, kernels } = workspace;
  const count = versions?.count ?? 1;
  const n = items.length;
  const weighMember = ({ comparison, place }: Member): Weighed => {
    const gapped = hasGaps(comparison.matrix);
    let own: Weighed;
    if (comparison.matrix) {
      const matrices = versions?.vary(comparison.matrix, n) ?? arena.copyInF64(comparison.matrix);
      const batch = { matrices, count, n };
      if (gapped) complete(workspace, batch, () => refuseAsTooExtreme(place));
      own = weigh(workspace, batch, method);
    } else {
      const weights = repeat(workspace, comparison.weights, count);
      own = { matrices: 0, weights, lambdas: repeat(workspace, [n], count) };
    }
    visit?.(own, gapped);
    return own;
  };
  if (members.length === 1) return weighMember(members[0]);

  if (aggregate === "priorities") {
    const mean = {
      matrices: 0,
      weights: arena.zeros(8 * count * n),
      lambdas: arena.zeros(8 * count),
    };
    for (const member of members) {
      arena.scoped(() => {
        const own = weighMember(member);
        kernels.addScaled(mean.weights, own.weights, member.share, count * n);
        kernels.addScaled(mean.lambdas, own.lambdas, member.share, count);
      });
    }
    return mean;
  }

  const product = repeat(workspace, [1], count * n * n);
  for (const member of members) {
    arena.scoped(() => {
      const { matrices } = weighMember(member);
      if (member.share === 0) return;
      const judged = matrices || repeat(workspace, ratiosOfScores(member), count);
      kernels.addJudge(product, judged, member.share, count * n * n);
    });
  }
  return weigh(workspace, { matrices: product, count, n }, method);
}

/** A new block with `count` copies of some values. */
export function repeat({ arena }: DecisionWorkspace, values: number[], count: number): Pointer {
  const bytes = 8 * values.length;
  const block = arena.allocate(count * bytes);
  arena.f64(block, values.length).set(values);
  for (let done = 1; done < count; done *= 2) {
    arena.copy(block + done * bytes, block, Math.min(done, count - done) * bytes);
  }
  return block;
}

function ratiosOfScores({ comparison, place }: Member): number[] {
  const weights = comparison.weights as number[];
  const least = Math.min(...weights);
  if (least * MAX_RATIO < Math.max(...weights)) {
    throw new QuernError("INVALID_INPUT", [
      say`${atPath(place)}: the score of ${describe(comparison.items[weights.indexOf(least)])} gives it no `,
      say`weight, which no judgment can say. Set ${option("aggregate")} to "priorities", or give a wider range.`,
    ]);
  }
  return weights.flatMap((a) => weights.map((b) => a / b));
}
