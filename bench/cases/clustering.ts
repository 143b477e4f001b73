import { kmeans, silhouette } from "../../dist/index.js";
import { dataNumbers, melons } from "../../test/support/data.js";
import { draws, times } from "../../test/support/random.js";
import {
  type Case,
  contender,
  defineCase,
  type Entrant,
  type Suite,
  short,
  within,
} from "../case.js";

type Cloud = { data: Float64Array | Float32Array | Uint8Array; columns: number; k: number };

const cloudOf = (rows: number[][], k: number): Cloud => ({
  data: Float64Array.from(rows.flat()),
  columns: rows[0].length,
  k,
});

/** Overlapping groups, half as many as k; with a spread of 0, no structure at all. */
const blobs = (n: number, columns: number, k: number, spread: number): Cloud =>
  cloudOf(draws(n + columns).blobs(n, columns, Math.ceil(k / 2), spread), k);

const rowsOf = ({ data, columns }: Cloud, count = data.length / columns): number[][] =>
  times(count, (i) => [...data.subarray(i * columns, (i + 1) * columns)]);

const pointsFor = (cloud: Cloud, suite: Suite) =>
  suite === "npm" ? rowsOf(cloud) : { data: cloud.data, columns: cloud.columns };

/** Judges centres by plain code of its own. */
function inertiaOf(centers: number[], { data, columns }: Cloud): number {
  let inertia = 0;
  for (let row = 0; row < data.length; row += columns) {
    let least = Number.POSITIVE_INFINITY;
    for (let center = 0; center < centers.length; center += columns) {
      let sum = 0;
      for (let j = 0; j < columns; j++) sum += (data[row + j] - centers[center + j]) ** 2;
      if (sum < least) least = sum;
    }
    inertia += least;
  }
  return inertia;
}

/**
 * The centres are the same, unless single precision or another rule for refilling an empty cluster
 * sends the runs down different paths. Then ours must end at least as well, and the report says so.
 */
function compareCenters(ours: number[], theirs: number[], cloud: Cloud): string | undefined {
  if (ours.every((value, i) => Math.abs(value - theirs[i]) < 1e-6)) return undefined;
  const ratio = inertiaOf(ours, cloud) / inertiaOf(theirs, cloud);
  if (!(ratio < 1.001)) throw new Error(`our inertia is ${ratio} of its own`);
  return `other centres, our inertia is ${ratio.toFixed(4)} of its own`;
}

const ITERATIONS = 30;

const npmLloyd: Record<string, Entrant<Cloud>> = {
  async "ml-kmeans"(cloud) {
    const peer = await import("ml-kmeans");
    const rows = rowsOf(cloud);
    const options = {
      initialization: rowsOf(cloud, cloud.k),
      maxIterations: ITERATIONS,
      tolerance: 0,
    };
    return contender(
      () => peer.kmeans(rows, cloud.k, options),
      (found) => found.centroids.flat(),
    );
  },
  async skmeans(cloud) {
    const { default: skmeans } = await import("skmeans");
    const rows = rowsOf(cloud);
    return contender(
      () => skmeans(rows, cloud.k, rowsOf(cloud, cloud.k), ITERATIONS),
      (found) => found.centroids.flat(),
    );
  },
  async "@thi.ng/k-means"(cloud) {
    const peer = await import("@thi.ng/k-means");
    const rows = rowsOf(cloud);
    const call = () =>
      peer.kmeans(cloud.k, rows, { initial: rowsOf(cloud, cloud.k), maxIter: ITERATIONS });
    return contender(call, (found) => found.flatMap(({ centroid }) => centroid));
  },
};

function lloydCase(
  name: string,
  input: () => Cloud,
  targets: Case["targets"],
  peers = ["sklearn_lloyd", "sklearn_elkan"],
): Case {
  return defineCase({
    name: `Lloyd, ${name}`,
    input,
    quern(cloud, suite) {
      const points = pointsFor(cloud, suite);
      const options = { init: rowsOf(cloud, cloud.k), maxIterations: ITERATIONS, tolerance: 0 };
      return contender(
        () => kmeans(points, options),
        (found) => found.centers.flat(),
      );
    },
    npm: targets.npm ? npmLloyd : undefined,
    native: peers.map((peer) => `numeric.${peer}`),
    targets,
    compare: compareCenters,
  });
}

/** The peer is timed on its default call. With `tenStarts` it also reports the inertia of n_init=10. */
function defaultCase(
  name: string,
  input: () => Cloud,
  targets: Case["targets"],
  tenStarts: boolean,
  file?: string,
): Case {
  return defineCase({
    name: `kmeans, ${name}`,
    file,
    input: () => ({ ...input(), tenStarts }),
    quern: ({ data, columns, k }) =>
      contender(
        () => kmeans({ data, columns }, { k }),
        ({ inertia }) => [inertia],
      ),
    native: ["numeric.sklearn_default"],
    targets,
    compare: ([ours], [one, ten]) =>
      `our inertia is ${(ours / one).toFixed(4)} of its own${ten ? `, ${(ours / ten).toFixed(4)} of n_init=10${ours > ten * (1 + 1e-9) ? " (missed)" : ""}` : ""}`,
  });
}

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

/** Smooth shapes with grain: like a photograph, it has many shades and many repeats. */
function photograph(): Cloud {
  const { normal } = draws(1);
  const data = new Uint8ClampedArray(1600 * 1250 * 3).map((_, at) => {
    const [x, y, channel] = [(at / 3) % 1600, at / 4800, at % 3];
    const light = 120 + 70 * Math.sin(x / 210 + Math.cos(y / 170)) * Math.cos(y / 260);
    return light + 45 * Math.sin((x + 2 * y) / (330 + 90 * channel) + 2 * channel) + 5 * normal();
  });
  return { data: new Uint8Array(data), columns: 3, k: 16 };
}

const single = (cloud: Cloud): Cloud => ({ ...cloud, data: Float32Array.from(cloud.data) });
const fromFile = (file: string, k: number) => () => cloudOf(dataNumbers(`clusters/${file}`), k);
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
const REAL: [string, number][] = [
  ["letter.txt", 26],
  ["breathing/Cloud.csv", 25],
  ["breathing/Spam.csv", 25],
  ["dim032.txt", 40],
  ["birch1.txt", 100],
];

const predictCase = (count: number): Case =>
  defineCase({
    name: `predict, ${short(count)} × 8, k 20`,
    input() {
      const cloud = blobs(Math.max(count, 1000), 8, 20, 2);
      return {
        ...cloud,
        centers: kmeans(rowsOf(cloud, 1000), { k: 20 }).centers,
        data: cloud.data.slice(0, 8 * count),
      };
    },
    quern({ data, columns, centers }) {
      const model = kmeans(centers, { init: centers });
      return contender(
        () => model.predict({ data, columns }),
        (labels) => [...labels.subarray(0, 1000)],
      );
    },
    native: ["numeric.sklearn_predict"],
    targets: { native: 2 },
    compare: within(0),
  });

export const clusteringCases: Case[] = [
  ...SIZES.flatMap(([n, columns, k, native]) => [
    lloydCase(label(n, columns, k), () => blobs(n, columns, k, 2), { native, npm: 50 }),
    lloydCase(`${label(n, columns, k)}, noise`, () => blobs(n, columns, k, 0), { native }),
  ]),
  lloydCase(
    `${label(5e4, 128, 256)}, Float32`,
    () => single(blobs(5e4, 128, 256, 2)),
    { native: 2 },
    ["sklearn_lloyd", "sklearn_elkan", "faiss_lloyd"],
  ),
  lloydCase("melons, k 4", () => cloudOf(melons(), 4), { npm: 1 }),
  ...SIZES.map(([n, columns, k]) =>
    defaultCase(label(n, columns, k), () => blobs(n, columns, k, 2), { native: 2 }, true),
  ),
  ...OTHER_SIZES.map(([n, columns, k]) =>
    defaultCase(label(n, columns, k), () => blobs(n, columns, k, 2), { native: 2 }, false),
  ),
  ...REAL.map(([file, k]) =>
    defaultCase(
      `${file.replace("breathing/", "")}, k ${k}`,
      fromFile(file, k),
      {},
      true,
      `clusters/${file}`,
    ),
  ),
  defaultCase("2-megapixel picture, 16 colours", photograph, { native: 2 }, false),
  defaultCase(
    "20k × 768 Float32, k 50",
    () => single(blobs(2e4, 768, 50, 0.3)),
    { native: 2 },
    false,
  ),
  defaultCase("1M numbers, k 10", () => blobs(1e6, 1, 10, 3), { native: 2 }, false),
  ...[1, 1e6].map(predictCase),
  defineCase({
    name: "auto k, 100k × 4",
    input: () => cloudOf(draws(1).blobs(1e5, 4, 7, 8), 7),
    quern: ({ data, columns }) =>
      contender(
        () => kmeans({ data, columns }),
        ({ k }) => [k],
      ),
    native: ["numeric.sklearn_choose_k"],
    targets: { native: 2 },
    compare: within(0),
  }),
  ...SILHOUETTE_SIZES.flatMap(([n, columns, native]) => [
    silhouetteCase(label(n, columns, 10), () => ({ ...blobs(n, columns, 20, 2), k: 10 }), {
      native,
      npm: 50,
    }),
    silhouetteCase(`${label(n, columns, 10)}, noise`, () => blobs(n, columns, 10, 0), { native }),
  ]),
  silhouetteCase(
    "letter.txt, k 26",
    fromFile("letter.txt", 26),
    { native: 10 },
    "clusters/letter.txt",
  ),
  silhouetteCase("melons, k 4", () => cloudOf(melons(), 4), { npm: 1 }),
];
