// What the models of a grid say together, each weighed by its likelihood. `terms` may be fewer than
// the grid's own; the curve then has the first so many. Scratch: posteriorScratchBytes.
import { clear, f64At, offset, setF64 } from "../common/memory";
import { addScaled, dot } from "../common/vectors";
import { factorInPlace, invertFactor, triangleLength, triangleRow } from "../linear/solve";
import { rowP, rowU } from "./block";
import {
  binCountOf,
  binWeightOf,
  CHANCE,
  COVARIANCE,
  columnsOf,
  DECAY,
  FIRST_CORRELATED,
  factorOf,
  LEVEL_VARIANCE,
  LOG_DETERMINANT,
  levelsOf,
  modelAt,
  modelCountOf,
  NOISE,
  RATE_VARIANCE,
  ratesOf,
  SMOOTHNESS,
} from "./error-grid";

/** A model with less of a chance is left out of the means. */
const LEAST_CHANCE: f64 = 1e-4;

/** As a multiple of the residuals'. A process that is all but a random walk has about this much. */
const PLAUSIBLE_VARIANCE: f64 = 30;

export function posteriorScratchBytes(terms: i32): i32 {
  return 8 * 2 * (triangleLength(terms) + terms);
}

/** The residual's coordinates on the whitened terms, and last its length beyond them. */
function coordinatesOf(grid: usize, model: usize): usize {
  return triangleRow(factorOf(model, columnsOf(grid)), columnsOf(grid) - 1);
}

/** The whitened sum of squares that a model leaves. */
export function squaresLeft(grid: usize, index: i32, terms: i32): f64 {
  const rest = offset(coordinatesOf(grid, modelAt(grid, index)), terms, 8);
  return dot(rest, rest, columnsOf(grid) - terms);
}

/** How many times less precise the bins' own fit is than the points', over the terms on average. */
export function hiddenByBins(grid: usize, scratch: usize): f64 {
  const terms = columnsOf(grid) - 1;
  invertFactor(factorOf(modelAt(grid, 0), terms + 1), terms, scratch);
  return dot(scratch, scratch, triangleLength(terms)) / terms;
}

/** -2 ln likelihood, up to a constant. The `restricted` one allows for the curve's being fitted. */
export function devianceOf(grid: usize, index: i32, terms: i32, restricted: i32): f64 {
  const model = modelAt(grid, index);
  const fitted = restricted ? terms : 0;
  let sum = (binCountOf(grid) - fitted) * Math.log(squaresLeft(grid, index, terms));
  for (let k = 0; k < fitted; k++)
    sum += 2 * Math.log(f64At(triangleRow(factorOf(model, columnsOf(grid)), k), k));
  sum += f64At(model, LOG_DETERMINANT);
  return isFinite(sum) ? sum : Infinity;
}

/** Turns the deviances that every `stride`th model holds as its CHANCE into chances. Returns that of their mean. */
function toChances(grid: usize, stride: i32): f64 {
  const count = modelCountOf(grid);
  let least = Infinity;
  for (let index = FIRST_CORRELATED; index < count; index += stride)
    least = min(least, f64At(modelAt(grid, index), CHANCE));
  let total: f64 = 0;
  for (let index = FIRST_CORRELATED; index < count; index += stride) {
    const model = modelAt(grid, index);
    setF64(model, CHANCE, Math.exp((least - f64At(model, CHANCE)) / 2));
    total += f64At(model, CHANCE);
  }
  for (let index = FIRST_CORRELATED; index < count; index += stride)
    setF64(modelAt(grid, index), CHANCE, f64At(modelAt(grid, index), CHANCE) / total);
  return least - 2 * Math.log((total * stride) / (count - FIRST_CORRELATED));
}

/** The deviance of the rough models' mean likelihood; NaN if none could be fitted. */
export function roughDeviance(grid: usize, terms: i32, restricted: i32): f64 {
  for (let index = FIRST_CORRELATED; index < modelCountOf(grid); index += 2)
    setF64(modelAt(grid, index), CHANCE, devianceOf(grid, index, terms, restricted));
  return toChances(grid, 2);
}

function varianceOf(grid: usize, index: i32, terms: i32): f64 {
  return squaresLeft(grid, index, terms) / (binCountOf(grid) - terms);
}

/**
 * Sets each model's CHANCE. A vast, slow process fits as well as a modest one, since the curve takes
 * up most of it, and would rule every mean. So one that far outgrows the residuals counts for less.
 */
function weighModels(grid: usize, terms: i32): void {
  const plausible = (PLAUSIBLE_VARIANCE * varianceOf(grid, 0, terms)) / binWeightOf(grid);
  for (let index = FIRST_CORRELATED; index < modelCountOf(grid); index++) {
    const excess = 2 * Math.log1p(varianceOf(grid, index, terms) / plausible);
    const deviance = devianceOf(grid, index, terms, 1);
    setF64(modelAt(grid, index), CHANCE, deviance < Infinity ? deviance + excess : deviance);
  }
  toChances(grid, 1);
}

/**
 * Forecasts the residual without its white noise, beyond the bin at u = `edge` where the filter
 * ended. Returns the variance of that noise at weight 1.
 * In:  probes, a block of bins.ts with the places to forecast.
 * Out: moments f64[2 · count], pairs of the mean and the mean square.
 */
export function forecastResiduals(
  grid: usize,
  terms: i32,
  edge: f64,
  probes: usize,
  count: i32,
  moments: usize,
  scratch: usize,
): f64 {
  const columns = columnsOf(grid);
  let noise: f64 = 0;
  weighModels(grid, terms);
  clear(moments, 2 * count, 8);
  for (let index = FIRST_CORRELATED; index < modelCountOf(grid); index++) {
    const model = modelAt(grid, index);
    const chance = f64At(model, CHANCE);
    if (chance < LEAST_CHANCE) continue;
    const variance = varianceOf(grid, index, terms);
    const levels = levelsOf(model);
    const rates = ratesOf(model, columns);
    noise += chance * variance * f64At(model, NOISE);
    for (let i = 0; i < count; i++) {
      const lengths = abs(f64At(rowU(probes), i) - edge) * f64At(model, DECAY);
      const fade = Math.exp(-lengths);
      const turn = fade * lengths * f64At(model, SMOOTHNESS);
      const keep = fade + turn;
      let mean = keep * f64At(levels, columns - 1) + turn * f64At(rates, columns - 1);
      let doubt =
        1 +
        keep * keep * f64At(model, LEVEL_VARIANCE) +
        2 * keep * turn * f64At(model, COVARIANCE) +
        turn * turn * f64At(model, RATE_VARIANCE);
      // What the state does not carry of each term is up to the fitted curve.
      for (let k = 0; k < terms; k++) {
        const carried = keep * f64At(levels, k) + turn * f64At(rates, k);
        const row = triangleRow(factorOf(model, columns), k);
        const rest = f64At(rowP(probes, k), i) - carried - inline.always(dot(row, scratch, k));
        const whitened = rest / f64At(row, k);
        setF64(scratch, k, whitened);
        mean += whitened * f64At(coordinatesOf(grid, model), k);
        doubt += whitened * whitened;
      }
      setF64(moments, 2 * i, f64At(moments, 2 * i) + chance * mean);
      const square = mean * mean + variance * max(doubt, 0);
      setF64(moments, 2 * i + 1, f64At(moments, 2 * i + 1) + chance * square);
    }
  }
  return noise;
}

/** Adds factor · vector · vectorᵀ to a triangle, with the order of both axes reversed. */
function addSquareReversed(triangle: usize, vector: usize, factor: f64, size: i32): void {
  for (let i = 0; i < size; i++) {
    const row = triangleRow(triangle, i);
    const scaled = factor * f64At(vector, size - 1 - i);
    for (let j = 0; j <= i; j++)
      setF64(row, j, f64At(row, j) + scaled * f64At(vector, size - 1 - j));
  }
}

/**
 * The error of the least-squares curve: under each model, its distance from that model's own curve
 * and the doubt about the latter. Returns that of the first orthonormal term, over `variance`.
 * Out: spread, a triangle that stands where `inverse` does for independent errors of that variance.
 */
export function findSpread(
  grid: usize,
  inverse: usize,
  variance: f64,
  spread: usize,
  scratch: usize,
): f64 {
  const columns = columnsOf(grid);
  const terms = columns - 1;
  const covariance = offset(scratch, 2 * terms, 8);
  const whitening = offset(covariance, triangleLength(terms), 8);
  const shift = offset(scratch, terms, 8);
  weighModels(grid, terms);
  clear(covariance, triangleLength(terms), 8);
  for (let index = FIRST_CORRELATED; index < modelCountOf(grid); index++) {
    const model = modelAt(grid, index);
    if (f64At(model, CHANCE) < LEAST_CHANCE) continue;
    const share = f64At(model, CHANCE) / variance;
    clear(scratch, 2 * terms, 8);
    invertFactor(factorOf(model, columns), terms, whitening);
    for (let k = 0; k < terms; k++) {
      memory.copy(scratch, triangleRow(whitening, k), <usize>(8 * (k + 1)));
      addSquareReversed(covariance, scratch, share * varianceOf(grid, index, terms), terms);
      addScaled(shift, scratch, f64At(coordinatesOf(grid, model), k), k + 1);
    }
    addSquareReversed(covariance, shift, share, terms);
  }
  // Bins that happen to lie on the curve must not make a term surer than independent errors would.
  for (let k = 0; k < terms; k++)
    setF64(triangleRow(covariance, k), k, max(f64At(triangleRow(covariance, k), k), 1));
  const first = f64At(covariance, triangleLength(terms) - 1);

  // Read in reverse, the factor is a lower triangle U with Uᵀ · U the covariance.
  factorInPlace(covariance, terms);
  clear(spread, triangleLength(terms), 8);
  for (let i = 0; i < terms; i++) {
    for (let j = 0; j <= i; j++) {
      const entry = f64At(triangleRow(covariance, terms - 1 - j), terms - 1 - i);
      addScaled(triangleRow(spread, i), triangleRow(inverse, j), entry, j + 1);
    }
  }
  return first;
}
