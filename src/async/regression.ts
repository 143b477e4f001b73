import { checkSize } from "../core/refusal.js";
import { isRecord, type Maybe } from "../core/shapes.js";
import { type Column, copyColumn } from "../data/column.js";
import { isNumberArray, MAX_VALUES, type NumberArray } from "../data/numbers.js";
import { program } from "../generated/regression-worker.js";
import {
  type PolyfitOptions,
  preparePolyfit,
  type RecordFitOptions,
} from "../regression/polyfit.js";
import { type FitJob, runFit } from "../regression/polynomial/least-squares.js";
import type { PolynomialFit, XValue } from "../regression/polynomial/polynomial-fit.js";
import { columnsOf } from "../regression/polynomial/stream.js";
import { firstFlaw, isUsable } from "../regression/polynomial/survey.js";
import { copyOf } from "./copies.js";
import { type AsyncOptions, type Owned, offload } from "./offload.js";

/**
 * Fits a polynomial by least squares, on a worker.
 *
 * @example
 * const fit = await polyfit([2020, 2021, 2022, 2023, 2024], [0, 1, 8, 27, 64]);
 * fit.predict(2025); // 125
 */
export function polyfit(
  x: ArrayLike<Maybe<XValue>>,
  y: ArrayLike<Maybe<number>>,
  options?: PolyfitOptions & AsyncOptions,
): Promise<PolynomialFit>;
export function polyfit<Row extends object>(
  records: readonly Row[],
  options: RecordFitOptions<Row> & AsyncOptions,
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
  for (const { name, list } of columns) checkSize(name, list.length, "value", MAX_VALUES);
  // A flaw is named as the user gave it, which only the copy of a typed array can still tell.
  const typed = columns.every(({ list }) => isNumberArray(list));
  const copies = columns.map((column, index) => {
    const list = typed
      ? copyOf(column.list as NumberArray)
      : flawless(column, index === 2, dropMissing);
    if (!list) throw firstFlaw(job.points, 0);
    return { ...column, list, key: undefined };
  });
  return {
    job: { ...job, points: { x: copies[0], y: copies[1], weights: copies[2], dropMissing } },
    transfer: copies.map(({ list }) => list.buffer),
  };
}

/** The values of a column, unless a fit would refuse one. */
function flawless(column: Column, weighs: boolean, dropMissing: boolean): Float64Array | undefined {
  const values = new Float64Array(column.list.length);
  try {
    copyColumn(column, 0, values.length, values, 0);
  } catch {
    return undefined;
  }
  for (let i = 0; i < values.length; i++) {
    if (!isUsable(values[i], weighs, dropMissing)) return undefined;
  }
  return values;
}
