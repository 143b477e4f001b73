import { refusal } from "../../core/refusal.js";
import type { Column } from "../../data/column.js";
import { binary } from "../../generated/regression.js";
import {
  findRootsArguments,
  testCoefficientsArguments,
} from "../../generated/regression-arguments.js";
import { withWorkspace } from "../../runtime/call.js";
import { type Correlation, KNOTS, NEAREST_KNOT } from "../errors/correlation.js";
import { freedomOf, termsOf } from "../linear/equations.js";
import {
  type Band,
  bandAbout,
  type CoefficientTests,
  type IntervalOptions,
  ownVariance,
  sigmaOf,
} from "../linear/inference.js";
import { mapColumn } from "./map-column.js";
import {
  type CurveModel,
  copyInCurve,
  degreeOf,
  type FitWorkspace,
  roundingSquares,
  unitsOf,
  xScaleOf,
  yScaleOf,
} from "./model.js";
import { parallelMsOf } from "./stream.js";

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

/** The interval about the curve at each x. A prediction is for a new point of weight 1. */
export function runBand(
  model: CurveModel,
  correlation: Correlation | undefined,
  x: Column,
  options: Required<IntervalOptions>,
): Band {
  const y = runPredict(model, x);
  const units = unitsOf(model.basis);
  return withWorkspace(
    binary,
    (workspace) =>
      correlation
        ? // These variances hold a new point's own already.
          bandAbout(workspace, model, units, y, { ...options, kind: "confidence" }, () =>
            correlatedVariances(workspace, model, correlation, x, options),
          )
        : bandAbout(workspace, model, units, y, options, () =>
            mapColumn(workspace, model, x, workspace.kernels.findLeverages, model.inverse),
          ),
    parallelMsOf(x.length, termsOf(model)),
  );
}

function correlatedVariances(
  workspace: FitWorkspace,
  model: CurveModel,
  { typical, freedom, widenings, spread }: Correlation,
  x: Column,
  { level, kind }: Required<IntervalOptions>,
): Float64Array {
  const { kernels } = workspace;
  const { basis, domain, inverse } = model;
  const tails = kernels.criticalT(level, freedom) / kernels.criticalT(level, freedomOf(model));
  // No weight makes a new point surer than the mean one, as it shares its neighbours' errors.
  const own = Math.min(Math.max(ownVariance(unitsOf(basis)), typical), Number.MAX_VALUE);
  const table = [
    [Number(kind === "prediction"), own, typical, tails * tails],
    domain.map((end) => end * xScaleOf(basis)),
    [NEAREST_KNOT, KNOTS],
    widenings,
    inverse,
    spread,
  ].flat();
  return mapColumn(workspace, model, x, kernels.findCorrelatedBand, table);
}

/** For the powers of x - origin. */
export function runTests(
  model: CurveModel,
  correlation: Correlation | undefined,
  origin = 0,
): CoefficientTests {
  const degree = degreeOf(model);
  const freedom = freedomOf(model);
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
        sigma: sigmaOf(model),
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
