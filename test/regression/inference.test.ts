import cdf from "@stdlib/stats-base-dists-t-cdf";
import quantile from "@stdlib/stats-base-dists-t-quantile";
import { expect, test } from "vitest";
import { binary } from "../../src/generated/regression.js";
import { polyfit } from "../../src/index.js";
import { withWorkspace } from "../../src/runtime/call.js";
import { expectNear, expectRefusal, viaJSON } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

test.each([1, 2, 3, 4, 9, 30, 39, 40, 41, 500, 1e4, 1e6])(
  "Student's t with %i degrees of freedom agrees with @stdlib",
  (freedom) => {
    withWorkspace(binary, ({ kernels }) => {
      for (const t of [0, 0.01, 0.5, 1, 1.7, 1.75, 2, 3, 6, 12, 30, 1e3, 1e9]) {
        const expected = 2 * cdf(-t, freedom);
        expectNear(kernels.twoTailed(t, freedom), expected, 1e-9 * expected + 1e-300);
      }
      for (const level of [0.1, 0.5, 0.9, 0.95, 0.99, 0.999999]) {
        const expected = -quantile((1 - level) / 2, freedom);
        expectNear(kernels.criticalT(level, freedom), expected, 1e-9 * expected);
      }
    });
  },
);

test("a weighted line has the textbook's statistics", () => {
  const { uniform, normal } = draws(1);
  const x = times(12, () => 10 * uniform());
  const w = x.map(() => 100 * uniform());
  const y = x.map((v) => 1 + 0.2 * v + normal());
  const sum = (term) => x.reduce((total, _, i) => total + w[i] * term(i), 0);
  const [mx, my] = [sum((i) => x[i]) / sum(() => 1), sum((i) => y[i]) / sum(() => 1)];
  const sxx = sum((i) => (x[i] - mx) ** 2);
  const slope = sum((i) => (x[i] - mx) * (y[i] - my)) / sxx;
  const rss = sum((i) => (y[i] - my - slope * (x[i] - mx)) ** 2);
  const r2 = 1 - rss / sum((i) => (y[i] - my) ** 2);
  const s = Math.sqrt(rss / 10);
  const leverage = (at) => 1 / sum(() => 1) + (at - mx) ** 2 / sxx;
  const deviance =
    12 * (Math.log(rss / 12) + 1 + Math.log(2 * Math.PI)) -
    w.reduce((total, v) => total + Math.log(v), 0);

  const fit = polyfit(x, y, { degree: 1, weights: w });
  expectNear(
    [fit.rss, fit.r2, fit.adjustedR2, fit.residualStdError],
    [rss, r2, 1 - ((1 - r2) * 11) / 10, s],
    1e-11,
  );
  expectNear([fit.aic, fit.bic], [deviance + 6, deviance + 3 * Math.log(12)]);
  expectNear(fit.standardErrors, [s * Math.sqrt(leverage(0)), s / Math.sqrt(sxx)]);
  expectNear(fit.pValues[1], 2 * cdf((-Math.abs(slope) * Math.sqrt(sxx)) / s, 10));
  for (const [kind, own] of [
    ["confidence", 0],
    ["prediction", 1],
  ]) {
    const half = quantile(0.95, 10) * s * Math.sqrt(leverage(20) + own);
    expectNear(
      Object.values(fit.interval(20, { kind, level: 0.9 })),
      [fit.predict(20) - half, fit.predict(20) + half],
      1e-10,
    );
  }
});

test.each([false, true])("95%% intervals cover 95%% (weighted: %s)", (weighted) => {
  const { uniform, normal } = draws(2);
  const truth = (x) => (x - 2020) ** 2 - (x - 2020);
  const covered = { confidence: 0, prediction: 0, coefficient: 0 };
  for (let trial = 0; trial < 4000; trial++) {
    const x = times(9, () => 2020 + 5 * uniform());
    const weights = x.map(() => (weighted ? 0.1 + 5 * uniform() : 1));
    const fit = polyfit(
      x,
      x.map((v, i) => truth(v) + normal() / Math.sqrt(weights[i])),
      { degree: 2, weights },
    );
    for (const [kind, value] of [
      ["confidence", truth(2026)],
      ["prediction", truth(2026) + normal()],
    ]) {
      const { lower, upper } = fit.interval(2026, { kind });
      covered[kind] += Number(lower <= value && value <= upper) / 4000;
    }
    covered.coefficient +=
      Number(Math.abs(fit.coefficients[2] - 1) <= quantile(0.975, 6) * fit.standardErrors[2]) /
      4000;
  }
  expectNear(Object.values(covered), [0.95, 0.95, 0.95], 0.012);
});

test("without a residual degree of freedom there are no errors, and bands are infinite", () => {
  const fit = polyfit([1, 2], [1, 3]);
  expect(viaJSON(fit)).toMatchObject({
    standardErrors: null,
    pValues: null,
    residualStdError: null,
    adjustedR2: null,
    r2: 1,
  });
  expect(fit.interval([1.5])).toEqual({
    lower: Float64Array.of(-Infinity),
    upper: Float64Array.of(Infinity),
  });
  expectRefusal(() => fit.interval(1, { level: 95 }), "INVALID_OPTION", "level is 95");
});

test("an exact fit does not find its rounding significant", () => {
  expectNear(polyfit([1, 2, 3, 4, 5], [1, 4, 9, 16, 25]).pValues, [1, 1, 0], 1e-9);
  for (const slope of [0.1, 0.7, Math.PI]) {
    const x = times(40, (i) => i);
    expect(
      polyfit(
        x,
        x.map((v) => slope * v),
        { degree: 2 },
      ).pValues[2],
    ).toBeGreaterThan(0.5);
  }
});

test("p-values do not depend on the scale, even where coefficients overflow", () => {
  const { normal } = draws(3);
  const x = times(30, normal);
  const y = x.map(normal);
  const scaled = polyfit(
    x.map((v) => v * 2 ** -600),
    y,
    { degree: 3 },
  );
  expect(Math.abs(scaled.coefficients[3])).toBe(Infinity);
  expect(scaled.pValues).toEqual(polyfit(x, y, { degree: 3 }).pValues);
});
