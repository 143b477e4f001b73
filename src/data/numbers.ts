import type { QuernError } from "../core/error.js";
import { checkSize, refusal } from "../core/refusal.js";

/** The most values that one argument may be copied into: a gibibyte of doubles. */
export const MAX_VALUES = 134_217_728;

/** Any typed array of numbers. They all read like this one. */
export type NumberArray = Float64Array;

export function isNumberArray(list: ArrayLike<unknown>): list is NumberArray {
  return ArrayBuffer.isView(list) && typeof list[0] === "number";
}

export function notANumber(place: string, value: unknown): QuernError {
  const remedy = typeof value === "string" ? "Convert it with Number()" : "Remove or replace it";
  return refusal(place, value, `a finite number. ${remedy}`);
}

/** A list of numbers, which may still be infinite or NaN. A typed array is not copied. */
export function readNumbers(name: string, list: ArrayLike<unknown>): NumberArray {
  if (isNumberArray(list)) return list;
  checkSize(name, list.length, "value", MAX_VALUES);
  const values = new Float64Array(list.length);
  for (let i = 0; i < values.length; i++) {
    const value = list[i];
    if (typeof value !== "number") throw notANumber(`${name}[${i}]`, value);
    values[i] = value;
  }
  return values;
}
