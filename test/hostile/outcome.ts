import { inspect } from "node:util";
import fc from "fast-check";
import { expect } from "vitest";
import { QuernError } from "../../src/index.js";
import { draws } from "../support/random.js";
import { mutate } from "./mutation.js";

/** `HOSTILE_EFFORT=50` runs fifty times as many cases, to hunt for new faults. */
const EFFORT = Number(process.env.HOSTILE_EFFORT ?? 1);

const show = (value) =>
  inspect(value, {
    depth: null,
    maxArrayLength: null,
    maxStringLength: null,
    breakLength: Infinity,
  });

/** The path to the first NaN in a result, as its JSON would hold it. */
function findNaN(value): string | undefined {
  if (typeof value !== "object" || value === null) return Number.isNaN(value) ? "" : undefined;
  for (const [key, part] of Object.entries(value.toJSON?.() ?? value)) {
    const path = findNaN(part);
    if (path !== undefined) return `.${key}${path}`;
  }
  return undefined;
}

function freeze(value) {
  if (Object(value) !== value || typeof value === "function") return;
  if (ArrayBuffer.isView(value) || Object.isFrozen(value)) return;
  Object.values(Object.freeze(value)).forEach(freeze);
}

/** The result of a call, or undefined if it was refused as it should be. */
function attempt(call, args) {
  try {
    return call(...args);
  } catch (error) {
    if (!(error instanceof QuernError) || error.code === "INTERNAL") throw error;
    expect(error.message).toMatch(/^\P{Cc}{10,1000}$/u);
    return undefined;
  }
}

/**
 * Runs seeded cases. Each is given `tryCall(call, args, check, spoil)`, which spoils up to two of
 * the valid `args` and expects a refusal, or a result without NaN that passes `check`.
 */
export function fuzz(runs: number, property) {
  let [answered, refused] = [0, 0];
  const runCase = (seed) => {
    const random = draws(seed);
    property(random, (call, valid, check = undefined, spoil = mutate) => {
      const args = [...valid];
      for (let left = random.pick([0, 1, 1, 1, 2]); left > 0; left--) {
        const at = random.below(args.length);
        args[at] = spoil(args[at], random);
      }
      if (random.below(2)) freeze(args);
      const before = show(args);
      try {
        const result = attempt(call, args);
        expect(show(args)).toBe(before);
        if (result === undefined) return void refused++;
        answered++;
        expect(findNaN(result)).toBeUndefined();
        check?.(result, ...args);
      } catch (cause) {
        throw new Error(`${cause}\n  in ${call.name || call} with ${before}`, { cause });
      }
    });
  };
  const settings = { numRuns: runs * EFFORT, seed: 1, endOnFailure: true };
  fc.assert(fc.property(fc.noBias(fc.nat()), runCase), settings);
  expect(Math.min(answered, refused)).toBeGreaterThan(runs / 10);
  expect(Object.keys(Object.prototype)).toEqual([]);
}

export const sum = (values) => [...values].reduce((total, value) => total + value, 0);

export function expectWithin(values, least: number, most: number) {
  expect([...values].filter((value) => !(value >= least && value <= most))).toEqual([]);
}

/** Shares are from 0 to 1, and sum to 1. */
export function expectShares(shares) {
  expectWithin(shares, 0, 1 + 1e-9);
  expect(sum(shares)).toBeCloseTo(1, 9);
}
