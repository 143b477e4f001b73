import { describe, expect, test } from "vitest";
import * as offloaded from "../../src/async/index.js";
import { PolynomialFit, polyfit } from "../../src/index.js";
import { expectNear, expectRefusal } from "../support/expectations.js";
import { draws, times } from "../support/random.js";
import { wandering } from "../support/trends.js";

const { log, exp } = Math;
const same = (value) => value;

/** What each form does to x and to y, and how y comes back. */
const FORMS = [
  ["exponential", same, log, exp],
  ["logarithmic", log, same, same],
  ["power", log, log, exp],
] as const;

function lineThrough(x, y) {
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const [middle, level] = [mean(x), mean(y)];
  const slope =
    mean(x.map((at, i) => (at - middle) * (y[i] - level))) /
    mean(x.map((at) => (at - middle) ** 2));
  return { slope, at: (value) => level + slope * (value - middle) };
}

describe.each(FORMS)("the %s form", (form, ofX, ofY, back) => {
  const { normal } = draws(1);
  const x = times(40, (i) => 1 + i / 4);
  const y = x.map((at) => back(1 + 0.4 * ofX(at) + 0.05 * normal()));
  const fit = polyfit(x, y, { form });

  test("is the least-squares line through the logarithms, with numbers or Dates as x", () => {
    for (const xs of [x, x.map((at) => new Date(1.5e12 + 1e10 * at))]) {
      const line = lineThrough(
        xs.map((at) => ofX(+at)),
        y.map(ofY),
      );
      const found = polyfit(xs, y, { form });
      expect([found.form, found.degree, found.domain]).toEqual([form, 1, [+xs[0], +xs[39]]]);
      expectNear(found.coefficients[1] / line.slope, 1, 1e-11);
      expectNear(
        found.predict(xs),
        xs.map((at) => back(line.at(ofX(+at)))),
        1e-9,
      );
    }
  });

  test("gives slopes, solutions and curves in the user's units", () => {
    expectNear(fit.slope(5), (fit.predict(5 + 1e-5) - fit.predict(5 - 1e-5)) / 2e-5, 1e-7);
    expectNear(fit.solve(fit.predict(5)), [5], 1e-10);
    expect(fit.solve(fit.predict(50))).toEqual([]);
    expectNear(fit.solve(fit.predict(50), { from: -Infinity, to: Infinity }), [50], 1e-9);
    const [, middle] = fit.curve({ points: 3, from: 2, to: 8 });
    expect(middle).toEqual({ x: 5, y: fit.predict(5), ...fit.interval(5) });
  });

  test("writes an equation that gives its values, also for years and a higher degree", () => {
    for (const [start, degree] of [
      [0, 1],
      [0, 2],
      [2000, 1],
      [2000, 2],
    ]) {
      const found = polyfit(
        x.map((at) => start + at),
        y,
        { form, degree },
      );
      const code = String(found)
        .slice(4)
        .replaceAll("^", "**")
        .replace(/(\d)([x(l])/g, "$1*$2");
      const value = new Function("x", "exp", "ln", `return ${code}`)(start + 7, exp, log);
      expectNear(value / found.predict(start + 7), 1, 1e-4);
    }
  });

  test("is the same when saved and opened, and on a worker", async () => {
    const opened = PolynomialFit.fromJSON(JSON.stringify(fit));
    expect(fit.toJSON()).toMatchObject({ version: 2, form });
    expect([opened.toJSON(), opened.curve()]).toEqual([fit.toJSON(), fit.curve()]);
    expect((await offloaded.polyfit(x, y, { form })).toJSON()).toEqual(fit.toJSON());
  });

  test("has intervals that cover 95%", () => {
    const truth = (at) => 1 + 0.4 * ofX(at);
    const trials = times(1000, () => {
      const drawn = polyfit(
        x,
        x.map((at) => back(truth(at) + 0.2 * normal())),
        { form },
      );
      const holds = (kind, value) => {
        const { lower, upper } = drawn.interval(12, { kind });
        return Number(lower <= back(value) && back(value) <= upper) / 1000;
      };
      return [holds("confidence", truth(12)), holds("prediction", truth(12) + 0.2 * normal())];
    });
    expectNear(
      [0, 1].map((j) => trials.reduce((sum, trial) => sum + trial[j], 0)),
      [0.95, 0.95],
      0.02,
    );
  });

  test("allows for correlated errors as a polynomial of the logarithms does", () => {
    const steps = times(20_000, (i) => 1 + i / 999);
    const errors = wandering(steps.length, 0.999, normal);
    const values = Float64Array.from(steps, (at, i) => back(9 + 0.4 * ofX(at) + 0.01 * errors[i]));
    const found = polyfit(Float64Array.from(steps), values, { form });
    const plain = polyfit(steps.map(ofX), values.map(ofY), { degree: 1 });
    expect(found.errors).toBe("correlated");
    expectNear(found.standardErrors, plain.standardErrors, 1e-8);
    expectNear(ofY(found.interval(25).upper), plain.interval(ofX(25)).upper, 1e-8);
  });
});

test("equations read as a spreadsheet's", () => {
  const text = (x, y, form) => String(polyfit(x, y, { form }));
  expect(text([0, 1, 2], [3, 6, 12], "exponential")).toBe("y = 3 * exp(0.693147x)");
  expect(text([1, 2, 3], [3, 12, 27], "power")).toBe("y = 3 * x^2");
  expect(text([1, 2, 4], [5, 6, 7], "logarithmic")).toBe("y = 5 + 1.4427ln(x)");
  expect(
    text(
      [0, 1, 2].map((day) => new Date(864e5 * day)),
      [3, 6, 12],
      "exponential",
    ),
  ).toBe("y = 3 * exp(0.693147x), where x is days since 1970-01-01");
});

test("a value without a logarithm is named with its row, unless the row is dropped", async () => {
  const rows = [0, 1, 2, 3].map((at) => ({ at, count: at === 2 ? -1 : 5, weight: at }));
  const settings = { x: "at", y: "count", form: "power", weights: "weight" } as const;
  const place = { code: "INVALID_INPUT", row: 2, column: "count", options: ["form"] };
  await expect((async () => polyfit(rows, settings))()).rejects.toMatchObject(place);
  await expect(offloaded.polyfit(rows, settings)).rejects.toMatchObject(place);
  const fit = polyfit([0, 1, 2], [null, 1, 4], { form: "power", missing: "drop" });
  expectRefusal(() => fit.predict([1, 0]), "INVALID_INPUT", "x[1] is 0", "above 0");
  expectRefusal(() => fit.predict(1e300), "LIMIT", "overflows");
  expect(fit.solve(-1, { to: Infinity })).toEqual([]);
});

test("a form chooses its degree only when asked", () => {
  const x = times(30, (i) => i / 5);
  const bell = x.map((at) => exp(-((at - 3) ** 2)));
  const degrees = [{}, { degree: "auto" }, { maxDegree: 5 }].map(
    (more) => polyfit(x, bell, { form: "exponential", ...more }).degree,
  );
  expect(degrees).toEqual([1, 2, 2]);
});
