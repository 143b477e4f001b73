import { arrayTypeOf, type Column, copyColumn } from "../../data/column.js";
import { type Pointer, roundUp } from "../../runtime/memory/arena.js";
import { Windows } from "../../runtime/memory/windows.js";
import { advancePhase, enterPhase } from "../../runtime/progress.js";
import { type RangeKernel, rangeCount } from "../../runtime/threads/round.js";
import { columnsOf, type FitColumns, firstFlaw } from "./fit-columns.js";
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

type Pass<Args extends number[]> = RangeKernel<[x: Pointer, y: Pointer, w: Pointer, ...Args]>;

/** Some points in the arena. */
export interface Window {
  readonly x: Pointer;
  readonly y: Pointer;
  readonly w: Pointer;
  /** Its points, less the dropped ones. */
  count: number;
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

/** The points of a fit, ready to be passed over any number of times. */
export class PointStream {
  /** The window that a pass has come to. */
  window!: Window;
  /** Whether passes use the helpers. One that only compares is quicker without them. */
  sharing = false;
  /** Is shown each window of the next pass, in order, on the calling thread. */
  onlooker: ((window: Window) => void) | undefined;
  #phase = "";
  readonly #windows: Windows<Window>;
  readonly #workspace: FitWorkspace;
  readonly #points: FitColumns;
  readonly #readers: Reader[];
  readonly #scratchBytes: number;
  readonly #windowPoints: number;
  /** The part of the window that a pass uses when it has no helpers. */
  readonly #soloPoints: number;

  constructor(workspace: FitWorkspace, points: FitColumns, terms: number) {
    const { arena, kernels, threads } = workspace;
    const { length } = points.x;
    // Dropping shifts the later points of a window, so then its size follows from the length alone.
    const drops = points.weights !== undefined || points.dropMissing;
    const quick = arrayTypeOf(points.x) && arrayTypeOf(points.y) && !drops;
    const fitting = (shared: boolean): number =>
      length <= KEPT_POINTS && !quick
        ? length
        : Math.min(length, drops || shared ? SHARED_WINDOW_POINTS : WINDOW_POINTS);
    this.#windowPoints = fitting(threads > 1);
    this.#soloPoints = fitting(false);
    const block = (): Pointer => arena.allocate(windowBytes(this.#windowPoints));
    this.#windows = new Windows(length, this.#windowPoints, threads, {
      open: () => ({ x: block(), y: block(), w: points.weights ? block() : 0, count: 0 }),
      fill: (window, from, count) => this.#fill(window, from, count),
    });
    this.#workspace = workspace;
    this.#points = points;
    this.#readers = columnsOf(points).map((column) => readerOf(column, this.#windowPoints));
    this.#scratchBytes = 2 * kernels.blockBytes(terms);
  }

  /** Begins a phase whose progress is that of the next pass. */
  enterPhase(name: string, end: number): void {
    this.#phase = name;
    enterPhase(name, end);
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
    const points = this.#points.x.length;
    const alone = !this.sharing;
    const step = alone ? this.#soloPoints : this.#windowPoints;
    const { onlooker } = this;
    this.onlooker = undefined;
    this.#windows.forEach((window, from, count, fillNext) => {
      this.window = window;
      const { x, y, w, count: total } = window;
      const meanwhile = (): void => {
        if (!alone) fillNext();
        onlooker?.(window);
      };
      const rangeSize = RANGE_POINTS;
      const ranges = { total, rangeSize, partials, partialBytes, scratchBytes, meanwhile, alone };
      this.#workspace.forEachRange(pass, ranges, x, y, w, ...args);
      for (let range = 0; range < rangeCount(total, RANGE_POINTS); range++) {
        fold(partials + range * partialBytes, range);
      }
      advancePhase(this.#phase, (from + count) / points);
    }, step);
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

  #fill(window: Window, from: number, count: number): void {
    const { arena, kernels } = this.#workspace;
    const { weights, dropMissing } = this.#points;
    const blocks = [window.x, window.y, window.w];
    for (const [i, read] of this.#readers.entries())
      if (!read(from, count, arena.doubles, blocks[i] / 8)) throw firstFlaw(this.#points);
    window.count =
      weights || dropMissing
        ? kernels.keepUsable(window.x, window.y, window.w, count, Number(dropMissing))
        : count;
  }
}
