import { checkSize, refusal } from "../../core/refusal.js";
import { type Column, copyColumn, numberIn, placeIn, valueIn } from "../../data/column.js";
import { MAX_VALUES, notANumber } from "../../data/numbers.js";
import type { Pointer } from "../../runtime/memory/arena.js";
import { type RangeKernel, rangeCount } from "../../runtime/threads/round.js";
import { type CurveModel, type FitWorkspace, termsOf } from "./model.js";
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
  const { length } = x.list;
  checkSize(x.name, length, "value", MAX_VALUES);
  const terms = termsOf(model);
  const [basis, tableAt] = [arena.copyInF64(model.basis), arena.copyInF64(table)];
  const size = Math.min(length || 1, threads > 1 ? SHARED_WINDOW_POINTS : WINDOW_POINTS);
  const partials = arena.allocate(8 * rangeCount(size, RANGE_POINTS));
  const scratchBytes = kernels.bandScratchBytes(terms);
  const mapped = new Float64Array(length);
  const windows = [0, 1].map(() => arena.allocate(windowBytes(size)));

  const countAt = (from: number): number => Math.min(size, length - from);
  /** Empties the window that is not at work, and fills it with the x after those that are. */
  const refill = (working: number): void => {
    const [done, next] = [working - size, working + size];
    if (done >= 0) mapped.set(arena.f64(windows[1], countAt(done)), done);
    try {
      if (next < length) copyColumn(x, next, countAt(next), arena.doubles, windows[1] / 8);
    } catch {
      throw firstFlaw(model, x, Math.max(working, 0), []); // a NaN may precede the wrong type
    }
  };
  refill(-size);
  let from = 0;
  for (; from < length; from += size) {
    const [window] = windows.reverse();
    const total = countAt(from);
    const meanwhile = (): void => refill(from);
    const rangeSize = RANGE_POINTS;
    const ranges = { total, rangeSize, partials, partialBytes: 8, scratchBytes, meanwhile };
    workspace.forEachRange(kernel, ranges, window, basis, terms, tableAt);
    if (Number.isNaN(workspace.sumPartials(ranges)[0]))
      throw firstFlaw(model, x, from, arena.f64(window, total));
  }
  windows.reverse();
  refill(from);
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
  if (!Number.isFinite(numberIn(x, i))) return notANumber(placeIn(x, i), valueIn(x, i));
  const expected = `an x nearer to the data (${domain.join(" to ")}), as the curve overflows there`;
  return refusal(placeIn(x, i), valueIn(x, i), expected, "LIMIT");
}
