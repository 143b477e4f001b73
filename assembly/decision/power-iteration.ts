// Power iteration on two positive matrices at once, one in each lane.
//
//   vector: v128[padded]       padded is n rounded up to 4, and the padding is zero
//   matrix: n vectors, its columns
//   work:   matrix A, two matrices for its powers, then the vectors weights, w and y
//
// The least and greatest (A w)[i] / w[i] enclose the eigenvalue, which is the stopping rule. Between
// checks the matrix is squared, so strongly cyclic judgments take a few more rounds, not thousands
// more steps. Nothing is subtracted, so every entry keeps its relative accuracy.
import { offset, roundUp } from "../common/memory";
import { addProduct } from "../common/vectors";

const TOLERANCE: f64 = 1e-13;

// The powers of a nearly periodic matrix fall apart into blocks, whose rounding errors then decide
// the vector. So a slow run starts over from A + λI, which has no period, with ever better λ.
const FIRST_SHIFT = 12;
const ROUNDS_PER_SHIFT = 60;

/** The last round accepts what rounding has left. */
const MAX_ROUNDS = 190;
const LAST_TOLERANCE: f64 = 1e-10;

/** A matrix is checked after this many steps, as it seldom needs all those of a round. */
const STEPS_PER_CHECK = 8;

let steps = 0;

/** The products of a matrix and a vector that this thread's last `iterate` took. */
export function stepsTaken(): i32 {
  return steps;
}

/** By what share the bounds of a settled eigenvalue may differ. */
export function toleranceOf(n: i32): f64 {
  return max(TOLERANCE, 4 * n * f64.EPSILON);
}

function vectorBytes(n: i32): i32 {
  return roundUp(n, 4) << 4;
}

export function iterationBytes(n: i32): i32 {
  return (3 * n + 3) * vectorBytes(n);
}

/** The eigenvectors after `iterate`: f64[2 · n], lanes interleaved, each summing to 1. */
export function eigenvectorsOf(work: usize, n: i32): usize {
  return offset(work, 3 * n, vectorBytes(n));
}

/** Loads two matrices f64[n²]. The second one's entry (i, j) is at i · rowStep + j · columnStep. */
export function loadLanes(
  work: usize,
  n: i32,
  first: usize,
  second: usize,
  rowStep: i32,
  columnStep: i32,
): void {
  const bytes = vectorBytes(n);
  for (let j = 0; j < n; j++) {
    let at = offset(work, j, bytes);
    let inFirst = offset(first, j, 8);
    let inSecond = offset(second, j * columnStep, 8);
    v128.store(at + bytes - 48, f64x2.splat(0));
    v128.store(at + bytes - 32, f64x2.splat(0));
    v128.store(at + bytes - 16, f64x2.splat(0));
    for (const end = offset(at, n, 16); at < end; at += 16) {
      v128.store(at, v128.load64_lane(inSecond, v128.load64_zero(inFirst), 1));
      inFirst = offset(inFirst, n, 8);
      inSecond = offset(inSecond, rowStep, 8);
    }
  }
}

/** out = matrix · vector, four rows at a time. */
function multiply(matrix: usize, vector: usize, out: usize, n: i32): void {
  const stride = <usize>vectorBytes(n);
  const end = offset(vector, n, 16);
  for (let rows: usize = 0; rows < stride; rows += 64) {
    let at = matrix + rows;
    let factor = v128.load(vector);
    let sum0 = f64x2.mul(v128.load(at), factor);
    let sum1 = f64x2.mul(v128.load(at, 16), factor);
    let sum2 = f64x2.mul(v128.load(at, 32), factor);
    let sum3 = f64x2.mul(v128.load(at, 48), factor);
    for (let entry = vector + 16; entry < end; entry += 16) {
      at += stride;
      factor = v128.load(entry);
      sum0 = addProduct(sum0, v128.load(at), factor);
      sum1 = addProduct(sum1, v128.load(at, 16), factor);
      sum2 = addProduct(sum2, v128.load(at, 32), factor);
      sum3 = addProduct(sum3, v128.load(at, 48), factor);
    }
    v128.store(out + rows, sum0);
    v128.store(out + rows, sum1, 16);
    v128.store(out + rows, sum2, 32);
    v128.store(out + rows, sum3, 48);
  }
}

function sumOf(values: usize, count: i32, stride: i32): v128 {
  let sum = f64x2.splat(0);
  for (let i = 0; i < count; i++) sum = f64x2.add(sum, v128.load(offset(values, i, stride)));
  return sum;
}

/** Multiplies whole vectors by a factor in place. */
function scaleLanes(values: usize, bytes: i32, factor: v128): void {
  for (let at = values, end = values + bytes; at < end; at += 64) {
    v128.store(at, f64x2.mul(v128.load(at), factor));
    v128.store(at, f64x2.mul(v128.load(at, 16), factor), 16);
    v128.store(at, f64x2.mul(v128.load(at, 32), factor), 32);
    v128.store(at, f64x2.mul(v128.load(at, 48), factor), 48);
  }
}

/** out = matrix + amount · I. */
function shift(matrix: usize, n: i32, amount: v128, out: usize): void {
  memory.copy(out, matrix, n * vectorBytes(n));
  for (let i = 0; i < n; i++) {
    const at = offset(out, i, vectorBytes(n) + 16);
    v128.store(at, f64x2.add(v128.load(at), amount));
  }
}

/**
 * Returns the principal eigenvalue of each lane of the loaded matrices, or NaN if it was not found.
 * Entries lie within 1e±40. A lane's result does not depend on the other lane.
 */
export function iterate(work: usize, n: i32): v128 {
  const bytes = vectorBytes(n);
  const ones = f64x2.splat(1);
  const w = eigenvectorsOf(work, n) + bytes;
  const y = w + bytes;
  let power = work;
  let spare = offset(work, n, bytes);
  let lambda = f64x2.splat(NaN);
  for (let i = 0; i < n; i++) v128.store(offset(w, i, 16), ones);
  steps = 0;

  // Small matrices are cheaper to square than to check, so they start at their fourth power.
  for (let round = n >= 3 && n <= 12 ? -1 : 1; round <= MAX_ROUNDS; round++) {
    // A squaring costs n steps and halves those to come, so it pays once 2n of them lie behind.
    for (let left = round === 1 ? 2 * n : n; round > 0 && left > 0; left -= STEPS_PER_CHECK) {
      lambda = stepAndCheck(work, power, n, round, min(left, STEPS_PER_CHECK), lambda);
      if (i64x2.all_true(f64x2.eq(lambda, lambda))) return lambda;
    }
    steps += n;
    if (round % ROUNDS_PER_SHIFT === FIRST_SHIFT) {
      shift(work, n, v128.load(y), spare);
    } else {
      for (let column: usize = 0; column < <usize>(n * bytes); column += bytes) {
        inline.always(multiply(power, power + column, spare + column, n));
      }
    }
    const next = spare;
    spare = power === work ? offset(work, 2 * n, bytes) : power;
    power = next;
    if (round < 0) continue; // the fourth power is still in range
    inline.always(scaleLanes(power, n * bytes, f64x2.div(ones, sumOf(power, n, bytes + 16))));
  }
  return lambda;
}

/**
 * Takes `count` steps, rounded up to 4, with a power of the matrix. Then it settles the lanes whose
 * `lambda` is still NaN, if it can.
 */
function stepAndCheck(
  work: usize,
  power: usize,
  n: i32,
  round: i32,
  count: i32,
  lambda: v128,
): v128 {
  const bytes = vectorBytes(n);
  const ones = f64x2.splat(1);
  const weights = eigenvectorsOf(work, n);
  const w = weights + bytes;
  const y = w + bytes;
  steps += count;
  for (let left = count; left > 0; left -= 4) {
    for (let step = 0; step < 4; step++)
      inline.always(multiply(power, step & 1 ? y : w, step & 1 ? w : y, n));
    inline.always(scaleLanes(w, bytes, f64x2.div(ones, sumOf(w, n, 16))));
  }
  multiply(work, w, y, n);
  let least = f64x2.splat(Infinity);
  let greatest = f64x2.splat(0);
  for (let i = 0; i < n; i++) {
    const ratio = f64x2.div(v128.load(offset(y, i, 16)), v128.load(offset(w, i, 16)));
    least = f64x2.pmin(least, ratio);
    greatest = f64x2.pmax(greatest, ratio);
  }
  const tolerance = round < MAX_ROUNDS ? toleranceOf(n) : LAST_TOLERANCE;
  const enclosed = f64x2.le(greatest, f64x2.mul(least, f64x2.splat(1 + tolerance)));
  const settling = v128.and(enclosed, f64x2.ne(lambda, lambda));
  if (v128.any_true(settling)) {
    const sum = sumOf(y, n, 16);
    lambda = v128.bitselect(f64x2.div(sum, sumOf(w, n, 16)), lambda, settling);
    for (let i = 0; i < n; i++) {
      const weight = f64x2.div(v128.load(offset(y, i, 16)), sum);
      const at = offset(weights, i, 16);
      v128.store(at, v128.bitselect(weight, v128.load(at), settling));
    }
  }

  v128.store(y, f64x2.sqrt(f64x2.mul(least, greatest))); // the estimate that a shift uses
  return lambda;
}

/** Puts the means of the loaded matrices' normalised columns in the place of the eigenvectors. */
export function findColumnMeans(work: usize, n: i32): void {
  const bytes = vectorBytes(n);
  const means = eigenvectorsOf(work, n);
  const shares = means + bytes;
  for (let j = 0; j < n; j++) {
    const total = f64x2.mul(sumOf(offset(work, j, bytes), n, 16), f64x2.splat(n));
    v128.store(offset(shares, j, 16), f64x2.div(f64x2.splat(1), total));
  }
  multiply(work, shares, means, n);
}
