// The trace is the miner's compact output: the paths to what it found, each entry being
//
//   i32 (place in the path << 2 | flags), i32 item, i32 count
//
// A perfect extension occurs in every basket of its node, so it may be added to that set and to all
// below it without counting. One entry flagged FOUND thus stands for 2^p sets, with p of them on
// its path. expansion.ts spells them out.
import { i32At, offset } from "../common/memory";
import { ALL, Miner } from "./miner-state";

export const ENTRY_BYTES: i32 = 12;
export const FOUND = 1;
export const PERFECT = 2;

/** Cuts the path back to a length. */
export function retreat(miner: Miner, height: i32): void {
  miner.height = height;
  miner.recorded = min(miner.recorded, height);
}

/** Adds an item to the path. A closed or maximal set holds all its perfect extensions for good. */
export function advance(miner: Miner, rank: i32, count: i32, perfect: bool): void {
  const entry = offset(miner.path, miner.height, ENTRY_BYTES);
  store<i32>(entry, (miner.height << 2) | (perfect && miner.kind === ALL ? PERFECT : 0));
  store<i32>(entry, i32At(miner.items, rank), 4);
  store<i32>(entry, count, 8);
  miner.height++;
}

/** Σ C(n, j) for j from `least` to `most`. */
export function countChoices(n: i32, least: i32, most: i32): f64 {
  if (least <= 0 && most >= n) return reinterpret<f64>((<u64>min(1023 + n, 2047)) << 52); // 2^n
  let sum: f64 = 0;
  for (let j = max(least, 0); j <= min(most, n) && sum < 1e18; j++) {
    let choices: f64 = 1;
    for (let i = 0; i < min(j, n - j); i++) choices = (choices * (n - i)) / (i + 1);
    sum += choices;
  }
  return sum;
}

/** Records the sets that the path stands for, of which `depth` items are not optional. */
export function recordPath(miner: Miner, depth: i32): void {
  const sets = countChoices(miner.height - depth, miner.minLength - depth, miner.maxLength - depth);
  if (sets === 0) return;
  miner.sets += sets;
  let out = offset(miner.trace, miner.traced, ENTRY_BYTES);
  for (let place = miner.recorded; place < miner.height; place++, out += ENTRY_BYTES) {
    const entry = offset(miner.path, place, ENTRY_BYTES);
    store<i64>(out, load<i64>(entry));
    store<i32>(out, load<i32>(entry, 8), 8);
  }
  store<i32>(out - ENTRY_BYTES, load<i32>(out - ENTRY_BYTES) | FOUND);
  miner.traced += miner.height - miner.recorded;
  miner.recorded = miner.height;
}
