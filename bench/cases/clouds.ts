// The inputs of k-means.
import { embeddings } from "../../test/support/clusters.js";
import { draws, times } from "../../test/support/random.js";
import type { Suite } from "../case.js";

export type Cloud = { data: Float64Array | Float32Array | Uint8Array; columns: number; k: number };

export const cloudOf = (rows: number[][], k: number): Cloud => ({
  data: Float64Array.from(rows.flat()),
  columns: rows[0].length,
  k,
});

/** Overlapping groups, half as many as k; with a spread of 0, no structure at all. */
export const blobs = (n: number, columns: number, k: number, spread: number): Cloud =>
  cloudOf(draws(n + columns).blobs(n, columns, Math.ceil(k / 2), spread), k);

export const rowsOf = ({ data, columns }: Cloud, count = data.length / columns): number[][] =>
  times(count, (i) => [...data.subarray(i * columns, (i + 1) * columns)]);

export const pointsFor = (cloud: Cloud, suite: Suite) =>
  suite === "npm" ? rowsOf(cloud) : { data: cloud.data, columns: cloud.columns };

/** Judges centres by plain code of its own. */
export function inertiaOf(centers: number[], { data, columns }: Cloud): number {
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

export const single = (cloud: Cloud): Cloud => ({ ...cloud, data: Float32Array.from(cloud.data) });

/** Like text embeddings, these vary about equally in every direction. */
export const flatSpectrum = (k: number): Cloud => ({
  ...embeddings(1, 50_000, 384, 2000).points,
  k,
});
