import { checkSize } from "../core/refusal.js";
import { isRecord } from "../core/shapes.js";
import { MAX_VALUES } from "../data/numbers.js";
import type { List, Numeric, RowOf } from "../data/types.js";
import { program } from "../generated/regression-worker.js";
import { isUsable } from "../regression/linear/values.js";
import {
  type PolyfitOptions,
  preparePolyfit,
  type RecordFitOptions,
} from "../regression/polyfit.js";
import { columnsOf, firstFlaw } from "../regression/polynomial/fit-columns.js";
import { type FitJob, runFit } from "../regression/polynomial/least-squares.js";
import type { PolynomialFit, XValue } from "../regression/polynomial/polynomial-fit.js";
import { buffersOf, copiesOf } from "./copies.js";
import { type AsyncOptions, type Owned, offload } from "./offload.js";

/**
 * Fits a polynomial by least squares, on a worker.
 *
 * @example
 * const fit = await polyfit([2020, 2021, 2022, 2023, 2024], [0, 1, 8, 27, 64]);
 * fit.predict(2025); // 125
 */
export function polyfit(
  x: List<XValue>,
  y: List<Numeric>,
  options?: PolyfitOptions & AsyncOptions,
): Promise<PolynomialFit>;
export function polyfit<Table extends object>(
  table: Table,
  options: RecordFitOptions<RowOf<Table>> & AsyncOptions,
): Promise<PolynomialFit>;
export function polyfit(first: unknown, second: unknown, third?: unknown): Promise<PolynomialFit> {
  const task = { program, name: "runFit", run: runFit, own };
  return third === undefined && isRecord(second)
    ? offload(task, second, (options) => preparePolyfit(first, options))
    : offload(task, third, (options) => preparePolyfit(first, second, options));
}

function own(job: FitJob): Owned<FitJob> {
  const { dropMissing } = job.points;
  const columns = columnsOf(job.points);
  for (const { argument, length } of columns) checkSize(argument, length, "value", MAX_VALUES);
  const copies = copiesOf(
    columns,
    () => firstFlaw(job.points),
    (value, column) => isUsable(value, column === job.points.weights, dropMissing),
  );
  const [x, y, weights] = copies;
  return { job: { ...job, points: { ...job.points, x, y, weights } }, transfer: buffersOf(copies) };
}
