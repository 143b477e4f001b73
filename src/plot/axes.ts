import { QuernError } from "../index.js";
import { type Range, rangeOf, shortNumber } from "./numbers.js";

export interface Axis {
  domain: Range;
  type?: "linear" | "log" | "utc";
  /** In place of round numbers. Those that would collide are left out. */
  ticks?: { value: number; label: string }[];
  grid?: boolean;
}

const MARGIN = 0.04;
/** Beyond this span, or below its inverse, the arithmetic of ticks overflows. */
const MAX_SPAN = 1e305;

/** An axis that holds the values, with a little room at both ends. */
export function axisAround(...lists: ArrayLike<number>[]): Axis {
  const [least, most] = rangeOf(...lists);
  const size = Math.max(Math.abs(least), Math.abs(most));
  // Values that differ only by rounding are drawn as equal.
  const equal = most - least <= 1e-14 * size;
  const margin = equal ? 0.1 * size || 1 : MARGIN * most - MARGIN * least;
  const domain: Range = [least - margin, most + margin];
  const span = domain[1] - domain[0];
  if (span <= MAX_SPAN && span >= 1 / MAX_SPAN) return { domain };
  throw new QuernError(
    "LIMIT",
    `Values from ${least} to ${most} are too large or too small for an axis. Change their unit.`,
  );
}

/** Logarithmic for positive values that span more than a factor of `ratio`, and else linear. */
export function axisOfMagnitudes(values: ArrayLike<number>, ratio: number): Axis {
  const [least, most] = rangeOf(values);
  if (!(least > 0 && most > ratio * least)) return axisAround(values);
  const [low, high] = axisAround([Math.log10(least), Math.log10(most)]).domain;
  const ticks: Axis["ticks"] = [];
  for (let power = Math.floor(low); power <= high; power++) {
    for (const digit of high - low > 4 ? [1] : [1, 2, 5]) {
      const value = Number(`${digit}e${power}`);
      const label = Math.abs(power) > 5 ? `${digit}e${shortNumber(power)}` : shortNumber(value);
      if (value >= 10 ** low && value <= 10 ** high) ticks.push({ value, label });
    }
  }
  return { domain: [10 ** low, 10 ** high], type: "log", ticks };
}

/** Where values lie on an axis, from 0 to 1. */
export function sharesOf({ domain, type }: Axis, values: Float64Array): Float64Array {
  const warp = type === "log" ? Math.log : Number;
  const [from, to] = domain.map((end) => warp(end));
  return values.map((value) => (warp(value) - from) / (to - from));
}

export function numbered(values: number[]): Axis["ticks"] {
  return values.map((value) => ({ value, label: String(value) }));
}

/** An axis's default label, which says so if the scale is not linear. */
export function labelFor(axis: Axis, label: string): string {
  return axis.type === "log" ? `${label}, log scale` : label;
}
