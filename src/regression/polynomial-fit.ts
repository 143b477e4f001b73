import { checkFinite, readNumbers } from "../input/numbers.js";
import { refusal } from "../input/refusal.js";
import { isList } from "../input/shapes.js";
import { type Curve, evaluateCurve } from "./evaluate.js";
import type { FlatFit } from "./least-squares.js";

/** The result of `polyfit`. */
export class PolynomialFit {
  readonly degree: number;
  /** The number of points. */
  readonly n: number;
  /** The least and the greatest x. */
  readonly domain: [number, number];
  /** Powers of the raw x, constant first. To evaluate the curve use `predict`, which is stable. */
  readonly coefficients: number[];
  /** The share of y's variance that the curve explains; 1 for an exact fit. */
  readonly r2: number;
  /** The residual sum of squares. */
  readonly rss: number;
  readonly #curve: Curve;

  /** @internal */
  constructor(fit: FlatFit) {
    this.degree = fit.curve.terms - 1;
    this.n = fit.n;
    this.domain = fit.domain;
    this.coefficients = fit.coefficients;
    this.r2 = fit.r2;
    this.rss = fit.rss;
    this.#curve = fit.curve;
  }

  /**
   * The curve at one x, or at each of many.
   *
   * @example
   * polyfit([0, 1, 2], [1, 3, 5], { degree: 1 }).predict([3, 4]); // Float64Array [7, 9]
   */
  predict(x: number): number;
  predict(x: ArrayLike<number>): Float64Array;
  predict(x: number | ArrayLike<number>): number | Float64Array {
    const single = typeof x === "number";
    if (!single && !isList(x)) throw refusal("x", x, "a number or an array of numbers");
    const { values } = single ? checkFinite(Float64Array.of(x), () => "x") : readNumbers("x", x);
    const y = evaluateCurve(this.#curve, values);
    for (let i = 0; i < y.length; i++) {
      if (Number.isFinite(y[i])) continue;
      const expected = `an x nearer to the data (${this.domain.join(" to ")}): the curve overflows`;
      throw refusal(single ? "x" : `x[${i}]`, values[i], expected, "LIMIT");
    }
    return single ? y[0] : y;
  }
}
