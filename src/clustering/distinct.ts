import type { ClusteringWorkspace, Rows } from "./space.js";

/** Differences below this have no square, so they are none. It is 2^-500. */
const RESOLUTION = 3.054936363499605e-151;

/** The first row of each distinct point, until there are `enough`. */
export function distinctRows(
  { arena }: ClusteringWorkspace,
  { points, rows, columns }: Rows,
  enough: number,
): number[] {
  const values = arena.f64(points, rows * columns);
  const coarse = new Float64Array(1);
  const bits = new Int32Array(coarse.buffer);
  const at = (row: number, j: number): number =>
    Math.round(values[row * columns + j] / RESOLUTION) + 0;
  const byHash = new Map<number, number[]>();
  const found: number[] = [];
  for (let row = 0; row < rows && found.length < enough; row++) {
    let hash = 0;
    for (let j = 0; j < columns; j++) {
      coarse[0] = at(row, j);
      hash = Math.imul(hash ^ (hash >>> 15) ^ bits[0], 0x2c1b3c6d) ^ Math.imul(bits[1], 0x297a2d39);
    }
    const alike = byHash.get(hash) ?? [];
    const isSame = (other: number): boolean => {
      for (let j = 0; j < columns; j++) if (at(row, j) !== at(other, j)) return false;
      return true;
    };
    if (alike.some(isSame)) continue;
    byHash.set(hash, [...alike, row]);
    found.push(row);
  }
  return found;
}
