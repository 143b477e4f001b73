import { seededRandom } from "../../src/clustering/random.js";

/** Seeded draws for tests and benchmarks. */
export function draws(seed: number) {
  const uniform = seededRandom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  const below = (bound: number) => Math.floor(uniform() * bound);
  const pick = <Value>(choices: Value[]) => choices[below(choices.length)];
  const shuffled = <Value>(values: Value[]) =>
    values
      .map((value) => ({ value, key: uniform() }))
      .sort((a, b) => a.key - b.key)
      .map(({ value }) => value);
  /** Points of unit variance around centres that lie `spread` apart in each column. */
  const blobs = (rows: number, columns: number, count: number, spread: number) => {
    const centers = times(count, () => times(columns, () => spread * normal()));
    return times(rows, () => pick(centers).map((value) => value + normal()));
  };
  /** A judgment from 1/9 to 9. */
  const judgment = () => {
    const step = below(17) - 8;
    return step < 0 ? 1 / (1 - step) : 1 + step;
  };
  return { uniform, normal, below, pick, shuffled, blobs, judgment };
}

export function times<Value>(length: number, make: (index: number) => Value): Value[] {
  return Array.from({ length }, (_, index) => make(index));
}

/** A reciprocal matrix, from its entries above the diagonal. */
export function reciprocal(n: number, upper: (i: number, j: number) => number | null) {
  const matrix = times(n, () => times<number | null>(n, () => 1));
  for (let i = 0; i < n; i++) {
    for (let j = i + 1; j < n; j++) {
      const value = upper(i, j);
      matrix[i][j] = value;
      matrix[j][i] = value && 1 / value;
    }
  }
  return matrix;
}
