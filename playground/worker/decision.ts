import { ahp, type DecisionInput, type NodePriorities, questions } from "../../src/async/index.js";
import { rankCharts, rankSummary } from "../../src/summaries/rank.js";
import type { Settings, Standing } from "../messages.js";
import { picturesOf } from "./pictures.js";
import type { Source } from "./source.js";
import type { Watch } from "./tables.js";

/** In a group it is each judge's own answers that can be changed. */
function revisionsOf(node: NodePriorities): Standing["revisions"] {
  const panel = node.judges ? Object.entries(node.judges) : [[null, node] as const];
  return panel.flatMap(([judge, own]) =>
    own.verdict === "consistent"
      ? []
      : own.revisions.slice(0, 1).map((revision) => ({ ...revision, path: node.path, judge })),
  );
}

export async function rank(_source: Source, settings: Settings, watch: Watch): Promise<Standing> {
  const input = settings.decision as DecisionInput;
  const open = await questions(input, watch);
  if (open.some(({ required }) => required)) return { open, revisions: [] };
  const decision = await ahp(input, watch);
  const revisions = decision.nodes.flatMap(revisionsOf);
  const summary = rankSummary(decision);
  const pictures = picturesOf(rankCharts(decision), settings.width);
  // The page words the revisions and the open pairs itself.
  return { open, revisions, view: { ...summary, details: [], notes: [], pictures } };
}
