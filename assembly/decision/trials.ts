import { splitMix } from "../common/hash";
import { f64At, offset, setF64 } from "../common/memory";

/** Moves a judgment along the scale 1/9 … 1/2, 1, 2 … 9, but not off its ends. */
function moved(value: f64, steps: f64): f64 {
  const place = value >= 1 ? value - 1 : 1 - 1 / value;
  const end = max(8, abs(place));
  const next = max(-end, min(place + steps, end));
  return next >= 0 ? next + 1 : 1 / (1 - next);
}

/**
 * Copies a matrix for the trials `first + from` to `first + to`, with each given judgment moved a
 * step down, left alone or moved a step up, with equal chances. A draw depends only on the seed,
 * the comparison's number, the trial and the pair.
 * Out: copies f64[to · n²]. Scratch: f64[3 · n²].
 */
export function perturbMatrix(
  from: i32,
  to: i32,
  _partial: usize,
  scratch: usize,
  matrix: usize,
  n: i32,
  seed: u32,
  comparison: u32,
  first: i32,
  copies: usize,
): void {
  for (let entry = 0; entry < n * n; entry++) {
    const value = f64At(matrix, entry);
    setF64(scratch, 3 * entry, moved(value, -1));
    setF64(scratch, 3 * entry + 1, value);
    setF64(scratch, 3 * entry + 2, moved(value, 1));
  }
  const stream = splitMix((((<u64>seed) << 32) | comparison) + 1);
  for (let trial = from; trial < to; trial++) {
    const copy = offset(copies, trial, 8 * n * n);
    let draws = stream + ((<u64>(first + trial)) << 32);
    for (let i = 0; i < n; i++) {
      setF64(copy, i * n + i, 1);
      for (let j = i + 1; j < n; j++) {
        const choice = <i32>(((splitMix(draws++) >> 32) * 3) >> 32);
        setF64(copy, i * n + j, f64At(scratch, 3 * (i * n + j) + choice));
        setF64(copy, j * n + i, f64At(scratch, 3 * (j * n + i) + 2 - choice));
      }
    }
  }
}
