import { readOptions } from "../core/options.js";
import type { Prepared } from "../runtime/call.js";
import type { Comparison } from "./parsing/comparison.js";
import { Priorities } from "./priorities-result.js";
import { leftOutOf, requireUsablePart } from "./weighing/attendance.js";
import { comparisonFields, PANEL_KEYS, readJudgeWeights, readPanel } from "./weighing/panel.js";
import { type PrioritiesOptions, prioritiesChecks } from "./weighing/settings.js";
import { type PanelsJob, type PanelWeights, solvePanels } from "./weighing/solution.js";

/** The comparisons of several judges. */
export interface GroupComparison {
  /** Each judge's comparison, by name. */
  judges: Readonly<Record<string, Comparison>>;
  /** How much each judge counts; equally by default. */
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
  const { job, wrap } = preparePriorities(comparison, options);
  return wrap(solvePanels(job));
}

export function preparePriorities(
  comparison: unknown,
  options: unknown,
): Prepared<PanelsJob, PanelWeights[], Priorities> {
  const settings = readOptions("priorities", options, CHECKS);
  const { asTyped } = settings;
  const place = "comparison";
  const fields = comparisonFields(place, comparison, FIELDS);
  const judgeWeights = readJudgeWeights(place, fields.judgeWeights);
  const given = readPanel(place, fields, undefined, { asTyped, judgeWeights });
  const usable = requireUsablePart(place, given);
  const panel = judgeWeights ? { ...usable, leftOut: leftOutOf([usable], judgeWeights) } : usable;
  return {
    job: { panels: [panel], settings },
    wrap: (solutions) => new Priorities(panel, solutions[0], settings),
  };
}
