import type { Pointer } from "../../runtime/memory/arena.js";
import type { Random } from "../random.js";
import type { ClusteringWorkspace, Rows } from "../space/rows.js";

/** Rows mixed into one reference row; enough for the mixture to be near normal. */
const MIXED_ROWS = 16;

/** The share of a column's values whose shortest span marks its mode. */
const MODE_SHARE = 0.3;

/**
 * Makes data like the given but without groups: each column has one mode, yet keeps its spread, skew
 * and tails, and the columns are correlated as before.
 */
export function referenceMaker(
  { arena, kernels }: ClusteringWorkspace,
  { points, rows, columns }: Rows,
): (random: Random) => Pointer {
  const ranks = arena.allocate(8 * rows * columns);
  const quantiles = Array.from({ length: columns }, (_, j) => {
    const column = ranksOf(arena.f64(points, rows * columns), columns, j);
    for (let row = 0; row < rows; row++)
      arena.doubles[ranks / 8 + row * columns + j] = column.ranks[row] - (rows - 1) / 2;
    return withOneMode(column.sorted);
  });

  return (random) => {
    const made = arena.zeros(8 * rows * columns);
    for (let row = 0; row < rows; row++) {
      for (let mixed = 0; mixed < MIXED_ROWS; mixed++) {
        const drawn = Math.floor(rows * random());
        const other = ranks + 8 * drawn * columns;
        kernels.addScaled(made + 8 * row * columns, other, random() - 0.5, columns);
      }
    }
    const values = arena.f64(made, rows * columns);
    const places = randomPlaces(rows, random);
    quantiles.forEach((sorted, j) => {
      const ranked = ranksOf(values, columns, j).ranks;
      for (let row = 0; row < rows; row++) {
        const place = places[Math.floor(ranked[row])];
        const below = Math.min(Math.floor(place), rows - 2);
        values[row * columns + j] =
          sorted[below] + (place - below) * (sorted[below + 1] - sorted[below]);
      }
    });
    return made;
  };
}

/** From 0 to count - 1, ascending. Even steps would lack the chance clumps that real noise has. */
function randomPlaces(count: number, random: Random): Float64Array {
  const places = new Float64Array(count).map(() => (count - 1) * random());
  return places
    .fill(0, 0, 1)
    .fill(count - 1, count - 1)
    .sort();
}

/** Equal values share their middle rank, so that the order of the rows adds no correlation. */
function ranksOf(
  values: Float64Array,
  columns: number,
  j: number,
): Record<"ranks" | "sorted", Float64Array> {
  const ranks = new Float64Array(values.length / columns);
  for (let row = 0; row < ranks.length; row++) ranks[row] = values[row * columns + j];
  const sorted = ranks.slice().sort();
  for (let row = 0; row < ranks.length; row++) ranks[row] = middleRank(sorted, ranks[row]);
  return { ranks, sorted };
}

function middleRank(sorted: Float64Array, value: number): number {
  const countBefore = (inclusive: boolean): number => {
    let [low, high] = [0, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (sorted[middle] < value || (inclusive && sorted[middle] === value)) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const first = countBefore(false);
  return sorted[first + 1] === value ? (first + countBefore(true) - 1) / 2 : first;
}

/** Grenander's estimate: the steps between sorted values are made to grow away from the mode. */
function withOneMode(sorted: Float64Array): Float64Array {
  const window = Math.floor(MODE_SHARE * sorted.length);
  let start = 0;
  for (let at = 1; at + window < sorted.length; at++) {
    if (sorted[at + window] - sorted[at] < sorted[start + window] - sorted[start]) start = at;
  }
  const mode = start + (window >> 1);
  straighten(sorted.subarray(mode));
  const below = sorted.subarray(0, mode + 1);
  straighten(below.reverse());
  below.reverse();
  return sorted;
}

/** Replaces monotonic values by their nearest hull whose steps never shrink. */
function straighten(values: Float64Array): void {
  const stepOf = (from: number, to: number): number => (values[to] - values[from]) / (to - from);
  const hull = [0];
  for (let at = 1; at < values.length; at++) {
    while (
      hull.length > 1 &&
      Math.abs(stepOf(hull[hull.length - 2], hull[hull.length - 1])) >=
        Math.abs(stepOf(hull[hull.length - 1], at))
    ) {
      hull.pop();
    }
    hull.push(at);
  }
  for (let corner = 1; corner < hull.length; corner++) {
    const [from, to] = [hull[corner - 1], hull[corner]];
    for (let at = from + 1; at < to; at++)
      values[at] = values[from] + (at - from) * stepOf(from, to);
  }
}
