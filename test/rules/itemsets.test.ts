import { expect, test } from "vitest";
import { frequentItemsets } from "../../src/index.js";
import { itemsOf, plainItemsets } from "../references/rules.js";
import { byName, maybe, namesOf, randomBaskets, repeated } from "../support/baskets.js";
import { shopBaskets } from "../support/data.js";
import { expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

const countsOf = (itemsets) =>
  Object.fromEntries(itemsets.toArray().map(({ items, count }) => [items, count]));

function randomSearch(random) {
  const minLength = maybe(random, 1 + random.below(4));
  return {
    minCount: random.pick([1, 1, 2, 3, 8]),
    minLength,
    maxLength: maybe(random, (minLength ?? 1) + random.below(3)),
    ignore: maybe(random, [random.below(8)]),
  };
}

test("the shop's baskets have seven itemsets of count 4", () => {
  expect(countsOf(frequentItemsets(shopBaskets(), { minCount: 4 }))).toEqual({
    牛奶: 5,
    啤酒: 4,
    尿布: 7,
    面包: 4,
    黄油: 4,
    "尿布,牛奶": 4,
    "面包,黄油": 4,
  });
});

test("the textbook's baskets have nine itemsets at support 0.5", () => {
  const itemsets = frequentItemsets(
    [
      [1, 3, 4],
      [2, 3, 5],
      [1, 2, 3, 5],
      [2, 5],
    ],
    { minSupport: 0.5 },
  );
  expect(countsOf(itemsets)).toEqual({
    1: 2,
    2: 3,
    3: 3,
    5: 3,
    "1,3": 2,
    "2,3": 2,
    "2,5": 3,
    "3,5": 2,
    "2,3,5": 2,
  });
});

test.each(["all", "closed", "maximal"])(
  "%s itemsets agree with brute force, and are found by count()",
  (kind) => {
    forSeeds(400, (random) => {
      const { baskets, counts } = randomBaskets(random);
      const options = { ...randomSearch(random), kind };
      const expected = plainItemsets(counts, options);
      const found = frequentItemsets(baskets, options);
      expect(byName(found)).toEqual(byName(expected));
      const asked = itemsOf(random.below(counts.length));
      expect(found.count(random.shuffled(asked))).toBe(
        expected.find(({ items }) => String(items) === String(asked))?.count,
      );
    });
  },
);

test.each(["all", "closed", "maximal"])(
  "top gives the most frequent %s itemsets, the shorter first",
  (kind) => {
    forSeeds(400, (random) => {
      const { baskets, counts } = randomBaskets(random);
      const options = {
        ...randomSearch(random),
        minCount: maybe(random, 2),
        kind,
        top: random.pick([1, 2, 5, 30, 500]),
      };
      const found = frequentItemsets(baskets, options);
      const minCount = kind === "maximal" ? found.minCount : (options.minCount ?? 1);
      const all = plainItemsets(counts, { ...options, minCount }).sort(
        (a, b) => b.count - a.count || a.items.length - b.items.length,
      );
      const shapes = (list) => list.map(({ items, count }) => [count, items.length]);
      expect(shapes(found.toArray())).toEqual(shapes(all.slice(0, options.top)));
      expect(all).toEqual(expect.arrayContaining(found.toArray()));
      expect(new Set(namesOf(found)).size).toBe(found.length);
    });
  },
);

test("which sets are maximal does not depend on top", () => {
  const baskets = [
    [1, 2],
    [1, 2],
    [3, 4],
    [3, 4],
    [1, 2, 3, 4],
  ];
  for (const top of [2, 3])
    expect(countsOf(frequentItemsets(baskets, { kind: "maximal", top }))).toEqual({
      "1,2": 3,
      "3,4": 3,
    });
});

test("top needs no support even where all sets would explode", () => {
  const found = frequentItemsets(
    repeated(
      3,
      times(60, (i) => i),
    ),
    { top: 100 },
  );
  expect(found.toArray().map(({ items }) => items.length)).toEqual([
    ...repeated(60, 1),
    ...repeated(40, 2),
  ]);
});

test("without a threshold it takes the highest count that leaves about 1,000 itemsets", () => {
  const { uniform } = draws(1);
  const baskets = times(3000, () =>
    times(40, (item) => item).filter((item) => uniform() < 2 / (item + 3)),
  );
  const found = frequentItemsets(baskets);
  expect(found.length).toBeGreaterThanOrEqual(1000);
  expect(frequentItemsets(baskets, { minCount: found.minCount + 1 }).length).toBeLessThan(1000);
  expect(frequentItemsets(baskets, { minCount: found.minCount }).toArray()).toEqual(
    found.toArray(),
  );
  expect(frequentItemsets(shopBaskets()).minCount).toBe(2);
});

test("a flood of ties at the chosen count is left out", () => {
  const baskets = [
    ...repeated(
      2,
      times(60, (i) => i),
    ),
    ...repeated(5, ["a", "b"]),
  ];
  expect(countsOf(frequentItemsets(baskets))).toEqual({ a: 5, b: 5, "a,b": 5 });
});

test("a support holds as written", () => {
  const baskets = [...repeated(7, ["a", "b"]), ...repeated(93, ["c"])];
  expect(countsOf(frequentItemsets(baskets, { minSupport: 0.07 }))).toEqual({
    a: 7,
    b: 7,
    "a,b": 7,
    c: 93,
  });
  for (let count = 1; count <= 100; count++) {
    expect(frequentItemsets(baskets, { minSupport: count / 100 }).minCount).toBe(count);
  }
});

test("an item counts once in a basket, padding never, and an empty basket in the total", () => {
  const itemsets = frequentItemsets([["a", "a", "b"], ["a", null, "", undefined], [], []], {
    minCount: 1,
  });
  expect(countsOf(itemsets)).toEqual({ a: 2, b: 1, "a,b": 1 });
  expect(byName(itemsets)[0]).toEqual({ items: ["a"], count: 2, support: 0.5 });
  expect(viaJSON(frequentItemsets([], { minSupport: 0.5 }))).toEqual({
    total: 0,
    minCount: 1,
    itemsets: [],
  });
});

test("any string or number is a safe item, and comes back as given", () => {
  const items = [
    -1,
    0,
    0.5,
    1,
    2 ** 20,
    2 ** 53,
    " ",
    "1",
    "__proto__",
    "a,b",
    "constructor",
    "\u0000😀",
  ];
  const found = frequentItemsets([items, items], { minCount: 2, kind: "closed" });
  expect(new Set(found.at(0).items)).toEqual(new Set(items));
  expect(found.count(items)).toBe(2);
});

test("baskets may be any iterable of arrays, typed arrays or Sets", () => {
  function* baskets() {
    yield new Set([1, 2]);
    yield Uint8Array.of(2, 1);
    yield [2];
  }
  expect(countsOf(frequentItemsets(baskets(), { minCount: 2 }))).toEqual({ 1: 2, 2: 3, "1,2": 2 });
});

test("itemsets read like an array", () => {
  const itemsets = frequentItemsets(shopBaskets(), { minCount: 4, sortBy: "count" });
  expect([...itemsets].map(({ count }) => count)).toEqual([7, 5, 4, 4, 4, 4, 4]);
  expect([itemsets.at(-7), itemsets.at(7), itemsets.at(-8)]).toEqual([
    itemsets.toArray()[0],
    undefined,
    undefined,
  ]);
});

test.each([
  [2, 40],
  [3, 60],
])("%i equal baskets of %i items explode only when all sets are asked for", (count, size) => {
  const baskets = repeated(
    count,
    times(size, (i) => i),
  );
  const message = expectRefusal(
    () => frequentItemsets(baskets, { minCount: 2 }),
    "LIMIT",
    "10,000,000 itemsets",
    "closed",
  );
  const maxLength = Number(/maxLength: (\d+)/.exec(message)[1]);
  expect(frequentItemsets(baskets, { minCount: 2, maxLength }).length).toBeGreaterThan(size);
  expect(frequentItemsets(baskets, { minCount: 2, maxLength: 2 }).length).toBe(
    (size * (size + 1)) / 2,
  );
  for (const kind of ["closed", "maximal"])
    expect(frequentItemsets(baskets, { minCount: 2, kind }).length).toBe(1);
});

test("maximal sets are mined directly, even where the closed ones explode", () => {
  const baskets = times(40, (i) => times(40, (item) => item).filter((item) => item !== i));
  expect(frequentItemsets(baskets, { minCount: 2, kind: "maximal" }).length).toBe(780);
});

test("the limit is exact, and its error names a support that fits", () => {
  const baskets = shopBaskets();
  expect(frequentItemsets(baskets, { minCount: 4, limit: 7 }).length).toBe(7);
  const message = expectRefusal(
    () => frequentItemsets(baskets, { minCount: 4, limit: 6 }),
    "LIMIT",
    "6 itemsets",
  );
  const minSupport = Number(/minSupport: ([\d.]+)/.exec(message)[1]);
  expect(frequentItemsets(baskets, { minSupport, limit: 6 }).length).toBe(2);
});

test.each([
  ["a NaN item", [["a"], ["b", NaN]], {}, "INVALID_INPUT", "baskets[1][1] is NaN"],
  ["an object as an item", [[{}]], {}, "INVALID_INPUT", "baskets[0][0] is an object"],
  ["a string as a basket", ["milk"], {}, "INVALID_INPUT", 'baskets[0] is "milk"'],
  ["a missing basket", [["a"], null], {}, "INVALID_INPUT", "baskets[1] is null"],
  ["no baskets", 5, {}, "INVALID_INPUT", "baskets is 5"],
  ["a percentage as support", [], { minSupport: 5 }, "INVALID_OPTION", "minSupport is 5"],
  ["two thresholds", [], { minSupport: 0.5, minCount: 2 }, "INVALID_OPTION", "both"],
  ["crossed lengths", [], { minLength: 3, maxLength: 2 }, "INVALID_OPTION", "minLength is 3"],
  ["one item in place of a list", [], { ignore: "bag" }, "INVALID_OPTION", 'ignore is "bag"'],
  [
    "an option of apriori",
    [],
    { minConfidence: 0.5 },
    "INVALID_OPTION",
    'unknown option "minConfidence"',
  ],
])("%s is refused, and the next call works", (_, baskets, options, code, message) => {
  expectRefusal(() => frequentItemsets(baskets, options), code, message);
  expect(frequentItemsets([["a"]], { minCount: 1 }).length).toBe(1);
});
