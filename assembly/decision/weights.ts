import { clear, f64At, offset, setF64 } from "../common/memory";
import { scale } from "../common/vectors";
import { eigenvectorsOf, iterate, loadLanes } from "./power-iteration";

const EIGENVECTOR = 0;
const GEOMETRIC = 1;

/** An eigenvalue this near to n is n: the matrix is consistent to rounding. */
const CONSISTENT: f64 = 1e-13;

/**
 * Weighs the matrices `from` to `to`, two at a time.
 * In:      matrices f64[to · n²], complete, row by row; method 0, 1 or 2: the eigenvector, the rows'
 *          geometric means, or the means of the normalised columns.
 * Out:     weights f64[to · n], each summing to 1; lambdas f64[to], always the true eigenvalues.
 * Scratch: iterationBytes(n).
 */
export function weighMatrices(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  matrices: usize,
  n: i32,
  method: i32,
  weights: usize,
  lambdas: usize,
): void {
  const eigenvectors = eigenvectorsOf(scratch, n);
  for (let m = from; m < to; m += 2) {
    const first = offset(matrices, m, 8 * n * n);
    const lanes = min(2, to - m);
    loadLanes(scratch, n, first, offset(first, lanes - 1, 8 * n * n), n, 1);
    const pair = iterate(scratch, n);
    for (let lane = 0; lane < lanes; lane++) {
      const lambda = lane === 0 ? f64x2.extract_lane(pair, 0) : f64x2.extract_lane(pair, 1);
      setF64(lambdas, m + lane, abs(lambda - n) <= CONSISTENT * n ? n : lambda);
      const matrix = offset(first, lane, 8 * n * n);
      const out = offset(weights, m + lane, 8 * n);
      if (method === EIGENVECTOR) {
        for (let i = 0; i < n; i++) setF64(out, i, f64At(eigenvectors, 2 * i + lane));
      } else if (method === GEOMETRIC) {
        geometricMeans(matrix, n, out);
      } else {
        columnMeans(matrix, n, out);
      }
    }
  }
}

function geometricMeans(matrix: usize, n: i32, out: usize): void {
  let total: f64 = 0;
  for (let i = 0; i < n; i++) {
    let logs: f64 = 0;
    for (let j = 0; j < n; j++) logs += Math.log(f64At(matrix, i * n + j));
    setF64(out, i, Math.exp(logs / n));
    total += f64At(out, i);
  }
  scale(out, n, 1 / total);
}

function columnMeans(matrix: usize, n: i32, out: usize): void {
  clear(out, n, 8);
  for (let j = 0; j < n; j++) {
    let total: f64 = 0;
    for (let i = 0; i < n; i++) total += f64At(matrix, i * n + j);
    for (let i = 0; i < n; i++)
      setF64(out, i, f64At(out, i) + f64At(matrix, i * n + j) / total / n);
  }
}

/**
 * Flags the matrices that are not plainly valid, for the caller to read with care: those with an
 * entry outside 1/bound to bound, a diagonal other than 1, or a pair that is not exactly reciprocal.
 * Out: irregular i32[count], their indices. Returns how many there are.
 */
export function findIrregular(
  matrices: usize,
  count: i32,
  n: i32,
  bound: f64,
  irregular: usize,
): i32 {
  const least = 1 / bound;
  let found = 0;
  for (let m = 0; m < count; m++) {
    const matrix = offset(matrices, m, 8 * n * n);
    let regular = true;
    for (let i = 0; i < n && regular; i++) {
      let row = offset(matrix, i * n, 8);
      let column = offset(matrix, i, 8);
      for (; row !== column && regular; row += 8, column += (<usize>n) << 3) {
        const entry = load<f64>(row);
        regular =
          entry <= bound && entry >= least && abs(entry * load<f64>(column) - 1) <= 4 * f64.EPSILON;
      }
      regular = regular && load<f64>(row) === 1;
    }
    if (!regular) store<i32>(offset(irregular, found++, 4), m);
  }
  return found;
}
