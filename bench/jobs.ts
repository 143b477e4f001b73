// Jobs for every interface, at any scale. It runs in Node and in a page, so it imports nothing.

function makers(scale: number) {
  let state = 7;
  const uniform = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const below = (bound: number) => Math.floor(uniform() * bound);
  const normal = () => uniform() + uniform() + uniform() + uniform() - 2;
  const times = <Value>(length: number, make: (index: number) => Value) =>
    Array.from({ length: Math.ceil(length) }, (_, index) => make(index));
  /** Groups of very different sizes. */
  const cloud = (rows: number, columns: number, groups: number) => {
    const centers = times(groups, () => times(columns, () => 3 * normal()));
    return times(rows, () => centers[below(1 + below(groups))].map((value) => value + normal()));
  };
  const flat = (rows: number[][]) => ({
    data: Float64Array.from(rows.flat()),
    columns: rows[0].length,
  });
  const wave = (n: number) => {
    const x = new Float64Array(n).map(() => 1000 * uniform() * uniform());
    return [x, x.map((v) => v * (v - 500) + 1e4 * normal())];
  };
  const survey = (n: number) =>
    times(n, () => times(26, (q) => 3 * q + (uniform() < 0.6 + q / 90 ? 0 : 1 + below(2))));
  const shop = (n: number) =>
    times(n, () => times(1 + below(24), () => below(1 + below(1 + below(8000)))));
  const comparison = (n: number) => {
    const matrix = times(n, () => times(n, () => 1));
    for (let i = 0; i < matrix.length; i++) {
      for (let j = 0; j < i; j++) {
        matrix[i][j] = (1 + below(9)) / (1 + below(9));
        matrix[j][i] = 1 / matrix[i][j];
      }
    }
    return matrix;
  };
  const root = Math.sqrt(scale);

  return {
    "fit, degree 4": () => ["polyfit", ...wave(2e6 * scale), { degree: 4 }],
    "fit, cross-validated": () => ["polyfit", ...wave(1e6 * scale), { criterion: "cv" }],
    "fit, records with dates": () => [
      "polyfit",
      times(2e5 * scale, (i) => ({ day: new Date(6e4 * i), sales: i + 1e3 * normal() })),
      { x: "day", y: "sales" },
    ],
    "Lloyd, 24 columns, k 40": () => {
      const rows = cloud(1e5 * scale, 24, 30);
      return ["kmeans", flat(rows), { init: rows.slice(0, 40), maxIterations: 30 }];
    },
    "kmeans, rows of 5, k 12": () => ["kmeans", cloud(2e5 * scale, 5, 12), { k: 12 }],
    "kmeans, 96 columns, k 60": () => ["kmeans", flat(cloud(2e4 * scale, 96, 40)), { k: 60 }],
    "kmeans, repeated rows, k 9": () => [
      "kmeans",
      flat(cloud(2e5 * scale, 3, 5).map((row) => row.map(Math.round))),
      { k: 9 },
    ],
    "kmeans, records, auto": () => [
      "kmeans",
      cloud(5e4 * scale, 3, 6).map(([a, b, c]) => ({ a, b, c })),
      { features: ["a", "b", "c"] },
    ],
    "silhouette, 6 columns": () => {
      const rows = cloud(2e4 * root, 6, 1);
      return [
        "silhouette",
        rows,
        rows.map(([a, b]) => 2 * Number(a > rows[0][0]) + Number(b > rows[0][1])),
      ];
    },
    "standardize, 12 columns": () => ["standardize", flat(cloud(2e5 * scale, 12, 3))],
    "closed sets, dense": () => [
      "frequentItemsets",
      survey(2e4 * scale),
      { minSupport: 0.15, kind: "closed" },
    ],
    "itemsets, sparse": () => [
      "frequentItemsets",
      shop(1e5 * scale),
      { minCount: Math.max(3, 10 * scale) },
    ],
    "rules, dense": () => [
      "apriori",
      survey(2e3 * scale),
      { minSupport: 0.2, minConfidence: 0.85 },
    ],
    "rules, strings, defaults": () => [
      "apriori",
      shop(1e5 * scale).map((basket) => basket.map((id) => `sku ${id}`)),
    ],
    "priorities, one large matrix": () => ["priorities", comparison(300 * root)],
    "decision, 8 alternatives": () => {
      const criteria = (name: string, count: number, child: (name: string) => object) => ({
        name,
        matrix: comparison(count),
        children: times(count, (i) => child(`${name}.${i}`)),
      });
      const leaf = (name: string) => ({ name, matrix: comparison(8) });
      const tree = criteria("goal", 20 * root, (name) => criteria(name, 20 * root, leaf));
      return ["ahp", { ...tree, alternatives: times(8, String) }];
    },
    "AHP batch, 9 × 9": () => {
      const data = new Float64Array(81 * 5e4 * scale).fill(1);
      for (let at = 0; at < data.length; at++) {
        const [i, j] = [Math.floor(at / 9) % 9, at % 9];
        if (i >= j) continue;
        data[at] = (1 + below(9)) / (1 + below(9));
        data[at + 8 * (j - i)] = 1 / data[at];
      }
      return ["prioritiesBatch", data, 9];
    },
  };
}

export const jobNames = (): string[] => Object.keys(makers(1));

/** The median time of a job through `quern` or `quern/async`, once the engine has warmed up. */
export async function timeJob(quern, name: string, scale: number): Promise<number> {
  const [functionName, ...args] = makers(scale)[name]();
  const durations: number[] = [];
  for (
    const begun = performance.now();
    durations.length < 3 || performance.now() - begun < 1500;
  ) {
    const started = performance.now();
    await quern[functionName](...args);
    durations.push(performance.now() - started);
  }
  const warm = durations.slice(Math.ceil(durations.length / 3)).sort((a, b) => a - b);
  return warm[(warm.length - 1) >> 1];
}
