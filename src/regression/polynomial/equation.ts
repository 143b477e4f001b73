import { binary } from "../../generated/regression.js";
import { withWorkspace } from "../../runtime/call.js";
import {
  type CurveModel,
  copyInCurve,
  degreeOf,
  hasIntercept,
  inScaledX,
  powersOf,
  termsOf,
  yScaleOf,
} from "./model.js";
import { TIME_UNITS, timeScaleOf } from "./time.js";

/** The digits shown where no terms cancel. Each tenfold of cancellation adds one. */
const DIGITS = 6;
const MAX_DIGITS = 17;

/** Raw powers are kept unless they cancel this much more than those about the data's middle. */
const MAX_LOSS = 1000;

/** A term that is smaller, relative to the curve, is rounding. */
const NEGLIGIBLE = 1e-13;

/** Where powers of x would pass 10 to this, x is divided by a power of ten. */
const MAX_EXPONENT = 100;

/** A polynomial in (x - origin) / unit. */
interface Form {
  readonly origin: number;
  readonly unit: number;
  readonly coefficients: number[];
  /** The largest value of each term over the domain. */
  readonly sizes: number[];
  readonly size: number;
}

/** A fit as text, such as `y = 1 - 2x + 0.5x^2`, that gives its values to about six digits. */
export function equationOf(model: CurveModel): string {
  const [raw, shifted] = [0, roundMiddle(model.domain)].map((origin) => formAbout(model, origin));
  const form = raw.size <= MAX_LOSS * shifted.size ? raw : shifted;
  const moved =
    form.origin === 0 ? "x" : `(x ${form.origin < 0 ? "+" : "-"} ${Math.abs(form.origin)})`;
  return textOf(model, form, form.unit === 1 ? moved : `(${moved} / ${form.unit})`);
}

/** The same for Dates: `y = 5x, where x is days since 2024-01-01`. */
export function datedEquationOf(model: CurveModel): string {
  const { unit, origin } = timeScaleOf(model);
  const since = new Date(origin).toISOString().replace(/T00:00:00\.000Z|\.000(?=Z)/, "");
  const form = formAbout(model, origin, TIME_UNITS[unit]);
  return `${textOf(model, form, "x")}, where x is ${unit}s since ${since}`;
}

function textOf(model: CurveModel, form: Form, variable: string): string {
  const varying = model.factors.slice(Number(hasIntercept(model.basis)), termsOf(model));
  const variation =
    varying.reduce((sum, factor) => sum + Math.abs(factor), 0) / yScaleOf(model.basis) || form.size;
  let text = "";
  form.coefficients.forEach((coefficient, power) => {
    if (form.sizes[power] <= NEGLIGIBLE * variation) return;
    const digits = Math.min(
      MAX_DIGITS,
      DIGITS + Math.max(0, exponentOf((3 * form.sizes[power]) / variation)),
    );
    const magnitude = Number(Math.abs(coefficient).toPrecision(digits));
    const factor = power > 0 && magnitude === 1 ? "" : String(magnitude);
    const sign = coefficient < 0 ? (text ? " - " : "-") : text && " + ";
    text += `${sign}${factor}${power > 0 ? variable : ""}${power > 1 ? `^${power}` : ""}`;
  });
  return `y = ${text || 0}`;
}

function exponentOf(value: number): number {
  return Number(value.toExponential().split("e")[1] ?? MAX_DIGITS);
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

export function formAbout(fitted: CurveModel, origin: number, given?: number): Form {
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
