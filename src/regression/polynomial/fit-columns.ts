import { type Column, numberIn } from "../../data/column.js";
import { isUsable, unusable } from "../linear/values.js";
import { type Form, logsX, logsY, noLogarithm } from "./forms.js";

/** Columns of equal length. Their values are checked as they are first read. */
export interface FitColumns {
  readonly x: Column;
  readonly y: Column;
  readonly weights: Column | undefined;
  readonly dropMissing: boolean;
  readonly form: Form;
}

export function columnsOf({ x, y, weights }: FitColumns): Column[] {
  return weights ? [x, y, weights] : [x, y];
}

/** The error for the first invalid value, given that there is one. */
export function firstFlaw(points: FitColumns): Error {
  const { x, y, weights, dropMissing, form } = points;
  const columns = columnsOf(points);
  for (let i = 0; i < x.length; i++) {
    const values = columns.map((column) => numberIn(column, i) as number);
    const bad = values.findIndex((value, j) => !isUsable(value, j === 2, dropMissing));
    if (bad >= 0) return unusable(columns[bad], i, columns[bad] === weights);
    if (values[2] === 0 || values.includes(Number.NaN)) continue;
    if (logsX(form) && values[0] <= 0) return noLogarithm(x, i, form);
    if (logsY(form) && values[1] <= 0) return noLogarithm(y, i, form);
  }
  return new Error("the points changed while they were read");
}
