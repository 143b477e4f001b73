import { QuernError } from "../input/error.js";
import { Arena, type Pointer, roundUp } from "./arena.js";
import { type Binary, moduleOf } from "./binary.js";
import type { Board } from "./board.js";
import { threadCap } from "./configure.js";
import { availableThreads, Pool } from "./pool.js";
import { type RangeKernel, type Round, rangeCount, runRange } from "./round.js";

/** How a job is cut up. It must follow from the input alone, never from the number of threads. */
export interface Ranges {
  readonly total: number;
  readonly rangeSize: number;
  /** One block of `partialBytes` for each range, in range order. */
  readonly partials?: Pointer;
  readonly partialBytes?: number;
  readonly scratchBytes?: number;
}

/** What one call works with: its kernels, its memory and its threads. */
export class Workspace<Kernels extends object> {
  readonly kernels: Kernels;
  readonly arena: Arena;
  readonly #threads: number;
  readonly #board: Board | undefined;

  constructor(binary: Binary<Kernels>, arena: Arena, threads = 1, board?: Board) {
    this.kernels = arena.kernelsOf(binary);
    this.arena = arena;
    this.#threads = threads;
    this.#board = board;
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
    const anyKernel = kernel as RangeKernel;
    this.arena.scoped(() => {
      const scratch = this.arena.allocate(scratchBytes * this.#threads);
      if (count === 1) return kernel(0, total, partials, scratch, ...args); // spares small calls a round
      const round: Round = [
        total,
        rangeSize,
        partials,
        partialBytes,
        scratch,
        scratchBytes,
        ...args,
      ];
      if (!this.#board) {
        for (let range = 0; range < count; range++) runRange(anyKernel, round, range, 0);
      } else if (!this.#board.complete(anyKernel, round)) {
        throw new QuernError(
          "INTERNAL",
          "A helper thread failed. Call again, or first configure({ threads: 1 }).",
        );
      }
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
}

/** A memory that a call grew past this is dropped, so that the system gets it back. */
const KEPT_BYTES = 64 << 20;

/** The work that pays for a thread, in milliseconds. Starting one takes 25 to 45. */
const MS_PER_NEW_THREAD = 40;
const MS_PER_RUNNING_THREAD = 2;

let soloArena: Arena | undefined;
let pool: Pool | undefined;

function forgetPool(): void {
  pool = undefined;
}

function threadsFor(parallelMs: number): number {
  const worthwhile = Math.floor(parallelMs / (pool ? MS_PER_RUNNING_THREAD : MS_PER_NEW_THREAD));
  return worthwhile < 2 ? 1 : Math.min(worthwhile, threadCap(), availableThreads());
}

type Job<Kernels extends object, Result> = (workspace: Workspace<Kernels>) => Result;

function runAlone<K extends object, Result>(binary: Binary<K>, job: Job<K, Result>): Result {
  moduleOf(binary, false); // first, so that a runtime without WebAssembly gets its own error
  soloArena ??= new Arena(false);
  const arena = soloArena;
  try {
    return arena.scoped(() => job(new Workspace(binary, arena)));
  } finally {
    if (arena.peak > KEPT_BYTES) soloArena = undefined;
  }
}

function runOnPool<K extends object, Result>(
  binary: Binary<K>,
  job: Job<K, Result>,
  threads: number,
): Result {
  moduleOf(binary, true);
  pool ??= new Pool(forgetPool);
  const team = pool;
  const board = team.summon(binary, threads);
  try {
    const result = team.arena.scoped(() => job(new Workspace(binary, team.arena, threads, board)));
    team.dismiss(board);
    return result;
  } catch (error) {
    // A helper may still be writing, so this memory cannot serve another call.
    board.close();
    team.retire();
    throw error;
  }
}

/**
 * Runs a job with the kernels of one binary, in memory that is freed when the job ends.
 * `parallelMs` is a rough single-thread time of the job's rounds; it decides the number of threads.
 */
export function withWorkspace<Kernels extends object, Result>(
  binary: Binary<Kernels>,
  job: Job<Kernels, Result>,
  parallelMs = 0,
): Result {
  const threads = threadsFor(parallelMs);
  try {
    return threads > 1 ? runOnPool(binary, job, threads) : runAlone(binary, job);
  } catch (error) {
    if (error instanceof QuernError) throw error;
    if (error instanceof RangeError) {
      throw new QuernError("LIMIT", `The result does not fit in memory: ${error.message}`, {
        cause: error,
      });
    }
    throw new QuernError("INTERNAL", `quern failed, through no fault of the input: ${error}`, {
      cause: error,
    });
  }
}
