import { expect, test } from "vitest";
import {
  answer,
  apriori,
  Clustering,
  frequentItemsets,
  kmeans,
  PolynomialFit,
  polyfit,
  priorities,
  Rules,
} from "../../src/index.js";
import { expectRefusal, viaJSON } from "../support/expectations.js";
import { draws, reciprocal, times } from "../support/random.js";

const MOST = Number.MAX_VALUE;

test("a search for missing judgments that does not settle gives up", () => {
  const { below, pick } = draws(1);
  const given = (i, j) => (i === 0 && j % 2 === 1) || j === i + 1 || below(100) === 0;
  const matrix = reciprocal(200, (i, j) => (given(i, j) ? pick([1e12, 1e-12]) : null));
  expectRefusal(() => priorities(matrix), "LIMIT", "Compare more pairs");
});

test.each([PolynomialFit, Clustering, Rules])("invalid JSON is refused with its place", (Model) => {
  expectRefusal(() => Model.fromJSON('{"a":1,}'), "INVALID_INPUT", "position 7");
});

test("the top sets of one huge basket are single items", () => {
  const top = frequentItemsets([times(10_000, (i) => i)], { top: 5 }).toArray();
  expect(top).toEqual(times(5, (i) => ({ items: [i], count: 1, support: 1 })));
});

test("a standardised centre at the largest double stays finite", () => {
  const points = [
    [1e-12, 1e200],
    [1e200, 3],
    [1e200, 0],
    [0, 0.5],
    [0, MOST],
    [2, 1],
  ];
  const { centers } = kmeans(points, {
    init: [
      [5.2, 1.1],
      [6.3, 1.6],
    ],
    standardize: true,
  });
  expect(Math.max(...centers.flat()) / MOST).toBeCloseTo(1, 12);
});

test("an interval that overflows elsewhere is a point at the origin it is held to", () => {
  const fit = polyfit([1, 2, 3], [MOST, -MOST, MOST], { degree: 1, intercept: false });
  expect(fit.interval(0)).toEqual({ lower: 0, upper: 0 });
});

test("answer keeps the fields that a decision inherits", () => {
  const decision = Object.create({ name: "Lunch", alternatives: ["soup", "salad"] });
  expect(answer(decision, { path: ["Lunch"], a: "soup", b: "salad" }, 3)).toEqual({
    name: "Lunch",
    alternatives: ["soup", "salad"],
    judgments: [["soup", "salad", 3]],
  });
});

test("saved models whose parts disagree are refused", () => {
  const fit = viaJSON(polyfit([0, 1, 2], [1, 3, 4]));
  expectRefusal(
    () => PolynomialFit.fromJSON({ ...fit, domain: [-1e308, 2] }),
    "INVALID_INPUT",
    "json.domain",
  );
  const saved = viaJSON(apriori([["a", "b"], ["a", "b"], ["c"]]).rules);
  saved.rules[0].consequent = saved.rules[0].antecedent;
  expectRefusal(() => Rules.fromJSON(saved), "INVALID_INPUT", "outside the antecedent");
});
