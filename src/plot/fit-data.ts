import { refusal } from "../core/refusal.js";
import { isRecord, timeOf } from "../core/shapes.js";
import {
  type Column,
  checkColumnExists,
  columnOf,
  copyColumn,
  placeIn,
  valueIn,
} from "../data/column.js";
import type { Maybe, XValue } from "../index.js";

/** The points of a fit, as `polyfit` took them. */
export interface FitData {
  x: ArrayLike<Maybe<XValue>>;
  y: ArrayLike<Maybe<number>>;
}

/** The complete points. */
export interface Observations {
  x: Float64Array;
  y: Float64Array;
  dates: boolean;
}

export function readLists(data: unknown): Observations {
  if (!isRecord(data)) throw refusal("data", data, "{ x, y }, or an array of records");
  const [x, y] = [columnOf("data.x", data.x, true), columnOf("data.y", data.y)];
  if (x.list.length === y.list.length) return completePoints(x, y);
  throw refusal("data.y", data.y, `length ${x.list.length}, like data.x`);
}

export function readRecords(records: unknown[], x: string, y: string): Observations {
  for (const key of [x, y]) checkColumnExists(records, key);
  return completePoints(
    columnOf("records", records, true, x),
    columnOf("records", records, false, y),
  );
}

function valuesOf(column: Column): Float64Array {
  const values = new Float64Array(column.list.length);
  copyColumn(column, 0, values.length, values, 0);
  for (let i = 0; i < values.length; i++) {
    if (Math.abs(values[i]) === Number.POSITIVE_INFINITY)
      throw refusal(placeIn(column, i), values[i], "a finite number");
  }
  return values;
}

function completePoints(xs: Column, ys: Column): Observations {
  const [x, y] = [valuesOf(xs), valuesOf(ys)];
  let dates = false;
  let kept = 0;
  for (let i = 0; i < x.length; i++) {
    if (Number.isNaN(x[i]) || Number.isNaN(y[i])) continue;
    x[kept] = x[i];
    y[kept] = y[i];
    if (kept++ === 0) dates = timeOf(valueIn(xs, i)) !== undefined;
  }
  return { x: x.subarray(0, kept), y: y.subarray(0, kept), dates };
}
