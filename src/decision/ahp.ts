import { oneOf, readOptions, withDefault } from "../core/options.js";
import type { Prepared } from "../runtime/call.js";
import { Decision } from "./decision.js";
import { type DecisionInput, readTree } from "./tree/tree.js";
import { requireUsablePart } from "./weighing/attendance.js";
import { type AhpOptions, prioritiesChecks } from "./weighing/settings.js";
import { type PanelsJob, type PanelWeights, solvePanels } from "./weighing/solution.js";

/**
 * Ranks alternatives by a tree of criteria, with the Analytic Hierarchy Process.
 *
 * @example
 * ahp({
 *   name: "Laptop",
 *   alternatives: ["X", "Y"],
 *   judgments: [["price", "weight", 3]],
 *   children: [
 *     { name: "price", scores: { X: 800, Y: 1200 }, better: "lower" },
 *     { name: "weight", judgments: [["Y", "X", 2]] },
 *   ],
 * }).ranking[0].name; // "X"
 */
export function ahp(decision: DecisionInput, options?: AhpOptions): Decision {
  const { job, wrap } = prepareDecision(decision, options);
  return wrap(solvePanels(job));
}

export function prepareDecision(
  decision: unknown,
  options: unknown,
): Prepared<PanelsJob, PanelWeights[], Decision> {
  const { synthesis, ...settings } = readOptions("ahp", options, {
    ...prioritiesChecks(),
    synthesis: withDefault("distributive", oneOf("distributive", "ideal")),
  });
  const given = readTree(decision, settings.asTyped);
  const panels = given.nodes.map(({ place, panel }) => requireUsablePart(place, panel));
  const tree = { ...given, nodes: given.nodes.map((node, i) => ({ ...node, panel: panels[i] })) };
  return {
    job: { panels, settings },
    wrap: (solutions) => new Decision({ tree, settings, ideal: synthesis === "ideal", solutions }),
  };
}
