import { expect, test } from "vitest";
import { kmeans } from "../../src/index.js";
import { dataNumbers, noData } from "../support/data.js";
import { forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

test("the search never ends above its own first start", () => {
  forSeeds(60, ({ blobs, pick, below }) => {
    const points = blobs(pick([40, 400, 3000]), pick([2, 5, 40]), 1 + below(20), pick([0, 1, 5]));
    const options = { k: 2 + below(20), seed: below(100) };
    expect(kmeans(points, options).inertia).toBeLessThanOrEqual(
      (1 + 1e-12) * kmeans(points, { ...options, refine: false }).inertia,
    );
  });
});

test("with more groups than centres in many columns, it beats the best of ten starts", () => {
  const points = draws(1).blobs(4000, 80, 48, 3);
  const starts = times(10, (seed) => kmeans(points, { k: 38, seed, refine: false }).inertia);
  for (const seed of [0, 1, 2])
    expect(kmeans(points, { k: 38, seed }).inertia).toBeLessThan(Math.min(...starts));
});

test.skipIf(noData)("so it does on a table with a few far rows", () => {
  const points = dataNumbers("suite/uci-statlog.txt");
  const starts = times(10, (seed) => kmeans(points, { k: 7, seed, refine: false }).inertia);
  for (const seed of [0, 1, 2])
    expect(kmeans(points, { k: 7, seed }).inertia).toBeLessThan(1.0005 * Math.min(...starts));
});

test.each([Float32Array, Uint8Array])("narrow values give the bits of doubles (%o)", (Narrow) => {
  forSeeds(12, ({ blobs, pick }) => {
    const columns = pick([3, 32, 45]);
    const data = Narrow.from(blobs(1500, columns, 5, 2).flat(), (value) => 100 + 7 * value);
    const options = {
      k: pick(["auto", 7]),
      ...pick([{}, { standardize: true }, { metric: "cosine" }]),
    };
    const [narrow, wide] = [data, Float64Array.from(data)].map((values) => {
      const found = kmeans({ data: values, columns }, options);
      return [found, found.nearest({ data: values, columns }, { top: 2 })];
    });
    expect(narrow).toEqual(wide);
  });
});

test.each([2, 4])(
  "among many rows of %i columns, a far row does not hide a nearer stray",
  (columns) => {
    const points = draws(1).blobs(40_000, columns, 5, 30);
    points.push(
      times(columns, () => 3e3),
      times(columns, () => 1e6),
      times(columns, () => -1e9),
    );
    expect(kmeans(points, { k: 8 }).sizes.slice(5)).toEqual([1, 1, 1]);
  },
);
