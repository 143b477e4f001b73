import { describe, expect, test } from "vitest";
import { kmeans } from "../../src/index.js";
import { findsEveryCluster, KNOWN_SETS, knownSet, NOISES } from "../support/clusters.js";
import { melons, noData } from "../support/data.js";
import { expectNear } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

const grid = (count, rows, { normal }) =>
  times(rows, (i) => [
    20 * ((i % count) % 4) + normal(),
    20 * Math.floor((i % count) / 4) + normal(),
  ]);

test("the melons make 4 clusters, for every seed", () => {
  expect(new Set(times(20, (seed) => kmeans(melons(), { standardize: true, seed }).k))).toEqual(
    new Set([4]),
  );
  const { candidates, sampleSize } = kmeans(melons(), { standardize: true });
  expect([candidates.map(({ k }) => k), sampleSize]).toEqual([[2, 3, 4, 5, 6, 7, 8, 9, 10], null]);
  expectNear(
    [candidates[2].inertia, candidates[2].silhouette],
    [11.898267926639, 0.460307922347],
    5e-13,
  );
});

test("three pairs make 3 clusters, with the table of every k", () => {
  const { k, candidates } = kmeans([0, 1, 10, 11, 30, 31], { maxK: 4 });
  expect([k, ...candidates.map(({ inertia }) => inertia)]).toEqual([3, 101.5, 1.5, 1]);
  expectNear([candidates[0].silhouette, candidates[1].silhouette], [0.792045, 0.916489], 5e-7);
  expect(candidates[2].silhouette).toBeLessThanOrEqual(0.6148045);
});

test("the ladder finds a k beyond 10, and minK and maxK bound it", () => {
  const points = grid(17, 850, draws(1));
  expect(kmeans(points)).toMatchObject({ k: 17, clustered: true });
  expect(kmeans(points, { minK: 20, maxK: 23 }).candidates.map(({ k }) => k)).toEqual([
    20, 21, 22, 23,
  ]);
});

test.each([600, 40_000])(
  "among %i rows a stray gets a centre of its own and does not sway k",
  (rows) => {
    const found = kmeans([...grid(6, rows, draws(1)), [50_000, 0]]);
    expect([found.k, found.sizes[6], found.sampleSize === null]).toEqual([7, 1, rows === 600]);
    expect(found.candidates[0]).toMatchObject({ k: 2, silhouette: 0 });
  },
);

test.each([3, 4, 5])("a clump of %i strays sways neither k nor the verdict", (count) => {
  const points = [...times(300, (i) => (i % 3) * 10 + i / 300), ...times(count, (i) => 1000 + i)];
  expect(kmeans(points)).toMatchObject({ sizes: [100, 100, 100, count], clustered: true });
});

test("a weighted silhouette leaves out a point's own weight, so weights alone make no groups", () => {
  const { uniform } = draws(1);
  const [points, weights] = [
    [0, 1, 10, 12],
    [1, 3, 2, 2],
  ];
  const scores = [1 - 1 / 11, 1 - 1 / 10, 1 - 2 / 9.25, 1 - 2 / 11.25];
  expectNear(
    kmeans(points, { weights, maxK: 2 }).candidates[0].silhouette,
    scores.reduce((sum, score, i) => sum + (score * weights[i]) / 8, 0),
  );
  expect(kmeans([0, 1, 10, 11, 30, 31], { weights: [1, 1, 1, 1, 1, 0.5] }).k).toBe(3);
  for (const rows of [100, 100, 7000]) {
    expect(
      kmeans(
        times(rows, () => [uniform(), uniform()]),
        { weights: times(rows, uniform) },
      ).clustered,
    ).toBe(false);
  }
});

test("weights count in the choice", () => {
  const points = grid(4, 400, draws(1));
  expect(kmeans(points, { weights: points.map((_, i) => (i % 4 < 3 ? 1 : 1e-9)) }).k).toBe(3);
});

test.each(Object.keys(NOISES))("%s noise is not called clustered in 9 of 10 sets", (name) => {
  const verdicts = times(20, (set) => {
    const random = draws(1000 + set);
    return kmeans(
      times(set % 2 ? 100 : 400, () => times(2 + (set % 5), () => NOISES[name](random))),
    ).clustered;
  });
  expect(verdicts.filter(Boolean).length).toBeLessThanOrEqual(2);
});

test("nor is one long cloud, though it splits well", () => {
  const { normal } = draws(1);
  const { clustered, candidates } = kmeans(
    times(600, normal).map((t) => [t + 0.1 * normal(), t + 0.1 * normal()]),
  );
  expect([clustered, candidates[0].silhouette > 0.5]).toEqual([false, true]);
});

describe.skipIf(noData)("on public data", () => {
  test.each(KNOWN_SETS)("%s is called clustered, at its true k", (name) => {
    const { points, centroids } = knownSet(name);
    // Unbalance's three large groups against its five small ones have the best silhouette.
    expect(kmeans(points)).toMatchObject({
      clustered: true,
      k: name === "unbalance" ? 2 : centroids.length,
    });
  });

  test("the groups of s1 survive a row that is mistyped a thousandfold", () => {
    const { points, centroids } = knownSet("s1");
    points[777][0] *= 1000;
    const { centers, sizes } = kmeans(points);
    expect(
      findsEveryCluster(
        centers.filter((_, c) => sizes[c] > 1),
        centroids,
      ),
    ).toBe(true);
  });
});
