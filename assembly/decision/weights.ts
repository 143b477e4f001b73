import { f64At, offset, setF64, setI32 } from "../common/memory";
import { scale } from "../common/vectors";
import { eigenvectorsOf, findColumnMeans, iterate, loadLanes } from "./power-iteration";

const GEOMETRIC = 1;
const COLUMN_MEAN = 2;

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
  const found = eigenvectorsOf(scratch, n);
  for (let m = from; m < to; m += 2) {
    const first = offset(matrices, m, 8 * n * n);
    const lanes = min(2, to - m);
    loadLanes(scratch, n, first, offset(first, lanes - 1, 8 * n * n), n, 1);
    const pair = iterate(scratch, n);
    if (method === COLUMN_MEAN) findColumnMeans(scratch, n);
    for (let lane = 0; lane < lanes; lane++) {
      const lambda = lane === 0 ? f64x2.extract_lane(pair, 0) : f64x2.extract_lane(pair, 1);
      setF64(lambdas, m + lane, abs(lambda - n) <= CONSISTENT * n ? n : lambda);
      const out = offset(weights, m + lane, 8 * n);
      if (method === GEOMETRIC) geometricMeans(offset(first, lane, 8 * n * n), n, out);
      else for (let i = 0; i < n; i++) setF64(out, i, f64At(found, 2 * i + lane));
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
  const ones = f64x2.splat(1);
  const bounds = f64x2.splat(bound);
  const rounding = f64x2.splat(4 * f64.EPSILON);
  let found = 0;
  for (let m = 0; m < count; m += 2) {
    const matrix = offset(matrices, m, 8 * n * n);
    const toSecond = <usize>(m + 1 < count ? 8 * n * n : 0);
    let regular = i64x2.splat(-1); // only each lane's sign bit counts
    for (let i = 0; i < n; i++) {
      let row = offset(matrix, i * n, 8);
      for (let column = offset(matrix, i, 8); row !== column; column = offset(column, n, 8)) {
        const entry = loadBoth(row, toSecond);
        const mirror = loadBoth(column, toSecond);
        const error = f64x2.abs(f64x2.sub(f64x2.mul(entry, mirror), ones));
        regular = v128.and(
          regular,
          v128.and(f64x2.le(error, rounding), f64x2.le(f64x2.pmax(entry, mirror), bounds)),
        );
        regular = v128.andnot(regular, entry); // clears the sign bit if it is negative
        row += 8;
      }
      regular = v128.and(regular, f64x2.eq(loadBoth(row, toSecond), ones));
    }
    const lanes = i64x2.bitmask(regular);
    if (!(lanes & 1)) setI32(irregular, found++, m);
    if (!(lanes & 2) && toSecond) setI32(irregular, found++, m + 1);
  }
  return found;
}

function loadBoth(at: usize, toSecond: usize): v128 {
  return v128.load64_lane(at + toSecond, v128.load64_zero(at), 1);
}
