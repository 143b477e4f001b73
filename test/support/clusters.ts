import { meanOf, nearest } from "../references/clustering.js";
import { dataNumbers } from "./data.js";
import { draws, times } from "./random.js";

export const KNOWN_SETS = [
  "s1",
  "s2",
  "s3",
  "s4",
  "a1",
  "a2",
  "a3",
  "unbalance",
  "dim032",
  "birch1",
  "birch2",
];

export const NOISES = {
  uniform: ({ uniform }) => uniform(),
  Gaussian: ({ normal }) => normal(),
  lognormal: ({ normal }) => Math.exp(normal()),
};

/** A public set with the centroids of its true clusters. */
export function knownSet(name: string) {
  const points = dataNumbers(`clusters/${name}.txt`);
  const labels = dataNumbers(`clusters/${name}.labels.txt`).flat();
  const centroids = [...new Set(labels)].map((label) =>
    meanOf(points.filter((_, i) => labels[i] === label)),
  );
  return { points, centroids };
}

/** Fränti's centroid index is 0: each side's nearest neighbours cover the other. */
export function findsEveryCluster(centers: number[][], centroids: number[][]): boolean {
  const covers = (from, to) => new Set(from.map((point) => nearest(point, to))).size === to.length;
  return covers(centers, centroids) && covers(centroids, centers);
}

/** The sets whose classes k-means can find: at the true k, an adjusted Rand index of 0.8 or more. */
export const FINDABLE_SETS = [
  ..."fcps-engytime fcps-hepta fcps-tetra fcps-twodiamonds fcps-wingnut graves-dense other-chameleon_t5_8k sipu-d31 sipu-r15 uci-wine wut-circles wut-mk1 wut-mk3 wut-trajectories wut-x1 wut-x3 wut-z3"
    .split(" ")
    .map((name) => `suite/${name}`),
  ...["a1", "a2", "a3", "s1", "s2", "unbalance"].map((name) => `clusters/${name}`),
];

/** Its points, whether they need standardising, and its number of classes; label 0 is noise. */
export function labelledSet(path: string) {
  const classes = new Set(dataNumbers(`${path}.labels.txt`).flat());
  classes.delete(0);
  return { points: dataNumbers(`${path}.txt`), standardize: path.includes("uci"), k: classes.size };
}

const poisson = (mean: number, { uniform }) => {
  const wait = () => -Math.log(uniform());
  let count = 0;
  for (let time = wait(); time < mean; time += wait()) count++;
  return count;
};

/** Values with many ties: one around a level from 0 to 1 in a clear group, and one without groups. */
export const TIED = {
  ratings: {
    around: (level, { normal }) =>
      Math.max(1, Math.min(7, Math.round(1 + 6 * level + 0.5 * normal()))),
    noise: (column, { below, normal }) =>
      column % 2 ? 1 + below(5) : Math.max(1, Math.min(5, Math.round(3.4 + normal()))),
  },
  counts: {
    around: (level, random) => poisson(1 + 55 * level * level + 24 * level, random),
    noise: (column, random) => poisson([3, 0.7, 12][column % 3], random),
  },
  "rounded measures": {
    around: (level, { normal }) => Math.round(16 * level + normal()) / 10,
    noise: (_, { normal }) => Math.round(2 * normal()) / 2,
  },
  "0/1 columns": {
    around: (level, { uniform }) => Number(uniform() < 0.03 + 0.94 * level),
    noise: (column, { uniform }) => Number(uniform() < [0.5, 0.3, 0.15][column % 3]),
  },
};

/** Set number `set` of a kind, in 1 to 6 columns, with its planted k or without groups. */
export function tiedSet(kind: keyof typeof TIED, set: number, grouped: boolean) {
  const random = draws(set);
  const { around, noise } = TIED[kind];
  const [rows, columns] = [random.pick([150, 600, 4000]), 1 + (set % 6)];
  if (!grouped) return { points: times(rows, () => times(columns, (j) => noise(j + set, random))) };
  const isBinary = kind === "0/1 columns";
  const k = isBinary && columns < 6 ? 2 : 3;
  const shifts = times(columns, (j) => (isBinary ? j : random.below(k)));
  const levelOf = (group: number, j: number) => {
    const step = (group + shifts[j]) % k;
    return isBinary ? Number(step === 0) : step / (k - 1);
  };
  return {
    k,
    points: times(rows, (i) => times(columns, (j) => around(levelOf(i % k, j), random))),
  };
}

/** Vectors of topics whose sizes fall as 1 / rank, and which share one direction. */
export function embeddings(seed: number, rows = 20_000, columns = 384, topics = 40) {
  const { normal, uniform } = draws(seed);
  const shared = times(columns, normal);
  const centers = times(topics, () => shared.map((value) => value + 0.7 * normal()));
  const labels = times(rows, () => Math.floor((topics + 1) ** uniform()) - 1);
  const data = new Float32Array(rows * columns).map(
    (_, at) => centers[labels[Math.floor(at / columns)]][at % columns] + normal(),
  );
  return { points: { data, columns }, centers };
}
