// What a group's result says of its judges: how far they agree, and whom to go back to.

import { countOf } from "../core/refusal.js";
import type { Decision, NodePriorities } from "../index.js";
import { placesOf } from "./consistency.js";
import { listed, percent } from "./format.js";
import { awaitsTest } from "./untested.js";

const SHOWN_JUDGES = 24;

/** The values of each key, in the order of first mention. */
function grouped<Value>(entries: (readonly [string, Value])[]): Map<string, Value[]> {
  const groups = new Map<string, Value[]>(entries.map(([key]) => [key, []]));
  for (const [key, value] of entries) groups.get(key)?.push(value);
  return groups;
}

function nodesByJudge(
  nodes: NodePriorities[],
  judgesAt: (node: NodePriorities) => string[] | undefined,
): Map<string, NodePriorities[]> {
  return grouped(
    nodes.flatMap((node) => (judgesAt(node) ?? []).map((judge) => [judge, node] as const)),
  );
}

/** Judges with the same places are named together: "ann, bo (under cost); cy (under fun)". */
function sentence(opening: string, judges: Map<string, NodePriorities[]>): string[] {
  if (judges.size === 0) return [];
  const shown = [...judges].slice(0, SHOWN_JUDGES);
  const byPlaces = grouped(shown.map(([judge, nodes]) => [placesOf(nodes), judge] as const));
  const parts = Array.from(byPlaces, ([places, names]) => `${names.join(", ")} (under ${places})`);
  if (judges.size > shown.length) parts.push(`and ${judges.size - shown.length} more`);
  return [`${opening}: ${parts.join("; ")}.`];
}

export function judgeNotes({ nodes, consensus, leftOut = [] }: Decision): string[] {
  const groups = nodes.filter(({ judges }) => judges);
  const counted = nodesByJudge(groups, ({ judges = {} }) => Object.keys(judges));
  const unfinished = nodesByJudge(groups, (node) => node.leftOut);
  const absent = leftOut.filter((judge) => !unfinished.has(judge));
  const partial = [...counted].flatMap(([judge, { length }]) =>
    length + (unfinished.get(judge)?.length ?? 0) < groups.length
      ? `${judge} (${length} of ${groups.length})`
      : [],
  );
  const untested = nodesByJudge(groups, ({ tested, judges = {} }) =>
    tested ? Object.keys(judges).filter((judge) => awaitsTest(judges[judge])) : [],
  );
  return [
    consensus === undefined
      ? []
      : `The consensus of ${countOf(counted.size, "judge")} is ${percent(consensus)}.`,
    sentence(
      "Ask again, as their own answers disagree",
      nodesByJudge(groups, (node) => node.askAgain),
    ),
    sentence("Left out, as their answers do not link all the items yet", unfinished),
    absent.length > 0 ? `No answers yet from ${listed(absent)}.` : [],
    partial.length > 0 ? `Counted in only some comparisons: ${listed(partial)}.` : [],
    sentence("Counted, but not tested yet", untested),
  ].flat();
}
