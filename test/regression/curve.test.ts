import { expect, test } from "vitest";
import { polyfit } from "../../src/index.js";
import { expectNear, expectRefusal, forSeeds } from "../support/expectations.js";
import { times } from "../support/random.js";

const through = (x, curve, options) => polyfit(x, x.map(curve), options);

test("curve spans the domain or the ends given, with the band of interval", () => {
  const fit = polyfit([1, 2, 3, 4, 5], [1, 2.2, 2.9, 4.1, 5]);
  expect([fit.curve().length, fit.curve()[0].x, fit.curve()[99].x]).toEqual([100, 1, 5]);
  const options = { kind: "prediction", level: 0.8 };
  expect(fit.curve({ points: 3, from: 0, to: new Date(10), ...options })).toEqual(
    [0, 5, 10].map((x) => ({ x, y: fit.predict(x), ...fit.interval(x, options) })),
  );
});

test("solve finds every planted root in the domain, at any offset", () => {
  forSeeds(100, ({ below, uniform, pick, shuffled }) => {
    const offset = pick([0, 2000, 1.7e9]);
    const roots = shuffled(times(14, (i) => i - 2))
      .slice(0, 1 + below(7))
      .map((root) => root + 0.1 + 0.8 * uniform());
    const x = times(41, (i) => offset + i / 4);
    const fit = through(
      x,
      (v) => roots.reduce((product, root) => product * (v - offset - root), 1),
      { degree: roots.length },
    );
    const inside = roots.filter((root) => root > 0 && root < 10).sort((a, b) => a - b);
    expectNear(
      fit.solve(0).map((root) => root - offset),
      inside,
      1e-6,
    );
  });
});

test("solve finds a touch once, the ends, and nothing out of reach", () => {
  const parabola = through([-2, -1, 0, 1, 2, 3], (x) => 0.1 + (x - 0.3) ** 2);
  expectNear(parabola.solve(0.1), [0.3], 1e-9);
  expectNear(parabola.solve(parabola.predict(-2)), [-2, 2.6]);
  expect([parabola.solve(0), parabola.solve(1e308)]).toEqual([[], []]);
  expectNear(through([-2, -1, 0, 1, 2], (x) => x ** 3).solve(0), [0], 1e-5);
  expectNear(through([1, 2, 3, 4], (x) => x * (x - 5), { intercept: false }).solve(-6), [2, 3]);
  const constant = polyfit([1, 2, 3], [7, 7, 7]);
  expect(constant.solve(8)).toEqual([]);
  expectRefusal(() => constant.solve(7), "INVALID_INPUT", "every x");
  expectRefusal(() => constant.solve(NaN), "INVALID_INPUT", "y is NaN");
});

test.each([
  [[0, 1, 2, 3, 4], (x) => 1 - 2 * x + 0.5 * x * x, "y = 1 - 2x + 0.5x^2"],
  [[0, 1, 2], (x) => -x, "y = -x"],
  [[1e200, 2e200, 3e200, 4e200], (x) => (x / 1e200) ** 2, "y = (x / 1e+200)^2"],
  [[0, 1, 2], () => 0, "y = 0"],
  [[0, 1, 2], (x) => x / 3, "y = 0.333333x"],
  [
    [2020, 2021, 2022, 2023, 2024],
    (x) => (x - 2020) ** 3,
    "y = 8 + 12(x - 2022) + 6(x - 2022)^2 + (x - 2022)^3",
  ],
])("the equation for x = %j is readable", (x, curve, text) => {
  expect(String(through(x, curve))).toBe(text);
});

test("the printed equation gives the curve to five digits", () => {
  forSeeds(200, ({ uniform, normal, below, pick }) => {
    const [offset, width] = pick([
      [0, 1],
      [-5, 10],
      [1990, 30],
      [-1e6, 3],
      [1.7e12, 1e9],
    ]);
    const x = times(30, () => offset + width * uniform());
    const level = pick([0, 1e6]);
    const fit = through(x, () => level + normal(), {
      degree: 1 + below(8),
      intercept: level > 0 || pick([true, false]),
    });
    const code = String(fit)
      .replace("y =", "return")
      .replace(/(\d)([x(])/g, "$1*$2")
      .replaceAll("^", "**");
    expectNear(x.map(new Function("x", code)), fit.predict(x), 2e-4);
  });
});
