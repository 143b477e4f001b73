export const multiply = (matrix: number[][], vector: number[]) =>
  matrix.map((row) => row.reduce((sum, entry, j) => sum + entry * vector[j], 0));

export function normalized(vector: number[]): number[] {
  const total = vector.reduce((sum, value) => sum + value);
  return vector.map((value) => value / total);
}

/** Plain power iteration, for matrices that are not strongly cyclic. */
export function plainEigen(matrix: number[][]): { weights: number[]; lambda: number } {
  let weights = matrix.map(() => 1);
  for (let step = 0; step < 1000; step++) weights = normalized(multiply(matrix, weights));
  return { weights, lambda: multiply(matrix, weights).reduce((sum, value) => sum + value) };
}

/** For any positive w the true eigenvalue lies between these, by Collatz and Wielandt's theorem. */
export function enclosure(matrix: number[][], weights: number[]): [number, number] {
  const ratios = multiply(matrix, weights).map((value, i) => value / weights[i]);
  return [Math.min(...ratios), Math.max(...ratios)];
}
