// Column statistics of a source. Scratch: f64[columns] for each row of a range.
import { powerOfTwoScale } from "../common/exponent";
import { clear, f64At, i32At, offset, setF64 } from "../common/memory";
import { addProduct } from "../common/vectors";
import { rowOf } from "./distance";
import { weightOf } from "./lloyd-state";
import { centered } from "./scaling";
import { batchRows, pointsAt, Source } from "./source";

/** Partial: f64[2 · columns], the least and then the greatest value of each column. */
export function findColumnExtremes(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  block: usize,
): void {
  const source = changetype<Source>(block);
  const columns = source.columns;
  const points = pointsAt(source, from, to - from, scratch);
  const greatest = offset(partial, columns, 8);
  memory.copy(partial, points, (<usize>columns) << 3);
  memory.copy(greatest, partial, (<usize>columns) << 3);
  for (let i = 0; i < to - from; i++) {
    const row = rowOf(points, i, columns);
    for (let j = 0; j < columns; j++) {
      const value = f64At(row, j);
      if (value < f64At(partial, j)) setF64(partial, j, value);
      if (value > f64At(greatest, j)) setF64(greatest, j, value);
    }
  }
}

/** Sets a scaling's factors and anchors, and zero means, from the partials of `findColumnExtremes`. */
export function anchorColumns(scaling: usize, partials: usize, ranges: i32, columns: i32): void {
  for (let j = 0; j < columns; j++) {
    let least = Infinity;
    let greatest = -Infinity;
    for (let range = 0; range < ranges; range++) {
      least = min(least, f64At(partials, 2 * range * columns + j));
      greatest = max(greatest, f64At(partials, (2 * range + 1) * columns + j));
    }
    const factor = powerOfTwoScale(max(-least, greatest), 0);
    setF64(scaling, j, factor);
    setF64(scaling, columns + j, max(least, min(0, greatest)) * factor);
    setF64(scaling, 2 * columns + j, 0);
  }
}

/** Partial: f64[2 · columns], the sums of the centred values and then of their squares. */
export function sumColumns(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  block: usize,
  scaling: usize,
): void {
  const source = changetype<Source>(block);
  const columns = source.columns;
  const points = pointsAt(source, from, to - from, scratch);
  clear(partial, 2 * columns, 8);
  for (let i = 0; i < to - from; i++) {
    const row = rowOf(points, i, columns);
    for (let j = 0; j < columns; j++) {
      const value = inline.always(centered(f64At(row, j), scaling, j, columns));
      setF64(partial, j, f64At(partial, j) + value);
      setF64(partial, columns + j, f64At(partial, columns + j) + value * value);
    }
  }
}

/**
 * Partial: f64[k · (2 · columns + 1)]: for each cluster, the weighted sums of its members' differences
 * from its centre, then those of their squares, and then its weight. Scratch: f64[columns] for a batch.
 */
export function sumDeviations(
  from: i32,
  to: i32,
  partial: usize,
  scratch: usize,
  block: usize,
  weights: usize,
  centers: usize,
  k: i32,
  labels: usize,
): void {
  const source = changetype<Source>(block);
  const columns = source.columns;
  const batch = batchRows(columns);
  const part = (<usize>columns) << 3;
  clear(partial, k, 16 * columns + 8);
  for (let start = from; start < to; start += batch) {
    const end = min(start + batch, to);
    let point = pointsAt(source, start, end - start, scratch);
    for (let i = start; i < end; i++, point += part) {
      const center = rowOf(centers, i32At(labels, i), columns);
      const sums = rowOf(partial, i32At(labels, i), 2 * columns + 1);
      const weight = weightOf(weights, i);
      store<f64>(sums + 2 * part, load<f64>(sums + 2 * part) + weight);
      let at: usize = 0;
      for (; at + 16 <= part; at += 16) {
        const gap = f64x2.sub(v128.load(point + at), v128.load(center + at));
        const weighed = f64x2.mul(gap, f64x2.splat(weight));
        v128.store(sums + at, f64x2.add(v128.load(sums + at), weighed));
        v128.store(sums + part + at, addProduct(v128.load(sums + part + at), gap, weighed));
      }
      if (at === part) continue;
      const gap = load<f64>(point + at) - load<f64>(center + at);
      store<f64>(sums + at, load<f64>(sums + at) + gap * weight);
      store<f64>(sums + part + at, load<f64>(sums + part + at) + gap * (gap * weight));
    }
  }
}
