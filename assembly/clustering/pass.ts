// The scratch of one range of an assignment.
import { i32At, offset, roundUp, setI32 } from "../common/memory";
import { Lloyd } from "./lloyd-state";
import { TILE, tileBytes } from "./screen";

@unmanaged
export class Pass {
  changed: i32;
  lloyd: Lloyd;
  tile: usize;
  /** f64[2 · columns], for decoding */
  points: usize;
  /** u8[k]: the clusters to sum again */
  stale: usize;
  /** i32[k + 4] each */
  neighbours: usize;
  ends: usize;
  distances: usize;
  /** i32[rangeSize + TILE] each */
  due: usize;
  sorted: usize;
  /** i32[2 · (rangeSize + TILE)]: for each changed label, the row and what it was. */
  moves: usize;
}

const PASS_BYTES: i32 = 64;

export function assignScratchBytes(rangeSize: i32, k: i32, columns: i32): f64 {
  return (
    PASS_BYTES +
    16 * columns +
    tileBytes(k, columns) +
    13 * roundUp(k + 4, 4) +
    16 * <f64>(rangeSize + TILE)
  );
}

export function openPass(lloyd: Lloyd, rows: i32, scratch: usize): Pass {
  const pass = changetype<Pass>(scratch);
  const padded = roundUp(lloyd.k + 4, 4);
  pass.changed = 0;
  pass.lloyd = lloyd;
  pass.points = scratch + PASS_BYTES;
  pass.tile = offset(pass.points, lloyd.columns, 16);
  pass.stale = pass.tile + tileBytes(lloyd.k, lloyd.columns);
  pass.neighbours = pass.stale + padded;
  pass.ends = offset(pass.neighbours, padded, 4);
  pass.distances = offset(pass.ends, padded, 4);
  pass.due = offset(pass.distances, padded, 4);
  pass.sorted = offset(pass.due, rows + TILE, 4);
  pass.moves = offset(pass.sorted, rows + TILE, 4);
  return pass;
}

/** Sets a label, and lists the move after `changed` others if it is one. Returns their new number. */
export function relabel(labels: usize, row: i32, label: i32, moves: usize, changed: i32): i32 {
  const before = i32At(labels, row);
  setI32(labels, row, label);
  store<i32>(offset(moves, changed, 8), row);
  store<i32>(offset(moves, changed, 8), before, 4);
  return changed + <i32>(label !== before);
}
