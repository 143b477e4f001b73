// A form is a polynomial between logarithms. These go to that space and back.
import type { QuernError } from "../../core/error.js";
import { refusal } from "../../core/refusal.js";
import { option, say } from "../../core/words.js";
import {
  badValue,
  type Column,
  chunksOf,
  columnFrom,
  numbersIn,
  placeIn,
  valueIn,
} from "../../data/column.js";
import { binary } from "../../generated/regression.js";
import { withWorkspace } from "../../runtime/call.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import { Windows } from "../../runtime/memory/windows.js";

export const FORMS = ["polynomial", "exponential", "logarithmic", "power"] as const;

/** "exponential" fits ln y on x, "logarithmic" y on ln x, and "power" ln y on ln x. */
export type Form = (typeof FORMS)[number];

export const logsX = (form: Form): boolean => form === "logarithmic" || form === "power";
export const logsY = (form: Form): boolean => form === "exponential" || form === "power";

const WINDOW_VALUES = 8192;

function inPlace(
  kernel: "takeLogarithms" | "takeExponentials",
  values: Float64Array,
): Float64Array {
  const size = Math.min(values.length, WINDOW_VALUES);
  withWorkspace(binary, ({ arena, kernels }) =>
    new Windows<Pointer>(values.length, size, 1, {
      open: () => arena.allocate(8 * size),
      fill: (at, from, count) => arena.doubles.set(values.subarray(from, from + count), at / 8),
      drain: (at, from, count) => values.set(arena.f64(at, count), from),
    }).forEach((at, _from, count) => {
      kernels[kernel](at, count);
    }),
  );
  return values;
}

/** Both overwrite their values. */
export const logarithms = (values: Float64Array): Float64Array => inPlace("takeLogarithms", values);
export const exponentials = (values: Float64Array): Float64Array =>
  inPlace("takeExponentials", values);

export function noLogarithm(column: Column, row: number, form: Form): QuernError {
  const isTime = typeof valueIn(column, row) === "object";
  return badValue(
    column,
    row,
    say`${isTime ? "a time after the start of 1970" : "a number above 0"}, as ${option("form")} "${form}" takes its logarithm`,
  );
}

/** The x at which the polynomial is to be taken. */
export function fittedX(x: Column, form: Form): Column {
  if (!logsX(form)) return x;
  const values = numbersIn(x);
  for (let row = 0; row < values.length; row++) {
    if (!Number.isFinite(values[row])) throw badValue(x, row);
    if (values[row] <= 0) throw noLogarithm(x, row, form);
  }
  return columnFrom(x.argument, chunksOf(logarithms(values)));
}

/** Refuses the first x at which a result is not finite. */
export function checkFinite(results: Float64Array, x: Column, domain: number[]): Float64Array {
  for (let row = 0; row < results.length; row++)
    if (!Number.isFinite(results[row])) throw overflowAt(x, row, domain);
  return results;
}

export function overflowAt(x: Column, row: number, domain: number[]): QuernError {
  const expected = `an x nearer to the data (${domain.join(" to ")}), as the curve overflows there`;
  return refusal(placeIn(x, row), valueIn(x, row), expected, "LIMIT");
}
