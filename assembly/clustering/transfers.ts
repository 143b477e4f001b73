import { f64At, i32At, offset, setF64, setI32 } from "../common/memory";
import { boundOf } from "./bounds";
import { rowOf, squaredDistance } from "./distance";
import { Lloyd, TICKS_PER_STEP, weightOf } from "./lloyd-state";
import { spacingsOf } from "./neighbours";
import { pointAt } from "./source";

/** A smaller gain is rounding, and could undo itself for ever. */
const LEAST_GAIN: f64 = 1e-10;

/**
 * Hartigan's step: it moves single rows wherever that lowers the inertia once both centres have
 * followed, which Lloyd's step does not foresee. It starts from a finished run, whose margins say
 * which rows are worth a look, and changes labels, centres and masses. Returns the rows moved.
 * The rows are taken in turn, so ranges cannot run side by side. Scratch: f64[columns].
 */
export function transferRows(from: i32, to: i32, state: usize, scratch: usize): i32 {
  const lloyd = changetype<Lloyd>(state);
  const columns = lloyd.columns;
  const masses = lloyd.masses;
  let moved = 0;
  for (let row = from; row < to; row++) {
    const own = i32At(lloyd.labels, row);
    const weight = weightOf(lloyd.weights, row);
    const rest = f64At(masses, own) - weight;
    if (rest <= weight * 1e-6) continue;
    const point = pointAt(lloyd.source, row, scratch);
    const center = rowOf(lloyd.centers, own, columns);
    const squared = inline.always(squaredDistance(point, center, columns));
    const steps = sqrt(squared) * lloyd.stepsPerUnit;
    const margin = (i32At(lloyd.expiries, row) - i32At(lloyd.drifts, own)) / TICKS_PER_STEP;
    if (margin > (4 * steps * weight) / rest) continue;

    let least = ((squared * f64At(masses, own)) / rest) * (1 - LEAST_GAIN);
    let target = own;
    const reach = <f32>(steps * (1.5 + (2 * weight) / rest)) + sqrt(<f32>columns);
    for (let c = 0; c < lloyd.k; c++) {
      if (c === own || (lloyd.spacings && load<f32>(offset(spacingsOf(lloyd, own), c, 4)) > reach))
        continue;
      const mass = f64At(masses, c);
      const bound = lloyd.bounds ? boundOf(lloyd, row, c) / lloyd.stepsPerUnit : 0;
      if (bound * bound * mass >= least * (mass + weight)) continue;
      const cost =
        (squaredDistance(point, rowOf(lloyd.centers, c, columns), columns) * mass) /
        (mass + weight);
      if (cost >= least) continue;
      least = cost;
      target = c;
    }
    if (target === own) continue;
    shift(lloyd, own, point, -weight);
    shift(lloyd, target, point, weight);
    setI32(lloyd.labels, row, target);
    setI32(lloyd.expiries, row, i32At(lloyd.drifts, target));
    moved++;
  }
  return moved;
}

function shift(lloyd: Lloyd, cluster: i32, point: usize, weight: f64): void {
  const center = rowOf(lloyd.centers, cluster, lloyd.columns);
  const mass = f64At(lloyd.masses, cluster) + weight;
  setF64(lloyd.masses, cluster, mass);
  for (let j = 0; j < lloyd.columns; j++) {
    setF64(center, j, f64At(center, j) + (f64At(point, j) - f64At(center, j)) * (weight / mass));
  }
}
