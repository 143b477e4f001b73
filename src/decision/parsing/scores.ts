import { QuernError } from "../../core/error.js";
import { describe, refusal } from "../../core/refusal.js";
import { atPath, say } from "../../core/words.js";
import { matchNames } from "./names.js";

/** The weights of measured values, in the order of `items`. They sum to 1. */
export function weighScores(
  place: string,
  scores: Record<string, unknown>,
  { better, range }: Record<string, unknown>,
  items: readonly string[],
): number[] {
  matchNames(`${place}: scores`, Object.keys(scores), items);
  if (better !== "higher" && better !== "lower") {
    throw refusal(`${place}: better`, better, '"higher" or "lower"');
  }
  const read = (expected: string, test: (value: number) => boolean): number[] =>
    items.map((item) => {
      const value = scores[item] as number;
      if (Number.isFinite(value) && test(value)) return value;
      throw refusal(`${place}: the score of ${describe(item)}`, value, expected);
    });

  let merits: number[];
  if (range !== undefined) {
    const [worst, best] = readRange(place, range, better);
    const placeOf = (value: number): number => (value / 2 - worst / 2) / (best / 2 - worst / 2);
    const inRange = (value: number): boolean => placeOf(value) >= 0 && placeOf(value) <= 1;
    merits = read(`a number from ${worst} to ${best}, the range`, inRange).map(placeOf);
  } else if (better === "higher") {
    merits = read("a number from 0 up, or else give a range", (value) => value >= 0);
  } else {
    const values = read("a number above 0, or else give a range", (value) => value > 0);
    const least = Math.min(...values);
    merits = values.map((value) => least / value);
  }
  const most = Math.max(...merits);
  if (most === 0) {
    throw new QuernError(
      "INVALID_INPUT",
      say`${atPath(place)}: every score is the worst possible; expected one that is better.`,
    );
  }
  const total = merits.reduce((sum, merit) => sum + merit / most, 0);
  return merits.map((merit) => Math.abs(merit / most / total));
}

function readRange(place: string, range: unknown, better: "higher" | "lower"): [number, number] {
  if (
    !Array.isArray(range) ||
    range.length !== 2 ||
    !Number.isFinite(range[0]) ||
    !Number.isFinite(range[1])
  ) {
    throw refusal(`${place}: range`, range, "[worst, best], two numbers");
  }
  const [worst, best] = range;
  if (better === "higher" ? best > worst : best < worst) return [worst, best];
  throw new QuernError(
    "INVALID_INPUT",
    say`${atPath(place)}: range is [${worst}, ${best}]; expected [worst, best], where best is ${better}.`,
  );
}
