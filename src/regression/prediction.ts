import { binary } from "../generated/regression.js";
import { type Column, copyColumn, numberIn, placeIn, valueIn } from "../input/column.js";
import { MAX_VALUES, notANumber } from "../input/numbers.js";
import { checkSize, refusal } from "../input/refusal.js";
import type { Pointer } from "../runtime/arena.js";
import type { RangeKernel } from "../runtime/round.js";
import { withWorkspace } from "../runtime/workspace.js";
import {
  copyInCurve,
  type FitWorkspace,
  type Model,
  rootScaleOf,
  roundingSquares,
  termsOf,
  yScaleOf,
} from "./model.js";
import { RANGE_POINTS, WINDOW_POINTS, windowBytes } from "./stream.js";

export type IntervalKind = "confidence" | "prediction";

/** Passes x through a kernel that maps it in place, and refuses any result that is not finite. */
function mapColumn(
  workspace: FitWorkspace,
  model: Model,
  x: Column,
  kernel: RangeKernel<[values: Pointer, basis: Pointer, terms: number, table: Pointer]>,
  table: number[],
): Float64Array {
  const { arena, kernels } = workspace;
  const { length } = x.list;
  checkSize(x.name, length, "value", MAX_VALUES);
  const terms = termsOf(model);
  const [basis, tableAt] = [arena.copyInF64(model.basis), arena.copyInF64(table)];
  const window = arena.allocate(windowBytes(Math.min(length, WINDOW_POINTS)));
  const extremes = arena.allocate(16);
  const scratchBytes = kernels.blockBytes(terms);
  const mapped = new Float64Array(length);
  for (let from = 0; from < length; from += WINDOW_POINTS) {
    const total = Math.min(WINDOW_POINTS, length - from);
    copyColumn(x, from, total, arena.doubles, window / 8);
    // Any curve but a constant passes a bad x on to its value.
    let finite = terms > 1 ? 1 : kernels.areFinite(window, total, extremes);
    workspace.forEachRange(
      kernel,
      { total, rangeSize: RANGE_POINTS, scratchBytes },
      window,
      basis,
      terms,
      tableAt,
    );
    finite &= kernels.areFinite(window, total, extremes);
    mapped.set(arena.f64(window, total), from);
    if (!finite) throw firstFlaw(model, x, mapped, from);
  }
  return mapped;
}

function firstFlaw({ domain }: Model, x: Column, mapped: Float64Array, from: number): Error {
  let i = from;
  while (Number.isFinite(numberIn(x, i)) && Number.isFinite(mapped[i])) i++;
  if (!Number.isFinite(numberIn(x, i))) return notANumber(placeIn(x, i), valueIn(x, i));
  const expected = `an x nearer to the data (${domain.join(" to ")}), as the curve overflows there`;
  return refusal(placeIn(x, i), valueIn(x, i), expected, "LIMIT");
}

export function runPredict(model: Model, x: Column): Float64Array {
  return withWorkspace(binary, (workspace) =>
    mapColumn(workspace, model, x, workspace.kernels.evaluate, model.factors),
  );
}

/** Half the width of an interval at each x. A prediction is for a new point of weight 1. */
export function runHalfWidths(
  model: Model,
  x: Column,
  level: number,
  kind: IntervalKind,
): Float64Array {
  const freedom = model.n - termsOf(model);
  if (freedom === 0) return new Float64Array(x.list.length).fill(Number.POSITIVE_INFINITY);
  return withWorkspace(binary, (workspace) => {
    const { kernels } = workspace;
    const unit =
      (kernels.criticalT(level, freedom) * Math.sqrt(model.rss / freedom)) / yScaleOf(model.basis);
    const own = kind === "prediction" ? 1 / rootScaleOf(model.basis) / rootScaleOf(model.basis) : 0;
    const leverages = mapColumn(workspace, model, x, kernels.findLeverages, model.inverse);
    for (let i = 0; i < leverages.length; i++) leverages[i] = unit * Math.sqrt(leverages[i] + own);
    return leverages;
  });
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
    return arena.numbers(roots, count);
  });
}
