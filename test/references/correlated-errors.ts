// Generalised least squares with the whole covariance matrix, which Kalman's filter must equal.
import { times } from "../support/random.js";

const dot = (a: number[], b: number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0);

function cholesky(matrix: number[][]): number[][] {
  const factor: number[][] = [];
  matrix.forEach((row, i) => {
    factor.push([]);
    for (let j = 0; j <= i; j++) {
      const rest = row[j] - dot(factor[i].slice(0, j), factor[j]);
      factor[i].push(i === j ? Math.sqrt(rest) : rest / factor[j][j]);
    }
  });
  return factor;
}

function forward(factor: number[][], values: number[]): number[] {
  const solved: number[] = [];
  for (const [i, row] of factor.entries()) solved.push((values[i] - dot(solved, row)) / row[i]);
  return solved;
}

const logDeterminant = (factor: number[][]) =>
  factor.reduce((sum, row, i) => sum + 2 * Math.log(row[i]), 0);

/** The restricted deviance of a line through points whose errors have this covariance. */
export function lineDeviance(x: number[], y: number[], covariance): number {
  const factor = cholesky(times(x.length, (i) => times(x.length, (j) => covariance(i, j))));
  const columns = [x.map(() => 1), x, y].map((column) => forward(factor, column));
  const gram = cholesky(columns.map((a) => columns.map((b) => dot(a, b))));
  const residual = (x.length - 2) * 2 * Math.log(gram[2][2]);
  return residual + logDeterminant(factor) + logDeterminant(gram.slice(0, 2));
}
