import { expect, test } from "vitest";
import { Regression, regress } from "../../src/index.js";
import { viaJSON } from "../support/expectations.js";
import { times } from "../support/random.js";
import { mutateText, someOf } from "./mutation.js";
import { expectWithin, fuzz } from "./outcome.js";

function drawCall(random) {
  const { below, normal, pick, uniform } = random;
  const rows = times(9 + below(12), (i) => ({
    a: normal(),
    b: normal(),
    kind: "pq"[i % 2],
    y: normal(),
  }));
  const options = someOf(
    { degree: 2, weights: rows.map(uniform), intercept: false, missing: "drop" },
    random,
  );
  const points = rows.map(({ a, b }) => [a, b]);
  return pick([
    [rows, { features: pick([["a", "kind", "b"], ["kind"], ["b"]]), y: "y", ...options }],
    [points, rows.map(({ y }) => y), options],
  ]);
}

function tryMethods(model, random, tryCall) {
  const record = { a: 0.5, b: 2, kind: "q" };
  const data = model.features ? random.pick([record, [record, record]]) : [[0.5, 2]];
  expect(model.toString()).not.toMatch(/NaN|undefined/);
  tryCall((data) => model.predict(data), [data]);
  const band = someOf({ level: 0.9, kind: "prediction" }, random);
  tryCall((data, options) => model.interval(data, options), [data, band]);
}

test("regress and the methods of its model answer or refuse", () => {
  fuzz(1200, (random, tryCall) => {
    tryCall(regress, drawCall(random), (model) => {
      expect(model.coefficients).toHaveLength(model.terms.length);
      expectWithin([model.r2, ...(model.pValues ?? [])], 0, 1);
      expectWithin([model.rss, ...(model.standardErrors ?? [])], 0, Infinity);
      expect(Regression.fromJSON(JSON.stringify(model)).coefficients).toEqual(model.coefficients);
      tryMethods(model, random, tryCall);
    });
  });
});

test("a spoilt saved regression is refused, or opens as one that works", () => {
  fuzz(1200, (random, tryCall) => {
    const saved = viaJSON(regress(...drawCall(random)));
    const check = (model) => tryMethods(model, random, tryCall);
    if (random.below(4)) tryCall(Regression.fromJSON, [saved], check);
    else tryCall(Regression.fromJSON, [JSON.stringify(saved)], check, mutateText);
  });
});
