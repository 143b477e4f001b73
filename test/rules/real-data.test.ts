import { describe, expect, test } from "vitest";
import { apriori, frequentItemsets } from "../../src/index.js";
import { dataCells, dataNumbers, noData } from "../support/data.js";
import { bestSellers, hitRate, readShop, SUGGESTIONS } from "./hit-rates.js";

function grouped(path, keyOf) {
  const baskets = new Map();
  for (const row of dataCells(path).slice(1)) {
    baskets.set(keyOf(row), [...(baskets.get(keyOf(row)) ?? []), row.at(-1)]);
  }
  return [...baskets.values()];
}

function oneHot(path) {
  const [header, ...rows] = dataCells(path);
  return rows.map((row) => header.filter((_, j) => row[j] === "TRUE"));
}

function highestPairLeverage(baskets) {
  const shares = new Map();
  for (const basket of baskets) {
    const items = [...new Set(basket)];
    for (const pair of items.flatMap((a) => items.map((b) => `${a}|${b}`))) {
      shares.set(pair, (shares.get(pair) ?? 0) + 1 / baskets.length);
    }
  }
  return [...shares].reduce((highest, [pair, share]) => {
    const [a, b] = pair.split("|");
    const leverage = share - shares.get(`${a}|${a}`) * shares.get(`${b}|${b}`);
    return a === b ? highest : Math.max(highest, leverage);
  }, 0);
}

describe.skipIf(noData)("on public data", () => {
  test("groceries give arules' 463 rules", () => {
    const options = { minSupport: 0.006, minConfidence: 0.25, maxConsequent: 1, sortBy: "lift" };
    const { rules } = apriori(dataCells("baskets/groceries.csv"), options);
    expect(rules.length).toBe(463);
    expect(rules.at(0)).toMatchObject({ antecedent: ["herbs"], consequent: ["root vegetables"] });
    expect(rules.at(0).lift).toBeCloseTo(3.956477, 6);
  });

  test.each([
    ["retail.dat", 0.02],
    ["BMS1.dat", 0.25],
    ["groceries.csv", -0.005],
  ])("on %s the suggestions lead the best sellers by %f at least", (file, lead) => {
    const byRules = (baskets) => {
      const { rules } = apriori(baskets);
      return (basket) => rules.recommend(basket, { top: SUGGESTIONS }).map(({ item }) => item);
    };
    const baskets = readShop(file);
    expect(hitRate(baskets, byRules)).toBeGreaterThan(hitRate(baskets, bestSellers) + lead);
  });

  test("mushroom's first rule by support is in 97% of the baskets", () => {
    const { rules } = apriori(dataNumbers("baskets/mushroom.dat"), { sortBy: "support" });
    expect(rules.at(0).support).toBeCloseTo(0.973, 3);
  });

  // The numbers are PyFIM 6.28's; `npm run bench:native` compares every set and count with it.
  test.each([
    ["mushroom", 0.1, [574_431, 4885, 547]],
    ["chess", 0.6, [254_944, 98_392, 3323]],
    ["connect", 0.85, [142_127, 8252, 454]],
    ["T10I4D100K", 0.001, [27_532, 26_806, 4054]],
    ["retail", 0.0005, [19_242, 19_114, 8143]],
    ["BMS2", 0.0005, [114_216, 77_529, 10_652]],
  ])(
    "%s at support %f has the known numbers of itemsets, with true counts",
    (name, minSupport, lengths) => {
      const baskets = dataNumbers(`baskets/${name}.dat`);
      const results = ["all", "closed", "maximal"].map((kind) =>
        frequentItemsets(baskets, { minSupport, kind }),
      );
      expect(results.map(({ length }) => length)).toEqual(lengths);
      for (const found of results) {
        for (let i = 0; i < found.length; i += Math.ceil(found.length / 8)) {
          const { items, count } = found.at(i);
          expect(
            baskets.filter((basket) => items.every((item) => basket.includes(item))).length,
          ).toBe(count);
        }
      }
    },
  );

  test.each([
    ["groceries.csv", dataCells],
    ["Market_Basket_Optimisation.csv", dataCells],
    ["BreadBasket_DMS.csv", (path) => grouped(path, (row) => row[2])],
    ["Groceries_dataset.csv", (path) => grouped(path, (row) => row[0] + row[1])],
    ["basket_analysis.csv", oneHot],
  ])("with no options, %s gives well-supported rules, led by the strongest pair", (name, read) => {
    const baskets = read(`baskets/${name}`);
    const { rules } = apriori(baskets);
    expect(rules.length).toBeGreaterThan(400);
    expect(rules.toArray().every(({ lift, count }) => lift > 1 && count >= 5)).toBe(true);
    expect(rules.at(0).leverage).toBeGreaterThanOrEqual(highestPairLeverage(baskets) - 1e-12);
    expect(rules.recommend(rules.at(0).antecedent).length).toBeGreaterThan(0);
  });
});
