import { binary } from "../generated/regression.js";
import { type Column, copyColumn, numberIn, placeIn, valueIn } from "../input/column.js";
import { MAX_VALUES, notANumber } from "../input/numbers.js";
import { checkSize, refusal } from "../input/refusal.js";
import type { Pointer } from "../runtime/arena.js";
import { withWorkspace } from "../runtime/call.js";
import type { RangeKernel } from "../runtime/round.js";
import {
  copyInCurve,
  type FitWorkspace,
  type Model,
  rootScaleOf,
  roundingSquares,
  termsOf,
  yScaleOf,
} from "./model.js";
import {
  parallelMsOf,
  RANGE_POINTS,
  SHARED_WINDOW_POINTS,
  WINDOW_POINTS,
  windowBytes,
} from "./stream.js";

export type IntervalKind = "confidence" | "prediction";

/** Up to this many terms, copying takes as long as evaluating, and threads can slow it. */
const TERMS_BOUND_BY_MEMORY = 10;

/** Passes x through a kernel that maps it in place, and refuses any result that is not finite. */
function mapColumn(
  workspace: FitWorkspace,
  model: Model,
  x: Column,
  kernel: RangeKernel<[values: Pointer, basis: Pointer, terms: number, table: Pointer]>,
  table: number[],
): Float64Array {
  const { arena, kernels, threads } = workspace;
  const { length } = x.list;
  checkSize(x.name, length, "value", MAX_VALUES);
  const terms = termsOf(model);
  const [basis, tableAt] = [arena.copyInF64(model.basis), arena.copyInF64(table)];
  const size = threads > 1 ? SHARED_WINDOW_POINTS : WINDOW_POINTS;
  const windows = [0, 1].map(() => arena.allocate(windowBytes(Math.min(length, size))));
  const extremes = arena.allocate(16);
  const scratchBytes = kernels.blockBytes(terms);
  const mapped = new Float64Array(length);
  const countAt = (from: number): number => (from < 0 ? 0 : Math.min(size, length - from));
  const check = (window: Pointer, from: number): void => {
    if (!kernels.areFinite(window, countAt(from), extremes))
      throw firstFlaw(model, x, mapped, from);
  };
  /** Empties the window that is not at work, and fills it with the x after those that are. */
  const refill = (working: number): void => {
    const [done, next] = [working - size, working + size];
    if (countAt(done) > 0) {
      mapped.set(arena.f64(windows[1], countAt(done)), done);
      check(windows[1], done);
    }
    if (countAt(next) <= 0) return;
    try {
      copyColumn(x, next, countAt(next), arena.doubles, windows[1] / 8);
    } catch {
      throw firstFlaw(model, x, mapped, Math.max(working, 0)); // a NaN may precede the wrong type
    }
    // Any curve but a constant passes a bad x on to its value.
    if (terms === 1) check(windows[1], next);
  };
  refill(-size);
  let from = 0;
  for (; from < length; from += size) {
    const meanwhile = (): void => refill(from);
    const ranges = { total: countAt(from), rangeSize: RANGE_POINTS, scratchBytes, meanwhile };
    workspace.forEachRange(kernel, ranges, windows.reverse()[0], basis, terms, tableAt);
  }
  windows.reverse();
  refill(from);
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
  return withWorkspace(
    binary,
    (workspace) => mapColumn(workspace, model, x, workspace.kernels.evaluate, model.factors),
    parallelMsOf(x.list.length, termsOf(model) - TERMS_BOUND_BY_MEMORY),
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
  return withWorkspace(
    binary,
    (workspace) => {
      const { kernels } = workspace;
      const spread = kernels.criticalT(level, freedom) * Math.sqrt(model.rss / freedom);
      // The unit comes last: times the spread it may overflow, where a leverage is 0.
      const unit = 1 / yScaleOf(model.basis);
      const own =
        kind === "prediction" ? 1 / rootScaleOf(model.basis) / rootScaleOf(model.basis) : 0;
      const leverages = mapColumn(workspace, model, x, kernels.findLeverages, model.inverse);
      for (let i = 0; i < leverages.length; i++)
        leverages[i] = spread * Math.sqrt(leverages[i] + own) * unit;
      return leverages;
    },
    parallelMsOf(x.list.length, termsOf(model)),
  );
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
