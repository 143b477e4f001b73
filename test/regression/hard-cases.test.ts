// The claim of 13 correct digits, on generated cases of the kinds that NIST certifies.
import { expect, test } from "vitest";
import { polyfit } from "../../src/index.js";
import { exactFit } from "../references/least-squares.js";
import { forSeeds } from "../support/expectations.js";
import { times } from "../support/random.js";

const horner = (coefficients, x) => coefficients.reduceRight((sum, c) => sum * x + c, 0);

/** Each gives x, the true curve, the size of the noise, and the degree. */
const KINDS = {
  "a step fitted by degree 10, far from 0": ({ uniform }) => [
    times(82, () => -9 + 6 * uniform()),
    (x) => 0.85 + 0.07 * Math.tanh(2 * (x + 6)),
    0.003,
    10,
  ],
  "a quintic without noise": ({ below }) => {
    const coefficients = times(6, () => 1 + below(9));
    return [times(21, (i) => i), (x) => horner(coefficients, x), 0, 5];
  },
  "a quintic under noise as large as itself": () => [
    times(21, (i) => i),
    (x) => horner([1, 1, 1, 1, 1, 1], x),
    2e6,
    5,
  ],
  "a load cell, with a tiny square term": () => [
    times(40, (i) => 150_000 * (1 + (i % 20))),
    (x) => horner([7e-4, 7e-7, -3e-15], x),
    2e-4,
    2,
  ],
  "a quartic in years": () => [
    times(60, (i) => 1960 + i),
    (x) => Math.exp((x - 1960) / 20),
    0.1,
    4,
  ],
  "a cubic in milliseconds since 1970": ({ uniform }) => [
    times(200, () => Math.round(1.7e12 + 1e9 * uniform())),
    (x) => Math.sin((x - 1.7e12) / 2e8),
    0.1,
    3,
  ],
};

test.each(Object.keys(KINDS))("%s has 13 digits of the exact coefficients", (kind) => {
  forSeeds(20, (random) => {
    const [x, curve, noise, degree] = KINDS[kind](random);
    const y = x.map((value) => curve(value) + noise * random.normal());
    const { coefficients } = polyfit(x, y, { degree });
    exactFit(x, y, degree).coefficients.forEach((exact, power) => {
      expect(Math.abs(coefficients[power] / exact - 1)).toBeLessThan(1e-13);
    });
  });
});
