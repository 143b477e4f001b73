// How well a default fit forecasts, for the tests and for bench/quality.ts.
import { dataText } from "./data.js";
import { draws, times } from "./random.js";

export type Series = Record<"x" | "y", number[]>;

export const seriesIn = (file: string): Series[] => Object.values(JSON.parse(dataText(file)));

const meanOf = (values: (number | boolean)[]) =>
  values.reduce<number>((sum, value) => sum + Number(value), 0) / values.length;

/** Fits the first 85% of each series, and compares its forecast of the rest with a line's. */
export function forecastFigures(polyfit, all: Series[], options = {}) {
  const results = all.map(({ x, y }) => {
    const cut = Math.floor(0.85 * x.length);
    const [later, actual] = [x.slice(cut), y.slice(cut)];
    const [fit, line] = [options, { degree: 1 }].map((chosen) =>
      polyfit(x.slice(0, cut), y.slice(0, cut), chosen),
    );
    const errorOf = (curve) => Math.hypot(...actual.map((v, i) => v - curve.predict(later[i])));
    const { lower, upper } = fit.interval(later, { kind: "prediction" });
    const held = meanOf(actual.map((v, i) => lower[i] <= v && v <= upper[i]));
    return { ratio: errorOf(fit) / errorOf(line), held };
  });
  return {
    error: Math.exp(meanOf(results.map(({ ratio }) => Math.log(ratio)))),
    wild: meanOf(results.map(({ ratio }) => ratio > 3)),
    held: meanOf(results.map(({ held }) => held)),
  };
}

/** Errors that each keep a share `rho` of the last, and add one of variance 1. At 1 they are a walk. */
export function wandering(length: number, rho: number, normal: () => number): number[] {
  let error = rho < 1 ? normal() / Math.sqrt(1 - rho * rho) : 0;
  return times(length, () => {
    error = rho * error + normal();
    return error;
  });
}

/**
 * A line that rises by 20 over n points, under wandering errors. The slope is that of a fitted line,
 * within 1.96 standard errors; the forecast is the default fit's, a tenth of the span ahead.
 */
export function lineFigures(polyfit, n: number, rho: number, dates: boolean, trials: number) {
  const { normal } = draws(n + Math.round(1e6 * rho));
  const step = dates ? 86_400_000 : 1;
  const ahead = Math.round(1.1 * n);
  const x = times(n, (i) => i * step);
  const results = times(trials, () => {
    const y = wandering(ahead + 1, rho, normal).map((error, i) => (20 * i) / n + error);
    const fit = polyfit(x, y.slice(0, n), { dates });
    const line = fit.degree === 1 ? fit : polyfit(x, y.slice(0, n), { degree: 1 });
    const { lower, upper } = fit.interval(ahead * step, { kind: "prediction" });
    return [
      fit.degree === 1,
      Math.abs(line.coefficients[1] - 20 / n / step) <= 1.96 * line.standardErrors[1],
      lower <= y[ahead] && y[ahead] <= upper,
    ];
  });
  const [line, slope, forecast] = times(3, (i) => meanOf(results.map((result) => result[i])));
  return { line, slope, forecast };
}
