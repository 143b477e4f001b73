import { binary } from "../../generated/regression.js";
import { withWorkspace } from "../../runtime/call.js";
import { termsOf } from "../linear/equations.js";
import { DIGITS, exponentOf, MAX_DIGITS, type Summand, sumText } from "../linear/sum-text.js";
import type { FormCurve } from "./form-curve.js";
import { exponentials, type Form, logsX, logsY } from "./forms.js";
import {
  type CurveModel,
  copyInCurve,
  degreeOf,
  hasIntercept,
  inScaledX,
  powersOf,
  yScaleOf,
} from "./model.js";
import { TIME_UNITS, timeScaleOf } from "./time.js";

/** Raw powers are kept unless they cancel this much more than those about the data's middle. */
const MAX_LOSS = 1000;

/** Where powers of x would pass 10 to this, x is divided by a power of ten. */
const MAX_EXPONENT = 100;

/** A polynomial in (x - origin) / unit. */
interface Expansion {
  readonly origin: number;
  readonly unit: number;
  readonly coefficients: number[];
  /** The largest value of each term over the domain. */
  readonly sizes: number[];
  readonly size: number;
}

/** An exponential that is beyond e to this power at x = 0, or below its inverse, is told from within the data. */
const MAX_PLAIN_EXPONENT = 14;

/** A constant in an exponent becomes a factor in front, unless it is larger than this. */
const MAX_FACTOR_EXPONENT = 200;

/** A fit as text, such as `y = 1 - 2x + 0.5x^2`, that gives its values to about six digits. */
export function equationOf({ model, form }: FormCurve): string {
  const [raw, shifted] = [0, roundMiddle(model.domain)].map((origin) =>
    expansionAbout(model, origin),
  );
  const isRemote = form === "exponential" && Math.abs(raw.coefficients[0]) > MAX_PLAIN_EXPONENT;
  const isPowerLaw = form === "power" && degreeOf(model) === 1;
  const keepsRaw = raw.size <= MAX_LOSS * shifted.size && !(isRemote && shifted.size < raw.size);
  const expansion = keepsRaw ? raw : shifted;
  const { origin, unit, coefficients } = expansion;
  if (isPowerLaw && keepsRaw && Math.abs(coefficients[0]) <= MAX_FACTOR_EXPONENT) {
    const exponent = { coefficient: coefficients[1], name: "", size: raw.sizes[1] };
    return `y = ${factorText(coefficients[0])}x^${sumText([exponent], Math.min(variationOf(model, raw), 1))}`;
  }
  const x = logsX(form) ? "ln(x)" : "x";
  const moved = origin === 0 ? x : `(${x} ${origin < 0 ? "+" : "-"} ${Math.abs(origin)})`;
  return textOf(model, form, expansion, unit === 1 ? moved : `(${moved} / ${unit})`);
}

/** The same for Dates: `y = 5x, where x is days since 2024-01-01`. */
export function datedEquationOf(curve: FormCurve): string {
  const { model, form } = curve;
  const inMilliseconds = (): string =>
    `${equationOf(curve)}, where x is milliseconds since 1970-01-01`;
  if (logsX(form)) return inMilliseconds();
  const { unit, origin } = timeScaleOf(model);
  const since = new Date(origin).toISOString().replace(/T00:00:00\.000Z|\.000(?=Z)/, "");
  const expansion = expansionAbout(model, origin, TIME_UNITS[unit]);
  if (!expansion.coefficients.every(Number.isFinite)) return inMilliseconds();
  return `${textOf(model, form, expansion, "x")}, where x is ${unit}s since ${since}`;
}

function variationOf(model: CurveModel, { size }: Expansion): number {
  const varying = model.factors.slice(Number(hasIntercept(model.basis)), termsOf(model));
  return varying.reduce((sum, factor) => sum + Math.abs(factor), 0) / yScaleOf(model.basis) || size;
}

function textOf(model: CurveModel, form: Form, expansion: Expansion, variable: string): string {
  const summands = expansion.coefficients.map((coefficient, power) => ({
    coefficient,
    name: `${power > 0 ? variable : ""}${power > 1 ? `^${power}` : ""}`,
    size: expansion.sizes[power],
  }));
  const variation = variationOf(model, expansion);
  if (!logsY(form)) return `y = ${sumText(summands, variation)}`;
  const [{ coefficient }, ...rest] = summands;
  // In an exponent an error counts by its own size, and not beside the curve's.
  const exponentText = (terms: Summand[]): string => sumText(terms, Math.min(variation, 1));
  return Math.abs(coefficient) <= MAX_FACTOR_EXPONENT && rest.length > 0
    ? `y = ${factorText(coefficient)}exp(${exponentText(rest)})`
    : `y = exp(${exponentText(summands)})`;
}

/** e to a power, as it stands in front of the rest of a curve. */
function factorText(exponent: number): string {
  const factor = Number(exponentials(Float64Array.of(exponent))[0].toPrecision(DIGITS));
  return factor === 1 ? "" : `${factor} * `;
}

/** The roundest number in the middle half of the domain. */
function roundMiddle([least, greatest]: [number, number]): number {
  const middle = least / 2 + greatest / 2;
  for (let digits = 1; digits < MAX_DIGITS; digits++) {
    const rounded = Number(middle.toPrecision(digits));
    if (Math.abs(rounded - middle) <= greatest / 4 - least / 4) return rounded;
  }
  return middle;
}

/** Multiplies the value for each power by `base` to that power. */
export function timesPowers(values: number[], base: number): number[] {
  return values.map((value, power) => {
    for (let k = 0; k < power; k++) value *= base;
    return value;
  });
}

export function expansionAbout(fitted: CurveModel, origin: number, given?: number): Expansion {
  const { model, xScale } = inScaledX(fitted);
  const degree = degreeOf(model);
  const scaled = withWorkspace(binary, (workspace) =>
    powersOf(workspace, copyInCurve(workspace, model), degree, origin * xScale),
  );
  const reach = Math.max(...model.domain.map((end) => Math.abs(end - origin)));
  const overflows = Math.abs(exponentOf(reach)) * degree > MAX_EXPONENT;
  const unit = given ?? (overflows ? Number(`1e${exponentOf(reach)}`) : 1);
  const sizes = timesPowers(scaled, reach * xScale).map(Math.abs);
  return {
    origin,
    unit,
    coefficients: timesPowers(scaled, unit * xScale),
    sizes,
    size: sizes.reduce((sum, size) => sum + size),
  };
}
