import { expect, test } from "vitest";
import { kmeans, silhouette } from "../../src/index.js";
import { haversine, plainSilhouette } from "../references/clustering.js";
import { expectNear, expectRefusal } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

const { normal } = draws(1);
const wrapped = (longitude) => ((longitude + 540) % 360) - 180;

/** Around Fiji, which the date line cuts, around Samoa, and around the North Pole. */
const places = times(
  300,
  (i) =>
    [
      [-17 + normal() / 2, wrapped(180 + normal() / 2)],
      [-14 + normal() / 2, -172 + normal() / 2],
      [89 + normal() / 10, wrapped(90 * normal())],
    ][i % 3],
);

test("places on both sides of the date line, or of a pole, are neighbours", () => {
  const { labels, centers, spreads } = kmeans(places, { k: 3, metric: "haversine" });
  expect([...labels]).toEqual(places.map((_, i) => i % 3));
  expect(haversine(centers[0], [-17, 180])).toBeLessThan(20);
  expectNear(spreads[0], [0.5, 0.5], 0.1);
});

test("distances, the inertia and the silhouette are of kilometres along the globe", () => {
  const found = kmeans(places, { k: 3, metric: "haversine" });
  const arcs = places.map((place, i) => haversine(place, found.centers[i % 3]));
  expectNear(found.nearest(places).distances, arcs, 1e-8);
  expectNear(found.inertia / Math.hypot(...arcs) ** 2, 1, 1e-9);
  expectNear(
    silhouette(places, found.labels, { metric: "haversine" }).samples,
    plainSilhouette(places, [...found.labels], haversine),
    1e-9,
  );
});

test.each([
  ["lat", "lon"],
  ["Latitude", "Longitude"],
  ["lat", "lng"],
])("records with %s and %s are places, in either order", (north, east) => {
  const records = places.map(([latitude, longitude]) => ({ [north]: latitude, [east]: longitude }));
  const { centers } = kmeans(places, { k: 3, metric: "haversine" });
  expect(kmeans(records, { k: 3, features: [north, east] })).toMatchObject({
    metric: "haversine",
    centers,
  });
  const turned = kmeans(records, { k: 3, features: [east, north] });
  expect(turned.centers).toEqual(centers.map((center) => center.toReversed()));
  expect(turned.predict(records)).toEqual(turned.labels);
});

test("what is not a place is refused", () => {
  const metric = "haversine";
  expectRefusal(
    () =>
      kmeans(
        [
          [1, 2],
          [91, 2],
        ],
        { metric },
      ),
    "INVALID_INPUT",
    "row 1",
    "latitude within 90",
  );
  expectRefusal(() => kmeans([1, 2, 3], { metric }), "INVALID_INPUT", "1 column");
  expectRefusal(
    () => kmeans(places, { metric, standardize: true }),
    "INVALID_OPTION",
    "standardize",
  );
});
