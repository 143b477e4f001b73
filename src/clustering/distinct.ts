import type { ClusteringWorkspace, Rows } from "./space.js";

/** Differences below this have no square, so they are none. It is 2^-500. */
const RESOLUTION = 3.054936363499605e-151;

/** The first row of each distinct point, until there are `enough`. */
export function distinctRows(
  { arena }: ClusteringWorkspace,
  { points, rows, columns }: Rows,
  enough: number,
): number[] {
  const probe = arena.allocate(8);
  const at = (row: number, j: number): number =>
    Math.round(arena.f64At(points, row * columns + j) / RESOLUTION) + 0;
  const byHash = new Map<number, number[]>();
  const found: number[] = [];
  for (let row = 0; row < rows && found.length < enough; row++) {
    let hash = 0;
    for (let j = 0; j < columns; j++) {
      arena.doubles[probe / 8] = at(row, j);
      hash =
        Math.imul(hash ^ (hash >>> 15) ^ arena.i32At(probe), 0x2c1b3c6d) ^
        Math.imul(arena.i32At(probe, 1), 0x297a2d39);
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
