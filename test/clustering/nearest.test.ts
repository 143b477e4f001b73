import { expect, test } from "vitest";
import { Clustering, kmeans, standardize } from "../../src/index.js";
import { squaredDistance } from "../references/clustering.js";
import { expectNear, expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

const modelAt = (centers, options = {}) => kmeans(centers, { init: centers, ...options });

const plainNearest = (points, centers, top) =>
  points.flatMap((point) =>
    centers
      .map((center, label) => ({ label, distance: Math.sqrt(squaredDistance(point, center)) }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, top),
  );

// Few rows are measured directly, and more go through the screen in tiles of 8.
test.each([1, 11, 12, 17, 300])(
  "nearest ranks the centres of %i rows as a full search does",
  (rows) => {
    forSeeds(25, ({ blobs, below, pick }) => {
      const [k, columns] = [1 + below(40), pick([1, 2, 3, 9, 40])];
      const shape = pick([(value) => value, (value) => value ** 5]);
      const all = blobs(k + rows, columns, 4, 2).map((point) => point.map(shape));
      const [centers, points, top] = [all.slice(0, k), all.slice(k), pick([1, k, 1 + below(k)])];
      const { labels, distances } = modelAt(centers).nearest(points, { top });
      const plain = plainNearest(points, centers, top);
      expect([...labels]).toEqual(plain.map(({ label }) => label));
      expectNear(
        plain.map(({ distance }, i) => distances[i] / distance),
        plain.map(() => 1),
      );
    });
  },
);

test.each([1, 40])("among %i rows, centres that are equally near come in their order", (rows) => {
  const { labels, distances } = modelAt([4, -4, 0]).nearest(
    times(rows, () => 2),
    { top: 3 },
  );
  expect([...labels.slice(-3), ...distances.slice(-3)]).toEqual([0, 2, 1, 2, 2, 6]);
});

test("a row too far out for squares is still ranked and measured", () => {
  const { labels, distances } = modelAt([0, 1, 2]).nearest([1e200, -1e200], { top: 2 });
  expect([...labels, ...distances]).toEqual([2, 1, 0, 1, 1e200, 1e200, 1e200, 1e200]);
});

test("a dropped row has the label -1 and no distance, and top is at most k", () => {
  const model = modelAt([0, 10]);
  const { labels, distances } = model.nearest([1, null], { top: 2, missing: "drop" });
  expect([...labels, ...distances]).toEqual([0, 1, -1, -1, 1, 9, Number.NaN, Number.NaN]);
  expectRefusal(() => model.nearest([1], { top: 3 }), "INVALID_OPTION", "top");
});

test.each([{}, { standardize: true }, { metric: "cosine" }])(
  "with %j the distances and toSpace agree with the labels and the inertia, also once saved",
  (options) => {
    const points = draws(1)
      .blobs(200, 3, 4, 2)
      .map(([a, b, c]) => [1000 * a, b + 50, c]);
    const found = kmeans(points, { k: 4, ...options });
    const { labels, distances } = found.nearest(points);
    expect(labels).toEqual(found.labels);
    expectNear(Math.hypot(...distances) ** 2 / found.inertia, 1, 1e-9);
    expect(Clustering.fromJSON(viaJSON(found)).nearest(points)).toEqual({ labels, distances });
    const [point, center] = [points[0], found.centers[0]].map((row) => [
      ...found.toSpace([row]).data,
    ]);
    expectNear(Math.sqrt(squaredDistance(point, center)) / distances[0], 1, 1e-9);
  },
);

test("toSpace gives z-scores for a standardised model", () => {
  const points = draws(1).blobs(50, 3, 2, 9);
  expectNear(
    kmeans(points, { k: 2, standardize: true }).toSpace(points).data,
    standardize(points).data,
  );
});
