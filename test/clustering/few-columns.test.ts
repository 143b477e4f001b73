// Large inputs of up to 3 columns are searched by their cells, and labelled by short lists.
import { expect, test } from "vitest";
import { kmeans, standardize } from "../../src/index.js";
import { expectNear, forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

/** A full search, with the inertia and each cluster's size. */
function plainAssignment({ data, columns, stride = columns }, centers) {
  const labels = new Int32Array(Math.ceil(data.length / stride));
  const sizes = centers.map(() => 0);
  let inertia = 0;
  for (let row = 0; row < labels.length; row++) {
    let least = Infinity;
    for (let c = 0; c < centers.length; c++) {
      let sum = 0;
      for (let j = 0; j < columns; j++) sum += (data[row * stride + j] - centers[c][j]) ** 2;
      if (sum < least) [least, labels[row]] = [sum, c];
    }
    sizes[labels[row]]++;
    inertia += least;
  }
  return { labels, sizes, inertia };
}

const firstDifference = (a, b) => a.findIndex((value, i) => value !== b[i]);

const VALUES = {
  "one cloud": ({ normal }) => normal(),
  ties: ({ below }) => below(12),
  "an offset of 1e12": ({ normal }) => 1e12 + normal(),
  "a scale of 1e-100": ({ normal }) => 1e-100 * normal(),
  "heavy tails": ({ normal }) => normal() / normal() ** 3,
  "tight groups far apart": ({ normal, below }) => 1e7 * below(2) + normal(),
  "a constant column": ({ normal }, column) => (column === 1 ? 5 : normal()),
};

test.each(Object.keys(VALUES))("with %s, predict gives a full search's labels", (name) => {
  forSeeds(8, (random) => {
    const columns = random.pick([1, 2, 3]);
    const data = new Float64Array(25_000 * columns).map((_, at) =>
      VALUES[name](random, at % columns),
    );
    const rows = times(random.pick([1, 2, 9, 100]), (i) =>
      data.slice(i * columns, (i + 1) * columns),
    );
    const init = [...new Map(rows.map((row) => [String(row), row])).values()];
    const model = kmeans(init, { init });
    const { labels } = plainAssignment({ data, columns }, model.centers);
    expect(firstDifference(model.predict({ data, columns }), labels)).toBe(-1);
  });
});

test.each(Object.keys(VALUES))("with %s, many rows end near the inertia of a full run", (name) => {
  for (const columns of [2, 3]) {
    const random = draws(columns);
    const data = new Float64Array(210_000 * columns).map((_, at) =>
      VALUES[name](random, at % columns),
    );
    const found = kmeans({ data, columns }, { k: 9 });
    const { labels, sizes, inertia } = plainAssignment({ data, columns }, found.centers);
    expect(firstDifference(found.labels, labels)).toBe(-1);
    expect([found.sizes, [...new Set(labels)]]).toEqual([sizes, times(9, (c) => c)]);
    expectNear(found.inertia / inertia, 1, 1e-9);
    expectNear(
      kmeans({ data, columns }, { init: found.centers, maxIterations: 5 }).inertia / inertia,
      1,
      3e-3,
    );
  }
});

test("a canvas's pixels keep a small patch of another colour, and few colours stay exact", () => {
  const { normal } = draws(1);
  const shade = (at) =>
    at < 1200 ? 250 * Number(at % 4 === 0) : 60 + ((at >> 2) % 500) / 5 + 3 * normal();
  const picture = {
    data: new Uint8ClampedArray(1_000_000).map((_, at) => shade(at)),
    columns: 3,
    stride: 4,
  };
  const found = kmeans(picture, { k: 16 });
  expect([found.centers[0], found.sizes[0]]).toEqual([[250, 0, 0], 300]);
  expect(firstDifference(found.labels, plainAssignment(picture, found.centers).labels)).toBe(-1);
  const logo = { ...picture, data: picture.data.map((_, at) => 50 * ((at >> 2) % 5)) };
  expect(kmeans(logo, { k: 5 }).inertia).toBe(0);
});

test("weights count in the cells, and a tolerance of 0 still runs on the rows to the end", () => {
  const { uniform } = draws(1);
  const points = { data: new Float64Array(420_000).map(uniform), columns: 2 };
  const weights = times(210_000, (row) => (points.data[2 * row] < 0.5 ? 1 : 1e-9));
  expect(kmeans(points, { k: 4, weights }).centers.every(([x]) => x < 0.5)).toBe(true);
  const { centers } = kmeans(points, { k: 4, tolerance: 0 });
  expectNear(kmeans(points, { init: centers }).centers, centers);
});

test.each([
  [2, {}],
  [3, {}],
  [3, { standardize: true }],
  [3, { k: 130 }],
])("repeated rows of %i columns with %o give one result from any storage", (columns, options) => {
  const { normal } = draws(columns);
  const bytes = new Uint8Array(210_000 * (columns + 1)).map(
    (_, at) => 100 + (1 + (at % 3)) * 2 * normal(),
  );
  const points = { data: bytes, columns, stride: columns + 1 };
  const found = kmeans(points, { k: 7, ...options });
  for (const Storage of [Float32Array, Float64Array, Array]) {
    const other = kmeans({ ...points, data: Storage.from(bytes) }, { k: 7, ...options });
    expect([other.centers, other.inertia]).toEqual([found.centers, found.inertia]);
  }
  expect(firstDifference(found.labels, found.predict(points))).toBe(-1);
  if (options.standardize) return expectNear(found.scale, standardize(points).scale);
  const { sizes, inertia } = plainAssignment(points, found.centers);
  expect(found.sizes).toEqual(sizes);
  expectNear(found.inertia / inertia, 1, 1e-9);
});

test("repeated rows add up their weights, are counted in sizes, and name a bad row", () => {
  const data = new Float64Array(420_000).map((_, at) => [0, 0, 1, 0, 9, 9][at % 6]);
  const weights = times(210_000, (row) => [3, 1, 2][row % 3]);
  const found = kmeans({ data, columns: 2 }, { k: 2, weights });
  expectNear(found.centers.flat(), [0.25, 0, 9, 9]);
  expectNear(found.inertia / 70_000, 0.75);
  expect(found.sizes).toEqual([140_000, 70_000]);
  expect(() => kmeans({ data, columns: 2 }, { k: 4 })).toThrow("only 3 distinct points.");
  data[400_001] = Number.NaN;
  expect(() => kmeans({ data, columns: 2 }, { k: 2 })).toThrow("row 200000, column 1");
});
