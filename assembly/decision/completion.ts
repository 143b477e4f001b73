// Fills missing judgments so that the principal eigenvalue is least.
//
// At the optimum a missing entry is sqrt(v[j] w[i] / (v[i] w[j])), for the left and right
// eigenvectors v and w. That has the form exp(u[i] - u[j]), so however many are missing there are
// only n unknowns, in which the eigenvalue is convex. They start at the logarithmic least-squares
// weights, which is the answer for consistent judgments, and go on by BFGS.
import { clear, f64At, offset, setF64 } from "../common/memory";
import { addScaled, dot, scale } from "../common/vectors";
import { invertLinks, isMissing } from "./links";
import { eigenvectorsOf, iterate, iterationBytes, loadLanes, stepsTaken } from "./power-iteration";

const MAX_EVALUATIONS = 2000;

/** Done when the next step would change no inferred value by this share. */
const SETTLED: f64 = 1e-11;

/** A change of the eigenvalue by this share may be rounding. */
const NOISE: f64 = 1e-12;

/** No step changes a logarithm by more. */
const LONGEST_STEP: f64 = 4;

/** The range of entries that `iterate` takes. */
const MAX_RATIO: f64 = 1e40;

export function completionBytes(n: i32): i32 {
  return iterationBytes(n) + 8 * n * (2 * n + 5);
}

/**
 * Completes a matrix whose items are all linked, in place, and returns the steps of power iteration
 * that it took. If an inferred ratio would pass 1e40, or none was found within about `maxSteps`, the
 * entries stay NaN.
 * Work: completionBytes(n).
 */
export function completeMatrix(matrix: usize, n: i32, maxSteps: f64, work: usize): f64 {
  const balanced = work + iterationBytes(n);
  const curvature = offset(balanced, n * n, 8); // the estimate of the inverse Hessian
  const u = offset(curvature, n * n, 8);
  const gradient = offset(u, n, 8);
  const step = offset(gradient, n, 8);
  const change = offset(step, n, 8);
  const spare = offset(change, n, 8);

  invertLinks(matrix, n, curvature);
  for (let i = 0; i < n; i++) {
    let logs: f64 = 0;
    for (let j = 0; j < n; j++) {
      if (!isMissing(matrix, n, i, j))
        logs += Math.log(f64At(matrix, i * n + j) / f64At(matrix, j * n + i)) / 2;
    }
    setF64(spare, i, logs);
  }
  transform(curvature, spare, n, u);
  if (spreadOf(u, n) > Math.log(MAX_RATIO)) return 0;
  guessCurvature(matrix, n, curvature);

  let lambda = evaluate(matrix, n, u, balanced, work, gradient);
  let settled = false;
  let stepsLeft = maxSteps;
  for (let budget = MAX_EVALUATIONS; budget > 0 && stepsLeft > 0 && !isNaN(lambda); ) {
    transform(curvature, gradient, n, step);
    const length = spreadOf(step, n);
    settled = length <= SETTLED || dot(step, gradient, n) <= NOISE * NOISE * lambda;
    if (settled) break;
    scale(step, n, -min(1, LONGEST_STEP / length));

    // Where the eigenvalue no longer tells a step's worth, the slope at its end still does.
    const slope = dot(step, gradient, n);
    let share: f64 = 1;
    let next = lambda;
    addScaled(u, step, 1, n);
    for (; budget-- > 0 && stepsLeft > 0 && length * share > SETTLED; ) {
      next = evaluate(matrix, n, u, balanced, work, change);
      stepsLeft -= stepsTaken();
      const flat = abs(next - lambda) <= NOISE * lambda;
      if (flat ? dot(step, change, n) <= -slope / 2 : next < lambda) break;
      share /= 2;
      addScaled(u, step, -share, n);
    }
    scale(step, n, share);
    addScaled(change, gradient, -1, n);
    addScaled(gradient, change, 1, n);
    lambda = next;
    settled = length * share <= SETTLED;
    if (settled) break;
    learnCurvature(curvature, step, change, n, spare);
  }
  if (!settled || spreadOf(u, n) > Math.log(MAX_RATIO)) return maxSteps - stepsLeft;
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) {
      if (isMissing(matrix, n, i, j))
        setF64(matrix, i * n + j, Math.exp(f64At(u, i) - f64At(u, j)));
    }
  }
  return maxSteps - stepsLeft;
}

function transform(square: usize, vector: usize, n: i32, out: usize): void {
  for (let i = 0; i < n; i++) setF64(out, i, dot(offset(square, i * n, 8), vector, n));
}

function spreadOf(vector: usize, n: i32): f64 {
  let least = Infinity;
  let greatest = -Infinity;
  for (let i = 0; i < n; i++) {
    least = min(least, f64At(vector, i));
    greatest = max(greatest, f64At(vector, i));
  }
  return greatest - least;
}

/**
 * Near consistency the inverse Hessian is n/2 times the sum of the inverse Laplacians of the given
 * and of the missing pairs. `curvature` holds the first; the second is guessed from its diagonal.
 */
function guessCurvature(matrix: usize, n: i32, curvature: usize): void {
  for (let i = 0; i < n; i++) {
    let missing: f64 = 0;
    for (let j = 0; j < n; j++) missing += <f64>isMissing(matrix, n, i, j);
    setF64(curvature, i * n + i, f64At(curvature, i * n + i) + 1 / (missing + 1));
  }
  scale(curvature, n * n, <f64>n / 2);
}

/** BFGS's update, from a step and the change of the gradient over it. */
function learnCurvature(curvature: usize, step: usize, change: usize, n: i32, image: usize): void {
  const along = dot(step, change, n);
  if (!(along > 0)) return;
  transform(curvature, change, n, image);
  const gain = 1 + dot(change, image, n) / along;
  for (let i = 0; i < n; i++) {
    const row = offset(curvature, i * n, 8);
    addScaled(row, step, (gain * f64At(step, i) - f64At(image, i)) / along, n);
    addScaled(row, image, -f64At(step, i) / along, n);
  }
}

/**
 * The eigenvalue at u, and its gradient. It works on the similar matrix in which every missing entry
 * is 1, with that in one lane and its transpose in the other.
 */
function evaluate(
  matrix: usize,
  n: i32,
  u: usize,
  balanced: usize,
  work: usize,
  gradient: usize,
): f64 {
  for (let i = 0; i < n; i++) {
    for (let j = 0; j < n; j++) {
      const given = f64At(matrix, i * n + j);
      setF64(balanced, i * n + j, isNaN(given) ? 1 : given * Math.exp(f64At(u, j) - f64At(u, i)));
    }
  }
  loadLanes(work, n, balanced, balanced, 1, n);
  const lambda = f64x2.extract_lane(iterate(work, n), 0);
  const pairs = eigenvectorsOf(work, n); // w[i] and v[i] side by side
  let overlap: f64 = 0;
  clear(gradient, n, 8);
  for (let i = 0; i < n; i++) {
    overlap += f64At(pairs, 2 * i) * f64At(pairs, 2 * i + 1);
    for (let j = 0; j < i; j++) {
      if (!isMissing(matrix, n, i, j)) continue;
      const flow =
        f64At(pairs, 2 * i + 1) * f64At(pairs, 2 * j) -
        f64At(pairs, 2 * j + 1) * f64At(pairs, 2 * i);
      setF64(gradient, i, f64At(gradient, i) + flow);
      setF64(gradient, j, f64At(gradient, j) - flow);
    }
  }
  scale(gradient, n, 1 / overlap);
  return lambda;
}
