import { f64At, offset, roundUp } from "../common/memory";
import { pairsOf } from "./grid";
import { Source } from "./source";

/** Margins and drifts count in ticks, which are fractions of a grid step. */
export const TICKS_PER_STEP: f64 = 16;

/** No margin is larger, so one drift of this size ends them all. */
export const MAX_TICKS = 1 << 20;

/**
 * What the kernels of Lloyd's iteration share.
 *
 * A point's margin is how much nearer its centre is than the next. Centres that move use margins
 * up, and `drifts` totals that loss for each cluster. A point keeps its label, unexamined, until
 * its cluster's drift reaches its `expiries` entry. Both wrap around, and are compared by their
 * difference. This is Hamerly's test with one number for each point.
 */
@unmanaged
export class Lloyd {
  stepsPerUnit: f64;
  /** The length of every centre, or 0 if they are plain means. */
  radius: f64;
  columns: i32;
  k: i32;
  source: Source;
  /** f64[rows], all above 0; or 0 without weights */
  weights: usize;
  /** f64[columns] */
  origin: usize;
  /** i16[rows · 2 · pairs] */
  grid: usize;
  /** i32[rows]. Before a fresh assignment they are guesses, which may be any numbers. */
  labels: usize;
  /** i32[rows] */
  expiries: usize;
  /** f64[k · columns] */
  centers: usize;
  /** f64[k]: the weight of each cluster */
  masses: usize;
  /** f32[k · roundUp(k, 4)], or 0; see neighbours.ts */
  spacings: usize;
  /** A record for each row, or 0; see bounds.ts */
  bounds: usize;
  /** With bounds, the state of a screen of sketches and its axes, or 0; see sketch.ts */
  sketch: usize;
  axes: usize;
  /** i32[k] */
  drifts: usize;
  /** i32[k]: how far each centre last moved, in ticks */
  moves: usize;
  /** i32[k]: whether a centre lies inside the grid's ball */
  inside: usize;
  /** The centres on the grid, and a padding one; see screen.ts. */
  packed: usize;
  /** The addresses of all packed centres, padded to a multiple of 4. */
  everyone: usize;
  /** The low bits of a key, which hold a centre's index. */
  indexBits: i32;
  /** How far a difference of two spans may be off. */
  spanError: f32;
  /** Whether `inside` is false for any centre. */
  anyOutside: bool;
  /** Whether a row has been found equally near to two of these centres. Threads only ever set it. */
  anyTie: bool;
}

export function weightOf(weights: usize, row: i32): f64 {
  return weights ? f64At(weights, row) : 1;
}

/** A packed centre is its half norm, its index, 8 spare bytes, and its pairs padded to a vector. */
export function packedBytes(columns: i32): i32 {
  return 16 + 4 * roundUp(pairsOf(columns), 4);
}

const HEADER_BYTES: i32 = 128;

export function lloydBytes(k: i32, columns: i32): f64 {
  return HEADER_BYTES + <f64>(k + 4) * (16 + packedBytes(columns));
}

/** Gives a block of `lloydBytes` its points. */
export function openLloyd(
  block: usize,
  source: usize,
  weights: usize,
  radius: f64,
  origin: usize,
  stepsPerUnit: f64,
  grid: usize,
  labels: usize,
  expiries: usize,
  centers: usize,
  masses: usize,
  spacings: usize,
  bounds: usize,
): void {
  const lloyd = changetype<Lloyd>(block);
  lloyd.source = changetype<Source>(source);
  lloyd.weights = weights;
  lloyd.columns = lloyd.source.columns;
  lloyd.radius = radius;
  lloyd.origin = origin;
  lloyd.stepsPerUnit = stepsPerUnit;
  lloyd.grid = grid;
  lloyd.labels = labels;
  lloyd.expiries = expiries;
  lloyd.centers = centers;
  lloyd.masses = masses;
  lloyd.spacings = spacings;
  lloyd.bounds = bounds;
  lloyd.sketch = 0;
}

/** Lays out the rest of the block for k centres. */
export function resize(lloyd: Lloyd, k: i32): void {
  const padded = roundUp(k, 4);
  lloyd.k = k;
  lloyd.drifts = changetype<usize>(lloyd) + HEADER_BYTES;
  lloyd.moves = offset(lloyd.drifts, padded, 4);
  lloyd.inside = offset(lloyd.moves, padded, 4);
  lloyd.everyone = offset(lloyd.inside, padded, 4);
  lloyd.packed = offset(lloyd.everyone, padded, 4);
  memory.fill(lloyd.drifts, 0, (<usize>padded) << 2);
}
