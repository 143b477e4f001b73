import { option, say } from "../../core/words.js";
import { badValue, type Column, numberIn } from "../../data/column.js";

/** Columns of equal length. Their values are checked as they are first read. */
export interface FitColumns {
  readonly x: Column;
  readonly y: Column;
  readonly weights: Column | undefined;
  readonly dropMissing: boolean;
}

export function columnsOf({ x, y, weights }: FitColumns): Column[] {
  return weights ? [x, y, weights] : [x, y];
}

export function isUsable(
  value: number | undefined,
  weighs: boolean,
  dropMissing: boolean,
): boolean {
  return Number.isNaN(value)
    ? dropMissing
    : Number.isFinite(value) && (!weighs || Number(value) >= 0);
}

/** The error for the first invalid value, given that there is one. */
export function firstFlaw(points: FitColumns): Error {
  const { x, weights, dropMissing } = points;
  const columns = columnsOf(points);
  for (let i = 0; i < x.length; i++) {
    for (const column of columns) {
      const value = numberIn(column, i);
      if (isUsable(value, column === weights, dropMissing)) continue;
      const expected = column === weights ? "a finite number from 0 up" : "a finite number";
      const remedy = Number.isNaN(value)
        ? say`Replace it, or set ${option("missing")} to "drop"`
        : "Remove or replace it";
      return badValue(column, i, say`${expected}. ${remedy}`);
    }
  }
  return new Error("the points changed while they were read");
}
