import { describe, expect, test } from "vitest";
import { PolynomialFit, polyfit } from "../../src/index.js";
import { dataCells, noData } from "../support/data.js";
import { expectNear, expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";
import { draws, times } from "../support/random.js";
import { forecastFigures, lineFigures, seriesIn, wandering } from "../support/trends.js";

const shareOf = (trials, holds) => times(trials, holds).filter(Boolean).length / trials;
const months = (n) => times(n, (i) => new Date(Date.UTC(2023, i)));

test.each([
  [100, 0.3],
  [100, 0.9],
  [300, 0.6],
  [1000, 0.9],
])("a line under errors that wander is found and covered: %i points, ρ %d", (n, rho) => {
  for (const dates of [false, true]) {
    const { line, slope, forecast } = lineFigures(polyfit, n, rho, dates, 200);
    expect(line).toBeGreaterThanOrEqual(0.85);
    expect(Math.min(slope, forecast)).toBeGreaterThanOrEqual(0.88);
  }
});

test("a correlation is found at uneven spacing, and within bins of many points", () => {
  const { uniform, normal } = draws(1);
  for (const n of [400, 60_000]) {
    const kept = [...wandering(n, 0.9, normal).entries()].filter(() => uniform() < 0.4);
    const [x, y] = [kept.map(([i]) => i), kept.map(([i, error]) => i / 10 + error)];
    const [fit, textbook] = [{}, { degree: 1, errors: "independent" }].map((options) =>
      polyfit(x, y, options),
    );
    expect([fit.degree, fit.errors, textbook.errors]).toEqual([1, "correlated", "independent"]);
    expectNear(fit.coefficients, textbook.coefficients, 1e-9);
    expect(fit.standardErrors[1]).toBeGreaterThan(2 * textbook.standardErrors[1]);
  }
});

test("the order of the rows, and the scale of x, y and the weights, change nothing", () => {
  forSeeds(25, ({ normal, uniform, pick, shuffled }) => {
    const n = pick([40, 129, 700]);
    const rows = wandering(n, pick([0, 0.8, 1]), normal).map((error, i) => ({
      x: i + uniform(),
      y: i / 9 + error,
      w: 0.3 + 0.5 * uniform(),
    }));
    const others = shuffled(rows).map(({ x, y, w }) => ({
      x: x * 1e-90,
      y: y * 1e70,
      w: w * 1e-9,
    }));
    const [fit, other] = [rows, others].map((all) =>
      polyfit(all, { x: "x", y: "y", weights: "w" }),
    );
    expect([other.degree, other.errors]).toEqual([fit.degree, fit.errors]);
    expectNear(other.pValues, fit.pValues, 1e-5);
  });
});

test.each([15, 60, 500])("%i independent errors are seldom taken for correlated ones", (n) => {
  const { normal } = draws(n);
  const x = months(n);
  const isIndependent = () =>
    polyfit(
      x,
      times(n, (i) => i + normal()),
    ).errors === "independent";
  expect(shareOf(400, isIndependent)).toBeGreaterThan(0.95);
});

test("a last month that is a third complete does not bend the line", () => {
  const { normal } = draws(2);
  for (const x of [months(24), times(24, (i) => i)]) {
    const staysLine = () => {
      const y = times(24, (i) => (1000 + 57 * i + 50 * normal()) / (i === 23 ? 3 : 1));
      return polyfit(x, y).degree === 1;
    };
    expect(shareOf(200, staysLine)).toBeGreaterThanOrEqual(0.9);
  }
});

test("a curve does not swing in the gap before a far point, unless the points hold it there", () => {
  forSeeds(30, ({ normal }) => {
    const x = times(150, (i) => (i ? Math.exp(0.7 * normal()) : 40));
    const y = x.map((v) => Math.log(v) + 0.1 * normal());
    const reach = Math.max(
      ...polyfit(x, y)
        .curve()
        .map((point) => Math.abs(point.y)),
    );
    expect(reach).toBeLessThan(12);
  });
  const { normal } = draws(3);
  const x = times(40, (i) => (i < 20 ? -1 : 0.6) + (i % 20) / 50);
  const arch = polyfit(
    x,
    x.map((v) => 1 - v * v + 0.01 * normal()),
  );
  expectNear(arch.predict(0), 1, 0.05);
});

test("many rows for each of a few years do not give a curve through every year", () => {
  const { normal } = draws(4);
  const luck = times(9, normal);
  const x = times(450, (i) => 2015 + (i % 9));
  const fit = polyfit(
    x,
    x.map((year) => year + luck[year - 2015] + normal()),
  );
  expect([fit.degree, fit.errors]).toEqual([1, "correlated"]);
});

test.each([
  ["bell", (u) => Math.exp(-8 * u * u)],
  ["sine", (u) => Math.sin(2 * Math.PI * u)],
  ["logistic", (u) => 1 / (1 + Math.exp(-8 * u))],
])("a %s is followed as closely as with independent errors", (_, shape) => {
  const { normal } = draws(5);
  for (const [n, noise, dates] of [
    [40, 0.03, false],
    [200, 0.05, false],
    [200, 0, false],
    [400, 0.1, true],
  ]) {
    const x = times(n, (i) => (2 * i) / (n - 1) - 1);
    const errors = [0, 0];
    for (let trial = 0; trial < 20; trial++) {
      const y = x.map((u) => shape(u) + noise * normal());
      for (const [i, options] of [{ dates }, { errors: "independent" }].entries())
        errors[i] += Math.hypot(
          ...polyfit(x, y, options)
            .predict(x)
            .map((v, j) => v - shape(x[j])),
        );
    }
    expect(errors[0] / errors[1]).toBeLessThan(1.1);
  }
});

test("a correlated fit is saved whole as format 2, and its bands nest and widen outwards", () => {
  forSeeds(30, ({ normal, pick }) => {
    const n = pick([20, 90, 400]);
    const options = { errors: "correlated", intercept: pick([true, true, false]) };
    const x = times(n, (i) => 1 + i);
    const fit = polyfit(x, wandering(n, 1, normal), options);
    const opened = PolynomialFit.fromJSON(JSON.stringify(fit));
    expect(viaJSON(opened)).toEqual({ ...viaJSON(fit), version: 2, errors: "correlated" });
    expect(opened.candidates).toEqual(fit.candidates);
    const [curve, band] = ["confidence", "prediction"].map((kind) => {
      const range = { from: -n, to: 2 * n, points: 31, kind };
      expect(opened.curve(range)).toEqual(fit.curve(range));
      return fit.curve(range).map(({ lower, upper }) => upper - lower);
    });
    expect(curve.filter((width, i) => !(width <= band[i] * (1 + 1e-12)))).toEqual([]);
    expect(Math.min(band[0], band[30])).toBeGreaterThan(band[15]);
  });
  expect(polyfit([1, 2, 3, 4], [1, 3, 4, 6]).toJSON()).toMatchObject({
    version: 1,
    errors: "independent",
  });
  expectRefusal(() => polyfit([1], [1], { errors: "ar1" }), "INVALID_OPTION", "errors");
});

describe.skipIf(noData)("on public data", () => {
  test("forecasts beat a line's, and their band holds what follows", () => {
    const { error, wild, held } = forecastFigures(polyfit, seriesIn("series/series.json"));
    expect(error).toBeLessThanOrEqual(0.8);
    expect(wild).toBeLessThanOrEqual(0.1);
    expect(held).toBeGreaterThanOrEqual(0.8);
  });

  test("the world goes on warming", () => {
    const rows = dataCells("files/GISTEMP_orig.csv").filter((row) => Number.isFinite(+row[13]));
    const fit = polyfit(...[0, 13].map((place) => rows.map((row) => Number(row[place]))));
    expect([fit.degree, fit.errors]).toEqual([2, "correlated"]);
    expectNear(fit.predict(2050), 1.55, 0.01);
  });

  test("life expectancy stays human between the richest countries", () => {
    const rows = dataCells("series/gapminder-health-income.csv").slice(1);
    const fit = polyfit(...[-4, -3].map((place) => rows.map((row) => Number(row.at(place)))));
    expect(fit.curve().filter(({ y }) => y < 55 || y > 90)).toEqual([]);
  });

  test.each(["2012", "2013", "2014", "2015"])("the temperatures of %s keep their hump", (year) => {
    const rows = dataCells("series/seattle-weather.csv").filter(([day]) => day.startsWith(year));
    for (const x of [rows.map(([day]) => new Date(day)), [...rows.keys()]]) {
      const { 0: january, 195: july } = polyfit(
        x,
        rows.map((row) => Number(row[2])),
      ).predict(x);
      expect(july - january).toBeGreaterThan(12);
    }
  });
});

test("a season does not make the wandering beneath it look like a shape", () => {
  const { normal } = draws(6);
  const x = months(120);
  const isTame = () => {
    const y = wandering(120, 1, normal).map((level, i) => level + i + (i % 12 === 11 ? 7 : 0));
    return polyfit(x, y).degree <= 3;
  };
  expect(shareOf(200, isTame)).toBeGreaterThan(0.93);
});

test("a hump in a few months is followed, where a line would explain nothing", () => {
  expect(polyfit(months(12), [0, 1, 5, 20, 55, 95, 95, 55, 20, 5, 1, 0]).r2).toBeGreaterThan(0.6);
});

test("correlated errors never make a slope surer than independent ones", () => {
  const [x, y] = [times(2000, (i) => i % 7), times(2000, (i) => Math.exp(i / 500))];
  const [correlated, independent] = ["correlated", "independent"].map(
    (errors) => polyfit(x, y, { degree: 1, errors }).standardErrors[1],
  );
  expect(correlated / independent).toBeGreaterThan(0.999);
});
