import { describe, expect, test } from "vitest";
import { PolynomialFit, polyfit } from "../../src/index.js";
import { NIST_SETS, nist, noData } from "../support/data.js";
import { expectNear, expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

const timestamps = () =>
  polyfit(
    times(5, (t) => 1.7e12 + 1000 * t),
    times(5, (t) => t * t),
    { degree: 2 },
  );
const years = () => polyfit([2020, 2021, 2022, 2023, 2024], [0, 1, 8, 27, 64], { degree: 3 });

test("timestamps and years predict rightly", () => {
  expectNear([timestamps().predict(1.7e12 + 5000), years().predict(2025)], [25, 125]);
  expect([timestamps().r2, years().r2]).toEqual([1, 1]);
  expect(years().coefficients).toEqual([-8242408000, 12241200, -6060, 1]);
});

test("small coefficients are not rounded", () => {
  const fit = polyfit([0, 1000, 2000, 3000], [1, 2, 5, 10], { degree: 2 });
  expectNear(fit.coefficients, [1, 0, 1e-6], 1e-22);
  expectNear(fit.predict(4000), 17);
  expect(String(fit)).toBe("y = 1 + 0.000001x^2");
});

test("the degree stays below the number of distinct x that count", () => {
  const [x, y] = [
    [1, 1, 2, 2],
    [1, 3, 4, 6],
  ];
  expectRefusal(
    () => polyfit(x, y, { degree: 2 }),
    "TOO_FEW_POINTS",
    "2 distinct x allow degree 1 at most",
  );
  expectNear(polyfit(x, y, { degree: 1 }).coefficients, [-1, 3]);
  expect(polyfit(x, y).candidates.map(({ degree }) => degree)).toEqual([0, 1]);
  expectRefusal(
    () => polyfit([...x, 3], [...y, 0], { degree: 2, weights: [1, 1, 1, 1, 0] }),
    "TOO_FEW_POINTS",
    "2 distinct x",
  );
  expectRefusal(
    () => polyfit([0, 1], [0, 1], { degree: 2, intercept: false }),
    "TOO_FEW_POINTS",
    "degree 1 at most",
  );
});

test.each([0, 0.1, -1e300])(
  "a constant y of %f is fitted exactly, by the lowest degree",
  (value) => {
    const y = [value, value, value];
    expect(polyfit([1, 2, 3], y, { degree: 1 })).toMatchObject({
      coefficients: [value, 0],
      r2: 1,
      rss: 0,
    });
    expect(polyfit([1, 2, 3], y)).toMatchObject({ degree: 0, r2: 1, aic: -Infinity });
  },
);

test("without an intercept the curve is exactly 0 at 0, and R² is uncentred", () => {
  const fit = polyfit([1, 2, 3], [2, 3, 5], { degree: 1, intercept: false });
  expectNear([...fit.coefficients, fit.rss, fit.r2], [0, 23 / 14, 3 / 14, 529 / 532], 1e-15);
  expect([fit.predict(0), fit.interval(0)]).toEqual([0, { lower: 0, upper: 0 }]);
});

test("records, Dates and missing values give the fit of the plain numbers", () => {
  const days = times(8, (i) => new Date(Date.UTC(2026, 0, 1 + i)));
  const sales = [3, 5, null, 8, NaN, 12, 13, 17];
  const records = [
    ...days.map((date, i) => ({ date, sales: sales[i], weight: 1 + (i % 2) })),
    { date: new Date(NaN), sales: 1 },
  ];
  const kept = [0, 1, 3, 5, 6, 7];
  const plain = polyfit(
    kept.map((i) => days[i].getTime()),
    kept.map((i) => sales[i]),
    { weights: kept.map((i) => 1 + (i % 2)) },
  );
  const fit = polyfit(records, { x: "date", y: "sales", weights: "weight", missing: "drop" });
  expect(fit.toJSON()).toEqual({ ...plain.toJSON(), dropped: 3, dates: true });
  expect([fit.predict(days[2]), ...fit.predict(days)]).toEqual([
    plain.predict(+days[2]),
    ...plain.predict(days.map(Number)),
  ]);
});

test("every kind of list gives the same bits, also when points are dropped across windows", () => {
  const x = times(20_000, (i) => i % 251);
  const y = x.map((v, i) => (v * i) % 127);
  const expected = polyfit(x, y, { degree: 3 }).toJSON();
  for (const Kind of [Float64Array, Float32Array, Uint8Array, Int32Array]) {
    expect(polyfit(Kind.from(x), Kind.from(y), { degree: 3 }).toJSON()).toEqual(expected);
  }
  const gaps = times(9000, () => NaN);
  const fit = polyfit([...gaps, ...x], Float64Array.from([...gaps, ...y]), {
    degree: 3,
    missing: "drop",
  });
  expect([fit.n, fit.dropped]).toEqual([20_000, 9000]);
  expectNear(fit.coefficients, expected.coefficients, 1e-10);
});

test("a saved fit has the same fields and predicts the same bits", () => {
  const reopened = PolynomialFit.fromJSON(JSON.stringify(timestamps()));
  expect([reopened.predict(1.7e12 + 5000), reopened.aic]).toEqual([
    timestamps().predict(1.7e12 + 5000),
    timestamps().aic,
  ]);
  forSeeds(60, ({ uniform, normal, below, pick }) => {
    const x = times(2 + below(30), (i) => (i === 0 ? pick([1, 1e6]) : uniform()));
    const options = {
      intercept: pick([true, false]),
      criterion: pick(["bicc", "cv"]),
      weights: pick([undefined, x.map(uniform)]),
    };
    const fit = polyfit(
      x,
      x.map((v) => v * v + pick([0, 0.1]) * normal()),
      options,
    );
    const opened = PolynomialFit.fromJSON(viaJSON(fit));
    expect([viaJSON(opened), opened.candidates]).toEqual([viaJSON(fit), fit.candidates]);
    expect([opened.curve({ points: 5 }), String(opened), opened.aic]).toEqual([
      fit.curve({ points: 5 }),
      String(fit),
      fit.aic,
    ]);
  });
});

test.each([
  ["json.version", { version: 3 }],
  ["json.degree", { degree: -1 }],
  ["json.coefficients", { coefficients: [1] }],
  ["json.domain", { domain: [2, 1] }],
  ["json.state", { state: undefined }],
  ["json.state.factors", { state: { ...years().toJSON().state, factors: [1, null] } }],
])("a saved fit with a bad %s is refused", (place, change) => {
  expectRefusal(
    () => PolynomialFit.fromJSON({ ...viaJSON(years()), ...change }),
    "INVALID_INPUT",
    place,
  );
});

const late = (value) => times(20_000, (i) => (i === 12_345 ? value : i));
test.each([
  [
    "NaN",
    () => polyfit([1, NaN], [1, 2]),
    "INVALID_INPUT",
    'x[1] is NaN; expected a finite number. Replace it, or set missing to "drop"',
  ],
  ["null", () => polyfit([1, 2], [null, 2]), "INVALID_INPUT", "y[0] is null"],
  [
    "a late infinity",
    () => polyfit(late(0), Float32Array.from(late(Infinity)), { missing: "drop" }),
    "INVALID_INPUT",
    "y[12345] is Infinity",
  ],
  [
    "a string",
    () => polyfit([1, "2"], [1, 2], { missing: "drop" }),
    "INVALID_INPUT",
    'x[1] is "2"',
  ],
  ["a Date as y", () => polyfit([1], [new Date(0)]), "INVALID_INPUT", "y[0] is a Date"],
  [
    "an invalid Date",
    () => polyfit([new Date(NaN)], [1]),
    "INVALID_INPUT",
    "x[0] is an invalid Date",
  ],
  [
    "too big an integer",
    () => polyfit([2n ** 53n + 1n], [1]),
    "INVALID_INPUT",
    "x[0] is 9007199254740993n",
  ],
  [
    "a negative weight",
    () => polyfit([1, 2], [1, 2], { weights: [1, -1] }),
    "INVALID_INPUT",
    "weights[1] is -1",
  ],
  [
    "unequal lengths",
    () => polyfit([1, 2], [1]),
    "INVALID_INPUT",
    "y has 1 value but x has 2 values",
  ],
  ["no list", () => polyfit("12", [1, 2]), "INVALID_INPUT", 'x is "12"'],
  ["no points", () => polyfit([], []), "TOO_FEW_POINTS", "no point"],
  [
    "a bad cell",
    () => polyfit([{ a: 1, b: "x" }], { x: "a", y: "b" }),
    "INVALID_INPUT",
    'row 0, column "b" is "x"',
  ],
  [
    "an absent column",
    () => polyfit([{ a: 1 }], { x: "a", y: "B" }),
    "INVALID_OPTION",
    'table has no column "B"',
  ],
  ["a fractional degree", () => polyfit([1], [1], { degree: 1.5 }), "INVALID_OPTION", "is 1.5"],
  [
    "an unknown option",
    () => polyfit([1], [1], { order: 2 }),
    "INVALID_OPTION",
    'unknown option "order"',
  ],
  [
    "a criterion with a degree",
    () => polyfit([1], [1], { degree: 0, criterion: "aic" }),
    "INVALID_OPTION",
    '"auto"',
  ],
  [
    "predicting at NaN",
    () => polyfit([1], [1]).predict(late(NaN)),
    "INVALID_INPUT",
    "x[12345] is NaN",
  ],
  ["predicting past overflow", () => years().predict([1, 1e200]), "LIMIT", "x[1] is 1e+200"],
])("%s is refused, and the next call works", (_, call, code, message) => {
  expectRefusal(call, code, message);
  expect(years().r2).toBe(1);
});

describe.skipIf(noData)("on NIST's certified sets", () => {
  // NIST's measure: the relative error, or the absolute one where the certified value is 0.
  const worstError = (found, certified) =>
    Math.max(...certified.map((value, i) => Math.abs(found[i] - value) / (Math.abs(value) || 1)));

  test.each(NIST_SETS)(
    "%s has 13 digits in every coefficient and 10 in every standard error",
    (name) => {
      const { x, y, degree, intercept, coefficients, standardErrors, r2 } = nist(name);
      const fit = polyfit(x, y, { degree, intercept });
      const first = intercept ? 0 : 1;
      expect(worstError(fit.coefficients.slice(first), coefficients)).toBeLessThan(1e-13);
      expect(worstError(fit.standardErrors.slice(first), standardErrors)).toBeLessThan(1e-10);
      expectNear(fit.r2, r2, 1e-13);
    },
  );
});

test("records beyond one window are read once, and give the bits of typed arrays", () => {
  const { uniform } = draws(1);
  const x = new Float64Array(2 ** 20 + 9).map(uniform);
  const y = x.map((v, i) => (i % 1001 ? v * v + uniform() : NaN));
  let reads = 0;
  const records = Array.from(x, (v, i) => ({ x: v, y: y[i] }));
  Object.defineProperty(records.at(-1), "x", { get: () => ++reads && x.at(-1) });
  const options = { degree: 2, missing: "drop" };
  expect(viaJSON(polyfit(records, { x: "x", y: "y", ...options }))).toEqual(
    viaJSON(polyfit(x, y, options)),
  );
  expect(reads).toBe(1);
  records[100_000].y = "1";
  expectRefusal(
    () => polyfit(records, { x: "x", y: "y", ...options }),
    "INVALID_INPUT",
    "row 100000",
  );
});
