import { binary } from "../../generated/decision.js";
import { withWorkspace } from "../../runtime/call.js";
import { Synthesis, TIE, type WeighedTree } from "../tree/synthesis.js";
import type { DecisionWorkspace } from "../weighing/batch.js";
import { matricesIn, rangesOf, weighPanel } from "../weighing/weighing.js";

/** How one alternative fares when judgments move. */
export interface Robustness {
  name: string;
  /** Its share of the trials won; a tie is shared. */
  wins: number;
  /** Its least and greatest score. */
  min: number;
  max: number;
}

/** Trials run in batches whose largest matrices fit the second cache. */
const BATCH_ENTRIES = 16_384;

/** In the order of the outcomes. */
export function runRobustness(model: WeighedTree, trials: number, seed: number): Robustness[] {
  const { nodes, outcomes } = model.tree;
  const largest = nodes.reduce((most, node) => Math.max(most, node.targets.length), 4);
  const batchSize = Math.min(
    matricesIn(BATCH_ENTRIES, largest),
    Math.ceil((64 * BATCH_ENTRIES) / (nodes.length + outcomes.length)),
  );
  const results = outcomes.map((name) => ({ name, wins: 0, min: 1, max: 0 }));
  withWorkspace(binary, (workspace) => {
    for (let first = 0; first < trials; first += batchSize) {
      const count = Math.min(batchSize, trials - first);
      tally(results, tryBatch(workspace, model, seed, first, count).totals, count);
    }
  });
  return results.map((result) => ({ ...result, wins: result.wins / trials }));
}

function tryBatch(
  workspace: DecisionWorkspace,
  model: WeighedTree,
  seed: number,
  first: number,
  count: number,
): Synthesis {
  const { arena, kernels } = workspace;
  const synthesis = new Synthesis(model, count);
  let comparison = 0;
  const vary = (matrix: number[], n: number): number => {
    const batch = { matrices: arena.allocate(8 * count * n * n), count, n };
    const ranges = rangesOf(batch, 24 * n * n);
    workspace.forEachRange(
      kernels.perturbMatrix,
      ranges,
      arena.copyInF64(matrix),
      n,
      seed,
      comparison++,
      first,
      batch.matrices,
    );
    return batch.matrices;
  };
  model.tree.nodes.forEach(({ panel }, index) => {
    arena.scoped(() => {
      const { weights } = weighPanel(workspace, panel, model.settings, {
        versions: { count, vary },
      });
      synthesis.add(index, arena.f64(weights, count * panel.items.length));
    });
  });
  return synthesis;
}

function tally(results: Robustness[], totals: Float64Array, count: number): void {
  for (let trial = 0; trial < count; trial++) {
    let whole = 0;
    let best = 0;
    for (let at = trial; at < totals.length; at += count) {
      whole += totals[at];
      if (totals[at] > best) best = totals[at];
    }
    const winning = best - TIE * whole;
    let winners = 0;
    for (let at = trial; at < totals.length; at += count) if (totals[at] >= winning) winners++;
    for (let outcome = 0; outcome < results.length; outcome++) {
      const total = totals[outcome * count + trial];
      const result = results[outcome];
      if (total >= winning) result.wins += 1 / winners;
      result.min = Math.min(result.min, total / whole);
      result.max = Math.max(result.max, total / whole);
    }
  }
}
