import type { Pointer } from "../../runtime/memory/arena.js";
import { type WindowSteps, Windows } from "../../runtime/memory/windows.js";
import { advancePhase, enterPhase } from "../../runtime/progress.js";
import { type RangeKernel, rangeCount } from "../../runtime/threads/round.js";
import type { LinearWorkspace } from "./equations.js";

type Pass<Args extends number[]> = RangeKernel<[x: Pointer, y: Pointer, w: Pointer, ...Args]>;

/** Some points in the arena. Without weights `w` is 0. */
export interface Window {
  readonly x: Pointer;
  readonly y: Pointer;
  readonly w: Pointer;
  /** Its points, less the dropped ones. */
  count: number;
}

/** How points are cut up. Both kinds of window are a whole number of ranges, or all the points. */
export interface StreamSizes {
  readonly points: number;
  readonly rangePoints: number;
  readonly windowPoints: number;
  /** The part of the window that a pass uses when it has no helpers. */
  readonly soloPoints: number;
  readonly scratchBytes: number;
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
  readonly #workspace: LinearWorkspace;
  readonly #sizes: StreamSizes;

  constructor(workspace: LinearWorkspace, sizes: StreamSizes, steps: WindowSteps<Window>) {
    this.#windows = new Windows(sizes.points, sizes.windowPoints, workspace.threads, steps);
    this.#workspace = workspace;
    this.#sizes = sizes;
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
    const { points, rangePoints: rangeSize, windowPoints, soloPoints, scratchBytes } = this.#sizes;
    const partialBytes = 8 * length;
    const partials = this.#workspace.arena.allocate(
      partialBytes * rangeCount(windowPoints, rangeSize),
    );
    const alone = !this.sharing;
    const step = alone ? soloPoints : windowPoints;
    const { onlooker } = this;
    this.onlooker = undefined;
    this.#windows.forEach((window, from, count, fillNext) => {
      this.window = window;
      const { x, y, w, count: total } = window;
      const meanwhile = (): void => {
        if (!alone) fillNext();
        onlooker?.(window);
      };
      const ranges = { total, rangeSize, partials, partialBytes, scratchBytes, meanwhile, alone };
      this.#workspace.forEachRange(pass, ranges, x, y, w, ...args);
      for (let range = 0; range < rangeCount(total, rangeSize); range++) {
        fold(partials + range * partialBytes, range);
      }
      advancePhase(this.#phase, (from + count) / points);
    }, step);
  }

  /** Runs a pass and returns a new block that holds the totals of its `length` sums. */
  sum<Args extends number[]>(pass: Pass<Args>, length: number, ...args: NoInfer<Args>): Pointer {
    const { arena, kernels } = this.#workspace;
    const totals = arena.zeros(8 * length);
    const add = (sums: Pointer): void => kernels.addScaled(totals, sums, 1, length);
    arena.scoped(() => this.forEachPartial(pass, length, add, ...args));
    return totals;
  }
}
