import { meanOf, nearest } from "../references/clustering.js";
import { dataNumbers } from "./data.js";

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
