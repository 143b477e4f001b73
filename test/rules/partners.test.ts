import { expect, test } from "vitest";
import * as offloaded from "../../src/async/index.js";
import { apriori, Rules } from "../../src/index.js";
import { maybe, repeated } from "../support/baskets.js";
import { expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

/** A few popular items and a long tail. With few items the baskets are dense. */
function drawShop({ uniform, below }, baskets: number, items: number): number[][] {
  return times(baskets, () => times(below(14), () => Math.floor(items * uniform() ** 2)));
}

/** Popular items that fill the rules, and a rare pair that is far below their count. */
const withRarePair = () => [
  ...drawShop(draws(1), 3000, 40),
  ...repeated(4, ["kite", "string"]),
  ["string"],
];

/** For each item, the counts that it shares with its 20 best partners. */
function plainPartners(baskets: number[][], least: number, options) {
  const { minConfidence = 0, minLift = 0, antecedent, consequent, ignore = [] } = options;
  const sets = baskets.map((basket) => new Set(basket.filter((item) => !ignore.includes(item))));
  const items = [...new Set(sets.flatMap((set) => [...set]))];
  const holders = new Map(items.map((item) => [item, sets.filter((set) => set.has(item))]));
  const found = {};
  for (const left of items.filter((item) => antecedent?.includes(item) ?? true)) {
    const own = holders.get(left);
    const shared = items.flatMap((right) => {
      const both = own.filter((set) => set.has(right)).length;
      const lift = (both * sets.length) / (own.length * holders.get(right).length);
      const fits = both >= least && both / own.length >= minConfidence && lift >= minLift;
      return right !== left && fits && lift > 1 && (consequent?.includes(right) ?? true)
        ? both
        : [];
    });
    if (shared.length > 0) found[left] = shared.sort((a, b) => b - a).slice(0, 20);
  }
  return found;
}

/** The saved partners as rules. */
function pairsOf({
  total,
  partners: { items, counts, pairs } = { items: [], counts: [], pairs: [] },
}) {
  return pairs.flatMap((own, left) =>
    times(own.length / 2, (i) => {
      const [right, count] = [own[2 * i], own[2 * i + 1]];
      const lift = (count * total) / (counts[left] * counts[right]);
      const confidence = count / counts[left];
      return { antecedent: [items[left]], consequent: [items[right]], count, confidence, lift };
    }),
  );
}

const drawCase = (random) => drawShop(random, random.pick([30, 700]), random.pick([12, 60, 300]));

test("each item keeps its most confident partners, within the thresholds and sides given", () => {
  forSeeds(40, (random) => {
    const baskets = drawCase(random);
    const some = () => times(40, () => random.below(60));
    const options = {
      minConfidence: maybe(random, 0.2),
      minLift: maybe(random, 1.3),
      antecedent: maybe(random, some()),
      consequent: maybe(random, some()),
      ignore: maybe(random, [0, 3]),
    };
    const { rules } = apriori(baskets, options);
    const found = {};
    for (const { antecedent, count } of pairsOf(rules.toJSON()))
      found[antecedent[0]] = [...(found[antecedent[0]] ?? []), count];
    expect(found).toEqual(plainPartners(baskets, Math.min(3, rules.minCount), options));
  });
});

test("recommend takes the best of the rules and the partners, also after saving", () => {
  forSeeds(40, (random) => {
    const baskets = drawCase(random);
    const { rules } = apriori(baskets, { top: maybe(random, 30), measures: ["fisher"] });
    const opened = Rules.fromJSON(JSON.stringify(rules));
    expect(opened.toJSON()).toEqual(rules.toJSON());
    const basket = random.pick(baskets);
    const by = random.pick(["confidence", "lift", "count"]);
    const best = new Map();
    for (const rule of [...rules, ...pairsOf(rules.toJSON())]) {
      if (rule.lift <= 1 || !rule.antecedent.every((item) => basket.includes(item))) continue;
      for (const item of rule.consequent.filter((item) => !basket.includes(item) && item !== 2))
        best.set(item, Math.max(best.get(item) ?? 0, rule[by]));
    }
    const found = rules.recommend(basket.values(), { by, exclude: [2] });
    expect(new Map(found.map(({ item, rule }) => [item, rule[by]]))).toEqual(best);
    expect(found.map(({ rule }) => rule[by])).toEqual([...best.values()].sort((a, b) => b - a));
    expect(opened.recommend(basket, { by, exclude: [2], top: 5 })).toEqual(found.slice(0, 5));
    const pValues = opened.recommend(basket, { by: "fisher" }).map(({ rule }) => rule.fisher);
    expect(pValues).toEqual(pValues.toSorted((a, b) => a - b));
  });
});

test("a rare item gets a suggestion with the measures of its rule, which is not listed", async () => {
  const measures = ["jaccard", "fisher"];
  const { rules } = apriori(withRarePair(), { measures });
  const [rule] = apriori(withRarePair(), { minCount: 4, antecedent: ["kite"], measures }).rules;
  expect(rule).toMatchObject({ consequent: ["string"], count: 4, confidence: 1 });
  expect(rules.recommend(["kite"])).toEqual([{ item: "string", rule }]);
  expect(rules.toArray().every(({ count }) => count >= rules.minCount && count > 4)).toBe(true);
  expect(rules.items()).toEqual([...times(40, (item) => item), "kite", "string"]);
  const fromWorker = await offloaded.apriori(withRarePair(), { measures });
  expect(fromWorker.rules.toJSON()).toEqual(rules.toJSON());
});

test.each([{ minCount: 50 }, { minSupport: 0.02 }, { minLength: 3 }, { maxLength: 1 }])(
  "with %o there are no partners, and the format is 1",
  (options) => {
    const { rules } = apriori(withRarePair(), options);
    expect(rules.recommend(["kite"])).toEqual([]);
    expect(rules.toJSON().version).toBe(1);
    expect(rules.toJSON()).not.toHaveProperty("partners");
  },
);

test("partners are found among more items than 16 bits hold", () => {
  const baskets = times(3 * 20_000, (i) => [i % 20_000, `for ${i % 20_000}`]);
  const { rules } = apriori([...baskets, ...drawShop(draws(1), 2000, 30)]);
  for (const item of [31, 12_345, 19_999])
    expect(rules.recommend([item]).map(({ item }) => item)).toEqual([`for ${item}`]);
});

test("a few huge baskets raise the partners' count, as their pairs are billions", () => {
  const huge = times(50_000, (i) => `part ${i}`);
  const rare = repeated(7, ["cup", "saucer"]);
  const { rules } = apriori([...withRarePair(), ...rare, ...repeated(3, huge)]);
  expect(rules.recommend(["part 1"])).toEqual([]);
  expect(rules.recommend(["cup"])[0].item).toBe("saucer");
});

test.each([
  ["json.partners is", (json) => Object.assign(json, { partners: undefined })],
  ["json.partners.items is", ({ partners }) => partners.items.fill("a")],
  ["json.partners.counts[0]", ({ partners }) => partners.counts.fill(0)],
  ["json.partners.pairs is", ({ partners }) => partners.pairs.pop()],
  ["json.partners.pairs[0][0]", ({ partners }) => partners.pairs.fill([0, 3])],
  ["json.partners.pairs[0][1]", ({ partners }) => partners.pairs.fill([1])],
  ["json.partners.pairs[0][1]", ({ partners }) => partners.pairs.fill([1, 3000])],
  ["json.partners.fisher is", ({ partners }) => partners.fisher.pop()],
])("spoilt partners are refused at %s", (place, spoil) => {
  const json = viaJSON(apriori(withRarePair(), { measures: ["fisher"] }).rules);
  spoil(json);
  expectRefusal(() => Rules.fromJSON(json), "INVALID_INPUT", place);
});
