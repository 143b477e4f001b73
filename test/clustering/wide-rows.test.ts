// From 192 columns and 8 centres a run keeps bounds. From 64 centres and 2,000 rows it adds sketches.
import { expect, test } from "vitest";
import { kmeans } from "../../src/index.js";
import { meanOf, nearest } from "../references/clustering.js";
import { expectNear, forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

/** Rows near a few directions. */
function steep({ blobs, normal }, rows, columns, noise = 0.2) {
  const axes = times(columns, () => times(6, normal));
  return blobs(rows, 6, 9, 2).map((point) =>
    axes.map((axis) => axis.reduce((sum, share, j) => sum + share * point[j], noise * normal())),
  );
}

const SHAPES = {
  "a steep spectrum": steep,
  "few dimensions exactly": (random, rows, columns) => steep(random, rows, columns, 0),
  "a flat spectrum": ({ blobs }, rows, columns) => blobs(rows, columns, 20, 0.3),
  ties: ({ below }, rows, columns) =>
    times(rows, () => times(columns, (j) => (j < 9 ? below(2) : 0))),
  "heavy tails": (random, rows, columns) =>
    steep(random, rows, columns).map((point) => {
      const size = random.normal() / random.normal();
      return point.map((value) => value * size);
    }),
  "tight groups far apart": (random, rows, columns) =>
    steep(random, rows, columns).map((point, i) => point.map((value) => value + 1e6 * (i % 3))),
};

const distinct = (points) => [...new Map(points.map((point) => [String(point), point])).values()];

test.each(Object.keys(SHAPES))(
  "with %s, every iteration gives a full search's labels",
  (shape) => {
    const sizes = [
      [300, 192, 8],
      [333, 197, 33],
      [2003, 193, 65],
    ];
    for (const [rows, columns, k] of sizes) {
      const points = SHAPES[shape](draws(k), rows, columns);
      const init = distinct(points.slice(0, 4 * k)).slice(0, k);
      for (const maxIterations of [1, 2, 5, 300]) {
        const found = kmeans(points, { init, maxIterations });
        expect([...found.labels]).toEqual(points.map((point) => nearest(point, found.centers)));
        expect(found.predict(points)).toEqual(found.labels);
        if (!found.converged) continue;
        const members = points.filter((_, i) => found.labels[i] === 0);
        expectNear(found.centers[0], meanOf(members), 1e-7);
      }
    }
  },
  60_000,
);

test("the search that breathes among wide rows ends on a full search's labels, below its start", () => {
  const points = steep(draws(1), 2000, 192);
  const [found, plain] = [true, false].map((refine) => kmeans(points, { k: 130, refine }));
  expect([...found.labels]).toEqual(points.map((point) => nearest(point, found.centers)));
  expect(found.inertia).toBeLessThan(0.995 * plain.inertia);
});

test("a table of far more columns than rows gets the candidates of its narrow twin", () => {
  forSeeds(6, ({ blobs, pick }) => {
    const narrow = blobs(60, 40, 4, 2);
    const metric = pick(["euclidean", "cosine"]);
    const wide = narrow.map((point) => times(400, (j) => point[j % 40] / Math.sqrt(10)));
    const [ours, theirs] = [wide, narrow].map((points) =>
      kmeans([...points, points[0]], { metric }),
    );
    expect([ours.k, ours.clustered, ours.labels]).toEqual([4, true, theirs.labels]);
    expectNear(ours.candidates[2].silhouette, theirs.candidates[2].silhouette, 1e-6);
    expectNear(ours.candidates[2].inertia / theirs.inertia, 1, 1e-6);
  });
});

test("directions that only rounding parts, or nearly so, still get a k", () => {
  const close = times(4, (i) => times(12, (j) => 1 + (i === j ? 1e-7 : 0)));
  expect(kmeans(close, { metric: "cosine" }).k).toBeGreaterThanOrEqual(2);
  forSeeds(30, ({ blobs, uniform }) => {
    const directions = blobs(7, 250, 1, 0);
    const points = times(30, (i) =>
      directions[i % 7].map(
        (
          (size) => (value) =>
            size * value
        )(uniform()),
      ),
    );
    expect(kmeans(points, { metric: "cosine" }).k).toBe(7);
  });
});
