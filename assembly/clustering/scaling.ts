// A scaling is f64[4 · columns] = factors, anchors, means, deviations, and maps x to
// (x · factor - anchor - mean) / deviation. The factor is a power of two and the anchor the value
// nearest to zero, so that neither the scale nor the offset of a column costs any digits.
import { f64At, offset, setF64 } from "../common/memory";

/** Applies a scaling in place to points f64[rows · columns]. */
export function scaleColumns(points: usize, rows: i32, columns: i32, scaling: usize): void {
  const part = (<usize>columns) << 3;
  for (let i = 0; i < rows; i++, points += part) {
    let j = 0;
    for (; j + 2 <= columns; j += 2) {
      const at = offset(scaling, j, 8);
      const scaled = f64x2.mul(v128.load(offset(points, j, 8)), v128.load(at));
      const moved = f64x2.sub(f64x2.sub(scaled, v128.load(at + part)), v128.load(at + 2 * part));
      v128.store(offset(points, j, 8), f64x2.div(moved, v128.load(at + 3 * part)));
    }
    if (j < columns)
      setF64(
        points,
        j,
        centered(f64At(points, j), scaling, j, columns) / f64At(scaling, 3 * columns + j),
      );
  }
}

export function centered(value: f64, scaling: usize, j: i32, columns: i32): f64 {
  const anchored = value * f64At(scaling, j) - f64At(scaling, columns + j);
  return anchored - f64At(scaling, 2 * columns + j);
}
