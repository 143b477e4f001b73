// Order lines and attributes, in every form of table, give what the same baskets give as arrays.
import * as flechette from "@uwdata/flechette";
import * as arrow from "apache-arrow";
import { expect, expectTypeOf, test } from "vitest";
import * as offloaded from "../../src/async/index.js";
import { basketsOfLines, listBaskets } from "../../src/data/basket-table.js";
import { chunksOf, columnFrom } from "../../src/data/column.js";
import { apriori, frequentItemsets } from "../../src/index.js";
import { expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";
import { times } from "../support/random.js";

const DAY = 86_400_000;
const text = (n: number) => (n === 5 ? "" : `é${"x".repeat(n % 3)}${n}`);

/** For each kind of column: its Arrow type, its nth value, and the typed array that can hold it. */
const KINDS = {
  whole: [flechette.int32(), (n) => n, Int32Array],
  large: [flechette.float64(), (n) => 5e9 + n / 2, Float64Array],
  long: [flechette.int64(), (n) => BigInt(n), BigInt64Array],
  huge: [flechette.int64(), (n) => 2n ** 62n + BigInt(n), BigInt64Array],
  text: [flechette.utf8(), text],
  longText: [flechette.largeUtf8(), text],
  coded: [flechette.dictionary(flechette.utf8()), text],
  day: [flechette.dateDay(), (n) => new Date(n * DAY)],
};
const NAMES = Object.keys(KINDS);

/** `kinds` has that of each column. */
function formsOf(records, kinds, batchRows: number) {
  const byName = (make) => Object.fromEntries(Object.keys(kinds).map((name) => [name, make(name)]));
  const columns = byName((name) => records.map((record) => record[name]));
  const typed = byName((name) => {
    const Type = KINDS[kinds[name]][2];
    return Type && !columns[name].includes(null) ? Type.from(columns[name]) : columns[name];
  });
  const types = byName((name) =>
    kinds[name] === "coded" ? flechette.dictionary(flechette.utf8()) : KINDS[kinds[name]][0],
  );
  const table = flechette.tableFromArrays(columns, { types, maxBatchRows: batchRows });
  const bytes = flechette.tableToIPC(table, {});
  const apache = arrow.tableFromIPC(bytes);
  const joined = apache.slice(0, 1).concat(arrow.tableFromIPC(bytes).slice(1));
  const light = flechette.tableFromIPC(bytes, { useBigInt: true });
  return [records, columns, typed, apache, joined, light];
}

const isMissing = (value) => value === null || value === "";

test("order lines give the result of their baskets", () => {
  forSeeds(60, ({ pick, below, shuffled }) => {
    const kinds = { order: pick(NAMES), shop: pick(NAMES), product: pick(NAMES.slice(0, -1)) };
    const gaps = pick([0, 0, 1]);
    const cell = (name, n) => (below(20) < gaps ? null : KINDS[kinds[name]][1](n));
    const lines = times(pick([2, 40, 500]), (order) =>
      times(1 + below(6), () => ({
        order: cell("order", order >> 1),
        shop: cell("shop", order % 2),
        product: cell("product", 2 + below(9)),
      })),
    ).flat();
    const records = below(2) ? lines : shuffled(lines);
    const basket = pick(["order", ["order", "shop"]]);
    const baskets = new Map();
    for (const record of records) {
      const ids = [basket].flat().map((name) => record[name]);
      if (!ids.some(isMissing))
        baskets.set(String(ids), [...(baskets.get(String(ids)) ?? []), record.product]);
    }
    const expected = JSON.stringify(apriori([...baskets.values()], { maxLength: 3 }));
    const options = { basket, item: "product", missing: "drop", maxLength: 3 };
    for (const table of formsOf(records, kinds, pick([7, 5000])))
      expect(JSON.stringify(apriori(table, options))).toBe(expected);
  });
});

test("attributes give an item for each value that is there", () => {
  forSeeds(40, ({ pick, below }) => {
    const kinds = { a: pick(NAMES), b: pick(NAMES), c: pick(NAMES) };
    const cell = (name) => (below(15) ? KINDS[kinds[name]][1](3 + below(4)) : null);
    const records = times(pick([2, 60, 1500]), () => ({
      a: cell("a"),
      b: cell("b"),
      c: cell("c"),
    }));
    const shown = (value) => (value instanceof Date ? value.toISOString().slice(0, 10) : value);
    const attributes = ["c", "a"];
    const baskets = records.map((record) =>
      attributes.flatMap((name) =>
        isMissing(record[name]) ? [] : `${name}=${shown(record[name])}`,
      ),
    );
    const expected = JSON.stringify(frequentItemsets(baskets));
    for (const table of formsOf(records, kinds, pick([7, 5000])))
      expect(JSON.stringify(frequentItemsets(table, { attributes }))).toBe(expected);
  });
});

test("a dictionary may hold a string twice, a null, and other things than text", () => {
  const coded = (values, places) => {
    const dictionary = arrow.vectorFromArray(
      values,
      values[0] === 7 ? new arrow.Int32() : new arrow.Utf8(),
    );
    const type = new arrow.Dictionary(dictionary.type, new arrow.Int8());
    return arrow.makeVector(arrow.makeData({ type, data: Int8Array.from(places), dictionary }));
  };
  const table = {
    order: coded(["a", "b", "a"], [0, 1, 2, 1]),
    product: coded(["tea", null, "\ufefftea"], [0, 1, 0, 2]),
    size: coded([7, 8], [0, 0, 1, 0]),
  };
  const found = (item) => viaJSON(frequentItemsets(table, { basket: "order", item, minCount: 2 }));
  expect(found("product")).toMatchObject({ total: 2, itemsets: [{ items: ["tea"], count: 2 }] });
  expect(found("size")).toMatchObject({ total: 2, itemsets: [{ items: [7], count: 2 }] });
});

test("ids of several columns are not confused, and 1 is neither '1' nor other than 1n", () => {
  const table = { a: ["x,y", "x", 1, 1n, "1"], b: ["z", "y,z", 0, false, 0], item: [..."pqrst"] };
  const found = frequentItemsets(table, { basket: ["a", "b"], item: "item", minCount: 1 });
  expect([found.total, found.count(["r", "s"])]).toEqual([4, 1]);
});

test("a reader gets its baskets as arrays, and hears of each row without an id", () => {
  const orders = ["7", "8", null, "7", "9"];
  const skipped: number[] = [];
  const baskets = basketsOfLines(
    [columnFrom("file", [{ length: 5, values: [], get: (row) => orders[row] }])],
    columnFrom("file", chunksOf(["tea", "jam", "salt", "milk", ""])),
    (_, row) => skipped.push(row),
  );
  expect([listBaskets(baskets), skipped]).toEqual([[["tea", "milk"], ["jam"], []], [2]]);
});

const lines = [
  { order: 1, product: "tea", gift: true },
  { order: 1, product: "milk", gift: true },
  { order: 2, product: "jam", gift: false },
];

test("the async calls take tables, and the items have the type of their column", async () => {
  const options = { basket: "order", item: "product", minCount: 1 } as const;
  const { rules } = await offloaded.apriori(lines, options);
  expect(rules.recommend(["tea"])).toMatchObject([{ item: "milk" }]);
  expectTypeOf(rules.items()).toEqualTypeOf<string[]>();
  const found = await offloaded.frequentItemsets(lines, { attributes: ["order", "gift"] });
  expect(found.count(["order=1", "gift=true"])).toBe(2);
  expect(apriori([], options).rules.total).toBe(0);
});

test.each([
  [lines, {}, "INVALID_INPUT", "options basket and item, or attributes"],
  [{ order: [1] }, {}, "INVALID_INPUT", "options basket and item, or attributes"],
  [arrow.tableFromJSON(lines), {}, "INVALID_INPUT", "options basket and item, or attributes"],
  [lines, { basket: "order" }, "INVALID_OPTION", "needs the option item"],
  [lines, { item: "product" }, "INVALID_OPTION", "needs the option basket"],
  [lines, { basket: [], item: "product" }, "INVALID_OPTION", "basket is an array of 0"],
  [lines, { basket: "order", item: "order" }, "INVALID_OPTION", "different columns"],
  [lines, { basket: "order", item: "Product" }, "INVALID_OPTION", 'no column "Product"'],
  [lines, { item: "product", attributes: ["gift"] }, "INVALID_OPTION", "does not go with"],
  [lines, { attributes: "gift" }, "INVALID_OPTION", "attributes is"],
  [
    [...lines, { product: "x" }],
    { basket: "order", item: "product" },
    "INVALID_INPUT",
    /row 3, column "order" is undefined.*missing/,
  ],
  [[...lines, 5], { attributes: ["gift"] }, "INVALID_INPUT", "row 3 is 5; expected a record"],
  [
    { a: [1, 2], b: ["x", ["y"]] },
    { basket: "a", item: "b" },
    "INVALID_INPUT",
    'row 1, column "b" is an array',
  ],
  [{ a: [1, 2], b: ["x"] }, { basket: "a", item: "b" }, "INVALID_INPUT", "one length"],
  [{ a: Float64Array.of(1, Infinity) }, { attributes: ["a"] }, "INVALID_INPUT", "row 1"],
])("a bad table or option is refused: %#", (table, options, code, part) => {
  expectRefusal(() => apriori(table, options), code, part);
});
