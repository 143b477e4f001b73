// Fills a grid of error-grid.ts by Kalman's filter, which takes O(bins · terms²) at any spacing.
// Models go in pairs of one length: lane 0 is the rough one, and lane 1 the smooth.

import { sumLogs } from "../common/logarithm";
import { clear, f64At, offset, setF64, setI32 } from "../common/memory";
import { addProduct, addScaled } from "../common/vectors";
import { BLOCK } from "../linear/rows";
import { factorInPlace, triangleLength, triangleRow } from "../linear/solve";
import { rowWeights } from "./bins";
import { rowP, rowU, rowV } from "./block";
import {
  COVARIANCE,
  columnsOf,
  DECAY,
  FIRST_CORRELATED,
  factorOf,
  HEADER_BYTES,
  LEVEL_VARIANCE,
  LOG_DETERMINANT,
  levelsOf,
  modelAt,
  modelBytes,
  modelCountOf,
  NOISE,
  RATE_VARIANCE,
  ratesOf,
  SMOOTHNESS,
} from "./error-grid";

/** Lengths fall by a ratio from some spans, near a random walk, to about the usual step. */
const LONGEST_SPANS: f64 = 8;
const LENGTH_RATIO: f64 = 4;
const SHORTEST_STEPS: f64 = 0.7;
const MOST_LENGTHS = 7;

/** The white noise rises by a ratio, as a multiple of what the process gains in the usual step. */
const LEAST_NOISE: f64 = 0.02;
const NOISE_RATIO: f64 = 14;
const NOISES = 5;

export function gridBytes(terms: i32): i32 {
  return HEADER_BYTES + (FIRST_CORRELATED + 2 * MOST_LENGTHS * NOISES) * modelBytes(terms + 1);
}

// A pair's filter is these v128, then for each column a level, a rate and an innovation, and then
// the Gram matrix. PRODUCTS holds the innovations' variances at weight 1, multiplied up RUN at a time.
const WHITE_NOISES = 0;
const LEVEL_VARIANCES = 16;
const COVARIANCES = 32;
const RATE_VARIANCES = 48;
const PRODUCTS = 64;
const RUN = 16;
const COLUMNS = PRODUCTS + (16 * BLOCK) / RUN;

function filterBytes(columns: i32): i32 {
  return COLUMNS + 16 * (3 * columns + triangleLength(columns));
}

/** Each bin's move as v128[2], and then a filter for each noise. */
const FILTERS = 32 * BLOCK;

export function filterScratchBytes(terms: i32): i32 {
  return FILTERS + NOISES * filterBytes(terms + 1);
}

function pairOf(rough: f64, smooth: f64): v128 {
  return f64x2.replace_lane(f64x2.splat(rough), 1, smooth);
}

/**
 * A step multiplies the state by [[fade + turn, turn], [-turn, fade - turn]]. Writes the fade and
 * the turn. The smooth process decays twice as fast, which gives both about the same reach.
 */
function writeMove(move: usize, lengths: f64): void {
  const fade = Math.exp(-lengths);
  v128.store(move, pairOf(fade, fade * fade));
  v128.store(move, pairOf(0, 2 * lengths * fade * fade), 16);
}

function openFilter(filter: usize, columns: i32, noise: v128): void {
  memory.fill(filter, 0, filterBytes(columns));
  v128.store(filter, noise, WHITE_NOISES);
  for (let at = filter; at < filter + COLUMNS - PRODUCTS; at += 16)
    v128.store(at, f64x2.splat(1), PRODUCTS);
}

/** Runs some filters side by side, as each step waits for the one before. */
function runFilters(
  scratch: usize,
  filterCount: i32,
  block: usize,
  count: i32,
  columns: i32,
  backwards: bool,
  process: f64,
): void {
  const stride = <usize>filterBytes(columns);
  const end = offset(scratch + FILTERS, filterCount, <i32>stride);
  for (let step = 0; step < count; step++) {
    const bin = backwards ? count - 1 - step : step;
    const fade = v128.load(offset(scratch, step, 32));
    const turn = v128.load(offset(scratch, step, 32), 16);
    const keep = f64x2.add(fade, turn);
    const damp = f64x2.sub(fade, turn);
    const weight = v128.load64_splat(offset(rowWeights(block), bin, 8));
    const counts = f64x2.extract_lane(weight, 0) > 0;
    for (let filter = scratch + FILTERS; filter < end; filter += stride) {
      const levels = v128.load(filter, LEVEL_VARIANCES);
      const both = v128.load(filter, COVARIANCES);
      const rates = v128.load(filter, RATE_VARIANCES);
      const topLeft = addProduct(f64x2.mul(keep, levels), turn, both);
      const topRight = addProduct(f64x2.mul(keep, both), turn, rates);
      const lowLeft = f64x2.sub(f64x2.mul(damp, both), f64x2.mul(turn, levels));
      const lowRight = f64x2.sub(f64x2.mul(damp, rates), f64x2.mul(turn, both));
      const levelVariance = addProduct(f64x2.mul(keep, topLeft), turn, topRight);
      const covariance = f64x2.sub(f64x2.mul(damp, topRight), f64x2.mul(turn, topLeft));
      const rateVariance = f64x2.sub(f64x2.mul(damp, lowRight), f64x2.mul(turn, lowLeft));

      const doubt = f64x2.add(f64x2.splat(process), levelVariance);
      const total = addProduct(v128.load(filter, WHITE_NOISES), doubt, weight);
      const precision = f64x2.div(weight, total);
      const levelGain = f64x2.mul(doubt, precision);
      const rateGain = f64x2.mul(covariance, precision);
      v128.store(filter, f64x2.sub(levelVariance, f64x2.mul(levelGain, doubt)), LEVEL_VARIANCES);
      v128.store(filter, f64x2.sub(covariance, f64x2.mul(levelGain, covariance)), COVARIANCES);
      v128.store(filter, f64x2.sub(rateVariance, f64x2.mul(rateGain, covariance)), RATE_VARIANCES);
      const product = offset(filter + PRODUCTS, step / RUN, 16);
      if (counts) v128.store(product, f64x2.mul(v128.load(product), total));

      const states = filter + COLUMNS;
      let sum = offset(states, columns, 48);
      for (let k = 0, state = states; k < columns; k++, state += 48) {
        const row = k + 1 < columns ? rowP(block, k) : rowV(block);
        const oldLevel = v128.load(state);
        const oldRate = v128.load(state, 16);
        const level = addProduct(f64x2.mul(keep, oldLevel), turn, oldRate);
        const rate = f64x2.sub(f64x2.mul(damp, oldRate), f64x2.mul(turn, oldLevel));
        const innovation = f64x2.sub(v128.load64_splat(offset(row, bin, 8)), level);
        v128.store(state, addProduct(level, levelGain, innovation));
        v128.store(state, addProduct(rate, rateGain, innovation), 16);
        v128.store(state, innovation, 32);
        const weighed = f64x2.mul(innovation, precision);
        for (let other = states; other <= state; other += 48, sum += 16)
          v128.store(sum, addProduct(v128.load(sum), weighed, v128.load(other, 32)));
      }
    }
  }
}

/** Writes a filter's two lanes as the models `index` and `index + 1`. */
function closeFilter(filter: usize, count: i32, length: f64, grid: usize, index: i32): void {
  const columns = columnsOf(grid);
  const states = filter + COLUMNS;
  for (let lane = 0; lane < 2; lane++) {
    const model = modelAt(grid, index + lane);
    const factor = factorOf(model, columns);
    setF64(model, DECAY, (1 + lane) / length);
    setF64(model, SMOOTHNESS, lane);
    setF64(model, NOISE, f64At(filter + WHITE_NOISES, lane));
    setF64(model, LEVEL_VARIANCE, f64At(filter + LEVEL_VARIANCES, lane));
    setF64(model, COVARIANCE, f64At(filter + COVARIANCES, lane));
    setF64(model, RATE_VARIANCE, f64At(filter + RATE_VARIANCES, lane));
    for (let k = 0; k < columns; k++) {
      setF64(levelsOf(model), k, f64At(states, 6 * k + lane));
      setF64(ratesOf(model, columns), k, f64At(states, 6 * k + 2 + lane));
    }
    for (let at = 0; at < triangleLength(columns); at++)
      setF64(factor, at, f64At(states, 6 * columns + 2 * at + lane));
    let logs: f64 = 0;
    for (let run = 0; run * RUN < count; run++)
      logs += Math.log(f64At(filter + PRODUCTS, 2 * run + lane));
    setF64(model, LOG_DETERMINANT, logs);
    factorInPlace(factor, columns);
  }
}

/**
 * Fits every model to a block of bins.ts, from the first bin to the last, or `backwards`.
 * Out: grid, of gridBytes. Scratch: filterScratchBytes.
 */
export function fillGrid(
  block: usize,
  count: i32,
  terms: i32,
  backwards: i32,
  grid: usize,
  scratch: usize,
): void {
  const u = rowU(block);
  let weight: f64 = 0;
  let counted = 0;
  for (let i = 0; i < count; i++) {
    if (i > 0) setF64(scratch, i, f64At(u, i) - f64At(u, i - 1));
    weight += f64At(rowWeights(block), i);
    counted += <i32>(f64At(rowWeights(block), i) > 0);
  }
  const usualStep = Math.exp(sumLogs(scratch, 1, count) / (count - 1));
  setI32(grid, 1, terms);
  setI32(grid, 2, counted);
  setF64(grid, 2, weight / counted);

  clear(scratch, count, 32);
  const columns = terms + 1;
  const filters = scratch + FILTERS;
  const stride = filterBytes(columns);
  openFilter(filters, columns, f64x2.splat(1));
  runFilters(scratch, 1, block, count, columns, false, 0);
  closeFilter(filters, count, 1, grid, 0);
  let index = FIRST_CORRELATED;
  let length = LONGEST_SPANS * (f64At(u, count - 1) - f64At(u, 0));
  for (let l = 0; l < MOST_LENGTHS && length >= SHORTEST_STEPS * usualStep; l++) {
    writeMove(scratch, usualStep / length);
    const turn = v128.load(scratch, 16);
    const keep = f64x2.add(v128.load(scratch), turn);
    const gained = f64x2.sub(f64x2.splat(1), addProduct(f64x2.mul(keep, keep), turn, turn));
    for (let step = 1; step < count; step++) {
      const upper = backwards ? count - step : step;
      writeMove(offset(scratch, step, 32), (f64At(u, upper) - f64At(u, upper - 1)) / length);
    }
    let noise = f64x2.mul(gained, f64x2.splat((LEAST_NOISE * weight) / counted));
    for (let i = 0; i < NOISES; i++) {
      openFilter(offset(filters, i, stride), columns, noise);
      noise = f64x2.mul(noise, f64x2.splat(NOISE_RATIO));
    }
    runFilters(scratch, NOISES, block, count, columns, backwards !== 0, 1);
    for (let i = 0; i < NOISES; i++, index += 2)
      closeFilter(offset(filters, i, stride), count, length, grid, index);
    length /= LENGTH_RATIO;
  }
  setI32(grid, 0, index);
}

/**
 * Puts term k, times its effect, back into the residual. Doing so before the filter would drown a
 * small residual in the rounding of the Gram matrix.
 */
export function restoreTerm(grid: usize, k: i32, effect: f64): void {
  const columns = columnsOf(grid);
  for (let index = 0; index < modelCountOf(grid); index++) {
    const model = modelAt(grid, index);
    const factor = factorOf(model, columns);
    addScaled(triangleRow(factor, columns - 1), triangleRow(factor, k), effect, k + 1);
    for (let part = 0; part < 2; part++) {
      const state = offset(levelsOf(model), part * columns, 8);
      setF64(state, columns - 1, f64At(state, columns - 1) + effect * f64At(state, k));
    }
  }
}
