import { binary } from "../../generated/decision.js";
import { withWorkspace } from "../../runtime/call.js";
import { advancePhase, enterPhase } from "../../runtime/progress.js";
import type { DecisionWorkspace } from "./batch.js";
import type { Panel } from "./panel.js";
import type { Settings } from "./settings.js";
import { type Weighed, weighPanel } from "./weighing.js";

/** The weights of one comparison. */
export interface ComparisonWeights {
  readonly weights: number[];
  readonly lambda: number;
  /** The complete matrix that they come from, where it was not given: one with its gaps filled, or a group's. */
  readonly matrix: number[] | undefined;
}

export interface PanelWeights extends ComparisonWeights {
  /** One for each member. */
  readonly own: ComparisonWeights[];
  /** For a group. */
  readonly consensus: number | undefined;
}

export interface PanelsJob {
  readonly panels: Panel[];
  readonly settings: Settings;
}

export function solvePanels({ panels, settings }: PanelsJob): PanelWeights[] {
  enterPhase("weighing", 1);
  return withWorkspace(binary, (workspace) =>
    panels.map((panel, index) => {
      advancePhase("weighing", index / panels.length);
      return solvePanel(workspace, panel, settings);
    }),
  );
}

export function solvePanel(
  workspace: DecisionWorkspace,
  panel: Panel,
  settings: Settings,
): PanelWeights {
  const { arena, kernels } = workspace;
  const { items, members } = panel;
  const n = items.length;
  const copyOut = ({ matrices, weights, lambdas }: Weighed, isNew: boolean): ComparisonWeights => ({
    weights: arena.numbers(weights, n),
    lambda: arena.f64At(lambdas),
    matrix: matrices && isNew ? arena.numbers(matrices, n * n) : undefined,
  });
  return arena.scoped(() => {
    const own: ComparisonWeights[] = [];
    const visit = (weighed: Weighed, filled: boolean): void =>
      void own.push(copyOut(weighed, filled));
    const joint = weighPanel(workspace, panel, settings, { visit });
    const { weights, lambda, matrix } = members.length === 1 ? own[0] : copyOut(joint, true);
    let consensus: number | undefined;
    if (members[0].judge !== null) {
      const all = arena.copyInF64(own.flatMap((solution) => solution.weights));
      const shares = arena.copyInF64(members.map((member) => member.share));
      consensus = kernels.consensusOf(all, shares, members.length, n);
    }
    return { weights, lambda, matrix, own, consensus };
  });
}
