import { offset, roundUp } from "../common/memory";
import { pairsOf } from "./grid";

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
  columns: i32;
  k: i32;
  stepsPerUnit: f64;
  /** f64[rows · columns] */
  points: usize;
  /** f64[columns] */
  origin: usize;
  /** i16[rows · 2 · pairs] */
  grid: usize;
  /** i32[rows] */
  labels: usize;
  /** i32[rows] */
  expiries: usize;
  /** f64[k · columns] */
  centers: usize;
  /** i32[k] */
  sizes: usize;
  /** i32[k] */
  drifts: usize;
  /** i32[k]: how far each centre last moved, in ticks */
  moves: usize;
  /** u8[k]: whether a centre lies inside the grid's ball */
  inside: usize;
  /** The centres on the grid; see screen.ts. */
  packed: usize;
}

/** Four centres share a group of packed rows: half norms, each pair of columns, indices. */
export function groupBytes(columns: i32): i32 {
  return 16 * (pairsOf(columns) + 2);
}

const HEADER_BYTES: i32 = 64;

export function lloydBytes(k: i32, columns: i32): f64 {
  return HEADER_BYTES + <f64>roundUp(k, 4) * (16 + (groupBytes(columns) >> 2));
}

/** Lays the state out in a block of `lloydBytes`. */
export function openLloyd(
  block: usize,
  points: usize,
  columns: i32,
  origin: usize,
  stepsPerUnit: f64,
  grid: usize,
  labels: usize,
  expiries: usize,
  centers: usize,
  sizes: usize,
  k: i32,
): void {
  const lloyd = changetype<Lloyd>(block);
  const padded = roundUp(k, 4);
  lloyd.columns = columns;
  lloyd.k = k;
  lloyd.stepsPerUnit = stepsPerUnit;
  lloyd.points = points;
  lloyd.origin = origin;
  lloyd.grid = grid;
  lloyd.labels = labels;
  lloyd.expiries = expiries;
  lloyd.centers = centers;
  lloyd.sizes = sizes;
  lloyd.drifts = block + HEADER_BYTES;
  lloyd.moves = offset(lloyd.drifts, padded, 4);
  lloyd.inside = offset(lloyd.moves, padded, 4);
  lloyd.packed = offset(lloyd.inside, padded, 8);
  memory.fill(lloyd.drifts, 0, (<usize>padded) << 2);
}
