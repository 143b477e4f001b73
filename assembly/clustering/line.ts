// In one dimension the best clusters are runs of the sorted points, which dynamic programming finds.
// Values count from a middle one. A run's gain is (Σ weight · value)² / Σ weight, and the inertia is
// Σ weight · value² less the gains.
import { clear, f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { weightOf } from "./lloyd-state";

const DIGIT_BITS: u64 = 11;
const DIGITS: i32 = 1 << 11;
const ROW_BITS: u64 = 31;
const ROW_MASK: u64 = 0x7fff_ffff;

export function sortScratchBytes(): i32 {
  return 12 * DIGITS;
}

function counterOf(counters: usize, key: u64, pass: i32): usize {
  const digit = <i32>(key >> (ROW_BITS + DIGIT_BITS * pass)) & (DIGITS - 1);
  return offset(counters, pass * DIGITS + digit, 4);
}

/**
 * Sorts points f64[rows] by the first 21 bits of their difference from `middle`, in three passes.
 * Out: values f64[rows], those differences; masses f64[rows], their weights. Scratch: sortScratchBytes.
 */
export function sortLine(
  points: usize,
  weights: usize,
  rows: i32,
  middle: f64,
  values: usize,
  masses: usize,
  counters: usize,
): void {
  clear(counters, 3 * DIGITS, 4);
  for (let row = 0; row < rows; row++) {
    const bits = reinterpret<i64>(f64At(points, row) - middle);
    const key = (<u64>(bits ^ ((bits >> 63) | i64.MIN_VALUE)) & ~ROW_MASK) | row;
    store<u64>(offset(values, row, 8), key);
    for (let pass = 0; pass < 3; pass++) {
      const counter = counterOf(counters, key, pass);
      store<i32>(counter, load<i32>(counter) + 1);
    }
  }
  for (let pass = 0; pass < 3; pass++) {
    const from = pass === 1 ? masses : values;
    const to = pass === 1 ? values : masses;
    for (let digit = pass * DIGITS, start = 0; digit < (pass + 1) * DIGITS; digit++) {
      const count = i32At(counters, digit);
      setI32(counters, digit, start);
      start += count;
    }
    for (let i = 0; i < rows; i++) {
      const key = load<u64>(offset(from, i, 8));
      const counter = counterOf(counters, key, pass);
      store<u64>(offset(to, load<i32>(counter), 8), key);
      store<i32>(counter, load<i32>(counter) + 1);
    }
  }
  for (let i = 0; i < rows; i++) {
    const row = <i32>(load<u64>(offset(masses, i, 8)) & ROW_MASK);
    setF64(values, i, f64At(points, row) - middle);
    setF64(masses, i, weightOf(weights, row));
  }
}

function stepTo(values: usize, masses: usize, i: i32): f64 {
  return sqrt(abs(f64At(values, i) - f64At(values, i - 1)) * f64At(masses, i));
}

/**
 * Chooses where a run may start: everywhere, or with more rows than `wanted` at about that many
 * places, half of them spread by count and half by the gaps. Returns the number of the last cut.
 * Out: sums f64[2 · (wanted + 3)]: Σ weight and Σ weight · value before each cut; squares f64.
 */
export function placeCuts(
  values: usize,
  masses: usize,
  rows: i32,
  wanted: i32,
  sums: usize,
  squares: usize,
): i32 {
  let steps = f64.MIN_NORMAL_VALUE * wanted;
  for (let i = 1; i < rows; i++) steps += stepTo(values, masses, i);
  const perRow = rows <= wanted ? 1 : (0.5 * wanted) / rows;
  const perStep = (0.5 * wanted) / steps;
  let total = f64x2.splat(0);
  let sum: f64 = 0;
  let owed: f64 = 1;
  let cuts = 0;
  for (let i = 0; i < rows; i++) {
    if (i > 0) owed += perRow + perStep * stepTo(values, masses, i);
    if (owed >= 1) {
      v128.store(offset(sums, cuts++, 16), total);
      owed = 0;
    }
    const moment = f64At(masses, i) * f64At(values, i);
    total = f64x2.add(total, f64x2(f64At(masses, i), moment));
    sum += moment * f64At(values, i);
  }
  v128.store(offset(sums, cuts, 16), total);
  store<f64>(squares, sum);
  return cuts;
}

/**
 * Adds one more run. For each cut from `low` to `high`, it finds the best start of a last run that
 * ends there, which lies from `first` to `last` and never falls as the end rises. O(cuts · log cuts).
 * In: before f64[], the best gains with one run fewer. Out: gains f64[]; starts i32[].
 */
export function addRun(
  low: i32,
  high: i32,
  first: i32,
  last: i32,
  sums: usize,
  before: usize,
  gains: usize,
  starts: usize,
): void {
  while (low <= high) {
    const end = (low + high) >> 1;
    const mass = f64At(sums, 2 * end);
    const moment = f64At(sums, 2 * end + 1);
    let best: f64 = -1;
    let start = first;
    for (let at = first, stop = min(last, end - 1); at <= stop; at++) {
      const runMass = mass - f64At(sums, 2 * at);
      const runMoment = moment - f64At(sums, 2 * at + 1);
      const gain = f64At(before, at) + (runMass > 0 ? runMoment * (runMoment / runMass) : 0);
      if (gain <= best) continue;
      best = gain;
      start = at;
    }
    setF64(gains, end, best);
    setI32(starts, end, start);
    if (low < end) addRun(low, end - 1, first, start, sums, before, gains, starts);
    low = end + 1;
    first = start;
  }
}
