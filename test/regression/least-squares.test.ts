import { describe, expect, test } from "vitest";
import { polyfit } from "../../src/index.js";
import { exactFit } from "../references/least-squares.js";
import { expectNear, expectRefusal, forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

/** Compares fitted values, relative to the spread of y, at up to 100 of the points. */
function expectExact(x, y, degree, tolerance, options = {}) {
  const fit = polyfit(x, y, { degree, ...options });
  const exact = exactFit(x, y, degree, options.weights, options.intercept);
  const spread = y.reduce((a, b) => Math.max(a, b)) - y.reduce((a, b) => Math.min(a, b));
  const probes = times(Math.min(x.length, 100), (i) => Math.floor(i * Math.max(1, x.length / 100)));
  expectNear(
    fit.predict(probes.map((i) => x[i])),
    probes.map(exact.fittedAt),
    tolerance * spread + 1e-300,
  );
  expectNear(fit.rss, exact.rss, 1e-8 * exact.rss + 1e-24 * spread ** 2);
  return { fit, exact };
}

// Around the vector (2), its unrolling (4), the block (256), the range (4,096) and the window (8,192).
test.each([4, 5, 6, 7, 8, 9, 255, 256, 257, 259, 513, 4095, 4096, 4097, 8191, 8192, 8193, 33_001])(
  "a cubic through %i points matches exact arithmetic",
  (n) => {
    const { uniform, normal } = draws(n);
    const x = times(n, () => 4 * uniform() - 1);
    const { fit, exact } = expectExact(
      x,
      x.map((v) => Math.sin(v) + 0.1 * normal()),
      3,
      1e-12,
    );
    expectNear(fit.coefficients, exact.coefficients, 1e-10);
  },
);

test.each([0, 1, 2, 4, 5, 8, 11, 12])("degree %i matches exact arithmetic", (degree) => {
  const { normal } = draws(degree);
  for (const n of [41, 1001]) {
    const x = times(n, normal);
    expectExact(
      x,
      x.map((v) => Math.exp(v) + normal()),
      degree,
      1e-10,
    );
  }
});

describe.each([60, 3000])("with %i awkward x", (n) => {
  const { uniform, normal } = draws(n);
  const coarse = () => Math.round(uniform() * 2 ** 20) / 2 ** 20;
  test.each([
    ["timestamps", 6, () => 1.7e12 + Math.round(3e9 * uniform())],
    ["two far bunches", 7, (i) => (i % 2) * 1e6 + uniform()],
    ["six decades", 9, () => 10 ** (6 * uniform())],
    ["one far outlier", 8, (i) => (i === 0 ? 1000 : uniform())],
    ["an outlier on each side", 6, (i) => [1e9, -1e5][i] ?? uniform()],
    ["degree 25", 25, coarse],
    ["degree 25 and an outlier", 25, (i) => (i === 0 ? 50 : coarse())],
  ])("%s: fitted values hold", (_, degree, drawX) => {
    const x = times(n, drawX);
    expectExact(
      x,
      x.map((v) => Math.sin(3 * v) + 0.1 * normal()),
      degree,
      1e-9,
    );
  });
});

test("weights and a fixed origin match exact arithmetic", () => {
  forSeeds(40, ({ uniform, normal, below, pick }) => {
    const offset = pick([0, -0.5, 2000]);
    const x = times(pick([9, 30, 259]), () => offset + uniform());
    const decades = pick([0, 2, 30]);
    const weights = x.map((_, i) => (i === 3 ? 0 : 10 ** (decades * uniform())));
    const y = x.map((v) => Math.sin(v) + 0.1 * normal());
    expectExact(x, y, 1 + below(4), 1e-8, { weights, intercept: pick([true, false]) });
  });
});

test("nearly exact data keep their residual sum of squares", () => {
  const { uniform, normal } = draws(2);
  const x = times(5000, uniform);
  expectExact(
    x,
    x.map((v) => v ** 3 + 1e-6 * normal()),
    3,
    1e-13,
  );
});

test("scaling by powers of two changes no digit, however far", () => {
  forSeeds(40, ({ uniform, below, pick }) => {
    const x = times(pick([9, 300]), uniform);
    const y = x.map(uniform);
    const [xScale, yScale] = times(2, () => 2 ** (below(1800) - 900));
    const plain = polyfit(x, y, { degree: 4 });
    const scaled = polyfit(
      x.map((v) => v * xScale),
      y.map((v) => v * yScale),
      { degree: 4 },
    );
    expect(scaled.r2).toBe(plain.r2);
    expect(scaled.predict(0.5 * xScale)).toBe(plain.predict(0.5) * yScale);
    expect(scaled.coefficients.some(Number.isNaN)).toBe(false);
  });
});

test("an offset of y costs no digits", () => {
  const { below } = draws(3);
  const x = times(2000, (i) => i);
  const y = x.map((v) => v + below(100));
  const plain = polyfit(x, y, { degree: 2 });
  const offset = polyfit(
    x,
    y.map((v) => v + 1e15),
    { degree: 2 },
  );
  expectNear(
    [offset.r2, ...offset.coefficients.slice(1)],
    [plain.r2, ...plain.coefficients.slice(1)],
  );
});

test("where no accurate fit exists, the error names the highest degree that works", () => {
  const x = [0, 1e-300, 2e-300, 1];
  expectRefusal(
    () => polyfit(x, [1, 2, 4, 3], { degree: 3 }),
    "ILL_CONDITIONED",
    "1 is the highest",
  );
  expectNear(polyfit(x, [1, 2, 3, 3], { degree: 1 }).coefficients, [2, 1]);
});

// Whole blocks without weights take a shorter way to the same sums.
test.each([255, 256, 257, 4096 + 513])("%i points give the bits of weights that are all 1", (n) => {
  const { uniform, normal } = draws(n);
  const x = times(n, uniform);
  const y = x.map((v) => 5 + v + normal());
  for (let degree = 0; degree < 8; degree++) {
    const weighted = polyfit(x, y, { degree, weights: x.map(() => 1) });
    expect(polyfit(x, y, { degree }).toJSON()).toEqual(weighted.toJSON());
  }
});
