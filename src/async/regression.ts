import { program } from "../generated/regression-worker.js";
import { type Column, copyColumn } from "../input/column.js";
import { MAX_VALUES } from "../input/numbers.js";
import { checkSize } from "../input/refusal.js";
import { isRecord } from "../input/shapes.js";
import { type FitJob, runFit } from "../regression/least-squares.js";
import {
  type PolyfitOptions,
  preparePolyfit,
  type RecordFitOptions,
} from "../regression/polyfit.js";
import type { PolynomialFit, XValue } from "../regression/polynomial-fit.js";
import { firstFlaw } from "../regression/survey.js";
import { type AsyncOptions, type Owned, offload } from "./offload.js";

type Maybe<Value> = Value | null | undefined;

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

/** Flaws are found here, where the values are still at hand as the user gave them. */
function own(job: FitJob): Owned<FitJob> {
  const { x, y, weights, dropMissing } = job.points;
  const transfer: ArrayBuffer[] = [];
  const copy = (column: Column, least: number): Column => {
    checkSize(column.name, column.list.length, "value", MAX_VALUES);
    const list = new Float64Array(column.list.length);
    try {
      copyColumn(column, 0, list.length, list, 0);
    } catch {
      list[0] = Number.POSITIVE_INFINITY; // a value of the wrong type, but perhaps not the first flaw
    }
    if (!isUsable(list, least, dropMissing)) throw firstFlaw(job.points, 0);
    transfer.push(list.buffer);
    return { ...column, list, key: undefined };
  };
  const any = -Number.MAX_VALUE;
  const points = {
    x: copy(x, any),
    y: copy(y, any),
    weights: weights && copy(weights, 0),
    dropMissing,
  };
  return { job: { ...job, points }, transfer };
}

function isUsable(values: Float64Array, least: number, dropMissing: boolean): boolean {
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (!(value >= least && value <= Number.MAX_VALUE) && !(dropMissing && Number.isNaN(value)))
      return false;
  }
  return true;
}
