import { type Column, copyColumn } from "../input/column.js";
import { isNumberArray } from "../input/numbers.js";
import { type Pointer, roundUp } from "../runtime/arena.js";
import { type RangeKernel, rangeCount } from "../runtime/round.js";
import type { FitWorkspace } from "./model.js";

/** Points pass through a window that fits the second cache, so memory does not grow with them. */
export const WINDOW_POINTS = 8192;
export const RANGE_POINTS = 4096;

/** Anything but typed arrays is slow to read, so up to this many points are read once and kept. */
const KEPT_POINTS = 1 << 20;

/** Room for a window of doubles, padded as the kernels read it. */
export function windowBytes(points: number): number {
  return 8 * roundUp(points, 8);
}

/** Columns of equal length. Their values are checked as they are first read. */
export interface Points {
  readonly x: Column;
  readonly y: Column;
  readonly weights: Column | undefined;
  readonly dropMissing: boolean;
}

type Pass<Args extends number[]> = RangeKernel<[x: Pointer, y: Pointer, w: Pointer, ...Args]>;

/** The points of a fit, ready to be passed over any number of times. */
export class PointStream {
  /** The window's x. */
  readonly x: Pointer;
  /** The first point in the window, as the user counts them. */
  from = -1;
  /** The points in the window, less the dropped ones. */
  count = 0;
  readonly #workspace: FitWorkspace;
  readonly #points: Points;
  readonly #y: Pointer;
  readonly #w: Pointer;
  readonly #scratchBytes: number;
  readonly #windowPoints: number;

  constructor(workspace: FitWorkspace, points: Points, terms: number) {
    const { arena, kernels } = workspace;
    const { length } = points.x.list;
    const keeps =
      length <= KEPT_POINTS && !(isNumberArray(points.x.list) && isNumberArray(points.y.list));
    this.#windowPoints = keeps ? length : Math.min(length, WINDOW_POINTS);
    const bytes = windowBytes(this.#windowPoints);
    this.#workspace = workspace;
    this.#points = points;
    this.x = arena.allocate(bytes);
    this.#y = arena.allocate(bytes);
    this.#w = points.weights ? arena.allocate(bytes) : 0;
    this.#scratchBytes = 2 * kernels.blockBytes(terms);
  }

  /** Runs a pass and hands `fold` each range's partial result, `length` doubles, in order. */
  forEachPartial<Args extends number[]>(
    pass: Pass<Args>,
    length: number,
    fold: (partial: Pointer, range: number) => void,
    ...args: NoInfer<Args>
  ): void {
    const partialBytes = 8 * length;
    const partials = this.#workspace.arena.allocate(
      partialBytes * rangeCount(this.#windowPoints, RANGE_POINTS),
    );
    const scratchBytes = this.#scratchBytes;
    for (let from = 0; from < this.#points.x.list.length; from += this.#windowPoints) {
      if (from !== this.from) this.#load(from);
      const ranges = {
        total: this.count,
        rangeSize: RANGE_POINTS,
        partials,
        partialBytes,
        scratchBytes,
      };
      this.#workspace.forEachRange(pass, ranges, this.x, this.#y, this.#w, ...args);
      for (let range = 0; range < rangeCount(this.count, RANGE_POINTS); range++) {
        fold(partials + range * partialBytes, range);
      }
    }
  }

  /** Runs a pass and returns a new block that holds the totals of its `length` sums. */
  sum<Args extends number[]>(pass: Pass<Args>, length: number, ...args: NoInfer<Args>): Pointer {
    const { arena, kernels } = this.#workspace;
    const totals = arena.zeros(8 * length);
    this.forEachPartial(
      pass,
      length,
      (sums) => kernels.addScaled(totals, sums, 1, length),
      ...args,
    );
    return totals;
  }

  #load(from: number): void {
    const { arena, kernels } = this.#workspace;
    const { x, y, weights, dropMissing } = this.#points;
    const count = Math.min(this.#windowPoints, x.list.length - from);
    copyColumn(x, from, count, arena.doubles, this.x / 8);
    copyColumn(y, from, count, arena.doubles, this.#y / 8);
    if (weights) copyColumn(weights, from, count, arena.doubles, this.#w / 8);
    this.from = from;
    this.count =
      weights || dropMissing
        ? kernels.keepUsable(this.x, this.#y, this.#w, count, Number(dropMissing))
        : count;
  }
}
