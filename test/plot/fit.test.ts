import { expect, test } from "vitest";
import { kmeans, PolynomialFit, polyfit } from "../../src/index.js";
import { plotCandidates, plotFit } from "../../src/plot/index.js";
import { expectNear, expectRefusal, forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";
import { cornersOf, open } from "./picture.js";

const x = [1, 2, 3, 4, 5, 6];
const y = [2, 3, 5, 9, 12, 20];
const fit = polyfit(x, y, { degree: 2 });

test("the points and the curve read rightly from the axes, at any scale and offset", () => {
  forSeeds(25, ({ pick, normal }) => {
    const unit = pick([1e-200, 1e-7, 1, 1e6, 1e200]);
    const offset = unit * pick([0, -3, 1e8]);
    const x = times(10, (i) => offset + unit * i);
    const y = times(10, (i) => offset + unit * (i + normal()));
    const fit = polyfit(x, y, { degree: 2 });
    const { points, valueAt, all } = open(plotFit(fit, { x, y }));
    const read = ([across, up]) => [valueAt("x", across), valueAt("y", up)];
    expectNear(
      points.map(read),
      x.map((value, i) => [value, y[i]]),
      0.05 * unit,
    );
    const curve = cornersOf(all('[aria-label="line"] path')[0]).map(read);
    expectNear(
      curve.map(([, y]) => y),
      fit.predict(curve.map(([x]) => x)),
      0.1 * unit,
    );
  });
});

test("the band is the confidence interval, and is left out where that is infinite", () => {
  const { all, valueAt } = open(plotFit(fit));
  const [[, first], ...rest] = cornersOf(all('[aria-label="area"] path')[0]);
  const { lower, upper } = fit.interval(1);
  expectNear([valueAt("y", first), valueAt("y", rest.at(-1)[1])], [upper, lower], 0.1);
  expect(open(plotFit(polyfit([1, 2], [3, 5]))).legend).toEqual(["Fitted curve"]);
});

test("records draw like lists and name the axes; missing values are skipped", () => {
  const records = [...x.map((day, i) => ({ day, sales: y[i] })), { day: 7, sales: null }];
  const lists = { x: [...x, Number.NaN, 8], y: [...y, 1, undefined] };
  const svg = plotFit(fit, records, { x: "day", y: "sales" });
  expect(svg).toBe(plotFit(fit, lists, { xLabel: "day", yLabel: "sales" }));
  expect(open(svg).points).toHaveLength(6);
});

test("options may take the place of the data", () => {
  expect(plotFit(fit, { title: "Sales" })).toBe(plotFit(fit, undefined, { title: "Sales" }));
});

test("Dates give a time axis", () => {
  const dates = x.map((year) => new Date(Date.UTC(2018 + year, 0)));
  const saved = PolynomialFit.fromJSON(JSON.stringify(polyfit(dates, y)));
  expect(open(plotFit(saved)).ticks("x")).toContain("2022");
  expect(open(plotFit(polyfit(dates, y), { x: dates, y })).ticks("x")).toContain("2022");
});

test("the option dates gives a time axis without data, or for milliseconds", () => {
  const times = x.map((year) => Date.UTC(2018 + year, 0));
  const timed = polyfit(times, y);
  expect(open(plotFit(timed, { dates: true })).ticks("x")).toContain("2022");
  const asDates = plotFit(timed, { x: times.map((time) => new Date(time)), y });
  expect(plotFit(timed, { x: times, y }, { dates: true })).toBe(asDates);
  expectRefusal(
    () => plotFit(polyfit([0, 1e17], [1, 2]), { dates: true }),
    "INVALID_INPUT",
    "range of dates",
  );
});

test("many points give a small file in which a lone outlier shows", () => {
  const { normal } = draws(1);
  const x = Float64Array.from({ length: 200_000 }, normal);
  const y = x.map(normal).fill(100, 7, 8);
  const svg = plotFit(polyfit(x, y, { degree: 1 }), { x, y });
  expect(svg.length).toBeLessThan(40_000);
  const { all, valueAt } = open(svg);
  const [cells] = all('[aria-label="density"]');
  const [left, top, side] = cells
    .getAttribute("transform")
    .match(/[\d.]+/g)
    .map(Number);
  const [, column, row] = cells.firstChild.getAttribute("d").match(/m(\d+) (\d+)h1m/);
  expectNear(valueAt("x", left + side * column), x[7], 0.1);
  expectNear(valueAt("y", top + side * row), 100, 1.5);
});

test("bad data is refused with its place", () => {
  const refused = (data, ...parts) =>
    expectRefusal(() => plotFit(fit, data), "INVALID_INPUT", ...parts);
  refused({ x, y: [1] }, "data.y", "data.x has 6 values");
  refused({ x }, "data.y is undefined");
  refused({ x: [1, "2"], y: [1, 2] }, 'data.x[1] is "2"');
  refused({ x: [1], y: [Number.POSITIVE_INFINITY] }, "data.y[0] is Infinity");
  refused(x, "row 0 is 1");
  expectRefusal(() => plotFit(fit, [{ a: 1 }]), "INVALID_OPTION", "Option x");
  expectRefusal(() => plotFit(fit, [{ a: 1 }], { x: "a", y: "b" }), "INVALID_OPTION", '"b"');
});

test("candidates are drawn at their scores, and the chosen one again", () => {
  const auto = polyfit(x, y);
  const clustering = kmeans([0, 1, 2, 10, 11, 12, 30, 31, 32]);
  for (const [result, tried, chosen] of [
    [auto, auto.candidates.map(({ degree, score }) => [degree, score]), auto.degree],
    [clustering, clustering.candidates.map(({ k, silhouette }) => [k, silhouette]), clustering.k],
  ]) {
    const { numbers, valueAt } = open(plotCandidates(result));
    const dots = numbers('[aria-label="dot"] circle', "cx", "cy");
    expectNear(
      dots.map(([across, up]) => [valueAt("x", across), valueAt("y", up)]),
      [...tried, tried.find(([at]) => at === chosen)],
      result === auto ? 0.1 : 0.01,
    );
  }
});

test("an exact fit is named, and a result without a search is refused", () => {
  expect(open(plotCandidates(polyfit([0, 1, 2, 3, 4], [0, 1, 8, 27, 64]))).texts).toContain(
    "exact fit",
  );
  expectRefusal(() => plotCandidates(fit), "INVALID_INPUT", 'degree: "auto"');
  expectRefusal(() => plotCandidates(kmeans(x, { k: 2 })), "INVALID_INPUT", 'k: "auto"');
});

test("values at the ends of the range of doubles are refused, not drawn wrongly", () => {
  for (const x of [
    [-1.7e308, 1.7e308],
    [5e-324, 2e-323],
  ])
    expectRefusal(() => plotFit(polyfit(x, [1, 2])), "LIMIT", "unit");
});
