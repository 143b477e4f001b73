import { refusal } from "../core/refusal.js";
import { isRecord } from "../core/shapes.js";
import { type Column, holdsTimes, numbersIn, placeIn } from "../data/column.js";
import { checkOneForEach, columnOf, tableOf } from "../data/source.js";
import type { List, Numeric } from "../data/types.js";
import type { XValue } from "../index.js";

/** The points of a fit, as `polyfit` took them. */
export interface FitData {
  x: List<XValue>;
  y: List<Numeric>;
}

/** The complete points. */
export interface Observations {
  x: Float64Array;
  y: Float64Array;
  dates: boolean;
}

export function readLists(data: unknown, name = "data"): Observations {
  if (!isRecord(data)) throw refusal(name, data, "{ x, y }, or a table with the options x and y");
  const [x, y] = [columnOf(`${name}.x`, data.x, true), columnOf(`${name}.y`, data.y)];
  checkOneForEach(y, `${name}.x`, x.length, "value");
  return completePoints(x, y);
}

export function readNamed(table: unknown, x: string, y: string): Observations {
  const column = tableOf("table", table);
  return completePoints(column(x, true), column(y));
}

function valuesIn(column: Column): Float64Array {
  const values = numbersIn(column);
  for (let i = 0; i < values.length; i++) {
    if (Math.abs(values[i]) === Number.POSITIVE_INFINITY)
      throw refusal(placeIn(column, i), values[i], "a finite number");
  }
  return values;
}

export function completePoints(xs: Column, ys: Column): Observations {
  const [x, y] = [valuesIn(xs), valuesIn(ys)];
  let kept = 0;
  for (let i = 0; i < x.length; i++) {
    if (Number.isNaN(x[i]) || Number.isNaN(y[i])) continue;
    x[kept] = x[i];
    y[kept] = y[i];
    kept++;
  }
  return { x: x.subarray(0, kept), y: y.subarray(0, kept), dates: holdsTimes(xs) };
}
