// Whose answers a result can use while a group is still being interviewed.

import { QuernError } from "../../core/error.js";
import { listNames } from "../../core/refusal.js";
import { atPath, say } from "../../core/words.js";
import { isLinked, linkedGroups, type Panel } from "./panel.js";

/** The members whose answers link all the items, with new shares; undefined if none of them counts. */
export function usablePart(panel: Panel): Panel | undefined {
  const linked = panel.members.filter(({ comparison }) => isLinked(comparison));
  const total = linked.reduce((sum, { share }) => sum + share, 0);
  if (!(total > 0)) return undefined;
  if (linked.length === panel.members.length) return panel;
  const usable = new Set(linked);
  return {
    items: panel.items,
    members: linked.map((member) => ({ ...member, share: member.share / total })),
    leftOut: panel.members.flatMap((member) => (usable.has(member) ? [] : (member.judge ?? []))),
  };
}

/** The usable part of a panel. Refuses one whose answers are not yet enough for a result. */
export function requireUsablePart(place: string, panel: Panel): Panel {
  const usable = usablePart(panel);
  if (usable) return usable;
  const { items, members } = panel;
  const member = members.find(({ share }) => share > 0);
  if (!member) {
    throw new QuernError(
      "INVALID_INPUT",
      say`${atPath(place)}: judges has nobody with a weight above 0; expected at least one.`,
    );
  }
  const [first, ...others] = linkedGroups(member.comparison.matrix as number[], items.length);
  const names = (group: number[]): string => listNames(group.map((index) => items[index]));
  throw new QuernError(
    "INVALID_INPUT",
    say`${atPath(member.place)}: no judgment links ${names(first)} with ${names(others.flat())}. Compare one item of each group.`,
  );
}

/** The judges whom any of some usable panels leaves out, and those with a weight who are in none. */
export function leftOutOf(
  panels: Panel[],
  judgeWeights: Map<string, number> | undefined,
): string[] {
  const absent = new Set(judgeWeights?.keys());
  for (const { members } of panels) for (const { judge } of members) absent.delete(judge as string);
  return [...new Set([...panels.flatMap(({ leftOut = [] }) => leftOut), ...absent])];
}
