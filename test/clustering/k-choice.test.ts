import { describe, expect, test } from "vitest";
import { kmeans } from "../../src/index.js";
import {
  embeddings,
  FINDABLE_SETS,
  findsEveryCluster,
  KNOWN_SETS,
  knownSet,
  labelledSet,
  NOISES,
  TIED,
  tiedSet,
} from "../support/clusters.js";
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

describe.each(Object.keys(TIED))("%s, in 1 to 6 columns,", (kind) => {
  test("give the planted k in 9 of 10 sets", () => {
    const sets = times(20, (set) => tiedSet(kind, set, true));
    expect(sets.filter(({ points, k }) => kmeans(points).k === k).length).toBeGreaterThanOrEqual(
      18,
    );
  });

  test("are not called clustered without groups in 9 of 10 sets, and get a small k", () => {
    const found = times(20, (set) => kmeans(tiedSet(kind, set, false).points));
    expect(found.filter(({ clustered }) => clustered).length).toBeLessThanOrEqual(2);
    expect(Math.max(...found.map(({ k }) => k))).toBeLessThanOrEqual(10);
  });
});

test("one column of noise has no groups, and gets a small k", () => {
  const found = times(10, (seed) => kmeans(times(2000, draws(seed).normal)));
  expect(found.filter(({ clustered, k }) => clustered || k > 10).length).toBeLessThanOrEqual(1);
});

test("clear groups within groups are all found", () => {
  const { normal } = draws(1);
  const corner = (i) => [i % 3 === 1 ? 1 : 0, i % 3 === 2 ? 1 : 0];
  const points = times(1800, (i) =>
    corner(i).map((value, j) => 100 * value + 12 * corner(Math.floor(i / 3))[j] + normal()),
  );
  expect(kmeans(points)).toMatchObject({ k: 9, clustered: true });
});

test.each([
  [930, 70, 1],
  [980, 20, 2],
  [300, 6, 2],
])("%i rows and %i far ones in %i columns are two groups", (many, few, columns) => {
  const { normal } = draws(1);
  const points = times(many + few, (i) => times(columns, () => normal() + (i < many ? 0 : 50)));
  expect(kmeans(points)).toMatchObject({ sizes: [many, few], clustered: true });
});

test.each([{ maxK: 3 }, { minK: 6 }])(
  "%j bounds k, but does not hide that there are groups",
  (range) => {
    const { k, clustered } = kmeans(grid(4, 200, draws(1)), range);
    expect([clustered, k >= (range.minK ?? 2), k <= (range.maxK ?? k)]).toEqual([true, true, true]);
  },
);

test.each([
  [12, 9],
  [15, 8],
  [12, 4],
])("%i clear groups of only %i rows are found", (k, size) => {
  expect(kmeans(grid(k, k * size, draws(1)))).toMatchObject({ k, clustered: true });
});

test.each([2, 3, 10])(
  "noise with every row %i times has no groups, and groups keep theirs",
  (copies) => {
    const copied = (points) => times(copies, () => points).flat();
    const found = times(10, (seed) => kmeans(copied(draws(seed).blobs(100, 2, 1, 0))));
    expect(found.filter(({ clustered, k }) => clustered || k > 10).length).toBeLessThanOrEqual(1);
    expect(kmeans(copied(grid(4, 100, draws(1))))).toMatchObject({ k: 4, clustered: true });
  },
);

test("embeddings give their 40 topics, however unequal", () => {
  const { points, centers } = embeddings(1);
  const planted = kmeans(points, { init: centers, metric: "cosine" }).inertia;
  for (const k of ["auto", 40]) {
    const found = kmeans(points, { k, metric: "cosine" });
    expectNear([found.k, found.inertia / planted], [40, 1], 1e-6);
  }
}, 60_000);

describe.skipIf(noData)("on public data", () => {
  test("the true k is found on 20 of the 23 sets whose classes k-means can find", () => {
    const missed = FINDABLE_SETS.filter((path) => {
      const { points, standardize, k } = labelledSet(path);
      return kmeans(points, { standardize }).k !== k;
    });
    expect(missed.length, missed.join()).toBeLessThanOrEqual(3);
  });

  test.each(KNOWN_SETS)("%s is called clustered, at its true k", (name) => {
    const { points, centroids } = knownSet(name);
    expect(kmeans(points)).toMatchObject({
      clustered: true,
      k: centroids.length,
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
