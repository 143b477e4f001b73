import fc from "fast-check";
import { expect } from "vitest";
import { QuernError } from "../../src/index.js";
import { draws } from "./random.js";

/** Numbers, or nested lists of them, agree to an absolute tolerance. */
export function expectNear(actual, expected, tolerance = 1e-12) {
  const flat = (value) => (typeof value === "number" ? [value] : Array.from(value).flatMap(flat));
  const [found, wanted] = [flat(actual), flat(expected)];
  expect(found.length).toBe(wanted.length);
  const wrong = found.findIndex(
    (value, i) => value !== wanted[i] && !(Math.abs(value - wanted[i]) <= tolerance),
  );
  expect(wrong, `value ${wrong} is ${found[wrong]}, not ${wanted[wrong]} ± ${tolerance}`).toBe(-1);
}

/** The call throws a QuernError with this code, whose message has each of the parts. */
export function expectRefusal(call, code, ...parts) {
  let thrown: QuernError | undefined;
  try {
    call();
  } catch (error) {
    thrown = error;
  }
  expect(thrown).toBeInstanceOf(QuernError);
  expect(thrown.code, thrown.message).toBe(code);
  for (const part of parts) expect(thrown.message).toMatch(part);
  return thrown.message;
}

/** Checks a property on seeded draws. A failure names the seed. */
export function forSeeds(numRuns, property) {
  const check = (seed) => void property(draws(seed));
  fc.assert(fc.property(fc.noBias(fc.nat()), check), { numRuns, seed: 1, endOnFailure: true });
}

export const viaJSON = (value) => JSON.parse(JSON.stringify(value));
