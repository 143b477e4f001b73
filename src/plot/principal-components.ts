import { scattered } from "./numbers.js";

const MAX_ITERATIONS = 100;
/** Iteration ends when the variance along a direction grows by less than this share. */
const TOLERANCE = 1e-7;

/** Up to this many columns, folding the rows into a triangle costs less than iterating on them. */
const MAX_FOLDED_COLUMNS = 40;
/** The square of less would lose its digits. */
const LEAST_LENGTH = 1e-150;

export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let j = 0; j < a.length; j++) total += a[j] * b[j];
  return total;
}

function addMultiple(to: Float64Array, factor: number, from: Float64Array): void {
  for (let j = 0; j < to.length; j++) to[j] += factor * from[j];
}

/** Scales a vector to length 1, unless it is 0, and gives the length it had. */
function normalize(vector: Float64Array): number {
  let largest = 0;
  for (let j = 0; j < vector.length; j++) largest = Math.max(largest, Math.abs(vector[j]));
  if (largest === 0) return 0;
  for (let j = 0; j < vector.length; j++) vector[j] /= largest;
  const length = Math.sqrt(dot(vector, vector));
  for (let j = 0; j < vector.length; j++) vector[j] /= length;
  return largest * length;
}

/** Rows with the same products of columns as `count` that `read` gives, and fewer if they are narrow. */
export function condensedSample(
  count: number,
  columns: number,
  read: (index: number, into: Float64Array) => void,
): Float64Array[] {
  const folds = columns <= MAX_FOLDED_COLUMNS;
  const rows = Array.from({ length: folds ? columns : count }, () => new Float64Array(columns));
  const spare = new Float64Array(columns);
  for (let i = 0; i < count; i++) {
    read(i, folds ? spare : rows[i]);
    if (folds) rotateInto(rows, spare);
  }
  return rows;
}

/** Givens's rotations, which keep faint directions that summing the products would round away. */
function rotateInto(triangle: Float64Array[], row: Float64Array): void {
  for (let j = 0; j < row.length; j++) {
    const pivot = triangle[j];
    const length = Math.sqrt(pivot[j] * pivot[j] + row[j] * row[j]);
    if (length < LEAST_LENGTH) continue;
    const cosine = pivot[j] / length;
    const sine = row[j] / length;
    for (let k = j; k < row.length; k++) {
      const kept = pivot[k];
      pivot[k] = cosine * kept + sine * row[k];
      row[k] = cosine * row[k] - sine * kept;
    }
  }
}

/**
 * The two directions of greatest variance of centred rows, by power iteration on the rows
 * themselves: a step costs rows × columns, where a full decomposition would cost columns³.
 * A direction without any variance is 0.
 */
export function leadingDirections(rows: Float64Array[]): Float64Array[] {
  const found: Float64Array[] = [];
  let negligible = 0;
  while (found.length < 2) {
    let direction = rows[0].map((_, j) => scattered((j + 1) * (j + 2 + found.length)) - 0.5);
    let variance = 0;
    for (let step = 0; step < MAX_ITERATIONS; step++) {
      const next = new Float64Array(direction.length);
      for (const earlier of found) addMultiple(direction, -dot(direction, earlier), earlier);
      normalize(direction);
      for (const row of rows) addMultiple(next, dot(row, direction), row);
      for (const earlier of found) addMultiple(next, -dot(next, earlier), earlier);
      const before = variance;
      variance = normalize(next);
      direction = variance > negligible ? next : next.fill(0);
      if (variance - before <= TOLERANCE * variance) break;
    }
    negligible = 1e-24 * variance;
    // The sign is free: the largest loading is made positive.
    const largest = direction.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
    found.push(largest < 0 ? direction.map((value) => -value) : direction);
  }
  return found;
}
