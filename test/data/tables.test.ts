// One table as records, as columns and in both Arrow libraries gives the same bits.
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import { expect, test } from "vitest";
import * as offloaded from "../../src/async/index.js";
import * as quern from "../../src/index.js";
import { plotClusters, plotFit } from "../../src/plot/index.js";
import { forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

const DAY = 86_400_000;
const { kmeans, polyfit, silhouette, standardize } = quern;
const { TimeUnit } = flechette;
const instant = ({ below }) => new Date(below(2e6) * 1_000_003 - 2e11);

/** For each column: its Arrow type, a value, and the typed array that can hold it. */
const KINDS = {
  double: [flechette.float64(), ({ normal }) => normal(), Float64Array],
  float: [flechette.float32(), ({ normal }) => Math.fround(normal()), Float32Array],
  half: [flechette.float16(), ({ below }) => 1 + below(64) / 8],
  byte: [flechette.uint8(), ({ below }) => below(256), Uint8Array],
  short: [flechette.int16(), ({ below }) => below(2000) - 1000, Int16Array],
  long: [
    flechette.int64(),
    ({ below }) => BigInt(below(2e6) - 1e6) * 1_000_000_007n,
    BigInt64Array,
  ],
  unsigned: [flechette.uint64(), ({ below }) => BigInt(below(2048)) << 53n, BigUint64Array],
  flag: [flechette.bool(), ({ below }) => below(2) === 1],
  price: [flechette.decimal(12, 2), ({ below }) => (below(2e5) - 1e5) / 4],
  day: [flechette.dateDay(), ({ below }) => new Date((below(30_000) - 5000) * DAY)],
  second: [flechette.timestamp(TimeUnit.SECOND), ({ below }) => new Date(1000 * below(2e9))],
  milli: [flechette.timestamp(TimeUnit.MILLISECOND), instant],
  micro: [flechette.timestamp(TimeUnit.MICROSECOND), instant],
  nano: [flechette.timestamp(TimeUnit.NANOSECOND), instant],
  group: [flechette.dictionary(flechette.utf8()), ({ pick }) => pick(["a", "b", "é"])],
};
const TIMES = ["day", "second", "milli", "micro", "nano"];
const NUMBERS = Object.keys(KINDS).filter((name) => name !== "group" && !TIMES.includes(name));
const byKind = (make) => Object.fromEntries(Object.keys(KINDS).map((name) => [name, make(name)]));

function toIPC(records, maxBatchRows) {
  const columns = byKind((name) => records.map((record) => record[name]));
  const types = byKind((name) => KINDS[name][0]);
  // The library's own way from Dates to finer units rounds, so those are stored as whole numbers.
  const built = byKind((name) => {
    const perMs = { micro: 1000n, nano: 1_000_000n }[name];
    if (!perMs) return flechette.columnFromArray(columns[name], types[name], { maxBatchRows });
    const ticks = columns[name].map((date) => date && BigInt(+date) * perMs);
    const { data } = flechette.columnFromArray(ticks, flechette.int64(), { maxBatchRows });
    return new flechette.Column(data, types[name]);
  });
  return flechette.tableToIPC(flechette.tableFromColumns(built));
}

function formsOf(random, rows, gaps) {
  const [before, after] = [random.below(12), random.below(12)];
  const all = times(before + rows + after, () =>
    byKind((name) => (name !== "group" && random.uniform() < gaps ? null : KINDS[name][1](random))),
  );
  const records = all.slice(before, before + rows);
  const batch = rows > 1000 ? 2048 : random.pick([1, 7, 64, 1000]);
  return {
    records,
    columns: byKind((name) =>
      ((!gaps && KINDS[name][2]) || Array).from(records.map((record) => record[name])),
    ),
    arrow: arrow.tableFromIPC(toIPC(all, batch)).slice(before, before + rows),
    flechette: flechette.tableFromIPC(toIPC(records, batch)),
  };
}

function expectAlike(forms, call) {
  const [expected, ...others] = Object.values(forms).map((table) => JSON.stringify(call(table)));
  for (const other of others) expect(other).toBe(expected);
}

const columnIn = (table, name) =>
  table.getChild?.(name) ?? table[name] ?? table.map((row) => row[name]);

test("fits, clusterings, scores and predictions have the same bits from every form", () => {
  forSeeds(40, (random) => {
    const gaps = random.pick([0, 0, 0.08]);
    const forms = formsOf(random, 30 + random.below(100), gaps);
    const missing = gaps ? "drop" : "error";
    const [x, y] = [random.pick([...NUMBERS, ...TIMES]), random.pick(NUMBERS)];
    const features = [
      ...new Set(["float", ...times(random.below(4), () => random.pick([...NUMBERS, ...TIMES]))]),
    ];
    const model = kmeans(forms.records, { features, k: 3, missing });
    const fit = polyfit(forms.records, { x, y, missing });
    expectAlike(forms, (table) => [
      polyfit(table, { x, y, missing }),
      polyfit(columnIn(table, x), columnIn(table, y), {
        missing,
        weights: columnIn(table, "byte"),
      }),
      kmeans(table, { features, k: 3, missing, standardize: false, weights: "half" }),
      silhouette(table, columnIn(table, "group"), { features, missing }),
      model.nearest(table, { missing }),
      gaps || [
        standardize(table, { features }),
        fit.predict(columnIn(table, x)),
        kmeans(columnIn(table, y), { k: 2 }),
      ],
    ]);
  });
});

test("so do tables of many windows, on a worker too", async () => {
  const forms = formsOf(draws(1), 20_000, 0);
  const [fit, clusters] = [
    { x: "nano", y: "long" },
    { features: ["float", "byte", "long", "micro"], k: 4 },
  ];
  const expected = JSON.stringify([polyfit(forms.records, fit), kmeans(forms.records, clusters)]);
  for (const table of Object.values(forms)) {
    for (const library of [quern, offloaded]) {
      const [curve, model] = [
        await library.polyfit(table, fit),
        await library.kmeans(table, clusters),
      ];
      expect(JSON.stringify([curve, model]) === expected).toBe(true);
      expect(model.predict(table).join() === model.labels.join()).toBe(true);
    }
  }
});

test("plots are the same from every form", () => {
  const forms = formsOf(draws(2), 50, 0.1);
  const fit = polyfit(forms.records, { x: "day", y: "price", missing: "drop" });
  const model = kmeans(forms.records, { features: ["long", "double"], k: 2, missing: "drop" });
  expectAlike(forms, (table) => [
    plotFit(fit, table, { x: "day", y: "price" }),
    plotClusters(model, table),
  ]);
});

test("Arrow's row objects are records", () => {
  const { records, arrow: table } = formsOf(draws(3), 50, 0.1);
  const options = { features: ["long", "double", "flag"], k: 3, missing: "drop" };
  expectAlike([records, table.toArray()], (rows) => kmeans(rows, options));
});

test.each([quern, offloaded])(
  "a null is never 0, and a bad value is named with its row",
  async (library) => {
    const forms = formsOf(draws(4), 60, 0.1);
    const row = forms.records.findIndex(({ double }) => double === null);
    for (const table of Object.values(forms)) {
      const clustering = (features) => async () => library.kmeans(table, { features });
      await expect(clustering(["double"])).rejects.toThrow(
        `points: row ${row}, column "double" is null`,
      );
      await expect(clustering(["group"])).rejects.toThrow(/row 0, column "group" is "."/);
      await expect(clustering(["none"])).rejects.toThrow(
        'points has no column "none". It has "double"',
      );
      await expect(async () =>
        library.polyfit(table, { x: "double", y: "day", missing: "drop" }),
      ).rejects.toThrow("is a Date");
    }
  },
);

test.each([quern, offloaded])("a BigInt that a double cannot hold is refused", async (library) => {
  for (const Longs of [BigInt64Array, BigUint64Array]) {
    const id = Longs.of(1n, 2n ** 60n, Longs === BigInt64Array ? 2n ** 53n + 1n : 2n ** 64n - 1n);
    const v = Float64Array.of(1, 2, 3);
    for (const table of [
      { id, v },
      Array.from(id, (id) => ({ id, v: 1 })),
      arrow.tableFromArrays({ id, v }),
      flechette.tableFromArrays({ id, v }),
    ]) {
      const message = `row 2, column "id" is ${id[2]}n; expected a number that a double holds exactly`;
      await expect(async () => library.polyfit(table, { x: "id", y: "v" })).rejects.toThrow(
        message,
      );
      await expect(async () => library.kmeans(table, { features: ["v", "id"] })).rejects.toThrow(
        message,
      );
    }
  }
});

test("columns differ in neither length nor identity", () => {
  expect(() => polyfit({ a: [1, 2, 3], b: [1, 2] }, { x: "a", y: "b" })).toThrow(
    '2 values in column "b", but 3 in "a"',
  );
  expect(() => kmeans({ a: [1, 2] })).toThrow("the option features");
  expect(() => kmeans({ a: [1, 2] }, { features: ["toString"] })).toThrow("no column");
  const twice = flechette.tableFromColumns(
    ["a", "a"].map((name) => [name, flechette.columnFromArray([1, 2])]),
  );
  expect(() => kmeans(twice, { features: ["a"] })).toThrow('several columns named "a"');
  const named = { data: [0, 1, 9], columns: [0, 1, 9] };
  expect([...kmeans(named, { features: ["data", "columns"], k: 2 }).predict(named)]).toEqual([
    0, 0, 1,
  ]);
});

test("a BigInt is an item or a label of any size", () => {
  const huge = 2n ** 64n + 1n;
  const { rules } = quern.apriori([[1n, huge], [1, huge], [huge - 1n], BigInt64Array.of(2n)], {
    minCount: 2,
  });
  expect(rules.recommend([1n]).map(({ item }) => item)).toEqual([String(huge)]);
  expect(rules.recommend([huge]).map(({ item }) => item)).toEqual([1]);
  expect(silhouette([0, 1, 5], [huge, huge, huge - 1n]).clusters.map(({ size }) => size)).toEqual([
    1, 2,
  ]);
});
