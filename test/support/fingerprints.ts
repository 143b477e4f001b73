// Large calls of every analysis, for comparing threads and runtimes. It runs anywhere: it imports
// nothing, and its data need no function whose last bit may differ between engines.

function makeCalls() {
  let state = 1;
  const uniform = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const below = (bound) => Math.floor(uniform() * bound);
  const times = (length, make) => Array.from({ length }, (_, index) => make(index));

  const x = new Float64Array(1_100_000).map(uniform);
  const y = x.map((v) => v * v * v - v + uniform());
  const holed = y.map((v, i) => (i % 1001 ? v : Number.NaN));
  const centers = times(12 * 10, uniform);
  const data = new Float32Array(400_000).map((_, at) => centers[at % 120] + uniform() * uniform());
  const points = { data, columns: 10 };
  const few = { data: data.subarray(0, 60_000), columns: 10 };
  const labels = times(6000, (i) => i % 4);
  const sparse = times(30_000, () => times(below(14), () => `item ${below(1 + below(900))}`));
  const dense = times(3000, () => times(18, (q) => 3 * q + (uniform() < 0.7 ? 0 : 1 + below(2))));
  const matrices = new Float64Array(20_001 * 25).fill(1);
  for (let at = 0; at < matrices.length; at++) {
    const [i, j] = [Math.floor(at / 5) % 5, at % 5];
    if (i >= j) continue;
    matrices[at] = 0.2 + 5 * uniform();
    matrices[at + 4 * (j - i)] = 1 / matrices[at];
  }
  const decision = {
    name: "Goal",
    alternatives: ["a", "b", "c"],
    judgments: [["p", "q", 3]],
    children: ["p", "q"].map((name, i) => ({
      name,
      judgments: [
        ["a", "b", 2 + i],
        ["c", "b", 5],
      ],
    })),
  };

  return {
    async fit(quern) {
      const fit = await quern.polyfit(x, y, { criterion: "cv", maxDegree: 6 });
      const some = (values) => values.filter((_, i) => i % 97 === 0);
      return [fit, some(fit.predict(x)), some(fit.interval(x).upper)];
    },
    async trend(quern) {
      const wavy = y.map((v, i) => v + Math.abs(((40 * x[i]) % 2) - 1));
      const fit = await quern.polyfit(x, wavy, { errors: "correlated" });
      return [fit, fit.curve({ from: -1, to: 2 }), fit.slope(x).filter((_, i) => i % 97 === 0)];
    },
    weighted: (quern) => quern.polyfit(x, holed, { degree: 5, weights: x, missing: "drop" }),
    async power(quern) {
      const fit = await quern.polyfit(
        x,
        x.map((v, i) => v * (2 + y[i])),
        { form: "power", degree: 5 },
      );
      return [fit, fit.curve()];
    },
    async several(quern) {
      const model = await quern.regress(points, y.subarray(0, 40_000), { degree: 2 });
      return [model, model.interval(points).upper.filter((_, i) => i % 97 === 0)];
    },
    mixed(quern) {
      const [a, b, c] = [x, holed, y].map((values, j) => values.subarray(j, j + 200_000));
      const table = {
        a,
        b,
        near: a.map((v, i) => v + c[i] / 9999),
        kind: times(200_000, (i) => `k${i % 7}`),
        y: y.subarray(9, 200_009),
      };
      const options = {
        features: ["a", "b", "near", "kind"],
        y: "y",
        weights: "a",
        missing: "drop",
      };
      return quern.regress(table, options);
    },
    async kmeans(quern) {
      const found = await quern.kmeans(points, { k: 20, standardize: true });
      return [found, found.predict(points), found.nearest(few, { top: 3 })];
    },
    auto: (quern) => quern.kmeans(few, { maxK: 4, metric: "cosine" }),
    async places(quern) {
      const places = { data: data.subarray(0, 30_000).map((v) => 40 * v), columns: 2 };
      const found = await quern.kmeans(places, { metric: "haversine" });
      return [found, await quern.silhouette(places, found.labels, { metric: "haversine" })];
    },
    async picture(quern) {
      const pixels = new Uint8Array(900_000).map(
        (_, at) => 120 * data[at % 399_999] + 3 * uniform(),
      );
      const picture = { data: pixels, columns: 3, stride: 4 };
      const found = await quern.kmeans(picture, { k: 24 });
      return [found, found.predict(picture)];
    },
    async wide(quern) {
      const mixed = (row, j) => data[10 * row + (j % 10)] * centers[j % 119] + 0.1 * uniform();
      const values = new Float32Array(5000 * 200).map((_, at) =>
        mixed(Math.floor(at / 200), at % 200),
      );
      const found = await quern.kmeans({ data: values, columns: 200 }, { k: 64, refine: false });
      return [found, found.nearest({ data: values, columns: 200 })];
    },
    silhouette: (quern) => quern.silhouette(few, labels),
    sparse: (quern) => quern.frequentItemsets(sparse, { minCount: 4, kind: "closed" }),
    maximal: (quern) => quern.frequentItemsets(dense, { minSupport: 0.15, kind: "maximal" }),
    rules: (quern) =>
      quern.apriori(dense, { minSupport: 0.15, minConfidence: 0.74, measures: ["fisher"] }),
    partners: (quern) => quern.apriori(sparse),
    densePartners: (quern) => quern.apriori(dense),
    batch: (quern) => quern.prioritiesBatch(matrices, 5),
    ahp: (quern) => quern.ahp(decision),
    async reversals(quern) {
      // The first two items are so close that a third of the others decide between them.
      const size = (i) => (i === 1 ? 1.002 : 1 + i);
      const slant = (i, j) => (i === 1 && j > 1 ? [1, 1.5, 0.5][j % 3] : 1);
      const entry = (i, j) => (slant(i, j) * size(i)) / (slant(j, i) * size(j));
      const matrix = times(150, (i) => times(150, (j) => entry(i, j)));
      const found = await quern.ahp({ name: "Goal", alternatives: times(150, String), matrix });
      return found.rankReversals();
    },
  };
}

function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return `${text.length}:${(hash >>> 0).toString(16)}`;
}

/** The length and hash of each result's JSON, from `quern` or `quern/async`. */
export async function fingerprints(quern) {
  const found = {};
  for (const [name, call] of Object.entries(makeCalls())) {
    found[name] = hashOf(JSON.stringify(await call(quern)));
  }
  return found;
}
