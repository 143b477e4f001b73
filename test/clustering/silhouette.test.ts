import { expect, test } from "vitest";
import { kmeans, silhouette } from "../../src/index.js";
import { METRICS, plainSilhouette } from "../references/clustering.js";
import { dataNumbers, melons, noData } from "../support/data.js";
import { expectNear, expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";
import { times } from "../support/random.js";

test("a worse optimum of the melons has its known samples", () => {
  const labels = [..."112320202000223220002133313313"].map(Number);
  const { score, samples } = silhouette(melons(), labels);
  expectNear(score, 0.45794963065432653, 1e-15);
  expectNear(
    samples.subarray(0, 7),
    [0.65104246, 0.64242975, 0.24242421, 0.00209483, 0.2896085, 0.35932184, -0.07995893],
    5e-9,
  );
});

test.each([
  [0, 7],
  ["b", "a"],
  [1, "1"],
])("the labels %j and %j name two clusters, and a lone point scores 0", (first, second) => {
  const found = viaJSON(silhouette([0, 1, 5], [first, first, second]));
  expectNear([...found.samples, found.score], [0.8, 0.75, 0, 1.55 / 3]);
  expect(found.clusters).toContainEqual({
    label: first,
    size: 2,
    score: expect.closeTo(0.775, 12),
  });
  expect([found.exact, found.clusters.length]).toEqual([true, 2]);
});

test.each(Object.keys(METRICS))("the %s metric matches its definition", (metric) => {
  forSeeds(25, ({ blobs, pick, below }) => {
    const points = blobs(pick([9, 70, 300]), pick([2, 3, 7, 20]), 4, pick([0, 3]));
    const labels = pick([
      times(points.length, (i) => (i < 2 ? i : below(5))),
      [...kmeans(points, { k: 4 }).labels],
    ]);
    expectNear(
      silhouette(points, labels, { metric }).samples,
      plainSilhouette(points, labels, METRICS[metric]),
      1e-9,
    );
  });
});

test("records are standardised by default, as in kmeans", () => {
  const records = melons().map(([density, sugar]) => ({ density, sugar }));
  const features = ["density", "sugar"];
  expectNear(
    silhouette(records, kmeans(records, { k: 4, features }).labels, { features }).score,
    0.460307922347,
    5e-13,
  );
});

test("100,000 points are scored exactly, or by a seeded sample that says so", () => {
  const x = Float64Array.from({ length: 100_000 }, (_, i) => i);
  const labels = Uint8Array.from(x, (value) => Number(value < 50_000));
  const exact = silhouette(x, labels);
  expectNear(exact.samples[0], 1 - 25_000 / 74_999.5);
  const sampled = silhouette(x, labels, { sample: 2000 });
  expectNear(sampled.score, exact.score, 0.02);
  expect([exact.exact, sampled.exact]).toEqual([true, false]);
  const pick = (list) => Array.from(sampled.rows, (row) => list[row]);
  expectNear(sampled.samples, silhouette(pick(x), pick(labels)).samples);
  expect(silhouette(x, labels, { sample: 2000, seed: 0 }).score).toBe(sampled.score);
  expect(silhouette(x, labels, { sample: 2000, seed: 1 }).score).not.toBe(sampled.score);
});

test.each([
  [[0, 0, 0], "1 cluster"],
  [[0, 1, 2], "3 clusters for 3 points"],
  [[0, 1], "labels has 2 values"],
  [[0, NaN, 1], "labels[1] is NaN"],
  [[0, {}, 1], "labels[1] is an object"],
])("the labels %j are refused", (labels, message) => {
  expectRefusal(() => silhouette([0, 1, 5], labels), "INVALID_INPUT", message);
});

test.skipIf(noData)("the 26 clusters of the letters are scored as the definition says", () => {
  const points = dataNumbers("clusters/letter.txt");
  const { labels, sizes } = kmeans(points, { k: 26 });
  const { samples, clusters } = silhouette(points, labels);
  expectNear(
    samples.filter((_, i) => i % 500 === 0),
    plainSilhouette(points, [...labels], undefined, 500),
  );
  expect(clusters.map(({ size }) => size)).toEqual(sizes);
});

test("with missing rows dropped, it scores the labels that kmeans gave for the same call", () => {
  const points = [0, 1, null, 10, 12];
  const { labels } = kmeans(points, { k: 2, missing: "drop" });
  const found = silhouette(points, labels, { missing: "drop" });
  const complete = silhouette([0, 1, 10, 12], [0, 0, 1, 1]);
  expect([found.score, found.clusters]).toEqual([complete.score, complete.clusters]);
  expect([found.samples, [...found.rows]]).toEqual([complete.samples, [0, 1, 3, 4]]);
});
