import { binary } from "../generated/decision.js";
import type { Comparison } from "../input/comparison.js";
import { readOptions } from "../input/options.js";
import { withWorkspace } from "../runtime/workspace.js";
import {
  checkAnswered,
  checkJudgeWeights,
  comparisonFields,
  PANEL_KEYS,
  type Panel,
  readJudgeWeights,
  readPanel,
} from "./panel.js";
import { Priorities } from "./priorities-result.js";
import { type PrioritiesOptions, prioritiesChecks, type Settings } from "./settings.js";
import { solvePanel } from "./solution.js";

/** The comparisons of several judges. */
export interface GroupComparison {
  judges: Readonly<Record<string, Comparison>>;
  judgeWeights?: Readonly<Record<string, number>>;
}

const CHECKS = /* @__PURE__ */ prioritiesChecks();
const FIELDS = /* @__PURE__ */ PANEL_KEYS.concat("judgeWeights");

/**
 * Turns pairwise judgments into weights, and says how consistent they are.
 *
 * @example
 * priorities([[1, 3], ["1/3", 1]]).weights; // [0.75, 0.25]
 */
export function priorities(
  comparison: Comparison | GroupComparison,
  options?: PrioritiesOptions,
): Priorities {
  const settings = readOptions("priorities", options, CHECKS);
  const panel = preparePanel(comparison, settings);
  const solution = withWorkspace(binary, (workspace) => solvePanel(workspace, panel, settings));
  return new Priorities(panel, solution, settings);
}

function preparePanel(comparison: unknown, { asTyped }: Settings): Panel {
  const place = "comparison";
  const fields = comparisonFields(place, comparison, FIELDS);
  const judgeWeights = readJudgeWeights(place, fields.judgeWeights);
  const panel = readPanel(place, fields, undefined, { asTyped, judgeWeights });
  checkAnswered(place, panel);
  checkJudgeWeights(place, judgeWeights, [panel]);
  return panel;
}
