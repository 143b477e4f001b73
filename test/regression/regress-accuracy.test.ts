import { describe, expect, test } from "vitest";
import { polyfit, regress } from "../../src/index.js";
import { readTable } from "../../src/io/index.js";
import { dataText, nist, noData } from "../support/data.js";
import { expectNear, forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";
// From statsmodels' formulas and its QR method, with the variance counted as a parameter in AIC and BIC.
import figures from "./statsmodels-figures.json" with { type: "json" };

function expectRelative(found, wanted, tolerance) {
  const ratios = Array.from(wanted, (value: number, i) =>
    found[i] === value ? 1 : found[i] / value,
  );
  expectNear(
    ratios,
    times(found.length, () => 1),
    tolerance,
  );
}

describe.skipIf(noData)("on published data", () => {
  test("Longley has 14 correct digits", () => {
    const { coefficients, standardErrors, r2 } = nist("Longley");
    const lines = dataText("nist/Longley.dat").trim().split(/\r?\n/).slice(60);
    const rows = lines.map((line) => line.trim().split(/\s+/).map(Number));
    const model = regress(
      rows.map((row) => row.slice(1)),
      rows.map(([y]) => y),
    );
    expectRelative(
      [...model.coefficients, ...model.standardErrors, model.r2],
      [...coefficients, ...standardErrors, r2],
      1e-14,
    );
  });

  test.each(["Pontius", "NoInt1", "Filip", "Wampler5"])("%s, as one column, has 13", (name) => {
    const { x, y, degree, intercept, coefficients } = nist(name);
    expectRelative(regress(x, y, { degree, intercept }).coefficients, coefficients, 1e-13);
  });

  test.each(figures)("$file agrees with statsmodels, case %#", (wanted) => {
    const { rows } = readTable(dataText(`files/${wanted.file}.csv`));
    const model = regress(rows, { ...wanted.options, missing: "drop" });
    expect([model.n, model.dropped]).toEqual([wanted.n, rows.length - wanted.n]);
    expect(model.terms.toSorted()).toEqual(Object.keys(wanted.terms).toSorted());
    model.terms.forEach((term, k) => {
      const found = [model.coefficients[k], model.standardErrors[k], model.pValues[k]];
      expectRelative(found, wanted.terms[term], 1e-8);
    });
    for (const [name, value] of Object.entries(wanted.measures))
      expectRelative([model[name]], [value], 1e-10);
    for (const kind of ["confidence", "prediction"] as const) {
      const { lower, upper } = model.interval(
        wanted.rows.map((row) => rows[row]),
        { kind },
      );
      expectRelative([...lower, ...upper], wanted[kind], 1e-9);
    }
  });
});

test("one column gives the figures of polyfit", () => {
  forSeeds(40, ({ normal, uniform, below, pick }) => {
    const x = times(pick([8, 255, 257, 5000]), () => 3 + normal());
    const y = x.map((at) => Math.sin(at) + normal());
    const options = { degree: 1 + below(4), weights: pick([undefined, x.map(uniform)]) };
    const [model, fit] = [
      regress(x, y, options),
      polyfit(x, y, { ...options, errors: "independent" }),
    ];
    const figuresOf = (result) => [
      ...[result.coefficients, result.standardErrors, result.pValues].flat(),
      ...[result.r2, result.adjustedR2, result.rss, result.aic, result.bic],
      ...result.interval([1, 9], { kind: "prediction", level: 0.8 }).upper,
    ];
    expectRelative(figuresOf(model), figuresOf(fit), 1e-7);
  });
});

/** A term's value, from its name alone. */
const termValue = (term, row) =>
  term === "1"
    ? 1
    : term.split("*").reduce((product, factor) => {
        const [column, power = 1] = factor.slice(1).split("^");
        return product * row[column] ** power;
      }, 1);

test("residuals are orthogonal to every term, at sizes around the tiles, blocks and ranges", () => {
  forSeeds(60, ({ normal, uniform, below, pick }) => {
    const [columns, degree] = pick([
      [1 + below(13), 1],
      [2 + below(3), 2],
      [3, 3],
    ]);
    const rows = times(pick([70, 254, 4096, 9000]) + below(5), () =>
      times(columns, () => 1 + normal()),
    );
    const y = rows.map(([first]) => first * first + normal());
    const weights = pick([undefined, rows.map(() => below(3) * uniform())]);
    const model = regress(rows, y, { degree, weights, intercept: below(3) > 0 });
    const weightOf = (i) => weights?.[i] ?? 1;
    const design = rows.map((row) => model.terms.map((term) => termValue(term, row)));
    const fitted = design.map((row) =>
      row.reduce((sum, v, k) => sum + v * model.coefficients[k], 0),
    );
    expectNear(model.predict(rows), fitted, 1e-10);
    const meanOf = (of) =>
      y.reduce((sum, value, i) => sum + weightOf(i) * (value - fitted[i]) * of(i), 0) / y.length;
    expectNear(
      model.terms.map((_, k) => meanOf((i) => design[i][k])),
      model.terms.map(() => 0),
      1e-10,
    );
    expectRelative([model.rss], [y.length * meanOf((i) => y[i] - fitted[i])], 1e-9);
  });
});

test("exact data give exact coefficients", () => {
  const rows = times(20, (i) => [i, (i * i) % 7]);
  const model = regress(
    rows,
    rows.map(([a, b]) => 4 - 2 * a + b + a * a + 3 * a * b - b * b),
    { degree: 2 },
  );
  expect(model.coefficients).toEqual([4, -2, 1, 1, 3, -1]);
  expect([model.r2, model.rss, model.aic]).toEqual([1, 0, -Infinity]);
  expect(String(model)).toBe("y = 4 - 2*x0 + x1 + x0^2 + 3*x0*x1 - x1^2");
});

test.each([100, 20_000])("years and timestamps lose nothing, over %i rows", (n) => {
  const { normal, below } = draws(n);
  const near = times(n, (i) => ({ year: below(9), time: 1000 * i, y: 0 }));
  for (const row of near) row.y = row.year * (row.time / n) + 50 * normal();
  const far = near.map(({ year, time, y }) => ({
    year: 2016 + year,
    time: new Date(1.7e12 + time),
    y,
  }));
  const [plain, moved] = [near, far].map((rows) => {
    const model = regress(rows, { features: ["year", "time"], y: "y", degree: 2 });
    const highest = [model.coefficients, model.standardErrors].flatMap((list) => list.slice(3));
    return [model.rss, ...highest, ...model.interval(rows.slice(-9)).upper];
  });
  expectRelative(moved, plain, 1e-11);
});

test("first rows that are unlike the rest, and any scale, change nothing", () => {
  const { normal, shuffled } = draws(1);
  const rows = times(12_000, (i) =>
    i < 5000 ? [0, 1e-9 * normal(), normal()] : [normal(), 1e6 + normal(), normal()],
  );
  const modelOf = (some, scale = 1) =>
    regress(
      some.map(([a, b]) => [a * scale, b / scale]),
      some.map(([a, b, e]) => a + b / 1e6 + e),
    );
  const wanted = modelOf(shuffled(rows));
  for (const scale of [1, 1e200, 1e-200]) {
    const {
      coefficients: [c, a, b],
      pValues,
    } = modelOf(rows, scale);
    expectRelative(
      [c, a * scale, b / scale, pValues[0]],
      [...wanted.coefficients, wanted.pValues[0]],
      1e-9,
    );
  }
});

test("columns that are all but equal keep their standard errors", () => {
  const { normal } = draws(2);
  const rows = times(3000, () => [Math.round(1e5 * normal()), Math.round(2 * normal())]);
  const y = rows.map(([, gap]) => gap + normal());
  const [apart, close] = [rows, rows.map(([a, gap]) => [a, a + gap])].map((x) => regress(x, y));
  const ofGap = ({ coefficients, standardErrors, rss }) => [
    coefficients[2],
    standardErrors[2],
    rss,
  ];
  expectRelative(ofGap(close), ofGap(apart), 1e-9);
});
