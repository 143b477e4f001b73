import { QuernError } from "../../core/error.js";
import { describe, refusal } from "../../core/refusal.js";
import { atPath, say, type Words } from "../../core/words.js";

/** How many times one item weighs as much as another: a number, or a fraction such as "1/3". */
export type Ratio = number | string;

/** No judgment is larger, or smaller than its inverse. */
export const MAX_RATIO = 1e12;

/** Products this near to 1 are reciprocal, even from single precision. */
const RECIPROCAL = 2e-7;

const NUMBER = String.raw`\s*(\d+(?:\.\d*)?|\.\d+)\s*`;

/** A judgment's value, or NaN for a missing one. `place` is called only for an error. */
export function readRatio(place: () => string, given: unknown): number {
  if (given === null || given === undefined) return Number.NaN;
  const value = typeof given === "string" ? parseFraction(given) : given;
  if (typeof value !== "number" || !(value > 0) || value === Number.POSITIVE_INFINITY) {
    throw refusal(
      place(),
      given,
      'a number above 0, a fraction such as "1/3", or null if it is missing',
    );
  }
  if (value > MAX_RATIO || value < 1 / MAX_RATIO) {
    throw refusal(place(), given, "a ratio from 1e-12 to 1e12", "LIMIT");
  }
  return value;
}

function parseFraction(text: string): number | undefined {
  const parts = new RegExp(`^${NUMBER}/${NUMBER}$`).exec(text);
  return parts ? Number(parts[1]) / Number(parts[2]) : undefined;
}

/** Half a unit in the last decimal, for a number with two or more; otherwise it counts as exact. */
function roundingOf(given: unknown): number {
  if (typeof given !== "number") return 0;
  const [digits, exponent] = given.toExponential().split("e");
  const decimals = Math.max(digits.length - 2, 0) - Number(exponent);
  return decimals < 2 ? 0 : Number(`0.5e-${decimals}`);
}

/** Whether two values are valid judgments and reciprocal as they stand. */
export function areExactPair(forth: unknown, back: unknown): boolean {
  if (typeof forth !== "number" || typeof back !== "number") return false;
  return (
    forth > 0 &&
    forth <= MAX_RATIO &&
    back <= MAX_RATIO &&
    Math.abs(forth * back - 1) <= 4 * Number.EPSILON
  );
}

/** One entry of a pair, as it was given and as it was read. */
export interface Entry {
  readonly given: unknown;
  readonly value: number;
}

/**
 * Makes a:b and b:a exactly reciprocal, if they are so to the rounding of their decimals. The more
 * precise entry is kept. Returns undefined if they disagree.
 */
export function reconcile(forth: Entry, back: Entry): [number, number] | undefined {
  const [a, b] = [forth.value, back.value];
  if (areExactPair(a, b)) return [a, b];
  const [roundA, roundB] = [roundingOf(forth.given), roundingOf(back.given)];
  const least = (a - roundA) * (b - roundB);
  const most = (a + roundA) * (b + roundB);
  if (least > 1 + RECIPROCAL || most < 1 - RECIPROCAL) return undefined;
  const keepsForth = roundA / a === roundB / b ? a >= b : roundA / a < roundB / b;
  return keepsForth ? [a, 1 / a] : [1 / b, b];
}

export function pairName(a: string, b: string): string {
  return `${describe(a)}:${describe(b)}`;
}

export function notReciprocal(
  place: string,
  a: string,
  b: string,
  forth: Entry,
  back: Entry,
  remedy: Words,
): QuernError {
  return new QuernError("INVALID_INPUT", [
    say`${atPath(place)}: ${pairName(a, b)} is ${describe(forth.given)} but ${pairName(b, a)} is `,
    say`${describe(back.given)}, which is not its reciprocal. ${remedy}.`,
  ]);
}
