import { distanceTable } from "../search/trials.js";
import { distinctRows } from "./distinct.js";
import { type ClusteringWorkspace, rowsAt } from "./rows.js";
import { type Space, withRows } from "./space.js";

const LEAST_COLUMNS_PER_ROW = 3;

/** A row that adds less than this share of its squared length adds no direction. */
const ROUNDING = 1e-11;

/**
 * Doubles with far more columns than rows, in as many columns as rows and at the same distances. These
 * are the rows of the Cholesky factor of their products. Other spaces stay as they are, and so do
 * those in which rounding would part or merge rows.
 */
export function condensed(workspace: ClusteringWorkspace, space: Space): Space {
  const { arena, kernels } = workspace;
  const { rows, columns, geometry, unit } = space;
  if (columns < LEAST_COLUMNS_PER_ROW * rows || rows < 4) return space;
  const points = arena.zeros(8 * rows * rows);
  const rowAt = (row: number): number => points + 8 * row * rows;
  arena.scoped(() => {
    const [table, stride] = [distanceTable(workspace, space), kernels.strideOf(rows)];
    const squaresFrom = (row: number): Float64Array => arena.f64(table + 8 * row * stride, rows);
    // Products are taken about the middle of a sphere, or else about the most central row.
    const totals = Array.from({ length: rows }, (_, row) =>
      squaresFrom(row).reduce((sum, value) => sum + Math.sqrt(value), 0),
    );
    const central = totals.indexOf(totals.reduce((least, total) => Math.min(least, total)));
    const lengths =
      geometry === "flat" ? squaresFrom(central) : new Float64Array(rows).fill(unit * unit);
    for (let row = 0; row < rows; row++) {
      const [squares, point] = [squaresFrom(row), arena.f64(rowAt(row), rows)];
      const twin = squares.indexOf(0);
      if (twin < row) arena.copy(rowAt(row), rowAt(twin), 8 * rows);
      for (let j = 0; twin === row && j <= row; j++) {
        const rest =
          (lengths[row] + lengths[j] - squares[j]) / 2 - kernels.dot(rowAt(row), rowAt(j), j);
        const pivot = arena.f64At(rowAt(j), j);
        if (j === row) point[j] = rest > ROUNDING * lengths[row] ? Math.sqrt(rest) : 0;
        else if (pivot > 0) point[j] = rest / pivot;
      }
    }
  });
  const narrow = withRows(space, rowsAt(workspace, points, rows, rows), space.weights);
  const [before, after] = [space, narrow].map((either) =>
    distinctRows(workspace, either, rows).join(),
  );
  return before === after ? narrow : space;
}
