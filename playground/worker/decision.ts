import { ahp, type DecisionInput, questions } from "../../src/async/index.js";
import { doubtsOf } from "../../src/summaries/consistency.js";
import { judgeNotes } from "../../src/summaries/judges.js";
import { rankCharts, rankSummary } from "../../src/summaries/rank.js";
import type { Settings, Standing } from "../messages.js";
import { picturesOf } from "./pictures.js";
import type { Source } from "./source.js";
import type { Watch } from "./tables.js";

export async function rank(_source: Source, settings: Settings, watch: Watch): Promise<Standing> {
  const input = settings.decision as DecisionInput;
  const open = await questions(input, watch);
  if (open.some(({ required }) => required)) return { open, revisions: [] };
  const decision = await ahp(input, watch);
  const revisions = doubtsOf(decision).flatMap(({ path, judge, own }) =>
    own.revisions.slice(0, 1).map((revision) => ({ ...revision, path, judge })),
  );
  const summary = rankSummary(decision);
  const pictures = picturesOf(rankCharts(decision), settings.width);
  // The page words the revisions and the open pairs itself.
  return {
    open,
    revisions,
    view: { ...summary, details: judgeNotes(decision), notes: [], pictures },
  };
}
