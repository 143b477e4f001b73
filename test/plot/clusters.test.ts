import { expect, test } from "vitest";
import { Clustering, kmeans, silhouette, standardize } from "../../src/index.js";
import { plotClusters, plotSilhouette } from "../../src/plot/index.js";
import { project } from "../../src/plot/projection.js";
import { expectNear, expectRefusal, forSeeds } from "../support/expectations.js";
import { draws, times } from "../support/random.js";
import { cornersOf, open } from "./picture.js";

const rows = draws(1).blobs(60, 3, 3, 8);
const clustering = kmeans(rows, { k: 3 });
const projected = (points, options) => {
  const result = kmeans(points, { k: 2, ...options });
  return project(result, points, result.labels);
};

test("every form of points gives the same picture, also from a model saved without labels", () => {
  const svg = plotClusters(clustering, rows);
  const padded = {
    data: Float64Array.from(rows.flatMap((row) => [...row, 9])),
    columns: 3,
    stride: 4,
  };
  const records = rows.map(([a, b, c]) => ({ c, a, b }));
  const named = kmeans(records, { k: 3, features: ["a", "b", "c"], standardize: false });
  const saved = Clustering.fromJSON({ ...clustering.toJSON(), labels: undefined });
  expect(plotClusters(clustering, padded)).toBe(svg);
  expect(plotClusters(named, records)).toBe(svg);
  expect(
    plotClusters(
      saved,
      rows.map((row) => Float64Array.from(row)),
    ),
  ).toBe(svg);
  const colours = open(svg).all('[aria-label="points"]');
  expect(colours.map((layer) => layer.children.length)).toEqual(clustering.sizes);
});

test("one dimension gives a strip for each cluster, and dropped rows are counted", () => {
  const values = [0, 1, null, 10, 11, Number.NaN];
  const result = kmeans(values, { k: 2, missing: "drop" });
  const { points, valueAt, notes } = open(plotClusters(result, values));
  expectNear(
    points.map(([x]) => valueAt("x", x)),
    [0, 1, 10, 11],
    0.05,
  );
  expectNear(
    points.map(([, y]) => valueAt("y", y)),
    [0, 0, 1, 1],
    0.31,
  );
  expect(notes).toContain("2 incomplete rows");
});

test("points in a plane of many dimensions keep their distances, on uncorrelated axes", () => {
  forSeeds(20, ({ normal, below, pick }) => {
    const unit = pick([1e-100, 1, 1e100]);
    const basis = times(3 + below(40), () => [normal(), normal(), 50 * normal()]);
    const points = times(30, () => [4 * normal(), normal()]).map(([s, t]) =>
      basis.map(([u, v, offset]) => unit * (s * u + t * v + offset)),
    );
    const { x, y } = projected(points, {});
    expectNear(
      points.map((_, i) => Math.hypot(x[i] - x[0], y[i] - y[0])),
      points.map((point) => Math.hypot(...point.map((value, j) => value - points[0][j]))),
      1e-9 * unit,
    );
    const product = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
    expect(product(x, x)).toBeGreaterThan(product(y, y));
    expectNear(product(x, y) / product(x, x), 0, 1e-3);
  });
});

test("the components are those of the space that was clustered", () => {
  const stretched = rows.map(([a, b, c]) => [1000 * a, b, c]);
  const scaled = projected(stretched, { standardize: true });
  expectNear(scaled.x, projected(standardize(rows), {}).x, 1e-9);
  expect(projected(stretched, {}).xLabel).toContain("100.0%");
  const lengthened = rows.map((row, i) => row.map((value) => value * (i + 1)));
  const cosine = { metric: "cosine" };
  expectNear(projected(lengthened, cosine).x, projected(rows, cosine).x, 1e-9);
});

test("points on a line, or all alike, have no second component", () => {
  expectNear(
    projected(
      times(9, (i) => [i, 2 * i, -i]),
      {},
    ).y,
    times(9, () => 0),
  );
  const alike = times(4, () => [1, 1, 1]);
  expect(open(plotClusters(kmeans(alike, { k: 1 }), alike)).points).toHaveLength(4);
});

test("many points in 200 clusters give small files", () => {
  const { uniform } = draws(2);
  const points = { data: Float32Array.from({ length: 100_000 }, uniform), columns: 2 };
  const result = kmeans(points, { k: 200, refine: false, maxIterations: 2 });
  const scores = silhouette(points, result.labels, { sample: 3000 });
  for (const svg of [plotClusters(result, points), plotSilhouette(scores, result.labels)]) {
    expect(open(svg).texts.join()).toContain("200 clusters");
    expect(svg.length).toBeLessThan(200_000);
  }
});

test("points that do not suit the clustering are refused", () => {
  expectRefusal(() => plotClusters(clustering), "INVALID_INPUT", "points is undefined");
  expectRefusal(() => plotClusters(clustering, [[1, 2]]), "INVALID_INPUT", "2 columns");
  expectRefusal(() => plotClusters(clustering, [[1, 2, "3"]]), "INVALID_INPUT", "column 2");
  expectRefusal(() => plotClusters(clustering, []), "TOO_FEW_POINTS", "no complete row");
});

test.each([undefined, 30])("a silhouette (sample: %s) has each cluster's sorted bars", (sample) => {
  const labels = rows.map((_, i) => (i % 7 ? "abc"[clustering.labels[i]] : "a"));
  const scores = silhouette(rows, labels, { sample });
  const { all, valueAt, ticks } = open(plotSilhouette(scores, labels));
  expect(ticks("y").sort()).toEqual(["a", "b", "c"]);
  all('[aria-label="area"] path').forEach((path, c) => {
    const own = scores.samples.filter((_, i) => labels[scores.rows?.[i] ?? i] === "abc"[c]);
    const corners = cornersOf(path);
    const bars = corners.filter(([x, y], i) => corners[i + 1]?.[0] === x && corners[i + 1][1] > y);
    expectNear(
      bars.map(([x]) => valueAt("x", x)),
      own.sort().reverse(),
      0.005,
    );
  });
});

test("labels other than the silhouette's are refused", () => {
  const scores = silhouette([0, 1, 5], [0, 0, 7]);
  expectRefusal(() => plotSilhouette(scores), "INVALID_INPUT", "labels is undefined");
  expectRefusal(() => plotSilhouette(scores, [0, 0]), "INVALID_INPUT", "length 3");
  expectRefusal(() => plotSilhouette(scores, [0, 0, 1]), "INVALID_INPUT", "labels[2] is 1");
  expectRefusal(() => plotSilhouette(scores, [0, 7, 7]), "INVALID_INPUT", "other sizes");
});
