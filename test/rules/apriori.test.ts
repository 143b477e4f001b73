import { expect, test } from "vitest";
import { apriori, Rules } from "../../src/index.js";
import { plainItemsets, plainRules } from "../references/rules.js";
import { byName, maybe, namesOf, randomBaskets, repeated } from "../support/baskets.js";
import { shopBaskets } from "../support/data.js";
import { expectNear, expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";
import { runProgram } from "../support/programs.js";
import { draws, times } from "../support/random.js";

const measures = ["jaccard", "kulczynski", "zhang", "fisher"];
const FIELDS = ["count", "support", "confidence", "lift", "leverage", "conviction", ...measures];
const confidences = (rules) =>
  Object.fromEntries(byName(rules).map((rule, i) => [namesOf(rules)[i], rule.confidence]));

test("the shop's baskets give four rules", () => {
  const { rules } = apriori(shopBaskets(), { minCount: 4, minConfidence: 0.4 });
  expect(confidences(rules)).toEqual({
    "牛奶 → 尿布": 4 / 5,
    "尿布 → 牛奶": 4 / 7,
    "面包 → 黄油": 1,
    "黄油 → 面包": 1,
  });
});

test("the textbook's baskets give 5 rules at confidence 0.7 and 14 at 0.5", () => {
  const baskets = [
    [1, 3, 4],
    [2, 3, 5],
    [1, 2, 3, 5],
    [2, 5],
  ];
  const { itemsets, rules } = apriori(baskets, { minSupport: 0.5, minConfidence: 0.7 });
  expect(itemsets.length).toBe(9);
  expect(namesOf(rules)).toEqual(["1 → 3", "2 → 5", "2,3 → 5", "3,5 → 2", "5 → 2"]);
  expect(apriori(baskets, { minSupport: 0.5, minConfidence: 0.5 }).rules.length).toBe(14);
});

test("every option and measure agrees with brute force", () => {
  forSeeds(500, (random) => {
    const { baskets, counts, someItems } = randomBaskets(random);
    const { pick } = random;
    const options = {
      minCount: pick([1, 2, 5]),
      minConfidence: pick([0, 0.5, 0.75, 1]),
      minLift: maybe(random, pick([1, 1.5])),
      minLength: maybe(random, 3),
      maxLength: pick([3, 4, 6]),
      maxConsequent: maybe(random, pick([1, 2])),
      antecedent: maybe(random, someItems()),
      consequent: maybe(random, someItems()),
      ignore: maybe(random, [1]),
      prune: maybe(random, true),
    };
    const { itemsets, rules } = apriori(baskets, { ...options, measures });
    const expected = plainRules(counts, options);
    expect(namesOf(rules)).toEqual(namesOf(expected));
    const valuesOf = (list) => byName(list).map((rule) => FIELDS.map((field) => rule[field]));
    expectNear(valuesOf(rules), valuesOf(expected), 1e-9);
    const all = plainItemsets(counts, options);
    if (options.antecedent || options.consequent)
      expect(all).toEqual(expect.arrayContaining(itemsets.toArray()));
    else expect(byName(itemsets)).toEqual(byName(all));
  });
});

test.each(FIELDS)("sortBy %s puts the best first, and top keeps just those", (sortBy) => {
  forSeeds(25, (random) => {
    const { baskets, counts } = randomBaskets(random);
    const options = {
      minCount: 2,
      maxLength: 4,
      minConfidence: 0.3,
      sortBy,
      top: maybe(random, 1 + random.below(20)),
    };
    const { rules } = apriori(baskets, options);
    const all = plainRules(counts, options).map((rule) => rule[sortBy]);
    all.sort((a, b) => (a === b ? 0 : sortBy === "fisher" ? a - b : b - a));
    expectNear(
      rules.toArray().map((rule) => rule[sortBy]),
      all.slice(0, options.top),
      1e-9,
    );
    expect(rules.found).toBe(all.length);
  });
});

test("with no options: the 1,000 rules of highest leverage among those with a lift above 1", () => {
  const { uniform } = draws(1);
  const baskets = times(500, () => times(14, (item) => item).filter(() => uniform() < 0.4));
  const { rules } = apriori(baskets);
  const all = apriori(baskets, {
    minCount: rules.minCount,
    minConfidence: 0,
    sortBy: "leverage",
  }).rules.toArray();
  const positive = all.filter(({ lift }) => lift > 1);
  expect(rules.found).toBe(positive.length);
  expect(rules.length).toBe(1000);
  expect(rules.toArray()).toEqual(positive.slice(0, 1000));
});

test.each(FIELDS)(
  "sortBy %s alone keeps the 1,000 best by it, of those with a lift above 1",
  (sortBy) => {
    const { uniform } = draws(1);
    const baskets = times(300, () =>
      times(12, (item) => item).filter((i) => uniform() < 0.97 - i / 20),
    );
    const { rules } = apriori(baskets, { sortBy });
    const all = apriori(baskets, { minCount: rules.minCount, minLift: 1, sortBy }).rules.toArray();
    const best = all.filter(({ lift }) => lift > 1).slice(0, 1000);
    expect(rules.found).toBeGreaterThan(2000);
    expect(rules.toArray()).toEqual(best);
  },
);

test("a repeated item counts once, and empty baskets count in the lift", () => {
  const options = { minCount: 1, minConfidence: 0 };
  expect(confidences(apriori([["a", "a", "b"], ["a"]], options).rules)).toEqual({
    "a → b": 0.5,
    "b → a": 1,
  });
  expect(apriori([["a"], [], [], ["a", "b"]], options).rules.at(0).lift).toBe(2);
  expect(viaJSON(apriori([]))).toMatchObject({
    itemsets: { itemsets: [] },
    rules: { version: 1, total: 0, rules: [] },
  });
});

test("a confidence holds as written", () => {
  const baskets = [...repeated(3, ["a", "b"]), ["a"], ["c"]];
  expect(namesOf(apriori(baskets, { minCount: 1, minConfidence: 0.75 }).rules)).toEqual([
    "a → b",
    "b → a",
  ]);
});

test("several items may stand on the right", () => {
  const baskets = [...repeated(2, ["a", "b", "c"]), ["d"]];
  const options = { minSupport: 0.5, minConfidence: 1 };
  expect(
    apriori(baskets, options)
      .rules.toArray()
      .map((rule) => rule.consequent.length)
      .sort(),
  ).toEqual([...repeated(9, 1), 2, 2, 2]);
  expect(apriori(baskets, { ...options, maxConsequent: 1 }).rules.length).toBe(9);
});

test.each([
  [[["a", "b"], ["b"], ["c"]]],
  [
    [
      ["a", "b"],
      ["a", "b"],
    ],
  ],
])("a rule that never fails has infinite conviction", (baskets) => {
  const { rules } = apriori(baskets, { minCount: 1, minConfidence: 0, sortBy: "conviction" });
  expect(rules.at(0).conviction).toBe(Infinity);
  expect(viaJSON(rules).rules[0].conviction).toBe(null);
  expect(Rules.fromJSON(viaJSON(rules)).at(0).conviction).toBe(Infinity);
});

test("prune drops a rule that a shorter one matches", () => {
  const baskets = [...repeated(2, ["a", "b", "t"]), ["a", "t"], ["b"]];
  const options = { minCount: 2, minConfidence: 0.6, consequent: ["t"] };
  expect(confidences(apriori(baskets, options).rules)).toEqual({
    "a → t": 1,
    "b → t": 2 / 3,
    "a,b → t": 1,
  });
  expect(namesOf(apriori(baskets, { ...options, prune: true }).rules)).toEqual(["a → t", "b → t"]);
});

test.each(["antecedent", "consequent"])("%s narrows the search itself", (side) => {
  const baskets = [
    ...repeated(
      3,
      times(60, (i) => i),
    ),
    ...repeated(2, [0, "t"]),
  ];
  const { rules } = apriori(baskets, { minCount: 2, minConfidence: 0, [side]: ["t"] });
  expect(confidences(rules)).toEqual(side === "antecedent" ? { "t → 0": 1 } : { "0 → t": 0.4 });
});

test.each([
  [60, {}],
  [20, {}],
  [16, { minConfidence: 0.5, limit: 1_000_000 }],
])(
  "three equal baskets of %i items are a LIMIT error that names a length that fits",
  (size, options) => {
    const baskets = repeated(
      3,
      times(size, (i) => i),
    );
    const message = expectRefusal(
      () => apriori(baskets, { minCount: 2, ...options }),
      "LIMIT",
      "limit",
    );
    const maxLength = Number(/maxLength: (\d+)/.exec(message)[1]);
    expect(
      apriori(baskets, { minCount: 2, ...options, maxLength }).itemsets.length,
    ).toBeGreaterThan(size);
  },
);

test("recommend names each item once, by its best rule", () => {
  forSeeds(200, (random) => {
    const { baskets, someItems } = randomBaskets(random);
    const { rules } = apriori(baskets, { minCount: 1, minConfidence: 0.2, maxLength: 4 });
    const basket = [...someItems().slice(0, 3), "unknown"];
    const options = {
      by: maybe(random, "lift"),
      top: maybe(random, 2),
      exclude: maybe(random, [2]),
    };
    const by = options.by ?? "confidence";
    const best = new Map();
    for (const rule of rules) {
      if (rule.lift <= 1 || !rule.antecedent.every((item) => basket.includes(item))) continue;
      for (const item of rule.consequent) {
        if (!basket.includes(item) && !options.exclude?.includes(item))
          best.set(item, Math.max(best.get(item) ?? 0, rule[by]));
      }
    }
    const found = rules.recommend(basket, options);
    expect(found.map(({ rule }) => rule[by])).toEqual(
      [...best.values()].sort((a, b) => b - a).slice(0, options.top),
    );
    expect(
      found.every(
        ({ item, rule }) => best.get(item) === rule[by] && rule.consequent.includes(item),
      ),
    ).toBe(true);
    expect(new Set(found.map(({ item }) => item)).size).toBe(found.length);
  });
});

test("saved rules are the same rules, and recommend the same", () => {
  forSeeds(100, (random) => {
    const { baskets, someItems } = randomBaskets(random);
    const { rules } = apriori(baskets, {
      minCount: 1,
      maxLength: 4,
      measures: maybe(random, measures),
    });
    const opened = Rules.fromJSON(JSON.stringify(rules));
    expect(opened.toJSON()).toEqual(rules.toJSON());
    const basket = someItems().slice(0, 2);
    expect(opened.recommend(basket, { top: 2 })).toEqual(rules.recommend(basket, { top: 2 }));
  });
});

test("rules saved by one process recommend in another", () => {
  const { rules } = apriori(shopBaskets());
  const program = `
    import { readFileSync } from "node:fs";
    import { Rules } from "quern";
    console.log(JSON.stringify(Rules.fromJSON(readFileSync(0, "utf8")).recommend(["面包"])));`;
  expect(rules.recommend(["面包"])[0].item).toBe("黄油");
  expect(runProgram(program, [], JSON.stringify(rules))).toBe(
    JSON.stringify(rules.recommend(["面包"])),
  );
});

test.each([
  ["json.version", (json) => Object.assign(json, { version: 3 })],
  ["json.rules", (json) => Object.assign(json, { rules: 3 })],
  ["json.rules[1].count", (json) => Object.assign(json.rules[1], { count: "4" })],
  ["json.rules[1].antecedent", (json) => Object.assign(json.rules[1], { antecedent: [] })],
  ["json.rules[1].confidence", (json) => Object.assign(json.rules[1], { confidence: 7 })],
  ["json.rules[1].lift", (json) => Object.assign(json.rules[1], { lift: null })],
])("saved rules with a bad %s are refused", (place, spoil) => {
  const json = viaJSON(apriori(shopBaskets()).rules);
  spoil(json);
  expectRefusal(() => Rules.fromJSON(json), "INVALID_INPUT", place);
});

test("bad options and baskets to recommend for are refused", () => {
  expectRefusal(() => apriori([], { minConfidence: 80 }), "INVALID_OPTION", "minConfidence is 80");
  expectRefusal(() => apriori([], { measures: ["lift"] }), "INVALID_OPTION", "measures[0]");
  expectRefusal(() => apriori([], { kind: "closed" }), "INVALID_OPTION", 'unknown option "kind"');
  expectRefusal(() => Rules.fromJSON("{"), "INVALID_INPUT", "not valid JSON");
  const { rules } = apriori(shopBaskets());
  expectRefusal(() => rules.recommend("面包"), "INVALID_INPUT", "basket is");
  expectRefusal(() => rules.recommend([], { by: "fisher" }), "INVALID_OPTION", "by is");
});
