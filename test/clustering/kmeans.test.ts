import { describe, expect, onTestFinished, test } from "vitest";
import { Clustering, configure, kmeans, silhouette, standardize } from "../../src/index.js";
import { meanOf, nearest, squaredDistance } from "../references/clustering.js";
import { findsEveryCluster, KNOWN_SETS, knownSet } from "../support/clusters.js";
import { dataNumbers, dataText, melons, noData } from "../support/data.js";
import { expectNear, expectRefusal, forSeeds, viaJSON } from "../support/expectations.js";
import { draws, times } from "../support/random.js";

const features = ["density", "sugar"];
const melonRecords = () =>
  melons().map(([density, sugar], id) => ({ id: `melon ${id}`, sugar, density }));
const unit = (point) => point.map((value) => value / Math.hypot(...point));

test.each([
  [2, 33.272162390862, 0.35293155647, 0.316161258761],
  [3, 18.7040532009, 0.409989469443, 0.403818649695],
  [4, 11.898267926639, 0.460307922347, 0.465649824523],
  [5, 9.484156871562, 0.421205517835, 0.4208055944],
  [6, 7.36127127348, 0.418933219428, 0.39701632132],
  [7, 5.876934096397, 0.40597257534, 0.396861519676],
])("the melons reach their optimum at k = %i for every seed", (k, inertia, standardized, raw) => {
  const points = melons();
  expectNear(
    times(200, (seed) => kmeans(points, { k, standardize: true, seed }).inertia),
    times(200, () => inertia),
    5e-13,
  );
  const { labels } = kmeans(points, { k, standardize: true });
  expectNear(
    [silhouette(points, labels, { standardize: true }).score, silhouette(points, labels).score],
    [standardized, raw],
    5e-13,
  );
});

test("a result holds together: nearest centres, means, sizes, order and inertia", () => {
  forSeeds(60, ({ blobs, below, pick, uniform }) => {
    const points = blobs(pick([8, 50, 600]), pick([1, 2, 9]), 4, 2);
    const weights = pick([undefined, points.map(() => 10 ** (6 * uniform()))]);
    const found = kmeans(points, {
      k: 1 + below(Math.min(points.length, 30)),
      weights,
      refine: pick([true, false]),
      seed: below(99),
    });
    const labels = [...found.labels];
    const ofCluster = (list, c) => list?.filter((_, i) => labels[i] === c);
    expect(labels).toEqual(points.map((point) => nearest(point, found.centers)));
    expect([...new Set(labels)]).toEqual([...found.centers.keys()]);
    expect(found.sizes).toEqual(found.centers.map((_, c) => ofCluster(points, c).length));
    expectNear(
      found.centers,
      found.centers.map((_, c) => meanOf(ofCluster(points, c), ofCluster(weights, c))),
      1e-9,
    );
    const inertia = points.reduce(
      (sum, point, i) =>
        sum + (weights?.[i] ?? 1) * squaredDistance(point, found.centers[labels[i]]),
      0,
    );
    expectNear(found.inertia, inertia, 1e-9 * inertia);
    expect([found.converged, ...found.predict(points)]).toEqual([true, ...labels]);
  });
});

test("plain groups are found for every seed", () => {
  for (let seed = 0; seed < 100; seed++) {
    expect([...kmeans([0, 1, 10, 11], { k: 2, seed }).labels]).toEqual([0, 0, 1, 1]);
    expect(kmeans([0, 0, 5, 5], { k: 2, seed })).toMatchObject({ centers: [[0], [5]], inertia: 0 });
  }
});

test("too few distinct points are an error, or a smaller k", () => {
  for (const options of [{ k: 3 }, { k: 9 }, { init: [0, 1, 5] }, { minK: 3 }]) {
    expectRefusal(() => kmeans([0, 0, 5, 5], options), "TOO_FEW_POINTS", "2 distinct points");
    expect(kmeans([0, 0, 5, 5], { ...options, fewerPoints: "reduce" }).sizes).toEqual([2, 2]);
  }
  expect(kmeans([7, 7], { fewerPoints: "reduce" })).toMatchObject({ k: 1, clustered: false });
});

test("init keeps its order, is in input units, and leaves no cluster empty", () => {
  expect(kmeans([0, 1, 10, 11], { init: [12, -1], standardize: true }).labels).toEqual(
    Int32Array.of(1, 1, 0, 0),
  );
  const found = kmeans([100, 101, 110, 111], { init: [100, 100, 111] });
  expect([found.inertia, found.centers.flat().sort()]).toEqual([0.5, [100, 101, 110.5]]);
});

test("a tolerance stops a run early, whatever the scale", () => {
  const points = draws(1).blobs(3000, 2, 1, 0);
  const iterations = (scale, tolerance) => {
    const scaled = points.map((point) => point.map((value) => value * scale));
    return kmeans(scaled, { init: scaled.slice(0, 9), tolerance }).iterations;
  };
  expect(iterations(1, 0.01)).toBeLessThan(iterations(1, 0));
  expect(iterations(2 ** 300, 0.01)).toBe(iterations(1, 0.01));
});

test("every form of points gives the same result", () => {
  const rows = draws(1)
    .blobs(60, 3, 3, 4)
    .map((row) => row.map((value) => Math.round(100 + 5 * value)));
  const expected = viaJSON(kmeans(rows, { k: 3 }));
  for (const points of [
    rows.map((row) => Float32Array.from(row)),
    { data: rows.flat(), columns: 3 },
    { data: Int16Array.from(rows.flat()), columns: 3 },
    { data: Uint8ClampedArray.from(rows.flatMap((row) => [...row, 255])), columns: 3, stride: 4 },
  ]) {
    expect(viaJSON(kmeans(points, { k: 3 }))).toEqual(expected);
  }
  const standardized = kmeans(melons(), { k: 4, standardize: true });
  expect(viaJSON(kmeans(melonRecords(), { k: 4, features }))).toEqual({
    ...viaJSON(standardized),
    features,
  });
  expect(kmeans(standardize(melons()), { k: 4 }).labels).toEqual(standardized.labels);
});

test("a weight is as many copies, and a row of weight 0 only gets a label", () => {
  const weighted = kmeans([0, 1, 10, 11, 1000], { k: 2, weights: [3, 1, 1, 1, 0] });
  expect(viaJSON(weighted)).toMatchObject({
    centers: [[0.25], [10.5]],
    inertia: 1.25,
    labels: [0, 0, 1, 1, 1],
    sizes: [2, 3],
  });
});

test("weights far apart keep the inertia right, up to a limit", () => {
  expect(kmeans([0, 10, 11], { k: 2, weights: [1e30, 1, 1] }).inertia).toBe(0.5);
  expectRefusal(() => kmeans([0, 10], { k: 2, weights: [1, 1e-200] }), "LIMIT", "weights[1]");
});

test("predict gives the labels back, also on ties", () => {
  forSeeds(1500, ({ below }) => {
    const points = times(4 + below(8), () => below(10));
    const found = kmeans(points, {
      k: 2 + below(2),
      refine: false,
      fewerPoints: "reduce",
      seed: below(9),
    });
    expect(found.predict(points)).toEqual(found.labels);
    expect([...new Set(found.labels)]).toEqual([...found.centers.keys()]);
  });
});

test.each([1e-300, 1e-101, 1e-99, 1, 1e99, 1e101, 1e300])(
  "predict is exact at a scale of %d",
  (scale) => {
    const points = draws(1).blobs(400, 3, 4, 1);
    const scaled = points.map((point) => point.map((value) => value * scale));
    const centers = points.slice(0, 9);
    const model = kmeans(scaled.slice(0, 9), { init: scaled.slice(0, 9) });
    expect([...model.predict(scaled)]).toEqual(points.map((point) => nearest(point, centers)));
  },
);

test.each([1, 2])(
  "on %i threads, predict labels and checks every window of a long input",
  (threads) => {
    configure({ threads });
    onTestFinished(() => configure({ threads: Infinity }));
    const points = draws(1).blobs(1009, 8, 4, 1);
    const centers = points.slice(0, 20);
    const model = kmeans(centers, { init: centers });
    const [values, labels] = [points.flat(), points.map((point) => nearest(point, centers))];
    const data = new Float64Array(8 * 200_001).map((_, at) => values[at % values.length]);
    const found = model.predict({ data, columns: 8 });
    expect([found.length, found.findIndex((label, row) => label !== labels[row % 1009])]).toEqual([
      200_001, -1,
    ]);
    data[8 * 150_000 + 3] = Number.NaN;
    expectRefusal(
      () => model.predict({ data, columns: 8 }),
      "INVALID_INPUT",
      "row 150000, column 3",
    );
  },
);

test("far points get their nearest centre, and disturb no others", () => {
  const found = kmeans(
    [
      [0, 0],
      [0, 1],
      [1, 10],
      [1, 11],
    ],
    { k: 2 },
  );
  const probes = [
    [1, 10],
    [Number.MAX_VALUE, 0],
    [-1e18, 0],
    [0, 1e18],
    [0, 1],
  ];
  expect([...found.predict(probes)]).toEqual([1, 1, 0, 1, 0]);
});

test("parallel rows are one direction", () => {
  const points = [
    [1, 1],
    [2, 2],
    [3, 3],
    [7, 7],
    [0.1, 0.3],
    [0.7, 2.1],
  ];
  expectRefusal(
    () => kmeans(points, { k: 3, metric: "cosine" }),
    "TOO_FEW_POINTS",
    "2 distinct points",
  );
  expect(kmeans(points, { k: 2, metric: "cosine" })).toMatchObject({
    converged: true,
    sizes: [4, 2],
  });
  expect(silhouette(points.slice(0, 4), [0, 1, 1, 0], { metric: "cosine" }).samples).toEqual(
    new Float64Array(4),
  );
});

test("dropped rows get the label -1 and change nothing else", () => {
  const points = [[NaN, 1], ...melons(), null, [1, undefined]];
  const found = kmeans(points, { k: 3, missing: "drop" });
  const clean = viaJSON(kmeans(melons(), { k: 3 }));
  expect(viaJSON(found)).toEqual({ ...clean, labels: [-1, ...clean.labels, -1, -1] });
  expect(found.predict(points, { missing: "drop" })).toEqual(found.labels);
});

test("the cosine metric clusters directions, whatever their lengths", () => {
  const { blobs, uniform } = draws(1);
  const directions = blobs(400, 12, 5, 4);
  const points = directions.map((point) => {
    const length = 10 ** (200 * uniform() - 100);
    return point.map((value) => value * length);
  });
  const found = kmeans(points, { metric: "cosine" });
  const labels = [...found.labels];
  expect(found.k).toBe(5);
  expectNear(
    found.centers,
    found.centers.map((_, c) =>
      unit(meanOf(directions.filter((_, i) => labels[i] === c).map(unit))),
    ),
  );
  expect([...Clustering.fromJSON(viaJSON(found)).predict(directions)]).toEqual(labels);
});

test("on a large input, the search on a sample misses neither a tiny group nor a far point", () => {
  const { blobs, normal } = draws(1);
  const points = [...blobs(60_000, 2, 6, 30), ...times(12, () => [900 + normal(), 900]), [-1e5, 0]];
  const { sizes, converged } = kmeans(points, { k: 8 });
  expect([converged, sizes.slice(6), sizes.slice(0, 6).every((size) => size > 9000)]).toEqual([
    true,
    [12, 1],
    true,
  ]);
});

test("a saved clustering has the same fields and predicts the same, also without its labels", () => {
  const found = kmeans(melonRecords(), { features });
  expect(Clustering.fromJSON(JSON.stringify(found)).toJSON()).toEqual(found.toJSON());
  const opened = Clustering.fromJSON({ ...viaJSON(found), labels: undefined });
  const probes = draws(1).blobs(40_000, 2, 1, 0);
  const zScores = (point) => point.map((value, j) => value / found.scale[j]);
  expect([...opened.predict(probes)]).toEqual(
    probes.map((point) => nearest(zScores(point), found.centers.map(zScores))),
  );
  expect([opened.predict(melonRecords()), opened.labels.length, opened.predict([]).length]).toEqual(
    [found.labels, 0, 0],
  );
  expect(Clustering.fromJSON(viaJSON(kmeans([-1e300, 1e300], { k: 1 }))).inertia).toBe(Infinity);
});

test.each([
  ["json.centers[1]", { centers: [[1], [null]] }],
  ["json.sizes", { sizes: [1] }],
  ["json.scale[0]", { scale: [0] }],
  ["json.labels[0]", { labels: [2] }],
  ["json.metric", { metric: "manhattan" }],
])("a saved clustering with a bad %s is refused", (place, change) => {
  expectRefusal(
    () => Clustering.fromJSON({ ...viaJSON(kmeans([0, 1], { k: 2 })), ...change }),
    "INVALID_INPUT",
    place,
  );
});

test.each([NaN, Infinity, null, undefined, "1"])(
  "%s in a row is named by its row and column",
  (bad) => {
    expectRefusal(
      () =>
        kmeans(
          [
            [0, 0],
            [1, bad],
            [9, 9],
          ],
          { k: 2 },
        ),
      "INVALID_INPUT",
      "row 1, column 1",
    );
    expect(kmeans([0, 9], { k: 2 }).k).toBe(2);
  },
);

test.each([
  [
    "NaN in a typed array",
    { data: Float32Array.of(0, 0, 1, NaN), columns: 2 },
    {},
    "INVALID_INPUT",
    "row 1, column 1 is NaN",
  ],
  ["a ragged row", [[0, 0], [1]], {}, "INVALID_INPUT", "row 1 has 1 value"],
  ["a short flat list", { data: [1, 2, 3], columns: 2 }, {}, "INVALID_INPUT", "row 1 short"],
  [
    "a bad record",
    [{ a: 1 }, { b: 2 }],
    { features: ["a"] },
    "INVALID_INPUT",
    'row 1, column "a" is undefined',
  ],
  [
    "a misspelt feature",
    [{ a: 1 }],
    { features: ["A"], missing: "drop" },
    "INVALID_OPTION",
    'column "A"',
  ],
  ["records without features", [{ a: 1 }], {}, "INVALID_OPTION", "features"],
  ["no points", [], {}, "TOO_FEW_POINTS", "empty"],
  ["text", "1,2", {}, "INVALID_INPUT", 'points is "1,2"'],
  ["too many values", new Array(2e8), {}, "LIMIT", "134,217,728"],
  ["a negative weight", [1, 2], { weights: [1, -1] }, "INVALID_INPUT", "weights[1] is -1"],
  [
    "a row with no direction",
    [
      [1, 0],
      [0, 0],
    ],
    { metric: "cosine" },
    "INVALID_INPUT",
    "row 1 is all zeros",
  ],
  ["a fractional k", [1, 2], { k: 1.5 }, "INVALID_OPTION", "is 1.5"],
  ["init of another width", [1, 2], { init: [[1, 2]] }, "INVALID_OPTION", "init has 2 columns"],
  ["init against k", [1, 2], { init: [1], k: 2 }, "INVALID_OPTION", "init has 1 centre"],
  ["maxK with k", [1, 2], { k: 2, maxK: 3 }, "INVALID_OPTION", "maxK"],
  ["an unknown option", [1, 2], { nInit: 10 }, "INVALID_OPTION", 'unknown option "nInit"'],
])("%s is refused", (_, points, options, code, message) => {
  expectRefusal(() => kmeans(points, options), code, message);
});

test("predict refuses points of another width", () => {
  expectRefusal(
    () => kmeans(melons(), { k: 2 }).predict([0.5, 0.3]),
    "INVALID_INPUT",
    "expected 2",
    "[point]",
  );
});

describe.skipIf(noData)("on public data", () => {
  test.each(KNOWN_SETS)("every true cluster of %s is found, for 10 seeds of 10", (name) => {
    const { points, centroids } = knownSet(name);
    const found = times(10, (seed) =>
      findsEveryCluster(kmeans(points, { k: centroids.length, seed }).centers, centroids),
    );
    expect(found).toEqual(times(10, () => true));
  });

  test("inertia is within 1.003 of published breathing k-means", () => {
    const { results } = JSON.parse(dataText("clusters/breathing/results.json"));
    const ratios = results.map(
      ({ file, k, sseBreathing }) =>
        kmeans(dataNumbers(`clusters/breathing/${file}`), { k }).inertia / sseBreathing,
    );
    expect(
      ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length),
    ).toBeLessThanOrEqual(1.003);
  });
});
