import { expect, test } from "vitest";
import { keyOf } from "../../src/data/dictionary.js";
import { apriori, frequentItemsets, Rules } from "../../src/index.js";
import { viaJSON } from "../support/expectations.js";
import { times } from "../support/random.js";
import { mutateText, someOf } from "./mutation.js";
import { expectWithin, fuzz } from "./outcome.js";

const ITEMS = ["a", "b", "__proto__", 0, 1];
const MEASURES = ["jaccard", "kulczynski", "zhang", "fisher"] as const;

const drawBaskets = ({ below }) => times(3 + below(6), () => ITEMS.filter(() => below(2)));

const drawOptions = (random) => ({
  ...random.pick([{}, { minCount: 1 }, { minSupport: 0.2 }]),
  ...someOf({ minLength: 2, maxLength: 3, top: 4, ignore: ["b"], limit: 500 }, random),
});

const holders = (baskets, items) =>
  [...baskets].filter((basket) => items.every((item) => Array.from(basket, keyOf).includes(item)))
    .length;

function tryRules(rules, random, tryCall) {
  for (const { support, confidence } of rules) expectWithin([support, confidence], 0, 1);
  tryCall((index) => rules.at(index), [0]);
  tryCall(
    (basket, options) => rules.recommend(basket, options),
    [["a", 0], someOf({ top: 2, by: "lift", exclude: [1] }, random)],
    (offers, basket) => {
      for (const { item } of offers) expect([...basket]).not.toContain(item);
    },
  );
}

test("frequentItemsets, count and at answer or refuse", () => {
  fuzz(1000, (random, tryCall) => {
    const own = someOf({ kind: random.pick(["closed", "maximal"]), sortBy: "count" }, random);
    const args = [drawBaskets(random), { ...drawOptions(random), ...own }];
    tryCall(frequentItemsets, args, (itemsets, baskets) => {
      for (const { items, count } of itemsets) expect(count).toBe(holders(baskets, items));
      tryCall((index) => itemsets.at(index), [-1]);
      tryCall((items) => itemsets.count(items), [["a", 0]]);
    });
  });
});

test("apriori, recommend and at answer or refuse", () => {
  fuzz(800, (random, tryCall) => {
    const options = {
      ...drawOptions(random),
      ...someOf({ minConfidence: 0.3, minLift: 0.5, measures: MEASURES, prune: true }, random),
      ...someOf(
        { maxConsequent: 1, antecedent: ["a", 0], consequent: [1], sortBy: "lift" },
        random,
      ),
    };
    tryCall(apriori, [drawBaskets(random), options], ({ rules }, baskets) => {
      for (const { antecedent, consequent, count } of rules)
        expect(count).toBe(holders(baskets, [...antecedent, ...consequent]));
      expect(Rules.fromJSON(JSON.stringify(rules))).toHaveLength(rules.length);
      tryRules(rules, random, tryCall);
    });
  });
});

test("tables of order lines and of attributes are mined or refused", () => {
  fuzz(800, (random, tryCall) => {
    const { below, pick } = random;
    const columns = {
      order: times(8, () => below(3)),
      day: times(8, () => new Date(below(2))),
      item: times(8, () => pick(ITEMS)),
    };
    const records = times(8, (i) => ({
      order: columns.order[i],
      day: columns.day[i],
      item: columns.item[i],
    }));
    const layout = pick([
      { basket: "order", item: "item" },
      { basket: ["order", "day"], item: "item", missing: "drop" },
      { attributes: ["day", "item"] },
    ]);
    tryCall(
      apriori,
      [pick([columns, records]), { ...drawOptions(random), ...layout }],
      ({ rules }) => {
        expect(Rules.fromJSON(JSON.stringify(rules))).toHaveLength(rules.length);
        tryRules(rules, random, tryCall);
      },
    );
  });
});

test("spoilt saved rules are refused, or open as ones that work", () => {
  fuzz(800, (random, tryCall) => {
    const options = { ...someOf({ minCount: 1 }, random), top: 4, measures: MEASURES };
    const saved = viaJSON(apriori(drawBaskets(random), options).rules);
    const check = (rules) => {
      for (const { antecedent, consequent, fisher } of rules) {
        expect(antecedent.filter((item) => consequent.includes(item))).toEqual([]);
        expectWithin([fisher ?? 0], 0, 1);
      }
      tryRules(rules, random, tryCall);
    };
    if (random.below(4)) tryCall(Rules.fromJSON, [saved], check);
    else tryCall(Rules.fromJSON, [JSON.stringify(saved)], check, mutateText);
  });
});
