// Kernels that map x in place to the variance of a band, as a multiple of the residuals'.
// Their values and partial are those of evaluate.ts. Scratch: bandScratchBytes.
import { exponentOf } from "../common/exponent";
import { f64At, offset, setF64 } from "../common/memory";
import { BLOCK, leveragesOf, ROW_BYTES } from "../linear/rows";
import { triangleLength } from "../linear/solve";
import { blockBytes, fillBlock, rowP, rowU } from "./block";

export function bandScratchBytes(terms: i32): i32 {
  return blockBytes(terms) + ROW_BYTES;
}

/** Writes the leverages of one block's x to `out`, and returns zero if all are finite. */
function writeLeverages(
  block: usize,
  values: usize,
  from: i32,
  to: i32,
  basis: usize,
  terms: i32,
  inverse: usize,
  out: usize,
): f64 {
  const padded = fillBlock(block, values, values, 0, from, to, basis, terms);
  return leveragesOf(rowP(block, 0), padded, inverse, terms, out);
}

/**
 * How much of one point's variance the fit has at each x, in units of 1 / rootScale².
 * In: inverse, as in solve.ts.
 */
export function findLeverages(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  values: usize,
  basis: usize,
  terms: i32,
  inverse: usize,
): void {
  let zeroIfFinite: f64 = 0;
  for (let start = from; start < to; start += BLOCK) {
    const out = offset(values, start, 8);
    zeroIfFinite += writeLeverages(scratch, values, start, to, basis, terms, inverse, out);
  }
  setF64(partial, 0, zeroIfFinite);
}

// The table of `findCorrelatedBand` has these places, then the widenings before the domain and
// those after it, then `inverse`, and then the spread of posterior.ts.
const FOR_PREDICTION = 0;
/** The variances of a new point, and of a point of the mean weight. */
const OWN = 1;
const TYPICAL = 2;
/** The square of Student's t for the correlated errors, over that for independent ones. */
const TAILS = 3;
const U_MIN = 4;
const U_MAX = 5;
/** The first knot's distance from the domain, in spans. Each further one is twice as far. */
const NEAREST = 6;
const KNOTS = 7;
const WIDENINGS = 8;

/** Between the knots, and from 0 at the domain's edge, it follows a line. After them it stays. */
function wideningAt(table: usize, u: f64): f64 {
  const before = f64At(table, U_MIN) - u;
  const outside = max(before, u - f64At(table, U_MAX));
  if (!(outside > 0)) return 0;
  const knots = <i32>f64At(table, KNOTS);
  const widenings = offset(table, WIDENINGS + (before > 0 ? 0 : knots), 8);
  const distance = outside / (f64At(table, U_MAX) - f64At(table, U_MIN)) / f64At(table, NEAREST);
  const knot = exponentOf(distance);
  if (knot < 0) return distance * f64At(widenings, 0);
  if (knot + 1 >= knots) return f64At(widenings, knots - 1);
  const share = distance / <f64>(1 << knot) - 1;
  return (1 - share) * f64At(widenings, knot) + share * f64At(widenings, knot + 1);
}

/**
 * The same for correlated errors, with a new point's own variance in a prediction. Errors that
 * wander for ever leave the true curve's level unknown, so its band is held within a prediction's.
 */
export function findCorrelatedBand(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  values: usize,
  basis: usize,
  terms: i32,
  table: usize,
): void {
  const inverse = offset(table, WIDENINGS + 2 * <i32>f64At(table, KNOTS), 8);
  const spread = offset(inverse, triangleLength(terms), 8);
  const leverages = scratch + <usize>blockBytes(terms);
  const own = f64At(table, OWN);
  const typical = f64At(table, TYPICAL);
  const tails = f64At(table, TAILS);
  const forPrediction = f64At(table, FOR_PREDICTION) !== 0;
  let zeroIfFinite: f64 = 0;
  for (let start = from; start < to; start += BLOCK) {
    const out = offset(values, start, 8);
    writeLeverages(scratch, values, start, to, basis, terms, inverse, leverages);
    if (!forPrediction) writeLeverages(scratch, values, start, to, basis, terms, spread, out);
    for (let i = 0; i < min(BLOCK, to - start); i++) {
      const leverage = f64At(leverages, i);
      const widening = wideningAt(table, f64At(rowU(scratch), i));
      const wandering = tails * widening * widening * (typical + leverage) - typical;
      const prediction = own + max(leverage, wandering);
      const variance = forPrediction ? prediction : min(tails * f64At(out, i), prediction);
      setF64(out, i, variance);
      zeroIfFinite *= variance;
    }
  }
  setF64(partial, 0, zeroIfFinite);
}
