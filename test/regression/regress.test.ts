import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import { expect, test } from "vitest";
import * as offloaded from "../../src/async/index.js";
import { polyfit, Regression, regress } from "../../src/index.js";
import { expectNear, expectRefusal, viaJSON } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

function flatsOf(n) {
  const { normal, below, pick } = draws(n);
  return times(n, () => {
    const [size, age, city] = [30 + below(90), below(50), pick(["Oslo", "Bergen", "Tromsø"])];
    return { size, age, city, price: 2 * size - age + (city === "Oslo" ? 90 : 0) + normal() };
  });
}

const flats = flatsOf(60);
const options = { features: ["size", "city", "age"], y: "price" };
const columnsOf = (rows) =>
  Object.fromEntries(Object.keys(rows[0]).map((key) => [key, rows.map((row) => row[key])]));

test("terms come in the order of the features, with sorted text, and then the products", () => {
  const model = regress(flats, { ...options, degree: 2 });
  expect(model.terms.join(" ")).toBe("1 size city=Oslo city=Tromsø age size^2 size*age age^2");
  expect(model.levels).toEqual([null, ["Bergen", "Oslo", "Tromsø"], null]);
  expectNear(regress(flats, options).coefficients, [0, 2, 90, 0, -1], 1);
});

test("without an intercept the first column of text has a term for every value", () => {
  const [usual, model] = [true, false].map((intercept) =>
    regress(flats, { ...options, intercept }),
  );
  const [constant, size, oslo, tromsø, age] = usual.coefficients;
  expect(model.terms.join(" ")).toBe("city=Bergen city=Oslo city=Tromsø size age");
  expectNear(model.coefficients, [constant, constant + oslo, constant + tromsø, size, age]);
});

test("dropped rows count as if they were not there, and so do values that only they have", () => {
  const extra = [
    { size: null, age: 1, city: "Alta", price: 1, weight: 1 },
    { size: 1, age: 1, city: undefined, price: 1, weight: 1 },
    { size: 1e300, age: 1, city: "Bodø", price: 1, weight: 0 },
  ];
  const kept = flats.map((flat) => ({ ...flat, weight: flat.size }));
  const settings = { ...options, weights: "weight", missing: "drop" } as const;
  expect(regress([...extra, ...kept], settings).toJSON()).toEqual({
    ...regress(kept, settings).toJSON(),
    dropped: 3,
  });
});

test.each([60, 70_000])(
  "every form of a table of %i rows gives the same bits, also on a worker",
  async (n) => {
    const rows = flatsOf(n).map((flat, i) => ({ ...flat, age: i % 17 === 3 ? null : flat.age }));
    const columns = columnsOf(rows);
    const chunked = flechette.tableFromArrays(columns, { maxBatchRows: 1000 });
    const forms = [columns, chunked, arrow.tableFromIPC(flechette.tableToIPC(chunked, {}))];
    const settings = { ...options, degree: 2, missing: "drop" } as const;
    const model = regress(rows, settings);
    const same = (a, b) => a.length === b.length && a.every((value, i) => Object.is(value, b[i]));
    for (const table of forms) {
      expect(regress(table, settings).toJSON()).toEqual(model.toJSON());
      expect(
        same(model.predict(table, { missing: "drop" }), model.predict(rows, { missing: "drop" })),
      ).toBe(true);
    }
    expect((await offloaded.regress(chunked, settings)).toJSON()).toEqual(model.toJSON());
    expect(model.predict(forms[2].get(0))).toBe(model.predict(rows[0]));

    const points = rows.map(({ size, age }) => [size, age ?? Number.NaN]);
    const layouts = [
      points,
      { data: Float32Array.from(points.flat()), dims: [n, 2] },
      { data: Float64Array.from(points.flatMap((point) => [...point, 0])), columns: 2, stride: 3 },
    ];
    const { state } = regress(rows, { ...settings, features: ["size", "age"] }).toJSON();
    for (const layout of layouts) {
      for (const call of [regress, offloaded.regress]) {
        const found = await call(layout, columns.price, { degree: 2, missing: "drop" });
        expect(found.toJSON().state).toEqual(state);
      }
    }
  },
);

test("predict and interval take one record, a table, or rows in the order of the features", () => {
  const model = regress(flats, { features: ["size", "age"], y: "price" });
  const [first] = model.predict(flats);
  expect([model.predict(flats[0]), ...model.predict([[flats[0].size, flats[0].age]])]).toEqual([
    first,
    first,
  ]);
  expect(model.interval(flats[0]).upper).toBe(model.interval(flats).upper[0]);
  expect(model.predict([])).toHaveLength(0);
  expectRefusal(() => model.predict([80, 5]), "INVALID_INPUT", "has 1 column", '"size", "age"');
  expectRefusal(() => model.predict([{ size: 1 }]), "INVALID_OPTION", 'no column "age"');
  expectRefusal(
    () => model.predict({ size: 1, age: null }),
    "INVALID_INPUT",
    'column "age" is null',
  );
  expectRefusal(() => model.predict([[1e308, -1e308]]), "LIMIT", "row 0", "overflows");
  const gaps = [
    { ...flats[0], city: null },
    { ...flats[0], age: null },
  ];
  const { lower } = regress(flats, options).interval(gaps, { missing: "drop" });
  expect([...lower]).toEqual([Number.NaN, Number.NaN]);
});

test("a saved model opens with the same answers", () => {
  const model = regress(flats, { ...options, degree: 2, weights: "size" });
  const opened = Regression.fromJSON(JSON.stringify(model));
  expect(opened.toJSON()).toEqual(model.toJSON());
  expect(opened.interval(flats)).toEqual(model.interval(flats));
  expect(String(opened)).toBe(String(model));
  expectRefusal(
    () => Regression.fromJSON(viaJSON(polyfit([1, 2], [1, 2]))),
    "INVALID_INPUT",
    "json.terms",
  );
});

test("as many terms as rows leave no tests, and infinite intervals", () => {
  const model = regress(
    [
      [0, 0],
      [1, 0],
      [0, 1],
    ],
    [1, 2, 4],
  );
  expect([model.standardErrors, model.pValues, model.adjustedR2]).toEqual([null, null, null]);
  expect([...model.interval([[1, 1]]).upper]).toEqual([Infinity]);
});

test.each([60, 20_000])("terms that depend on each other are named, among %i rows", (n) => {
  const refusal = (more, ...parts) => {
    const rows = flatsOf(n).map((flat) => ({ ...flat, more: more(flat) }));
    const settings = { features: [...options.features, "more"], y: "price", degree: 2 };
    expectRefusal(() => regress(rows, settings), "ILL_CONDITIONED", ...parts);
  };
  refusal(({ size, age }) => 0.1 * size - age / 3 + 32, '"more" follows from "size", "age", so');
  refusal(({ city }) => city === "Bergen", '"more" follows from "city=Oslo", "city=Tromsø", so');
  refusal(() => 0.1, '"more" is the same in every row');
  refusal(({ size }) => size % 2, '"more^2" follows from "more", so', "Lower the degree");
});

test("too few rows, too many terms and unknown text are named", async () => {
  const few = () => regress(flats.slice(0, 6), { ...options, degree: 2 });
  expectRefusal(few, "TOO_FEW_POINTS", "7 terms", "only 6 rows");
  const withIds = (n) => () =>
    regress(
      flatsOf(n).map((flat, i) => ({ ...flat, city: `no. ${i}` })),
      options,
    );
  expectRefusal(
    withIds(60),
    "TOO_FEW_POINTS",
    'Column "city" has different text in each of its 60',
  );
  expectRefusal(withIds(5000), "LIMIT", 'Column "city" has over 1,000');
  const wide = { data: new Float64Array(5000), columns: 50 };
  expectRefusal(
    () => regress(wide, times(100, Number), { degree: 2 }),
    "LIMIT",
    "1,326 terms",
    "1,000",
  );
  const unseen = () => regress(flats, options).predict([flats[0], { ...flats[0], city: "Alta" }]);
  expectRefusal(unseen, "INVALID_INPUT", 'row 1, column "city" is "Alta"', '"Bergen", "Oslo"');
  expectRefusal(() => regress([], options), "TOO_FEW_POINTS", "no row");
  expectRefusal(() => regress(flats, { ...options, y: "age" }), "INVALID_OPTION", '"age" is both');
});

test.each([
  ["age", Infinity],
  ["age", null],
  ["age", "7"],
  ["price", Number.NaN],
  ["city", 4],
  ["weight", -1],
])("a late %s of %s is named with its row, sync and async", async (column, value) => {
  const rows = flatsOf(9000).map((flat) => ({ ...flat, weight: 1 }));
  rows[8765][column] = value;
  for (const call of [regress, offloaded.regress]) {
    const outcome = (async () => call(rows, { ...options, weights: "weight" }))();
    await expect(outcome).rejects.toMatchObject({ code: "INVALID_INPUT", row: 8765, column });
  }
});
