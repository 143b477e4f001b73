import { expect, test } from "vitest";
import { kmeans } from "../../src/index.js";
import { meanOf } from "../references/clustering.js";
import { expectNear, forSeeds } from "../support/expectations.js";

test("spreads are each cluster's weighted standard deviations, in input units", () => {
  forSeeds(30, ({ blobs, pick, uniform }) => {
    const rows = pick([20, 300, 9000]);
    const points = blobs(rows, pick([1, 2, 5]), 3, 4).map((point) =>
      point.map((v, j) => 1e6 + v * (1 + j)),
    );
    const weights = pick([undefined, points.map(() => 0.1 + uniform())]);
    const { labels, spreads } = kmeans(points, { k: 3, weights, standardize: pick([true, false]) });
    for (const [cluster, spread] of spreads.entries()) {
      const [members, own] = [points, weights].map((list) =>
        list?.filter((_, i) => labels[i] === cluster),
      );
      const mean = meanOf(members, own);
      const squares = members.map((point) => point.map((value, j) => (value - mean[j]) ** 2));
      expectNear(spread, meanOf(squares, own).map(Math.sqrt), 1e-8);
    }
  });
});

test("breaks lie halfway between neighbouring centres, in one column only", () => {
  expect(kmeans([30, 1, 31, 10, 2, 11], { k: 3 }).breaks).toEqual([6, 20.5]);
  expect(kmeans([1, 2], { k: 1 }).breaks).toEqual([]);
  expect(
    kmeans(
      [
        [1, 2],
        [3, 4],
      ],
      { k: 2 },
    ).breaks,
  ).toBeNull();
});
