import { expect, test } from "vitest";
import { Clustering, configure, kmeans, silhouette, standardize } from "../../src/index.js";
import { viaJSON } from "../support/expectations.js";
import { mutateText, someOf } from "./mutation.js";
import { expectWithin, fuzz, sum } from "./outcome.js";

/** Points in any of their forms, with the options that the form needs. */
function drawPoints({ blobs, below, pick }) {
  const rows = blobs(5 + below(12), 2, 3, 5);
  const form = pick([
    { points: rows },
    { points: rows.map(([a]) => a) },
    { points: { data: rows.flat(), columns: 2, stride: 2 } },
    { points: rows.map(([a, b]) => ({ a, b })), space: { features: ["a", "b"] } },
  ]);
  return { rows, ...form };
}

function drawClustering(random) {
  const { rows, points, space } = drawPoints(random);
  const options = {
    ...space,
    ...random.pick([
      { k: 3, ...someOf({ refine: false }, random) },
      someOf({ minK: 2, maxK: 4 }, random),
      { init: Array.isArray(points) ? points.slice(0, 2) : rows.slice(0, 2) },
    ]),
    ...random.pick([{}, { metric: "cosine", fewerPoints: "reduce" }, { standardize: true }]),
    ...someOf({ missing: "drop", maxIterations: 9, tolerance: 0.01, seed: 7 }, random),
    ...someOf({ weights: rows.map(random.uniform), fewerPoints: "reduce" }, random),
  };
  return { points, options };
}

function tryPredict(result, points, random, tryCall) {
  tryCall(
    (points, options) => result.predict(points, options),
    [points, someOf({ missing: "drop" }, random)],
    (labels, _points, options) => expectWithin(labels, options?.missing ? -1 : 0, result.k - 1),
  );
}

test("kmeans and predict answer or refuse", () => {
  fuzz(1200, (random, tryCall) => {
    const { points, options } = drawClustering(random);
    tryCall(kmeans, [points, options], (result) => {
      expectWithin(result.labels, -1, result.k - 1);
      expectWithin(result.sizes, 1, result.labels.length);
      expect(sum(result.sizes)).toBe(result.labels.filter((label) => label >= 0).length);
      expectWithin(result.centers.flat(), -Number.MAX_VALUE, Number.MAX_VALUE);
      expect(result.inertia).toBeGreaterThanOrEqual(0);
      expect(Clustering.fromJSON(JSON.stringify(result)).centers).toHaveLength(result.k);
      tryPredict(result, points, random, tryCall);
    });
  });
});

test("silhouette and standardize answer or refuse", () => {
  fuzz(1000, (random, tryCall) => {
    const { rows, points, space } = drawPoints(random);
    const metric = random.pick(["euclidean", "sqeuclidean", "manhattan", "cosine"]);
    const options = {
      ...space,
      ...someOf({ metric, standardize: true, sample: 4, seed: 1 }, random),
    };
    tryCall(silhouette, [points, rows.map((_, i) => i % 3), options], ({ score, samples }) =>
      expectWithin([score, ...samples], -1, 1),
    );
    tryCall(standardize, [points, space], ({ data }) =>
      expectWithin(data, -Math.sqrt(data.length), Math.sqrt(data.length)),
    );
  });
});

test("a spoilt saved clustering is refused, or opens as one that works", () => {
  fuzz(1000, (random, tryCall) => {
    const { points, options } = drawClustering(random);
    const { init: _init, minK: _minK, maxK: _maxK, ...rest } = options;
    const saved = viaJSON(kmeans(points, { ...rest, fewerPoints: "reduce" }));
    const check = (result) => tryPredict(result, points, random, tryCall);
    if (random.below(4)) tryCall(Clustering.fromJSON, [saved], check);
    else tryCall(Clustering.fromJSON, [JSON.stringify(saved)], check, mutateText);
  });
});

test("configure takes a setting or refuses it, and the next call works", () => {
  const labelsAfter = (configuration) => {
    configure(configuration);
    return kmeans([0, 1, 10, 11], { k: 2 }).labels;
  };
  fuzz(200, (_random, tryCall) =>
    tryCall(labelsAfter, [{ threads: 2, workerUrl: "worker.js" }], (labels) =>
      expect([...labels]).toEqual([0, 0, 1, 1]),
    ),
  );
});
