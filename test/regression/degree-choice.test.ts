import { expect, test } from "vitest";
import { polyfit } from "../../src/index.js";
import { expectNear, forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

test("a noisy parabola gets degree 2, with R's statistics", () => {
  const fit = polyfit([-3, -2, -1, 0, 1, 2, 3], [9.01, 3.94, 1.15, -0.2, 1.15, 3.94, 9.01]);
  expectNear([fit.degree, ...fit.coefficients, fit.rss], [2, 0, 0, 1, 0.0924]);
  expectNear([fit.aic, fit.bic], [-2.4276, -2.644], 5e-5);
  expectNear(fit.standardErrors[2], 0.016583, 5e-7);
  expect(fit.candidates.map(({ degree }) => degree)).toEqual([0, 1, 2, 3, 4, 5]);
  expectNear(
    fit.candidates.slice(2).map(({ r2 }) => r2),
    times(4, () => fit.r2),
  );
  expect(Math.min(...fit.candidates.map(({ score }) => score))).toBe(fit.candidates[2].score);
});

test.each([
  [[5], 0],
  [[1, 3], 1],
  [[2, 2], 0],
  [[1, 2, 3], 1],
  [[1, 3, 2], 0],
  [[1, 2.1, 2.9, 4], 1],
  [[0, 1, 4, 9], 2],
  [[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7], 1],
])("y = %j gets degree %i", (y, degree) => {
  expect(polyfit([...y.keys()], y).degree).toBe(degree);
});

test.each([15, 200])("at %i points the true degree is found in 90%% of trials", (n) => {
  const { uniform, normal, pick } = draws(n);
  for (const degree of [1, 2, 3, 4]) {
    const hits = times(400, () => {
      const coefficients = times(degree + 1, () => pick([-1, 1]) * (0.5 + uniform()));
      const x = times(n, (i) => (4 * i) / (n - 1) - 2);
      const y = x.map((v) => coefficients.reduce((sum, c) => sum * v + c) + 0.1 * normal());
      return polyfit(x, y).degree === degree;
    });
    expect(hits.filter(Boolean).length).toBeGreaterThanOrEqual(360);
  }
});

test("R² never falls along the candidates, and each is the fit of its degree", () => {
  forSeeds(60, ({ uniform, normal, pick }) => {
    const offset = pick([0, 2020, 1.7e12]);
    const x = times(
      pick([6, 40, 700]),
      (i) => offset + (i === 0 ? pick([0, 1e5]) : 10 * uniform()),
    );
    const y = x.map((v) => Math.sin(v - offset) + 0.1 * normal());
    const options = { intercept: pick([true, false]), weights: pick([undefined, x.map(uniform)]) };
    const criterion = pick(["bic", "aic"]);
    const fit = polyfit(x, y, { ...options, criterion });
    fit.candidates.forEach(({ degree, r2, adjustedR2, aic, bic, score }, i) => {
      const alone = polyfit(x, y, { ...options, degree });
      expectNear(
        [r2, adjustedR2, aic, bic, score],
        [alone.r2, alone.adjustedR2, alone.aic, alone.bic, alone[criterion]],
        1e-5,
      );
      expect(r2).toBeGreaterThanOrEqual(fit.candidates[i - 1]?.r2 ?? 0);
      expect(score).toBeGreaterThanOrEqual(fit[criterion]);
    });
    expectNear(fit.predict(x), polyfit(x, y, { ...options, degree: fit.degree }).predict(x), 1e-9);
  });
});

test("cv is the mean squared error of refitting without each point", () => {
  const { uniform, normal } = draws(1);
  const x = times(23, uniform);
  const y = x.map((v) => 100 * v * v + normal());
  const weights = x.map(() => 1 + 9 * uniform());
  const without = (list, i) => list.filter((_, j) => j !== i);
  for (const { degree, score } of polyfit(x, y, { criterion: "cv", maxDegree: 4, weights })
    .candidates) {
    const errors = x.map(
      (v, i) =>
        y[i] -
        polyfit(without(x, i), without(y, i), { degree, weights: without(weights, i) }).predict(v),
    );
    expectNear(
      score,
      errors.reduce((sum, error, i) => sum + weights[i] * error * error, 0) / 23,
      1e-9 * score,
    );
  }
});

test("the search stops at the highest degree that can be fitted accurately", () => {
  expect(polyfit([0, 1e-300, 2e-300, 3e-300, 1, 1], [1, 2, 4, 3, 8, 9]).candidates).toHaveLength(2);
});
