import { expect, test } from "vitest";
import { buffersOf, copiesOf, keepSpares } from "../../src/async/copies.js";
import * as promised from "../../src/async/index.js";
import { columnOf } from "../../src/data/source.js";
import * as quern from "../../src/index.js";
import { draws } from "../support/random.js";

test("a spare buffer serves one copy, and none that is larger or far smaller", () => {
  const spare = new ArrayBuffer(64);
  keepSpares([spare]);
  const takes = (length) =>
    buffersOf(copiesOf([columnOf("x", new Float64Array(length))], Error))[0] === spare;
  expect([9, 3, 5, 5].map(takes)).toEqual([false, false, true, false]);
});

test("calls that reuse a buffer see none of its old values, and leave earlier results alone", async () => {
  const { uniform } = draws(1);
  const inputs = [
    new Float64Array(1000).map(uniform),
    new Float64Array(700).map(uniform),
    new Float32Array(1300).map(uniform),
    new Uint8Array(5001).map(() => 255 * uniform()),
  ];
  const calls = [
    (api, values) => api.standardize(values),
    (api, values) => api.kmeans(values, { k: 3 }),
    (api, values) => api.polyfit(values, values.toReversed(), { degree: 2 }),
  ];
  for (const call of calls) {
    const results = [];
    for (const values of inputs) results.push(await call(promised, values));
    expect(JSON.stringify(results)).toBe(JSON.stringify(inputs.map((own) => call(quern, own))));
  }
});
