import type { QuernError } from "../core/error.js";
import { refusal } from "../core/refusal.js";
import { timeOf } from "../core/shapes.js";
import type { Words } from "../core/words.js";

/** The most values that one argument may be copied into: a gibibyte of doubles. */
export const MAX_VALUES = 134_217_728;

/** Any typed array of numbers. They all read like this one. */
export type NumberArray = Float64Array;

export function isNumberArray(list: ArrayLike<unknown>): list is NumberArray {
  return ArrayBuffer.isView(list) && typeof list[0] === "number";
}

/** A value as a double. It is NaN if it is missing, and undefined if it is no number. */
export function numberOf(value: unknown, takesTimes = false): number | undefined {
  if (typeof value === "number") return value;
  if (value === null || value === undefined) return Number.NaN;
  if (typeof value === "boolean") return Number(value);
  if (typeof value !== "bigint") return takesTimes ? timeOf(value) : undefined;
  const number = Number(value);
  return Number.isSafeInteger(number) || (Number.isFinite(number) && BigInt(number) === value)
    ? number
    : undefined;
}

export function notANumber(place: Words, value: unknown, takesTimes = false): QuernError {
  if (typeof value === "bigint")
    return refusal(
      place,
      value,
      "a number that a double holds exactly. Subtract an offset, or round it with Number()",
    );
  if (typeof value !== "string")
    return refusal(place, value, "a finite number. Remove or replace it");
  return takesTimes
    ? refusal(place, value, "a finite number or a Date. Convert it with Number() or new Date()")
    : refusal(place, value, "a finite number. Convert it with Number()");
}
