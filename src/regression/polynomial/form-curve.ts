// A fit's answers in the user's units, whatever its form.
import { type Column, numbersIn } from "../../data/column.js";
import type { Correlation } from "../errors/correlation.js";
import type { Band, IntervalOptions } from "../linear/inference.js";
import {
  checkFinite,
  exponentials,
  type Form,
  fittedX,
  logarithms,
  logsX,
  logsY,
} from "./forms.js";
import type { CurveModel } from "./model.js";
import { runBand, runPredict, runSlope, runSolve } from "./prediction.js";

/** The model lies between the logarithms that the form takes. The domain is that of the user's x. */
export interface FormCurve {
  readonly model: CurveModel;
  readonly form: Form;
  readonly domain: [number, number];
}

export function valuesAt({ model, form, domain }: FormCurve, x: Column): Float64Array {
  const y = runPredict(model, fittedX(x, form));
  return logsY(form) ? checkFinite(exponentials(y), x, domain) : y;
}

/** By the chain rule. */
export function slopesAt(curve: FormCurve, x: Column, per: number): Float64Array {
  const { model, form, domain } = curve;
  const slopes = runSlope(model, fittedX(x, form), per);
  if (form === "polynomial") return slopes;
  const y = logsY(form) ? valuesAt(curve, x) : undefined;
  const at = logsX(form) ? numbersIn(x) : undefined;
  for (let i = 0; i < slopes.length; i++) slopes[i] *= (y ? y[i] : 1) / (at ? at[i] : 1);
  return checkFinite(slopes, x, domain);
}

export function bandAt(
  { model, form }: FormCurve,
  correlation: Correlation | undefined,
  x: Column,
  options: Required<IntervalOptions>,
): Band {
  const { lower, upper } = runBand(model, correlation, fittedX(x, form), options);
  return logsY(form)
    ? { lower: exponentials(lower), upper: exponentials(upper) }
    : { lower, upper };
}

export function rootsOf({ model, form }: FormCurve, y: number, from: number, to: number): number[] {
  if ((logsY(form) && y <= 0) || (logsX(form) && to <= 0)) return [];
  const level = logsY(form) ? logarithms(Float64Array.of(y))[0] : y;
  if (!logsX(form)) return runSolve(model, level, from, to);
  const [least, most] = logarithms(Float64Array.of(Math.max(from, 0), to));
  const roots = exponentials(Float64Array.from(runSolve(model, level, least, most)));
  return Array.from(
    roots.filter((x) => x > 0 && Number.isFinite(x)),
    (x) => Math.max(from, Math.min(x, to)),
  );
}
