// A design says where a window's values lie and which terms are made of them. It is i32[4 + 3 · terms]:
// the places below, and then for each term
//
//   column  level  parent
//     -1     -1     -1     the constant
//      j     -1     -1     u = value · scale[j] - shift[j]
//      j      l     -1     1 where the value is l, and else 0
//      k     -1      p     the product of the earlier terms k and p
//
// A frame is f64[2 · columns + 3]: the scale and shift of each column, those of y, and rootScale. Each
// point's row is multiplied by sqrt(weight) · rootScale.
import { i32At, offset } from "../common/memory";

export function columnsOf(design: usize): i32 {
  return i32At(design, 0);
}

export function termsOf(design: usize): i32 {
  return i32At(design, 1);
}

/** The bytes from one point to the next in a column. */
export function stepOf(design: usize): i32 {
  return i32At(design, 3);
}

/** The address of a point's value in a column. Place 2 has the bytes from one column to the next. */
export function cellAt(x: usize, design: usize, point: i32, column: i32): usize {
  return offset(offset(x, column, i32At(design, 2)), point, stepOf(design));
}

export function sourceOf(design: usize, term: i32): i32 {
  return i32At(design, 4 + 3 * term);
}

export function levelOf(design: usize, term: i32): i32 {
  return i32At(design, 5 + 3 * term);
}

export function parentOf(design: usize, term: i32): i32 {
  return i32At(design, 6 + 3 * term);
}

/** The address of a column's scale, which its shift follows. y is the column after the last. */
export function scalingOf(frame: usize, column: i32): usize {
  return offset(frame, column, 16);
}

export function rootScaleAt(frame: usize, design: usize): usize {
  return scalingOf(frame, columnsOf(design) + 1);
}

/** Two values that lie `step` bytes apart. */
export function loadPair(at: usize, step: usize): v128 {
  return v128.load64_lane(at + step, v128.load64_zero(at), 1);
}
