import { expect, test } from "vitest";
import { kmeans } from "../../src/index.js";
import { meanOf, plainLloyd } from "../references/clustering.js";
import { expectNear, forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

function expectPlain(points, init, maxIterations = 300) {
  const plain = plainLloyd(points, init, maxIterations);
  const fast = kmeans(points, { init, maxIterations });
  expect([...fast.labels]).toEqual(plain.labels);
  expect(fast.iterations).toBe(plain.iterations);
  expectNear(fast.inertia, plain.inertia, 1e-9 * plain.inertia);
}

const distinct = (points) => [...new Map(points.map((point) => [String(point), point])).values()];

// Around the tile of 8 points and the range of 4,096.
test.each([5, 7, 8, 9, 15, 16, 17, 4095, 4096, 4097, 8195])(
  "%i rows get plain Lloyd's labels",
  (rows) => {
    const points = draws(rows).blobs(rows, 3, 4, 1.5);
    expectPlain(points, points.slice(0, 5));
  },
);

// Around the pair of 16-bit columns and the vectors of 2, 4 and 8.
test.each([1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 33, 130])(
  "%i columns get plain Lloyd's labels",
  (columns) => {
    const points = draws(columns).blobs(300, columns, 4, 1);
    expectPlain(points, points.slice(0, 6));
  },
);

// Around the group of 4 centres and the bits of a centre's index.
test.each([1, 2, 3, 4, 5, 8, 9, 16, 17, 33, 257, 400])("k = %i gets plain Lloyd's labels", (k) => {
  const points = draws(k).blobs(400, 2, 4, 1);
  expectPlain(points, points.slice(0, k));
});

test("thousands of centres, among which every row is a close call, get plain Lloyd's labels", () => {
  const points = draws(1).blobs(5000, 2, 1, 0);
  expectPlain(points, points.slice(0, 4100), 1);
});

// These are wide and large enough for tiles to be screened against neighbouring centres only.
test.each([
  ["separate groups", (value) => value, 4],
  ["one cloud", (value) => value, 0],
  ["ties", Math.round, 1],
  ["heavy tails", (value) => value ** 5, 2],
])("with %s, ruling out far centres changes no label", (_, shape, spread) => {
  forSeeds(4, ({ blobs, pick }) => {
    const [k, columns] = pick([
      [13, 16],
      [30, 7],
      [70, 3],
    ]);
    const points = blobs(20 * k, columns, k >> 1, spread).map((point) => point.map(shape));
    expectPlain(points, distinct(points).slice(0, k));
  });
});

test("a far point that passes through a cluster costs its mean no digits", () => {
  const points = [...draws(1).blobs(50, 1, 1, 0), [1e25], [1.6e25]];
  const init = [[0], [2.1e25]];
  expect(kmeans(points, { init, maxIterations: 1 }).centers[0][0]).toBeGreaterThan(1e23);
  expectNear(kmeans(points, { init }).centers[0], meanOf(points.slice(0, 50)));
});

test("a run cut short by maxIterations still ends on an assignment", () => {
  const points = draws(1).blobs(2000, 2, 1, 0);
  expectPlain(points, points.slice(0, 20), 3);
  expect(kmeans(points, { init: points.slice(0, 20), maxIterations: 3 }).converged).toBe(false);
});

test.each([
  [
    "duplicates and ties",
    ({ below }) =>
      () =>
        below(4),
  ],
  [
    "an offset of 1e12",
    ({ normal }) =>
      () =>
        1e12 + normal(),
  ],
  [
    "a scale of 1e-100",
    ({ normal }) =>
      () =>
        1e-100 * normal(),
  ],
  [
    "a scale of 1e100",
    ({ normal }) =>
      () =>
        1e100 * normal(),
  ],
  [
    "one point far from the others",
    ({ normal }) =>
      (i) =>
        i === 3 ? 1e30 : normal(),
  ],
  [
    "heavy tails",
    ({ normal }) =>
      () =>
        normal() / normal() ** 3,
  ],
  [
    "tight groups far apart",
    ({ normal, below }) =>
      () =>
        1e7 * below(2) + normal(),
  ],
  [
    "mostly one value",
    ({ normal, below }) =>
      () =>
        below(50) ? 0 : normal(),
  ],
])("with %s, skipping and screening change no label", (_, coordinates) => {
  forSeeds(40, (random) => {
    const { below, pick, shuffled } = random;
    const coordinate = coordinates(random);
    const columns = pick([1, 2, 3]);
    const points = times(5 + below(300), (i) => times(columns, () => coordinate(i)));
    const places = shuffled(distinct(points));
    const k = pick([1, places.length, 1 + below(12), 1 + below(12)]);
    // Repeated and remote starting centres leave clusters empty.
    const start = (place) => pick([place, place, place, places[0], place.map((v) => 1e6 * v)]);
    expectPlain(points, places.slice(0, Math.min(k, 60)).map(start));
  });
});

test("equal points that are left in a cluster have an exact mean", () => {
  forSeeds(50, ({ uniform, below }) => {
    const value = uniform();
    // The first row is the cluster's first member, and the first to leave it.
    const points = [value + 3 + uniform(), ...times(2 + below(30), () => value), value + 5];
    expect(kmeans(points, { init: [value + 3, value + 6] }).centers[0]).toEqual([value]);
  });
});

test("a column in which a cluster's last members agree has that exact mean", () => {
  const points = [
    [4, 0.4],
    [1, 0],
    [3, 0],
    [13, 0],
    [18, 0],
  ];
  expect(kmeans(points, { init: points.slice(0, 2) }).centers[0]).toEqual([15.5, 0]);
});

test("a heavy point that passes through a cluster costs its mean no digits", () => {
  // The first 6 drags the light points' centre to just short of itself, and then joins its twin.
  const light = draws(1).blobs(50, 1, 1, 0);
  const points = [...light, [6], [6 + 1e-12]];
  const weights = [...light.map(() => 1), 1e12, 1e12];
  const init = [[5], [7 + 1e-12]];
  expect(kmeans(points, { init, weights, maxIterations: 1 }).centers[0][0]).toBeCloseTo(6);
  expectNear(kmeans(points, { init, weights }).centers[0], meanOf(light));
});
