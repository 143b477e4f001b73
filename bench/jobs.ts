// The analyses, for every interface and at any scale. It runs in Node and in a page.
import { generators } from "./generators.js";
import { medianMs } from "./timing.js";

function makers(scale: number) {
  const { below, normal, times, cloud, flat, wave, survey, shop, named, comparison, decision } =
    generators();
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
    "rules, strings, defaults": () => ["apriori", named(shop(1e5 * scale))],
    "priorities, one large matrix": () => ["priorities", comparison(300 * root)],
    "decision, 8 alternatives": () => ["ahp", decision([20 * root, 20 * root], 8)],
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

/** The time of a job through `quern` or `quern/async`. */
export function timeJob(quern, name: string, scale: number): Promise<number> {
  const [functionName, ...args] = makers(scale)[name]();
  return medianMs(() => quern[functionName](...args), 1500);
}
