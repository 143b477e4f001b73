import { binary } from "../generated/decision.js";
import { oneOf, readOptions, withDefault } from "../input/options.js";
import { withWorkspace } from "../runtime/workspace.js";
import { Decision } from "./decision.js";
import { checkAnswered, checkJudgeWeights } from "./panel.js";
import { type AhpOptions, prioritiesChecks, type Settings } from "./settings.js";
import { type PanelSolution, solvePanel } from "./solution.js";
import { type DecisionInput, readTree, type Tree } from "./tree.js";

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
  const { synthesis, ...settings } = readOptions("ahp", options, {
    ...prioritiesChecks(),
    synthesis: withDefault("distributive", oneOf("distributive", "ideal")),
  });
  const tree = prepareDecision(decision, settings);
  return new Decision({
    tree,
    settings,
    ideal: synthesis === "ideal",
    solutions: runDecision(tree, settings),
  });
}

function prepareDecision(decision: unknown, { asTyped }: Settings): Tree {
  const tree = readTree(decision, asTyped);
  for (const { place, panel } of tree.nodes) checkAnswered(place, panel);
  checkJudgeWeights(
    "decision",
    tree.judgeWeights,
    tree.nodes.map(({ panel }) => panel),
  );
  return tree;
}

function runDecision({ nodes }: Tree, settings: Settings): PanelSolution[] {
  return withWorkspace(binary, (workspace) =>
    nodes.map(({ panel }) => solvePanel(workspace, panel, settings)),
  );
}
