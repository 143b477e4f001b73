import { expect, test } from "vitest";
import { standardize } from "../../src/index.js";
import { melons } from "../support/data.js";
import { expectNear, viaJSON } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

test("z-scores use the sample standard deviation", () => {
  expectNear(standardize(melons()).data.subarray(0, 2), [1.031876, 1.403363], 5e-7);
});

test("a constant column stays 0, and so does a single row", () => {
  expect(
    viaJSON(
      standardize([
        [1, 0.1],
        [2, 0.1],
        [3, 0.1],
      ]),
    ),
  ).toEqual({ data: [-1, 0, 0, 0, 1, 0], columns: 2, mean: [2, 0.1], scale: [1, 1] });
  expect([...standardize([{ a: 5 }], { features: ["a"] }).data]).toEqual([0]);
});

test("no column's scale or offset costs digits", () => {
  const { below } = draws(1);
  const { data } = standardize(
    times(9000, () => below(100)).map((v) => [v, v + 1e15, v * 1e-300, v * 1e300]),
  );
  expectNear(
    data,
    data.map((_, at) => data[at - (at % 4)]),
  );
});
