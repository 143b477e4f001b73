// k-means on generated data, and the silhouette.
import { kmeans, silhouette } from "../../dist/index.js";
import { dataNumbers, melons } from "../../test/support/data.js";
import { draws } from "../../test/support/random.js";
import { type Case, contender, defineCase, short, within } from "../case.js";
import { blobs, type Cloud, cloudOf, flatSpectrum, pointsFor, rowsOf, single } from "./clouds.js";
import { autoCase, defaultCase, lloydCase, predictCase } from "./kmeans-jobs.js";

function silhouetteCase(
  name: string,
  input: () => Cloud,
  targets: Case["targets"],
  file?: string,
): Case {
  return defineCase({
    name: `silhouette, ${name}`,
    file,
    input() {
      const cloud = input();
      return { ...cloud, labels: kmeans(rowsOf(cloud), { k: cloud.k }).labels };
    },
    quern(cloud, suite) {
      const points = pointsFor(cloud, suite);
      return contender(
        () => silhouette(points, cloud.labels),
        ({ score }) => [score],
      );
    },
    npm: targets.npm
      ? {
          async "simple-statistics"(cloud) {
            const peer = await import("simple-statistics");
            const [rows, labels] = [rowsOf(cloud), [...cloud.labels]];
            return contender(
              () => peer.silhouette(rows, labels),
              (samples) => [peer.mean(samples)],
            );
          },
          async "@robzzson/silhouette"(cloud) {
            const { default: peer } = await import("@robzzson/silhouette");
            const [rows, labels] = [rowsOf(cloud), [...cloud.labels]];
            return contender(
              () => peer(rows, labels),
              (score) => [score],
            );
          },
        }
      : undefined,
    native: ["numeric.sklearn_silhouette"],
    targets,
    compare: within(1e-6),
  });
}

const label = (n: number, columns: number, k: number): string => `${short(n)} × ${columns}, k ${k}`;

const SIZES = [
  [5e5, 2, 32, 4],
  [1e5, 16, 64, 4],
  [5e4, 128, 256, 2],
];
const OTHER_SIZES = [
  [1e6, 4, 5],
  [2e5, 3, 256],
  [2e5, 8, 20],
  [1e5, 6, 6],
  [3e4, 4, 10],
];
const SILHOUETTE_SIZES = [
  [2e4, 2, 20],
  [2e4, 16, 10],
  [1e4, 128, 2],
];
export const clusteringCases: Case[] = [
  ...SIZES.flatMap(([n, columns, k, native]) => [
    lloydCase(label(n, columns, k), () => blobs(n, columns, k, 2), { native, npm: 50 }),
    lloydCase(`${label(n, columns, k)}, noise`, () => blobs(n, columns, k, 0), { native }),
  ]),
  lloydCase(`${label(5e4, 128, 256)}, Float32`, () => single(blobs(5e4, 128, 256, 2)), {
    native: 2,
  }),
  lloydCase(label(3e5, 3, 20), () => blobs(3e5, 3, 20, 2), { native: 4 }),
  lloydCase(label(8e4, 13, 40), () => blobs(8e4, 13, 40, 2), { native: 4 }),
  lloydCase(
    "embeddings, 50k × 384 Float32, k 1000",
    () => flatSpectrum(1000),
    {},
    { iterations: 20 },
  ),
  predictCase("embeddings, 50k × 384 Float32, k 1000", () => flatSpectrum(1000)),
  lloydCase("melons, k 4", () => cloudOf(melons(), 4), { npm: 1 }),
  ...[...SIZES, ...OTHER_SIZES].map(([n, columns, k]) =>
    defaultCase(label(n, columns, k), () => blobs(n, columns, k, 2), { native: 2 }),
  ),
  defaultCase("20k × 768 Float32, k 50", () => single(blobs(2e4, 768, 50, 0.3)), { native: 2 }),
  defaultCase("1M numbers, k 10", () => blobs(1e6, 1, 10, 3), { native: 2 }),
  ...[1, 1e6].map((rows) =>
    predictCase(`${short(rows)} × 8, k 20`, () => blobs(Math.max(rows, 1000), 8, 20, 2), 2, {
      rows,
    }),
  ),
  autoCase("100k × 4", () => cloudOf(draws(1).blobs(1e5, 4, 7, 8), 7)),
  autoCase("300 × 20k", () => cloudOf(draws(1).blobs(300, 2e4, 4, 0.3), 4)),
  ...SILHOUETTE_SIZES.flatMap(([n, columns, native]) => [
    silhouetteCase(label(n, columns, 10), () => ({ ...blobs(n, columns, 20, 2), k: 10 }), {
      native,
      npm: 50,
    }),
    silhouetteCase(`${label(n, columns, 10)}, noise`, () => blobs(n, columns, 10, 0), { native }),
  ]),
  silhouetteCase(
    "letter.txt, k 26",
    () => cloudOf(dataNumbers("clusters/letter.txt"), 26),
    { native: 10 },
    "clusters/letter.txt",
  ),
  silhouetteCase("melons, k 4", () => cloudOf(melons(), 4), { npm: 1 }),
];
