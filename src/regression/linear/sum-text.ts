/** One term of an equation. A constant has no name. */
export interface Summand {
  readonly coefficient: number;
  readonly name: string;
  /** Its largest value over the data. */
  readonly size: number;
}

/** The digits shown where no terms cancel. Each tenfold of cancellation adds one. */
export const DIGITS = 6;
export const MAX_DIGITS = 17;

/** A term that is smaller, relative to the fit, is rounding. */
const NEGLIGIBLE = 1e-13;

export function exponentOf(value: number): number {
  return Number(value.toExponential().split("e")[1] ?? MAX_DIGITS);
}

/**
 * Such as `1 - 2x + x^2`, which gives its values to about six digits of their `variation`.
 * `times` stands between a coefficient and its name.
 */
export function sumText(summands: Summand[], variation: number, times = ""): string {
  let text = "";
  for (const { coefficient, name, size } of summands) {
    if (size <= NEGLIGIBLE * variation) continue;
    const digits = Math.min(MAX_DIGITS, DIGITS + Math.max(0, exponentOf((3 * size) / variation)));
    const magnitude = Number(Math.abs(coefficient).toPrecision(digits));
    const sign = coefficient < 0 ? (text ? " - " : "-") : text && " + ";
    text += sign + (name ? (magnitude === 1 ? "" : magnitude + times) + name : magnitude);
  }
  return text || "0";
}
