// Items are linked by the judgments that were given. A missing one is NaN in a matrix f64[n²].
import { f64At, offset, setF64 } from "../common/memory";
import { addScaled, scale } from "../common/vectors";

export function isMissing(matrix: usize, n: i32, i: i32, j: i32): bool {
  return isNaN(f64At(matrix, i * n + j));
}

/**
 * Inverts the Laplacian of the links, plus 1/n in every entry to make it regular. All items must be
 * linked. Out: inverse f64[n²]. With it as R, R[i][i] + R[j][j] - 2 R[i][j] is the variance of an
 * inferred log ratio, in units of one judgment's.
 */
export function invertLinks(matrix: usize, n: i32, inverse: usize): void {
  for (let i = 0; i < n; i++) {
    let links: f64 = 0;
    for (let j = 0; j < n; j++) {
      const link: f64 = i === j || isMissing(matrix, n, i, j) ? 0 : 1;
      setF64(inverse, i * n + j, 1 / <f64>n - link);
      links += link;
    }
    setF64(inverse, i * n + i, 1 / <f64>n + links);
  }
  // Gauss and Jordan's elimination in place; a positive definite matrix needs no pivoting.
  for (let i = 0; i < n; i++) {
    const pivotRow = offset(inverse, i * n, 8);
    const pivot = f64At(pivotRow, i);
    setF64(pivotRow, i, 1);
    scale(pivotRow, n, 1 / pivot);
    for (let j = 0; j < n; j++) {
      if (j === i) continue;
      const factor = f64At(inverse, j * n + i);
      setF64(inverse, j * n + i, 0);
      addScaled(offset(inverse, j * n, 8), pivotRow, -factor, n);
    }
  }
}
