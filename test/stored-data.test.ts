// Files of each released format. They are never rewritten: every later version must open them.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ahp, Clustering, PolynomialFit, Rules } from "../src/index.js";
import { expectNear, viaJSON } from "./support/expectations.js";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), "utf8");

test.each([
  ["fit-1", PolynomialFit],
  ["fit-2", PolynomialFit],
  ["clustering-1", Clustering],
  ["clustering-2", Clustering],
  ["rules-1", Rules],
  ["rules-2", Rules],
])("%s opens whole", (name, Model) => {
  const { version: _, ...fields } = JSON.parse(fixture(name));
  expect(viaJSON(Model.fromJSON(fixture(name)))).toMatchObject(fields);
});

test("a fit of format 1 predicts as it did", () => {
  const fit = PolynomialFit.fromJSON(fixture("fit-1"));
  expect(fit.predict(2030)).toBe(368.2356643356643);
  expect(fit.interval(2030)).toEqual({ lower: 359.78643128350524, upper: 376.68489738782336 });
});

test("a clustering of format 1 predicts as it did", () => {
  const melons = [
    { sugar: 0.1, density: 0.3 },
    { sugar: 0.45, density: 0.7 },
    { sugar: 0.1, density: 0.65 },
  ];
  expect([...Clustering.fromJSON(fixture("clustering-1")).predict(melons)]).toEqual([3, 0, 1]);
});

test("a clustering of places, of format 2, predicts as it did", () => {
  const places = Clustering.fromJSON(fixture("clustering-2"));
  const { labels, distances } = places.nearest([{ lat: -17, lon: 180 }], { top: 2 });
  expect([...labels, ...distances]).toEqual([0, 2, 13.241904661758824, 684.897506872774]);
});

test("rules of format 1 recommend as they did", () => {
  expect(Rules.fromJSON(fixture("rules-1")).recommend([7])).toMatchObject([
    { item: "tea", rule: { confidence: 2 / 3 } },
  ]);
});

test("rules of format 2 recommend by their partners as they did", () => {
  expect(Rules.fromJSON(fixture("rules-2")).recommend([7])).toMatchObject([
    { item: "tea", rule: { antecedent: [7], count: 2, confidence: 2 / 3 } },
  ]);
});

test("a decision file of format 1 ranks as it did", () => {
  const { X, Y, Z } = ahp(JSON.parse(fixture("decision-1"))).scores;
  expectNear([X, Y, Z], [0.3287424732587858, 0.3499127835984414, 0.3213447431427727]);
});
