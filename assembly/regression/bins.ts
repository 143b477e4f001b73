// The bins of cells.ts as a block. Its rows are u, the mean residual, the weight, and the terms that
// are orthonormal on the data. A bin of weight 0 is left out of everything.
import { f64At, setF64 } from "../common/memory";
import { orthonormalize } from "../linear/rows";
import { fillBlock, rowP, rowU, rowV } from "./block";

export function rowWeights(block: usize): usize {
  return rowP(block, -1);
}

/**
 * Lays out bins f64[3 · count], BLOCK at most, and returns Σ weight · residual².
 * In: basis, whose scales are all 1; inverse, as in solve.ts.
 */
export function layOutBins(
  bins: usize,
  count: i32,
  basis: usize,
  terms: i32,
  inverse: usize,
  block: usize,
): f64 {
  for (let i = 0; i < count; i++) {
    setF64(rowU(block), i, f64At(bins, 3 * i));
    setF64(rowV(block), i, f64At(bins, 3 * i + 2));
  }
  const padded = fillBlock(block, rowU(block), rowV(block), 0, 0, count, basis, terms);
  orthonormalize(rowP(block, 0), padded, inverse, terms);
  let squares: f64 = 0;
  for (let i = 0; i < count; i++) {
    const weight = f64At(bins, 3 * i + 1);
    setF64(rowWeights(block), i, weight);
    squares += weight * f64At(rowV(block), i) * f64At(rowV(block), i);
  }
  return squares;
}

/** The squared steps between neighbours' residuals, each scaled to the variance of one point. */
export function sumSquaredSteps(block: usize, count: i32): f64 {
  let sum: f64 = 0;
  for (let i = 1; i < count; i++) {
    const step = f64At(rowV(block), i) - f64At(rowV(block), i - 1);
    sum += (step * step) / (1 / f64At(rowWeights(block), i) + 1 / f64At(rowWeights(block), i - 1));
  }
  return sum;
}

/** The largest mean product of residuals that lie 2 to `lags` bins apart, as a season gives. */
export function strongestEcho(block: usize, count: i32, lags: i32): f64 {
  let strongest: f64 = 0;
  for (let lag = 2; lag <= lags; lag++) {
    let products: f64 = 0;
    let weights: f64 = 0;
    for (let i = lag; i < count; i++) {
      const weight = sqrt(f64At(rowWeights(block), i) * f64At(rowWeights(block), i - lag));
      products += weight * f64At(rowV(block), i) * f64At(rowV(block), i - lag);
      weights += weight;
    }
    strongest = max(strongest, products / weights);
  }
  return strongest;
}

export function termAt(block: usize, bin: i32, k: i32): f64 {
  return f64At(rowP(block, k), bin);
}

export function leverageAt(block: usize, bin: i32, terms: i32): f64 {
  let leverage: f64 = 0;
  for (let k = 0; k < terms; k++) leverage += termAt(block, bin, k) * termAt(block, bin, k);
  return leverage;
}

/** The largest leverage at any bin's u. */
export function peakLeverage(block: usize, count: i32, terms: i32): f64 {
  let peak: f64 = 0;
  for (let i = 0; i < count; i++) peak = max(peak, leverageAt(block, i, terms));
  return peak;
}

/** A bin with less slack than this all but decides its own fit. */
const LEAST_SLACK: f64 = 0.02;

/**
 * For each number of terms, which of the bins `from` to `to` the fit would gain most by leaving out.
 * In:  effects f64[terms], as in solve.ts; the residuals are those of all the terms.
 * Out: odd f64[2 · terms], pairs of the fall in the residual sum of squares and the bin.
 */
export function findOddBins(
  block: usize,
  from: i32,
  to: i32,
  terms: i32,
  effects: usize,
  odd: usize,
): void {
  memory.fill(odd, 0, <usize>(16 * terms));
  for (let i = from; i < to; i++) {
    const weight = f64At(rowWeights(block), i);
    let residual = f64At(rowV(block), i);
    for (let k = 0; k < terms; k++) residual += f64At(effects, k) * f64At(rowP(block, k), i);
    let slack: f64 = 1;
    for (let k = 0; k < terms; k++) {
      const term = f64At(rowP(block, k), i);
      residual -= f64At(effects, k) * term;
      slack -= weight * term * term;
      const gain = (weight * residual * residual) / slack;
      if (slack < LEAST_SLACK || !(gain > f64At(odd, 2 * k))) continue;
      setF64(odd, 2 * k, gain);
      setF64(odd, 2 * k + 1, i);
    }
  }
}
