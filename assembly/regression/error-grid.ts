// A grid of models for the errors, each with its generalised least-squares fit to the bins.
//
// An error is a stationary process of variance 1 plus white noise of variance NOISE / weight, all
// times one unknown factor. At a distance of t lengths the process has the correlation e^-t if it
// is rough, and (1 + t) · e^-t if it is smooth (Matérn 3/2). Its state is a level and a rate.
//
// A grid is i32[4] = models, terms, bins that count, 0; then the bins' mean weight as f64[2]; then the
// models. The first two are white noise alone, and then rough and smooth ones take turns. A model is:
//
//   f64[8]           the places below
//   f64[terms + 1]   the filtered level at the last bin, of each term and then of the residual
//   f64[terms + 1]   the same of the rate
//   a triangle       the Cholesky factor of those columns' whitened Gram matrix
import { f64At, i32At, offset } from "../common/memory";
import { triangleLength } from "../linear/solve";

/** One over the length, in u. */
export const DECAY = 0;
export const SMOOTHNESS = 1;
export const NOISE = 2;
export const LOG_DETERMINANT = 3;
/** The covariance of the last state, less that of the process. */
export const LEVEL_VARIANCE = 4;
export const COVARIANCE = 5;
export const RATE_VARIANCE = 6;
/** Set in posterior.ts. */
export const CHANCE = 7;

export const HEADER_BYTES = 32;
export const FIRST_CORRELATED = 2;

export function modelCountOf(grid: usize): i32 {
  return i32At(grid, 0);
}

export function columnsOf(grid: usize): i32 {
  return i32At(grid, 1) + 1;
}

export function binCountOf(grid: usize): i32 {
  return i32At(grid, 2);
}

export function binWeightOf(grid: usize): f64 {
  return f64At(grid, 2);
}

export function modelBytes(columns: i32): i32 {
  return 8 * (8 + 2 * columns + triangleLength(columns));
}

export function modelAt(grid: usize, index: i32): usize {
  return offset(grid + HEADER_BYTES, index, modelBytes(columnsOf(grid)));
}

export function levelsOf(model: usize): usize {
  return offset(model, 8, 8);
}

export function ratesOf(model: usize, columns: i32): usize {
  return offset(model, 8 + columns, 8);
}

export function factorOf(model: usize, columns: i32): usize {
  return offset(model, 8 + 2 * columns, 8);
}
