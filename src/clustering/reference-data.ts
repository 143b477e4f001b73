import type { Random } from "./random.js";

/** Rows mixed into one reference row; enough for the mixture to be near normal. */
const MIXED_ROWS = 24;

/** The share of a column's values whose shortest span marks its mode. */
const MODE_SHARE = 0.3;

/**
 * Makes data like the given but without groups: each column has one mode, yet keeps its spread, skew
 * and tails, and the columns are correlated as before. All are row after row.
 */
export function referenceMaker(
  values: Float64Array,
  columns: number,
): (random: Random) => Float64Array {
  const rows = values.length / columns;
  const ranks = new Float64Array(values.length);
  const quantiles = Array.from({ length: columns }, (_, j) => {
    const order = orderOf(values, columns, j);
    const sorted = Float64Array.from(order, (row) => values[row * columns + j]);
    // Equal values share their middle rank, so that the order of the rows adds no correlation.
    for (let first = 0, last = 0; first < rows; first = ++last) {
      while (sorted[last + 1] === sorted[first]) last++;
      for (let at = first; at <= last; at++)
        ranks[order[at] * columns + j] = (first + last - rows + 1) / 2;
    }
    return withOneMode(sorted);
  });

  return (random) => {
    const made = new Float64Array(values.length);
    for (let at = 0; at < made.length; at += columns) {
      for (let mixed = 0; mixed < MIXED_ROWS; mixed++) {
        const from = Math.floor(random() * rows) * columns;
        const share = random() - 0.5;
        for (let j = 0; j < columns; j++) made[at + j] += share * ranks[from + j];
      }
    }
    quantiles.forEach((sorted, j) => {
      orderOf(made, columns, j).forEach((row, rank) => {
        made[row * columns + j] = sorted[rank];
      });
    });
    return made;
  };
}

function orderOf(values: Float64Array, columns: number, column: number): number[] {
  const keys = Float64Array.from(
    { length: values.length / columns },
    (_, row) => values[row * columns + column],
  );
  return [...keys.keys()].sort((a, b) => keys[a] - keys[b]);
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
