import { clear, f64At, i32At, setF64 } from "../common/memory";
import { riseOf } from "./bounds";
import { isOnGrid, keepRivals, searchAll, searchRivals } from "./exact";
import { Lloyd, weightOf } from "./lloyd-state";
import { openPass } from "./pass";
import { FAR, gatherTile, listTile, NEAR, screenTile, TILE, WINNERS } from "./screen";
import { pointAt } from "./source";

/** Spans this many errors apart are precise enough to estimate with. */
const CLEAR: f32 = 4;

/**
 * For each centre, about how much the inertia would rise without it.
 * Partial: f64[k]. Scratch: assignScratchBytes.
 */
export function sumUtilities(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  state: usize,
): void {
  const lloyd = changetype<Lloyd>(state);
  const pass = openPass(lloyd, to - from, scratch);
  const unit = 2 / lloyd.stepsPerUnit / lloyd.stepsPerUnit;
  clear(partial, lloyd.k, 8);
  if (lloyd.bounds) {
    for (let row = from; row < to; row++) {
      const label = i32At(lloyd.labels, row);
      setF64(
        partial,
        label,
        f64At(partial, label) + weightOf(lloyd.weights, row) * riseOf(pass, row),
      );
    }
    return;
  }
  for (let start = from; start < to; start += TILE) {
    listTile(pass.due, start, to);
    gatherTile(lloyd, pass.due, pass.tile);
    screenTile(lloyd, pass.tile, lloyd.everyone, lloyd.k);
    let rivals = 0;
    for (let row = start, lane = pass.tile; row < min(start + TILE, to); row++, lane += 4) {
      const near = <f64>load<f32>(lane, NEAR);
      const far = <f64>load<f32>(lane, FAR);
      let rise = (far * far - near * near) * unit;
      if (!isOnGrid(lloyd.inside, lane))
        rise = searchAll(lloyd, pointAt(lloyd.source, row, pass.points), lane);
      else if (far < 4 * CLEAR * lloyd.spanError) {
        if (!rivals) rivals = keepRivals(lloyd, pass.tile, lloyd.k, CLEAR);
        rise = searchRivals(lloyd, pointAt(lloyd.source, row, pass.points), lane, rivals);
      }
      const label = load<i32>(lane, WINNERS);
      setF64(partial, label, f64At(partial, label) + weightOf(lloyd.weights, row) * rise);
    }
  }
}
