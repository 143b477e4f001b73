import { QuernError } from "../../core/error.js";
import { badInput, checkSize, countOf, listNames } from "../../core/refusal.js";
import { argument, say } from "../../core/words.js";
import { placeOfCell } from "../../data/column.js";
import { MAX_VALUES } from "../../data/numbers.js";
import { tableOfColumns } from "../../data/point-table.js";
import { hasNames, tableOf } from "../../data/source.js";
import { binary } from "../../generated/several.js";
import { withWorkspace } from "../../runtime/call.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import { Windows } from "../../runtime/memory/windows.js";
import { triangleLength } from "../linear/equations.js";
import { type Band, bandAbout, type IntervalOptions } from "../linear/inference.js";
import type { Design } from "./design.js";
import { type ModelWorkspace, type RegressionModel, unitsOf } from "./model.js";
import { parallelMsOf, RowWindows } from "./row-windows.js";
import { flawInRow, isIncomplete, type Rows, readUnnamed } from "./rows.js";
import { applyLevels } from "./text-columns.js";

/** A table with a model's features, or points with its columns in their order. */
export function readNewRows(
  { features, levels }: Design,
  data: unknown,
  dropMissing: boolean,
): Rows {
  const isEmpty = Array.isArray(data) && data.length === 0;
  if (features && (isEmpty || levels.some(Boolean) || hasNames("table", data, features))) {
    const column = tableOf("table", data);
    const lists = features.map((key, j) =>
      levels[j] ? applyLevels(column(key), levels[j], dropMissing) : column(key, true),
    );
    return { table: tableOfColumns(lists), dropMissing };
  }
  if (hasNames("points", data))
    throw badInput(
      say`${argument("points")} has named columns, but the model was fitted without names. Give rows of numbers.`,
    );
  const table = readUnnamed(data, dropMissing);
  if (isEmpty || table.columns === levels.length) return { table, dropMissing };
  throw badInput([
    say`${argument("points")} has ${countOf(table.columns, "column")}, but the model has ${levels.length}`,
    `${features ? `: ${listNames(features)}` : ""}. Give a list of rows, even for one point.`,
  ]);
}

/** Passes the rows through a kernel of assembly/several/evaluate.ts. An incomplete row that may be dropped gives NaN. */
function mapRows(
  workspace: ModelWorkspace,
  model: RegressionModel,
  rows: Rows,
  kernel: ModelWorkspace["kernels"]["evaluate"],
  table: number[],
): Float64Array {
  const { arena, kernels, threads } = workspace;
  checkSize(rows.table.name, rows.table.rows, "row", MAX_VALUES);
  const windows = new RowWindows(workspace, rows, model);
  const [frame, tableAt] = [arena.copyInF64(model.frame), arena.copyInF64(table)];
  const scratchBytes = kernels.blockBytes(windows.terms);
  const results = new Float64Array(windows.length);
  new Windows<{ x: Pointer; out: Pointer }>(windows.length, windows.windowRows, threads, {
    open: () => ({ x: windows.openFeatures(), out: windows.openList() }),
    fill: ({ x }, from, count) => windows.fillFeatures(x, from, count),
    drain: ({ out }, from, count) => results.set(arena.f64(out, count), from),
  }).forEach(({ x, out }, _from, total, meanwhile) => {
    const ranges = { total, rangeSize: windows.rangeRows, scratchBytes, meanwhile };
    workspace.forEachRange(kernel, ranges, x, out, windows.design, frame, tableAt);
  });
  for (let row = 0; row < results.length; row++) {
    if (Number.isFinite(results[row])) continue;
    const flaw = flawInRow(rows, row);
    if (flaw) throw flaw;
    if (isIncomplete(rows.table, row)) continue;
    throw new QuernError(
      "LIMIT",
      say`${placeOfCell(rows.table.name, row)} lies so far from the data that the model overflows there.`,
    );
  }
  return results;
}

export function runPredict(model: RegressionModel, rows: Rows): Float64Array {
  return withWorkspace(
    binary,
    (workspace) => mapRows(workspace, model, rows, workspace.kernels.evaluate, model.factors),
    parallelMsOf(rows.table.rows, model.terms.length),
  );
}

/** A prediction is for a new row of weight 1. */
export function runBand(
  model: RegressionModel,
  rows: Rows,
  options: Required<IntervalOptions>,
): Band {
  const y = runPredict(model, rows);
  return withWorkspace(
    binary,
    (workspace) =>
      bandAbout(workspace, model, unitsOf(model), y, options, () =>
        mapRows(workspace, model, rows, workspace.kernels.findLeverages, model.inverse),
      ),
    parallelMsOf(rows.table.rows, triangleLength(model.terms.length)),
  );
}
