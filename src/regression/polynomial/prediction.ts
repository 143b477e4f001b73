import { refusal } from "../../core/refusal.js";
import type { Column } from "../../data/column.js";
import { binary } from "../../generated/regression.js";
import {
  findRootsArguments,
  testCoefficientsArguments,
} from "../../generated/regression-arguments.js";
import { withWorkspace } from "../../runtime/call.js";
import { type Correlation, KNOTS, NEAREST_KNOT } from "../errors/correlation.js";
import { mapColumn } from "./map-column.js";
import {
  type CurveModel,
  copyInCurve,
  degreeOf,
  rootScaleOf,
  roundingSquares,
  termsOf,
  xScaleOf,
  yScaleOf,
} from "./model.js";
import { parallelMsOf } from "./stream.js";

export type IntervalKind = "confidence" | "prediction";

/** The result's memory costs as much as this many terms, and threads do not speed it up. */
const TERMS_BOUND_BY_MEMORY = 5;

export function runPredict(model: CurveModel, x: Column): Float64Array {
  return withWorkspace(
    binary,
    (workspace) => mapColumn(workspace, model, x, workspace.kernels.evaluate, model.factors),
    parallelMsOf(x.length, termsOf(model) - TERMS_BOUND_BY_MEMORY),
  );
}

/** The derivative at each x, for a step in x of `per`. */
export function runSlope(model: CurveModel, x: Column, per: number): Float64Array {
  const terms = termsOf(model);
  const unit = (xScaleOf(model.basis) / yScaleOf(model.basis)) * per;
  const table = [...model.factors.slice(0, terms), unit];
  return withWorkspace(
    binary,
    (workspace) => mapColumn(workspace, model, x, workspace.kernels.differentiate, table),
    parallelMsOf(x.length, terms),
  );
}

type Band = Record<"lower" | "upper", Float64Array>;

/** The interval about the curve `y` at each x. It takes `y` over. A prediction is for a new point of weight 1. */
export function runBand(
  model: CurveModel,
  correlation: Correlation | undefined,
  x: Column,
  y: Float64Array,
  level: number,
  kind: IntervalKind,
): Band {
  const freedom = model.n - termsOf(model);
  if (freedom === 0) return { lower: y.slice().fill(-Infinity), upper: y.fill(Infinity) };
  return withWorkspace(
    binary,
    (workspace) => {
      const { kernels } = workspace;
      const { basis, domain, inverse } = model;
      const t = kernels.criticalT(level, freedom);
      const spread = t * Math.sqrt(model.rss / freedom);
      const own = 1 / rootScaleOf(basis) / rootScaleOf(basis);
      const forPrediction = kind === "prediction";
      if (!correlation) {
        const leverages = mapColumn(workspace, model, x, kernels.findLeverages, inverse);
        return widen(y, leverages, forPrediction ? own : 0, spread, 1 / yScaleOf(basis));
      }
      const { typical } = correlation;
      const tails = kernels.criticalT(level, correlation.freedom) / t;
      const table = [
        // No weight makes a new point surer than the mean one, as it shares its neighbours' errors.
        [
          Number(forPrediction),
          Math.min(Math.max(own, typical), Number.MAX_VALUE),
          typical,
          tails * tails,
        ],
        domain.map((end) => end * xScaleOf(basis)),
        [NEAREST_KNOT, KNOTS],
        correlation.widenings,
        inverse,
        correlation.spread,
      ].flat();
      const variances = mapColumn(workspace, model, x, kernels.findCorrelatedBand, table);
      return widen(y, variances, 0, spread, 1 / yScaleOf(basis));
    },
    parallelMsOf(x.length, termsOf(model)),
  );
}

/** Overwrites the curve with the lower end of its band, and the leverages with the upper. */
function widen(
  y: Float64Array,
  leverages: Float64Array,
  own: number,
  spread: number,
  unit: number,
): Band {
  for (let i = 0; i < y.length; i++) {
    // The unit comes last: times the spread it may overflow, where a leverage is 0.
    const half = spread * Math.sqrt(leverages[i] + own) * unit;
    leverages[i] = y[i] + half;
    y[i] -= half;
  }
  return { lower: y, upper: leverages };
}

export interface CoefficientTests {
  readonly standardErrors: number[] | null;
  readonly pValues: number[] | null;
}

/** For the powers of x - origin. */
export function runTests(
  model: CurveModel,
  correlation: Correlation | undefined,
  origin = 0,
): CoefficientTests {
  const degree = degreeOf(model);
  const freedom = model.n - termsOf(model);
  if (freedom === 0) return { standardErrors: null, pValues: null };
  return withWorkspace(binary, (workspace) => {
    const { arena, kernels } = workspace;
    const { basis, factors, terms } = copyInCurve(workspace, model);
    const [errors, pValues] = [arena.allocate(8 * (terms + 1)), arena.allocate(8 * (terms + 1))];
    const inverse = arena.copyInF64(correlation?.spread ?? model.inverse);
    const scratch = arena.allocate(kernels.powersScratchBytes(terms));
    kernels.testCoefficients(
      ...testCoefficientsArguments({
        basis,
        factors,
        inverse,
        terms,
        origin,
        sigma: Math.sqrt(model.rss / freedom),
        leastSigma: Math.sqrt(roundingSquares(model.inverse[0]) / model.n),
        freedom: correlation?.freedom ?? freedom,
        errors,
        pValues,
        scratch,
      }),
    );
    return {
      standardErrors: arena.numbers(errors, degree + 1),
      pValues: arena.numbers(pValues, degree + 1),
    };
  });
}

export function runSolve(model: CurveModel, y: number, from: number, to: number): number[] {
  return withWorkspace(binary, (workspace) => {
    const { arena, kernels } = workspace;
    const { basis, factors, terms } = copyInCurve(workspace, model);
    const roots = arena.allocate(8 * (terms + 2));
    const scratch = arena.allocate(kernels.rootsScratchBytes(terms));
    const [xMin, xMax] = model.domain;
    const count = kernels.findRoots(
      ...findRootsArguments({ basis, factors, terms, y, xMin, xMax, from, to, roots, scratch }),
    );
    if (count < 0)
      throw refusal("y", y, "another value: the fit is constant, and every x gives this one");
    // An end that is tiny beside the other loses digits as it is scaled.
    const found = arena.numbers(roots, count).map((x) => Math.max(from, Math.min(x, to)));
    return found.filter(Number.isFinite);
  });
}
