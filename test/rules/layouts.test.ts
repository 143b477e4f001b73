// The forms that baskets take on their way through the miner, on both sides of each switch.
import { expect, test } from "vitest";
import { apriori, frequentItemsets } from "../../src/index.js";
import { KINDS } from "../../src/rules/search.js";
import { countAll, plainItemsets } from "../references/rules.js";
import { byName, repeated } from "../support/baskets.js";
import { draws, times } from "../support/random.js";

const range = (length) => times(length, (i) => i);

const linesOf = (itemsets) =>
  Array.from(itemsets, ({ items, count }) => `${items}: ${count}`).sort();

function expectPlainItemsets(baskets, counts, options) {
  expect(linesOf(frequentItemsets(baskets, options))).toEqual(
    linesOf(plainItemsets(counts, options)),
  );
}

// A node is squeezed when it has 12 extensions and needs at most 3 in 4 of its blocks of 256 bits.
test.each([
  [12, 600, 200],
  [13, 256, 100],
  [13, 257, 100],
  [14, 512, 63],
  [14, 512, 64],
  [14, 512, 65],
  [14, 512, 255],
  [14, 512, 256],
  [14, 512, 257],
  [14, 1024, 768],
  [14, 1024, 769],
  [15, 1100, 512],
])("%i items in %i baskets, the rarest in %i, are counted rightly", (items, total, rarest) => {
  const { uniform, shuffled } = draws(total + rarest);
  const chance = Math.max(0.5, rarest / total + 0.05);
  const others = () => range(items).filter((item) => item > 0 && uniform() < chance + item / 100);
  const baskets = times(total, (i) => (i < rarest ? [0, ...others()] : others()));
  const counts = countAll(baskets, items);
  for (const kind of KINDS) {
    for (const order of [baskets, shuffled(baskets)])
      expectPlainItemsets(order, counts, { kind, minCount: Math.ceil(rarest / 8) });
  }
});

test.each([0, 40_000])(
  "nodes squeezed within others know the items searched above, beside %i empty baskets",
  (empty) => {
    const { uniform } = draws(1);
    const chances = [0.3, 0.35, 0.4, ...repeated(13, 0.6)];
    const filled = times(2100, () => {
      const basket = range(16).filter((item) => uniform() < chances[item]);
      return basket.includes(1) && basket.includes(9) ? [0, ...basket] : basket;
    });
    const counts = countAll(filled, 16);
    for (const kind of KINDS)
      expectPlainItemsets([...filled, ...repeated(empty, [])], counts, { kind, minCount: 25 });
  },
);

test("the sides of rules that are counted in a second search survive squeezing", () => {
  const { uniform } = draws(2);
  const baskets = times(1100, () => range(15).filter((item) => uniform() < 0.4 + item / 50));
  const options = { minCount: 60, minConfidence: 0.7, maxConsequent: 1 };
  const all = apriori(baskets, options).rules.toArray();
  const narrowed = apriori(baskets, { ...options, consequent: [14] }).rules;
  expect(narrowed.length).toBeGreaterThan(50);
  expect(byName(narrowed)).toEqual(byName(all.filter(({ consequent }) => consequent[0] === 14)));
});

test.each([0, 1])("baskets are mined alike with one bit in 16 set and %i baskets more", (more) => {
  const { shuffled } = draws(more);
  const filled = times(70, () => shuffled(range(8)).slice(0, 4));
  const baskets = shuffled([...filled, ...repeated(7 * 70 + more, [])]);
  for (const kind of KINDS)
    expectPlainItemsets(baskets, countAll(baskets, 8), { kind, minCount: 2 });
});

test.each([4000, 6000])("three baskets of about %i items have their closed sets", (items) => {
  const all = range(items);
  const found = frequentItemsets([all, all.slice(1), all.slice(0, -2)], {
    minCount: 1,
    kind: "closed",
  });
  const shapes = Array.from(found, (set) => [items - set.items.length, set.count]).sort();
  expect(shapes).toEqual([
    [0, 1],
    [1, 2],
    [2, 2],
    [3, 3],
  ]);
});

// Ranks take 32 bits from 32,768 frequent items on, and entries from 32,769 distinct ones.
test.each([32_767, 32_768, 32_769, 33_000])("%i frequent items are mined rightly", (items) => {
  const { below, shuffled } = draws(items);
  const core = times(200, () => shuffled(range(8).filter(() => below(2))));
  const lone = times(items - 8, (i) => [8 + i]);
  const counts = countAll(core, 8);
  function* baskets() {
    for (const part of [lone, core, lone]) yield* part;
  }
  for (const kind of KINDS) {
    const expected = [
      ...plainItemsets(counts, { kind, minCount: 2 }),
      ...lone.map((items) => ({ items, count: 2 })),
    ];
    const given = kind === "all" ? baskets() : [...baskets()];
    expect(linesOf(frequentItemsets(given, { kind, minCount: 2 }))).toEqual(linesOf(expected));
  }
});

test.each([32_767, 32_768])("a sparse basket may hold all of %i frequent items", (items) => {
  const baskets = [range(items), ...repeated(20, [])];
  expect(frequentItemsets(baskets, { minCount: 1, maxLength: 1 }).length).toBe(items);
});

test.each([30, 3000, 32_768, 32_769])(
  "%i keys of all types keep their counts as they recur",
  (size) => {
    const { below } = draws(size);
    const keys = times(size, (i) => [`${i}`, i, i + 0.5, -i, `item ${i}`][i % 5]);
    const baskets = [
      ...keys.map((key) => [key]),
      ...times(3 * size + 2000, () => [keys[below(size)]]),
    ];
    const expected = new Map();
    for (const [key] of baskets) expected.set(key, (expected.get(key) ?? 0) + 1);
    const found = frequentItemsets([...baskets, [2], [2]], { minCount: 1 }).toArray();
    expected.set(2, 2); // a number that is new so late, and equal to a filler
    expect(found.length).toBe(expected.size);
    expect(found.filter(({ items, count }) => count !== expected.get(items[0]))).toEqual([]);
  },
);

test.each([0, 0.4])("top is right where n items are frequent, with %f of them bundled", (share) => {
  const { uniform } = draws(3);
  const baskets = times(300, () =>
    range(12).filter((item) => uniform() < (item < 12 * share ? 0.9 : 0.3 / (item + 1))),
  );
  const all = plainItemsets(countAll(baskets, 12), { minCount: 1 }).map(({ count }) => count);
  for (const top of [1, 11, 12, 13]) {
    const counts = Array.from(frequentItemsets(baskets, { top }), ({ count }) => count);
    expect(counts).toEqual(all.sort((a, b) => b - a).slice(0, top));
  }
});
