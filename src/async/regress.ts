import { checkSize } from "../core/refusal.js";
import { MAX_VALUES } from "../data/numbers.js";
import type { List, Numeric, Points, RowOf } from "../data/types.js";
import { program } from "../generated/several-worker.js";
import { isUsable } from "../regression/linear/values.js";
import {
  prepareRegress,
  type RecordRegressOptions,
  type RegressOptions,
  takesTable,
} from "../regression/regress.js";
import { type RegressJob, runRegress } from "../regression/several/least-squares.js";
import type { Regression } from "../regression/several/regression.js";
import { firstFlaw } from "../regression/several/rows.js";
import type { FeatureName, TextAmong } from "../regression/several/types.js";
import { buffersOf, copiesOf } from "./copies.js";
import { type AsyncOptions, type Owned, offload } from "./offload.js";

/**
 * Fits y to several columns by least squares, on a worker.
 *
 * @example
 * const model = await regress(flats, { features: ["size", "city"], y: "price" });
 * model.predict({ size: 80, city: "Bergen" });
 */
export function regress(
  points: Points,
  y: List<Numeric>,
  options?: RegressOptions & AsyncOptions,
): Promise<Regression>;
export function regress<Table extends object, const Feature extends FeatureName<RowOf<Table>>>(
  table: Table,
  options: RecordRegressOptions<RowOf<Table>, Feature> & AsyncOptions,
): Promise<Regression<Feature, TextAmong<RowOf<Table>, Feature>>>;
export function regress(first: unknown, second: unknown, third?: unknown): Promise<Regression> {
  const task = { program, name: "runRegress", run: runRegress, own };
  return takesTable(second, third)
    ? offload(task, second, (options) => prepareRegress(first, options))
    : offload(task, third, (options) => prepareRegress(first, second, options));
}

function own({ rows, design }: RegressJob): Owned<RegressJob> {
  const { table, dropMissing } = rows;
  checkSize(table.name, table.rows * table.columns, "value", MAX_VALUES);
  const others = [rows.y, rows.weights].filter((column) => column !== undefined);
  const copies = copiesOf(
    table.borrowed ? [...others, ...table.lists] : others,
    () => firstFlaw(rows),
    (value, column) => isUsable(value, column === rows.weights, dropMissing),
  );
  const [y, weights] = copies.slice(0, others.length);
  const lists = table.borrowed ? copies.slice(others.length) : table.lists;
  return {
    job: { design, rows: { table: { ...table, lists }, y, weights, dropMissing } },
    transfer: buffersOf([...copies.slice(0, others.length), ...lists]),
  };
}
