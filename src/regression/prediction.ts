import { binary } from "../generated/regression.js";
import type { Column } from "../input/column.js";
import { refusal } from "../input/refusal.js";
import { withWorkspace } from "../runtime/call.js";
import { mapColumn } from "./map-column.js";
import {
  copyInCurve,
  type Model,
  rootScaleOf,
  roundingSquares,
  termsOf,
  yScaleOf,
} from "./model.js";
import { parallelMsOf } from "./stream.js";

export type IntervalKind = "confidence" | "prediction";

/** The result's memory costs as much as this many terms, and threads do not speed it up. */
const TERMS_BOUND_BY_MEMORY = 5;

export function runPredict(model: Model, x: Column): Float64Array {
  return withWorkspace(
    binary,
    (workspace) => mapColumn(workspace, model, x, workspace.kernels.evaluate, model.factors),
    parallelMsOf(x.list.length, termsOf(model) - TERMS_BOUND_BY_MEMORY),
  );
}

type Band = Record<"lower" | "upper", Float64Array>;

/** The interval about the curve `y` at each x. It takes `y` over. A prediction is for a new point of weight 1. */
export function runBand(
  model: Model,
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
      const spread = kernels.criticalT(level, freedom) * Math.sqrt(model.rss / freedom);
      const own =
        kind === "prediction" ? 1 / rootScaleOf(model.basis) / rootScaleOf(model.basis) : 0;
      const leverages = mapColumn(workspace, model, x, kernels.findLeverages, model.inverse);
      return widen(y, leverages, own, spread, 1 / yScaleOf(model.basis));
    },
    parallelMsOf(x.list.length, termsOf(model)),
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

export function runTests(model: Model, degree: number): CoefficientTests {
  const freedom = model.n - termsOf(model);
  if (freedom === 0) return { standardErrors: null, pValues: null };
  return withWorkspace(binary, (workspace) => {
    const { arena, kernels } = workspace;
    const { basis, factors, terms } = copyInCurve(workspace, model);
    const [errors, pValues] = [arena.allocate(8 * (terms + 1)), arena.allocate(8 * (terms + 1))];
    const inverse = arena.copyInF64(model.inverse);
    const scratch = arena.allocate(kernels.powersScratchBytes(terms));
    kernels.testCoefficients(
      basis,
      factors,
      inverse,
      terms,
      Math.sqrt(model.rss / freedom),
      Math.sqrt(roundingSquares(model.inverse[0]) / model.n),
      freedom,
      errors,
      pValues,
      scratch,
    );
    return {
      standardErrors: arena.numbers(errors, degree + 1),
      pValues: arena.numbers(pValues, degree + 1),
    };
  });
}

export function runSolve(model: Model, y: number): number[] {
  return withWorkspace(binary, (workspace) => {
    const { arena, kernels } = workspace;
    const { basis, factors, terms } = copyInCurve(workspace, model);
    const roots = arena.allocate(8 * (terms + 2));
    const count = kernels.findRoots(
      basis,
      factors,
      terms,
      y,
      ...model.domain,
      roots,
      arena.allocate(kernels.rootsScratchBytes(terms)),
    );
    if (count < 0)
      throw refusal("y", y, "another value: the fit is constant, and every x gives this one");
    // An end that is tiny beside the other loses digits as it is scaled.
    const [least, greatest] = model.domain;
    return arena.numbers(roots, count).map((x) => Math.max(least, Math.min(x, greatest)));
  });
}
