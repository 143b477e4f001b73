import { expect, test } from "vitest";
import { apriori } from "../../src/index.js";
import { plotRules } from "../../src/plot/index.js";
import { expectNear } from "../support/expectations.js";
import { draws, times } from "../support/random.js";
import { open } from "./picture.js";

const { uniform } = draws(1);
const basketsOf = (items: number) =>
  times(200, uniform).map((taste) =>
    times(items, (item) => item).filter((item) => uniform() < (item % 2 ? taste : 1 - taste)),
  );

test("each rule stands at its support and confidence, in the colour of its lift", () => {
  const { rules } = apriori(basketsOf(4), { minCount: 10, minConfidence: 0.1 });
  const { all, legend, valueAt } = open(plotRules(rules));
  const symbols = all('[aria-label="legend"] circle').map((dot) => dot.getAttribute("fill"));
  const drawn = all('[aria-label="points"] circle').map((dot) => ({
    support: valueAt("x", Number(dot.getAttribute("cx"))),
    confidence: valueAt("y", Number(dot.getAttribute("cy"))),
    lifts: legend[symbols.indexOf(dot.parentNode.getAttribute("fill"))],
  }));
  expect(drawn).toHaveLength(rules.length);
  for (const { support, confidence, lift } of rules) {
    const matches = drawn.filter((dot) => {
      const [least, most] = dot.lifts
        .replace("below ", "0–")
        .match(/[\d.]+/g)
        .map(Number);
      const distance = Math.hypot(dot.support - support, dot.confidence - confidence);
      return distance < 0.003 && lift > least - 0.005 && lift < most + 0.005;
    });
    expect(matches).not.toEqual([]);
  }
});

test("the rule of highest leverage is ringed and named", () => {
  const rules = apriori(basketsOf(5)).rules.toArray();
  const { texts, numbers, valueAt } = open(plotRules(rules));
  const [{ antecedent, consequent, confidence }] = rules;
  expect(texts).toContain(`${antecedent.join(", ")} → ${consequent.join(", ")}`);
  expectNear(valueAt("y", numbers('[aria-label="dot"] circle', "cy")[0][0]), confidence, 0.003);
});

test("no rules give a picture that says so, and many give a small one", () => {
  expect(open(plotRules([])).texts).toContain("No rule meets the thresholds");
  const { rules } = apriori(basketsOf(12), { minCount: 2, minConfidence: 0.01 });
  expect(rules.length).toBeGreaterThan(50_000);
  const svg = plotRules(rules);
  expect(svg.length).toBeLessThan(60_000);
  expect(open(svg).texts).toContain("Support, log scale");
});
