import { accumulate, offset } from "../common/memory";
import { addProduct, sumLanes } from "../common/vectors";
import { ROW_BYTES, rowAt } from "./rows";
import { triangleRow } from "./solve";

/** Adds the product of every two rows of a block to a triangle, in tiles of two rows against two. */
export function addGram(gram: usize, rows: usize, padded: i32, terms: i32): void {
  for (let i = 0; i < terms; i += 2)
    for (let j = 0; j <= i; j += 2) addTile(gram, rows, padded, i, j, i + 1 < terms);
}

/** Each product has a low and a high sum, as in `dot`. A last row without a pair is read twice. */
function addTile(gram: usize, rows: usize, padded: i32, i: i32, j: i32, paired: bool): void {
  const rowA = rowAt(rows, i);
  const rowB = paired ? rowA + ROW_BYTES : rowA;
  const row0 = rowAt(rows, j);
  const row1 = j < i ? row0 + ROW_BYTES : rowB;
  let lowA0 = f64x2.splat(0);
  let lowA1 = lowA0;
  let lowB0 = lowA0;
  let lowB1 = lowA0;
  let highA0 = lowA0;
  let highA1 = lowA0;
  let highB0 = lowA0;
  let highB1 = lowA0;
  for (let at: usize = 0; at < offset(0, padded, 8); at += 32) {
    let a = v128.load(rowA + at);
    let b = v128.load(rowB + at);
    let other = v128.load(row0 + at);
    lowA0 = addProduct(lowA0, a, other);
    lowB0 = addProduct(lowB0, b, other);
    other = v128.load(row1 + at);
    lowA1 = addProduct(lowA1, a, other);
    lowB1 = addProduct(lowB1, b, other);
    a = v128.load(rowA + at, 16);
    b = v128.load(rowB + at, 16);
    other = v128.load(row0 + at, 16);
    highA0 = addProduct(highA0, a, other);
    highB0 = addProduct(highB0, b, other);
    other = v128.load(row1 + at, 16);
    highA1 = addProduct(highA1, a, other);
    highB1 = addProduct(highB1, b, other);
  }
  addEntry(gram, i, j, lowA0, highA0);
  if (j < i) addEntry(gram, i, j + 1, lowA1, highA1);
  if (!paired) return;
  addEntry(gram, i + 1, j, lowB0, highB0);
  addEntry(gram, i + 1, j + 1, lowB1, highB1);
}

function addEntry(gram: usize, i: i32, j: i32, low: v128, high: v128): void {
  accumulate(triangleRow(gram, i), j, sumLanes(f64x2.add(low, high)));
}
