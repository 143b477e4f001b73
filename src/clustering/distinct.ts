import type { ClusteringWorkspace, Space } from "./space.js";

/** Differences below this have no square, so they are none. It is 2^-500. */
const RESOLUTION = 3.054936363499605e-151;

/** Directions that differ by less are the same but for rounding. */
const ANGULAR_RESOLUTION = 1e-12;

/** The first row of each distinct point, until there are `enough`. */
export function distinctRows(
  { arena }: ClusteringWorkspace,
  { points, rows, columns, spherical, unit }: Space,
  enough: number,
): number[] {
  const resolution = spherical ? ANGULAR_RESOLUTION * unit : RESOLUTION;
  const probe = arena.allocate(8);
  const at = (row: number, j: number): number =>
    Math.round(arena.f64At(points, row * columns + j) / resolution) + 0;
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
