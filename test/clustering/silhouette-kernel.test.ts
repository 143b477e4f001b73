import { expect, test } from "vitest";
import { kmeans, silhouette } from "../../src/index.js";
import { plainSilhouette } from "../references/clustering.js";
import { expectNear, forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

const expectPlain = (points, labels) =>
  expectNear(silhouette(points, labels).samples, plainSilhouette(points, [...labels]));

// Around the block of 8 points and the range of 256.
test.each([3, 4, 7, 8, 9, 15, 16, 17, 31, 32, 33, 255, 256, 257, 1025])(
  "%i rows match the definition",
  (rows) => {
    const points = draws(rows).blobs(rows, 3, 2, 2);
    expectPlain(
      points,
      times(rows, (i) => i % 2),
    );
  },
);

test.each([1, 2, 3, 4, 5, 8, 15, 16, 17, 40])(
  "in %i columns, ruling clusters out changes no score",
  (columns) => {
    for (const spread of [0, 2]) {
      const points = draws(columns).blobs(900, columns, 4, spread);
      expectPlain(points, kmeans(points, { init: points.slice(0, 5) }).labels);
    }
  },
);

test("nor does it with skewed, nested, tiny and coinciding clusters", () => {
  forSeeds(60, ({ normal, below, pick }) => {
    const columns = pick([1, 2, 5]);
    const clusters = times(2 + below(7), () => {
      const center = times(columns, () => pick([0, 1, 5]) * normal());
      const width = pick([0, 1e-9, 1, 1, 10]);
      const shape = pick([normal, () => Math.exp(2 * normal()), () => below(2)]);
      return times(pick([1, 2, 17, 80, 120]), () => center.map((v) => v + width * shape()));
    });
    clusters[0].push(clusters[1][0]);
    expectPlain(
      clusters.flat(),
      clusters.flatMap((members, label) => members.map(() => label)),
    );
  });
});

test("scores do not depend on the scale or the offset", () => {
  const points = draws(1)
    .blobs(500, 2, 5, 3)
    .map((point) => point.map((v) => Math.round(64 * v)));
  const { labels } = kmeans(points, { k: 5 });
  const { samples } = silhouette(points, labels);
  for (const move of [(v) => v + 1e14, (v) => v * 2 ** -1000, (v) => v * 2 ** 1000]) {
    expect(
      silhouette(
        points.map((point) => point.map(move)),
        labels,
      ).samples,
    ).toEqual(samples);
  }
});
