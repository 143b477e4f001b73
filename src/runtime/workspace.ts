import { type Arena, type Pointer, roundUp } from "./memory/arena.js";
import type { Binary } from "./memory/binary.js";
import { advancePhase, checkpoint } from "./progress.js";
import type { Pool } from "./threads/pool.js";
import { type RangeKernel, type Round, rangeCount, runRange } from "./threads/round.js";

/** How a job is cut up. It must follow from the input alone, never from the number of threads. */
export interface Ranges {
  readonly total: number;
  readonly rangeSize: number;
  /** One block of `partialBytes` for each range, in range order. */
  readonly partials?: Pointer;
  readonly partialBytes?: number;
  readonly scratchBytes?: number;
  /** The phase whose progress is that of this round. */
  readonly phase?: string;
  /** What only the caller can do, such as copying in the next window. Helpers start without it. */
  readonly meanwhile?: () => void;
  /** Keeps the round on the caller, where moving its data to another core would cost more than it. */
  readonly alone?: boolean;
}

export type RangesWithPartials = Ranges & Required<Pick<Ranges, "partials" | "partialBytes">>;

/** What one call works with: its kernels, its memory and its threads. */
export class Workspace<Kernels extends object> {
  readonly kernels: Kernels;
  readonly arena: Arena;
  /** The threads to plan for. No result may depend on it. */
  readonly threads: number;
  readonly #pool: Pool | undefined;

  constructor(binary: Binary<Kernels>, arena: Arena, pool?: Pool) {
    this.kernels = arena.kernelsOf(binary);
    this.arena = arena;
    this.threads = pool?.threads ?? 1;
    this.#pool = pool;
  }

  /** Runs a kernel on every range, in any order and on any thread, and returns when all are done. */
  forEachRange<Args extends number[]>(
    kernel: RangeKernel<Args>,
    ranges: Ranges,
    ...args: NoInfer<Args>
  ): void {
    const { total, rangeSize, partials = 0, partialBytes = 0 } = ranges;
    const scratchBytes = roundUp(ranges.scratchBytes ?? 0, 64);
    const count = rangeCount(total, rangeSize);
    const { threads } = this;
    checkpoint();
    this.arena.scoped(() => {
      // Helpers may join during a round. The scratch of one that never does is not touched.
      const slots = count <= threads ? Math.max(1, count) : (this.#pool?.mostThreads ?? 1);
      const scratch = this.arena.allocate(scratchBytes * (slots - 1) + (ranges.scratchBytes ?? 0));
      if (count !== 1) {
        const layout = [total, rangeSize, partials, partialBytes, scratch, scratchBytes] as const;
        return this.#run(kernel as RangeKernel, [...layout, threads, ...args], ranges);
      }
      kernel(0, total, partials, scratch, ...args); // spares small calls a round
      ranges.meanwhile?.();
    });
  }

  /** Adds up partial results that are lists of doubles, in range order. */
  sumPartials({ total, rangeSize, partials = 0, partialBytes = 0 }: Ranges): number[] {
    const sums = this.arena.numbers(partials, partialBytes / 8);
    for (let range = 1; range < rangeCount(total, rangeSize); range++) {
      const partial = partials + range * partialBytes;
      for (let i = 0; i < sums.length; i++) sums[i] += this.arena.f64At(partial, i);
    }
    return sums;
  }

  #run(kernel: RangeKernel, round: Round, ranges: Ranges): void {
    const { phase, meanwhile } = ranges;
    const count = rangeCount(ranges.total, ranges.rangeSize);
    const pool = ranges.alone ? undefined : this.#pool;
    const queue = pool?.queue;
    const started = pool && performance.now();
    let range = 0;
    const runNext = (): number => {
      if (queue) return queue.work(0);
      if (range === count) return 0;
      runRange(kernel, round, range, 0);
      return ++range;
    };
    let sound: boolean;
    queue?.post(kernel, round);
    try {
      meanwhile?.();
      for (let done = runNext(); done > 0; done = runNext()) {
        if (phase) advancePhase(phase, done / count);
        if (queue) pool?.addHelpers();
        checkpoint();
      }
    } finally {
      sound = queue?.finish() ?? true;
    }
    if (!sound) throw new Error("a kernel or its thread failed");
    pool?.addWork(performance.now() - (started as number));
  }
}
