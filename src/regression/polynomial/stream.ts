import { arrayTypeOf, type Column, copyColumn } from "../../data/column.js";
import { type Pointer, roundUp } from "../../runtime/memory/arena.js";
import { PointStream, type Window } from "../linear/stream.js";
import { columnsOf, type FitColumns, firstFlaw } from "./fit-columns.js";
import { logsX, logsY } from "./forms.js";
import type { FitWorkspace } from "./model.js";

/** Points pass through a window that fits the second cache, so memory does not grow with them. */
export const WINDOW_POINTS = 8192;
export const RANGE_POINTS = 4096;

/** A round over this many is long enough to share among threads. */
export const SHARED_WINDOW_POINTS = 65_536;

/** Passing a point to another core can take as long as summing this many terms. */
const LEAST_SHARED_TERMS = 6;

/** About how long the kernel of one pass takes, if that is worth sharing at all. */
export function parallelMsOf(points: number, terms: number): number {
  return terms < LEAST_SHARED_TERMS ? 0 : (points * terms) / 1_900_000;
}

/** Up to this many points fill one window, unless they can be copied again as they are. */
const KEPT_POINTS = 1 << 20;

/** Room for a window of doubles, padded as the kernels read it. */
export function windowBytes(points: number): number {
  return 8 * roundUp(points, 8);
}

/** As `copyColumn`. The first pass goes in order. */
type Reader = (from: number, count: number, out: Float64Array, at: number) => boolean;

/** Records and Dates are slow to read and far larger than their values, so those are kept. */
function readerOf(column: Column, windowPoints: number): Reader {
  const [{ values, get }] = column.chunks;
  if (column.length <= windowPoints || (typeof values[0] !== "object" && !get))
    return (from, count, out, at) => copyColumn(column, from, count, out, at);
  const kept = new Float64Array(column.length);
  let read = 0;
  return (from, count, out, at) => {
    if (from >= read && !copyColumn(column, from, count, kept, from)) return false;
    read = Math.max(read, from + count);
    out.set(kept.subarray(from, from + count), at);
    return true;
  };
}

/** The points as they are fitted, with the logarithms that their form takes. */
export class CurveStream extends PointStream {
  /** If x becomes its logarithm: after a pass, its extremes before that. */
  readonly rawDomain: [number, number] | undefined;

  constructor(workspace: FitWorkspace, points: FitColumns, terms: number) {
    const { arena, kernels, threads } = workspace;
    const { weights, dropMissing, form } = points;
    const { length } = points.x;
    // Dropping shifts the later points of a window, so then its size follows from the length alone.
    const drops = weights !== undefined || dropMissing;
    const quick = arrayTypeOf(points.x) && arrayTypeOf(points.y) && !drops && form === "polynomial";
    const fitting = (shared: boolean): number =>
      length <= KEPT_POINTS && !quick
        ? length
        : Math.min(length, drops || shared ? SHARED_WINDOW_POINTS : WINDOW_POINTS);
    const windowPoints = fitting(threads > 1);
    const readers = columnsOf(points).map((column) => readerOf(column, windowPoints));
    const block = (): Pointer => arena.allocate(windowBytes(windowPoints));
    const rawDomain: [number, number] | undefined = logsX(form) ? [Infinity, -Infinity] : undefined;
    const extremes = rawDomain ? arena.allocate(16) : 0;
    const fill = (window: Window, from: number, count: number): void => {
      const { x, y, w } = window;
      const blocks = [x, y, w];
      for (const [i, read] of readers.entries())
        if (!read(from, count, arena.doubles, blocks[i] / 8)) throw firstFlaw(points);
      window.count = drops ? kernels.keepUsable(x, y, w, count, Number(dropMissing)) : count;
      if (logsY(form)) kernels.takeLogarithms(y, window.count);
      if (!rawDomain || window.count === 0) return;
      kernels.findExtremes(x, 0, window.count, extremes);
      rawDomain[0] = Math.min(rawDomain[0], arena.f64At(extremes, 0));
      rawDomain[1] = Math.max(rawDomain[1], arena.f64At(extremes, 1));
      kernels.takeLogarithms(x, window.count);
    };
    const sizes = {
      points: length,
      rangePoints: RANGE_POINTS,
      windowPoints,
      soloPoints: fitting(false),
      scratchBytes: 2 * kernels.blockBytes(terms),
    };
    const open = (): Window => ({ x: block(), y: block(), w: weights ? block() : 0, count: 0 });
    super(workspace, sizes, { open, fill });
    this.rawDomain = rawDomain;
  }
}
