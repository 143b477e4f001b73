import { expect, test } from "vitest";
import * as promised from "../../src/async/index.js";
import * as quern from "../../src/index.js";
import { draws } from "../support/random.js";

test("typed arrays of every kind are copied as they are", async () => {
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
