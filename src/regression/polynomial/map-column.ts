import { checkSize } from "../../core/refusal.js";
import { badValue, type Column, copyColumn, numberIn } from "../../data/column.js";
import { MAX_VALUES } from "../../data/numbers.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import { Windows } from "../../runtime/memory/windows.js";
import { type RangeKernel, rangeCount } from "../../runtime/threads/round.js";
import { termsOf } from "../linear/equations.js";
import { overflowAt } from "./forms.js";
import type { CurveModel, FitWorkspace } from "./model.js";
import { RANGE_POINTS, SHARED_WINDOW_POINTS, WINDOW_POINTS, windowBytes } from "./stream.js";

/** A kernel of assembly/regression/evaluate.ts or band.ts. */
type Mapping = RangeKernel<[values: Pointer, basis: Pointer, terms: number, table: Pointer]>;

/** Passes x through a kernel a window at a time, and refuses any result that is not finite. */
export function mapColumn(
  workspace: FitWorkspace,
  model: CurveModel,
  x: Column,
  kernel: Mapping,
  table: number[],
): Float64Array {
  const { arena, kernels, threads } = workspace;
  const { length } = x;
  checkSize(x.argument, length, "value", MAX_VALUES);
  const terms = termsOf(model);
  const [basis, tableAt] = [arena.copyInF64(model.basis), arena.copyInF64(table)];
  const size = Math.min(length || 1, threads > 1 ? SHARED_WINDOW_POINTS : WINDOW_POINTS);
  const partials = arena.allocate(8 * rangeCount(size, RANGE_POINTS));
  const scratchBytes = kernels.bandScratchBytes(terms);
  const mapped = new Float64Array(length);
  new Windows<Pointer>(length, size, threads, {
    open: () => arena.allocate(windowBytes(size)),
    fill: (window, from, count) => {
      if (!copyColumn(x, from, count, arena.doubles, window / 8)) throw firstFlaw(model, x, 0, []);
    },
    drain: (window, from, count) => mapped.set(arena.f64(window, count), from),
  }).forEach((window, from, total, meanwhile) => {
    const rangeSize = RANGE_POINTS;
    const ranges = { total, rangeSize, partials, partialBytes: 8, scratchBytes, meanwhile };
    workspace.forEachRange(kernel, ranges, window, basis, terms, tableAt);
    if (Number.isNaN(workspace.sumPartials(ranges)[0]))
      throw firstFlaw(model, x, from, arena.f64(window, total));
  });
  return mapped;
}

/** The error for the first x that is invalid or overflows. Any `results` are those from `from` on. */
function firstFlaw(
  { domain }: CurveModel,
  x: Column,
  from: number,
  results: ArrayLike<number>,
): Error {
  let i = from;
  while (Number.isFinite(numberIn(x, i)) && Number.isFinite(results[i - from] ?? 0)) i++;
  if (!Number.isFinite(numberIn(x, i))) return badValue(x, i);
  return overflowAt(x, i, domain);
}
