import type { Kernels } from "../generated/regression.js";
import { type Pointer, roundUp } from "../runtime/arena.js";
import { type RangeKernel, rangeCount } from "../runtime/round.js";
import type { Workspace } from "../runtime/workspace.js";

/** Points pass through a window that fits the second cache, so memory does not grow with them. */
export const WINDOW_POINTS = 16_384;
export const RANGE_POINTS = 4096;

/** Room for one window of doubles, padded as the kernels read it. */
export function windowBytes(points: number): number {
  return 8 * roundUp(Math.min(points, WINDOW_POINTS), 4);
}

type Pass<Args extends number[]> = RangeKernel<[x: Pointer, y: Pointer, ...Args]>;

/** The points of a fit, ready to be passed over any number of times. */
export class PointStream {
  readonly #workspace: Workspace<Kernels>;
  readonly #x: Float64Array;
  readonly #y: Float64Array;
  readonly #windowX: Pointer;
  readonly #windowY: Pointer;
  readonly #scratchBytes: number;
  #loadedFrom = -1;

  constructor(workspace: Workspace<Kernels>, x: Float64Array, y: Float64Array, terms: number) {
    this.#workspace = workspace;
    this.#x = x;
    this.#y = y;
    this.#windowX = workspace.arena.allocate(windowBytes(x.length));
    this.#windowY = workspace.arena.allocate(windowBytes(x.length));
    this.#scratchBytes = 2 * workspace.kernels.blockBytes(terms);
  }

  /** Runs a pass and hands `fold` each range's partial result, `length` doubles, in order. */
  forEachPartial<Args extends number[]>(
    pass: Pass<Args>,
    length: number,
    fold: (partial: Pointer) => void,
    ...args: NoInfer<Args>
  ): void {
    const { arena } = this.#workspace;
    const partialBytes = 8 * length;
    arena.scoped(() => {
      const partials = arena.allocate((partialBytes * WINDOW_POINTS) / RANGE_POINTS);
      const scratchBytes = this.#scratchBytes;
      for (let from = 0; from < this.#x.length; from += WINDOW_POINTS) {
        const total = this.#load(from);
        const ranges = { total, rangeSize: RANGE_POINTS, partials, partialBytes, scratchBytes };
        this.#workspace.forEachRange(pass, ranges, this.#windowX, this.#windowY, ...args);
        for (let range = 0; range < rangeCount(total, RANGE_POINTS); range++) {
          fold(partials + range * partialBytes);
        }
      }
    });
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

  #load(from: number): number {
    const count = Math.min(WINDOW_POINTS, this.#x.length - from);
    if (from !== this.#loadedFrom) {
      const { arena } = this.#workspace;
      const whole = count === this.#x.length;
      arena.f64(this.#windowX, count).set(whole ? this.#x : this.#x.subarray(from, from + count));
      arena.f64(this.#windowY, count).set(whole ? this.#y : this.#y.subarray(from, from + count));
      this.#loadedFrom = from;
    }
    return count;
  }
}
