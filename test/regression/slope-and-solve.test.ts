import { expect, test } from "vitest";
import { PolynomialFit, polyfit } from "../../src/index.js";
import { expectNear, expectRefusal, forSeeds } from "../support/expectations.js";
import { times } from "../support/random.js";

const DAY = 86_400_000;

test("the slope is the derivative of the coefficients, in every kind of basis", () => {
  forSeeds(80, ({ normal, uniform, pick, below }) => {
    const x = times(30, (i) => (i ? 3 * uniform() : pick([1, 3000])));
    const intercept = pick([true, false]);
    const fit = polyfit(x, x.map(normal), { degree: below(5) + Number(!intercept), intercept });
    const at = times(pick([1, 2, 7]), () => 4 * uniform());
    const derivative = (v) =>
      fit.coefficients.reduce((sum, c, k) => (k ? sum + k * c * v ** (k - 1) : 0), 0);
    expectNear(fit.slope(at), at.map(derivative), 1e-8);
    expect(fit.slope(at[0])).toBe(fit.slope(at)[0]);
  });
});

test("for Dates the slope is for a day, or for the unit that is asked for", () => {
  const days = times(4, (i) => new Date(Date.UTC(2024, 0, 1 + i)));
  const fit = PolynomialFit.fromJSON(JSON.stringify(polyfit(days, [0, 5, 10, 15])));
  const units = [undefined, "second", "minute", "hour", "day", "week", "month", "year"];
  expectNear(
    units.map((per) => fit.slope(days[0], { per })),
    [5, 5 / 86_400, 5 / 1440, 5 / 24, 5, 35, 152.1875, 1826.25],
  );
  const plain = polyfit([1, 2], [1, 2]);
  expectRefusal(() => plain.slope(1, { per: "day" }), "INVALID_OPTION", "dates: true");
  expectRefusal(() => plain.slope([1, Number.NaN]), "INVALID_INPUT", "x[1]");
  expectRefusal(() => polyfit([1, 1e16], [1, 2], { dates: true }), "INVALID_INPUT", "dates");
});

test.each([
  [4, DAY, "y = 3 + 2x, where x is days since 2024-03-01"],
  [365, DAY, "y = 3 + 2x, where x is days since 2024-03-01"],
  [1461, DAY, "y = 3 + 60.875x, where x is months since 2024-03-01"],
  [30, 7 * DAY, "y = 3 + 2x, where x is weeks since 2024-03-01"],
  [9, 365.25 * DAY, "y = 3 + 2x, where x is years since 2024-03-01"],
  [48, 1_800_000, "y = 3 + 4x, where x is hours since 2024-03-01"],
  [5, 100, "y = 3 + 20x, where x is seconds since 2024-03-01"],
])("%i Dates that are %i ms apart have the equation %s", (n, step, equation) => {
  const x = times(n, (i) => new Date(Date.UTC(2024, 2, 1) + i * step));
  expect(
    String(
      polyfit(
        x,
        times(n, (i) => 3 + 2 * i),
      ),
    ),
  ).toBe(equation);
});

test("the dated terms are those of a fit to the number of units", () => {
  forSeeds(10, ({ normal }) => {
    const days = times(40, (i) => i);
    const y = days.map((day) => Math.sin(day / 5) + 0.3 * normal());
    const origin = new Date("1969-12-20");
    const dated = polyfit(
      days.map((day) => new Date(+origin + day * DAY)),
      y,
      { degree: 3 },
    );
    const plain = polyfit(days, y, { degree: 3 });
    expect([dated.datedTerms, plain.datedTerms]).toMatchObject([{ unit: "day", origin }, null]);
    for (const name of ["coefficients", "standardErrors", "pValues"])
      expectNear(dated.datedTerms[name], plain[name], 1e-7);
  });
});

test("solve finds the roots in any range", () => {
  const everywhere = { from: -Infinity, to: Infinity };
  forSeeds(60, ({ below, shuffled }) => {
    const roots = shuffled([-40, -7, 0.5, 3, 12, 90])
      .slice(0, 1 + below(4))
      .sort((a, b) => a - b);
    const x = times(11, (i) => i);
    const y = x.map((v) => roots.reduce((product, root) => product * (v - root), 1));
    const fit = polyfit(x, y, { degree: roots.length + below(2) });
    expectNear(fit.solve(0, everywhere), roots, 1e-7);
    expectNear(
      fit.solve(0, { to: 50 }),
      roots.filter((root) => root > 0 && root < 50),
      1e-7,
    );
    expectNear(
      fit.solve(0, { from: 11, to: 1e300 }),
      roots.filter((root) => root > 11),
      1e-7,
    );
  });
  const touching = polyfit([0, 1, 2, 3], [900, 841, 784, 729]);
  expectNear(touching.solve(0, everywhere), [30], 1e-9);
  expect(touching.solve(-1, everywhere)).toEqual([]);
  expect(polyfit([1, 2], [4, 4]).solve(5, everywhere)).toEqual([]);
  expectRefusal(() => touching.solve(0, { from: 9 }), "INVALID_OPTION", "from 9 to 3");
  const dated = polyfit([new Date(0), new Date(DAY)], [0, 1]);
  expectNear(dated.solve(9, { to: new Date("1971") }), [9 * DAY], 1e-3);
});
