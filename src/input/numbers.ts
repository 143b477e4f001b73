import type { QuernError } from "./error.js";
import { checkSize, refusal } from "./refusal.js";
import { isList } from "./shapes.js";

/** The most values that one argument may be copied into: a gibibyte of doubles. */
export const MAX_VALUES = 134_217_728;

/** Finite numbers. `values` may be the caller's own array, so it is only read, and not kept. */
export interface Numbers {
  readonly values: Float64Array;
  readonly min: number;
  readonly max: number;
}

/** Names the place of a flat index in what the user passed. */
export type Locate = (index: number) => string;

export function notANumber(place: string, value: unknown): QuernError {
  const remedy = typeof value === "string" ? "Convert it with Number()" : "Remove or replace it";
  return refusal(place, value, `a finite number. ${remedy}`);
}

/** Finds the extremes of some doubles, and on the way any that is not finite. */
export function checkFinite(values: Float64Array, locate: Locate): Numbers {
  let min = Number.MAX_VALUE;
  let max = -Number.MAX_VALUE;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value >= min && value <= max) continue;
    if (!Number.isFinite(value)) throw notANumber(locate(i), value);
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { values, min, max };
}

/** A list as doubles, which may still be infinite or NaN. A Float64Array is not copied. */
export function toDoubles(name: string, list: ArrayLike<unknown>, locate: Locate): Float64Array {
  if (list instanceof Float64Array) return list;
  checkSize(name, list.length, "value", MAX_VALUES);
  if (ArrayBuffer.isView(list) && typeof list[0] === "number") {
    return new Float64Array(list as ArrayLike<number>);
  }
  const values = new Float64Array(list.length);
  for (let i = 0; i < values.length; i++) {
    const value = list[i];
    if (typeof value !== "number") throw notANumber(locate(i), value);
    values[i] = value;
  }
  return values;
}

/** Reads an array or typed array of finite numbers. */
export function readNumbers(name: string, list: unknown): Numbers {
  if (!isList(list)) throw refusal(name, list, "an array or typed array of numbers");
  const locate: Locate = (index) => `${name}[${index}]`;
  return checkFinite(toDoubles(name, list, locate), locate);
}
