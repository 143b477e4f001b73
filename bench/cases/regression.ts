import { polyfit } from "../../dist/index.js";
import { NIST_SETS, nist } from "../../test/support/data.js";
import { draws } from "../../test/support/random.js";
import { wandering } from "../../test/support/trends.js";
import { type Case, contender, defineCase, type Entrant, short, within } from "../case.js";

type Fit = { x: Float64Array; y: Float64Array; degree: number; probes: number[] };

function wave(n: number, degree: number): Fit {
  const { uniform, normal } = draws(n + degree);
  const x = Float64Array.from({ length: n }, () => 4 * uniform() - 2);
  return {
    x,
    y: x.map((v) => Math.sin(2 * v) + 0.1 * normal()),
    degree,
    probes: [-1.5, -0.5, 0.25, 1.75],
  };
}

/** An array as it comes from a file. */
const plain = (values: Float64Array): number[] => JSON.parse(`[${values}]`);

const pairsOf = ({ x, y }: Fit): number[][] => Array.from(x, (value, i) => [value, y[i]]);

const npmFitters: Record<string, Entrant<Fit>> = {
  async "ml-regression-polynomial"({ x, y, degree, probes }) {
    const { PolynomialRegression } = await import("ml-regression-polynomial");
    const [xs, ys] = [x, y].map(plain);
    return contender(
      () => new PolynomialRegression(xs, ys, degree),
      (fit) => fit.predict(probes),
    );
  },
  async regression(input) {
    const { default: regression } = await import("regression");
    const pairs = pairsOf(input);
    const call = () => regression.polynomial(pairs, { order: input.degree, precision: 14 });
    return contender(call, (fit) => input.probes.map((x) => fit.predict(x)[1]));
  },
  async "d3-regression"(input) {
    const { regressionPoly } = await import("d3-regression");
    const [pairs, fitter] = [pairsOf(input), regressionPoly().order(input.degree)];
    return contender(
      () => fitter(pairs),
      (fit) => input.probes.map((x) => fit.predict(x)),
    );
  },
};

/** Against numpy it also reads the two statistics that are otherwise put off until asked for. */
const fitter: Entrant<Fit> = ({ x, y, degree, probes }, suite) => {
  const [xs, ys] = suite === "npm" ? [x, y].map(plain) : [x, y];
  const call = () => {
    const fit = polyfit(xs, ys, { degree });
    return { fit, tests: suite === "native" && [fit.standardErrors, fit.pValues] };
  };
  return contender(call, ({ fit }) => [...fit.predict(probes)]);
};

const fitCase = (n: number, degree: number, targets: Case["targets"]): Case =>
  defineCase({
    name: `fit, ${short(n)} points, degree ${degree}`,
    input: () => wave(n, degree),
    quern: fitter,
    npm: "npm" in targets ? npmFitters : undefined,
    native: ["numeric.numpy_polyfit"],
    targets,
    compare: within(1e-6),
  });

/** Twenty years of a growing series whose errors wander. */
function trend(n: number, sorted: boolean): Fit {
  const { normal, shuffled } = draws(n);
  const errors = wandering(n, 0.999, normal);
  const order = sorted ? [...errors.keys()] : shuffled([...errors.keys()]);
  const x = Float64Array.from(order, (i) => 2005 + (20 * i) / n);
  const y = Float64Array.from(order, (i) => (300 * i) / n + errors[i]);
  return { x, y, degree: 3, probes: [2008, 2015, 2022] };
}

/** The peer fits a cubic, which lies close to the line that quern finds. */
const defaultCase = (sorted: boolean): Case =>
  defineCase({
    name: `default fit, 1M points of a series, ${sorted ? "sorted" : "shuffled"}`,
    input: () => trend(1e6, sorted),
    quern: ({ x, y, probes }) =>
      contender(
        () => {
          const fit = polyfit(x, y);
          return { fit, tests: fit.pValues };
        },
        ({ fit }) => [...fit.predict(probes)],
      ),
    native: ["numeric.numpy_polyfit"],
    targets: { native: 10 },
    compare: within(0.02),
  });

const correctDigits = (found: number[], certified: number[]): string =>
  Math.min(15, ...certified.map((value, i) => -Math.log10(Math.abs(found[i] / value - 1)))).toFixed(
    1,
  );

const nistCase = (name: string): Case =>
  defineCase({
    name: `NIST ${name}`,
    file: `nist/${name}.dat`,
    input: () => nist(name),
    quern: ({ x, y, degree, intercept }) =>
      contender(
        () => polyfit(x, y, { degree, intercept }),
        (fit) => fit.coefficients.slice(intercept ? 0 : 1),
      ),
    native: ["numeric.numpy_coefficients"],
    targets: {},
    compare: (ours, theirs, { coefficients }) =>
      `${correctDigits(theirs, coefficients)} correct digits, quern ${correctDigits(ours, coefficients)}`,
  });

const statisticsCase = (intercept: boolean): Case =>
  defineCase({
    name: `weighted statistics, 500 points${intercept ? "" : ", no intercept"}`,
    input: () => ({
      ...wave(500, 4),
      weights: Float64Array.from({ length: 500 }, draws(1).uniform),
      intercept,
    }),
    quern({ x, y, degree, probes, weights }) {
      const call = () => {
        const fit = polyfit(x, y, { degree, weights, intercept, errors: "independent" });
        const terms = [fit.coefficients, fit.standardErrors, fit.pValues].flatMap((list) =>
          list?.slice(intercept ? 0 : 1),
        );
        const bands = (["confidence", "prediction"] as const).map((kind) =>
          fit.interval(probes, { kind }),
        );
        const { r2, adjustedR2, rss, residualStdError, aic, bic } = fit;
        return [
          ...terms,
          r2,
          adjustedR2,
          rss,
          residualStdError,
          aic,
          bic,
          ...bands.flatMap(({ lower, upper }) => [...lower, ...upper]),
        ];
      };
      return contender(call, (numbers) => numbers as number[]);
    },
    native: ["numeric.statsmodels_wls"],
    targets: {},
    compare(ours, theirs) {
      for (const [i, value] of ours.entries()) within(1e-8)([value], [theirs[i]]);
      return `all ${ours.length} statistics agree to 1e-8`;
    },
  });

export const regressionCases: Case[] = [
  ...[true, false].map(defaultCase),
  ...[3, 9].map((degree) => fitCase(1e6, degree, { native: 10, npm: undefined })),
  ...[1, 2, 6, 12].map((degree) => fitCase(1e6, degree, { native: 10 })),
  ...[3, 9].map((degree) => ({
    ...fitCase(1e6, degree, { npm: undefined }),
    name: `fit, 1M points, degree ${degree}, from typed arrays`,
    quern: (input) => fitter(input, "native"),
    native: undefined,
  })),
  fitCase(1e7, 3, { native: 10 }),
  fitCase(1e4, 3, { native: undefined, npm: undefined }),
  fitCase(15, 3, { npm: 1 }),
  defineCase({
    name: "predict, 1M x, degree 5",
    input: () => wave(1e6, 5),
    quern({ x, y, degree }) {
      const fit = polyfit(x, y, { degree });
      return contender(
        () => fit.predict(x),
        (values) => [...values.subarray(0, 100)],
      );
    },
    native: ["numeric.numpy_polyval"],
    targets: { native: 3 },
    compare: within(1e-9),
  }),
  ...NIST_SETS.map(nistCase),
  ...[true, false].map(statisticsCase),
];
