// Pairs and judgments as sentences.

import { SCALE } from "../../src/index.js";
import { fixed, rounded } from "../../src/summaries/format.js";
import type { Pair, Standing } from "../messages.js";

/** The slider runs from -8, where a weighs 9 times as much as b, to 8. */
export function ratioAt(step: number): number {
  return step <= 0 ? 1 - step : 1 / (1 + step);
}

export function stepOf(ratio: number): number {
  const step = Math.round(ratio >= 1 ? 1 - ratio : 1 / ratio - 1);
  return Math.max(-8, Math.min(8, step));
}

export function topicOf({ path, judge }: Pair): string {
  const topic = `For ${path.slice(1).join(" › ") || path[0]}`;
  return judge === null ? topic : `${topic}, in the view of ${judge}`;
}

export function judgmentText({ a, b }: Pair, ratio: number): string {
  const times = rounded(Math.max(ratio, 1 / ratio), 3);
  if (times === "1") return `${a} and ${b} are ${SCALE[1]}`;
  const [more, less] = ratio > 1 ? [a, b] : [b, a];
  const words = SCALE[Number(times)];
  return `${more} over ${less}: ${words ? `${words} (${times}×)` : `${times}×`}`;
}

export function tieText(pair: Pair, count: number): string {
  return `${topicOf(pair)}, these ${count} answers fit each other equally badly. Only you can tell which is wrong.`;
}

export function revisionText(revision: Standing["revisions"][number]): string {
  const [given, suggested] = [revision.given, revision.suggested].map((ratio) =>
    judgmentText(revision, ratio),
  );
  return `${topicOf(revision)}, “${given}” fits the other answers least. “${suggested}” would bring the consistency ratio to ${fixed(revision.cr)}.`;
}
