// The normal equations of terms that differ in size. Matrices are triangles, as in linear/solve.ts.
import { clear, f64At, setF64 } from "../common/memory";
import { addScaled } from "../common/vectors";
import { factorInPlace, invertFactor, triangleRow } from "../linear/solve";

/**
 * `factorGram`, with conditions that are those of terms of equal length.
 * Out: also squares f64[terms], the diagonal of the Gram matrix.
 */
export function factorUnequal(
  gram: usize,
  terms: i32,
  inverse: usize,
  conditions: usize,
  squares: usize,
): void {
  for (let i = 0; i < terms; i++) setF64(squares, i, f64At(triangleRow(gram, i), i));
  factorInPlace(gram, terms);
  invertFactor(gram, terms, inverse);
  let condition: f64 = 0;
  for (let i = 0; i < terms; i++) {
    const row = triangleRow(inverse, i);
    for (let j = 0; j <= i; j++) condition += f64At(row, j) * f64At(squares, j) * f64At(row, j);
    setF64(conditions, i, condition >= 0 ? condition : Infinity);
  }
}

/** Out: f64[count], the sum of the first rows of a triangle, each times its entry in `factors`. */
export function combineRows(triangle: usize, factors: usize, count: i32, out: usize): void {
  clear(out, count, 8);
  for (let j = 0; j < count; j++)
    addScaled(out, triangleRow(triangle, j), f64At(factors, j), j + 1);
}

/** Out: product, of two triangles, which is neither of them. */
export function multiplyTriangles(left: usize, right: usize, terms: i32, product: usize): void {
  for (let i = 0; i < terms; i++)
    combineRows(right, triangleRow(left, i), i + 1, triangleRow(product, i));
}
