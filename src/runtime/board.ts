import { type RangeKernel, type Round, rangeCount, runRange } from "./round.js";

const UNCLAIMED = 0;
const UNFINISHED = 1;
const FAILED = 2;
const KERNEL = 3;
const ROUND_LENGTH = 4;
const CONTROL_WORDS = 8;
const MAX_ROUND_LENGTH = 32;

/** The value of UNCLAIMED that sends the helpers home. */
const CLOSED = -1;

// A blocked thread hears nothing of a helper's death, so it gives up on a range that takes far
// longer than any should. Counting waits, not the clock, lets a suspended process carry on.
const WAIT_MS = 100;
const MAX_WAITS = 600;

/**
 * Where the caller posts the rounds of one call, and from which all threads claim ranges. A thread
 * claims first and reads the round afterwards: a round cannot end while a claim on it is open.
 */
export class Board {
  readonly buffer: SharedArrayBuffer;
  readonly #kernels: RangeKernel[];
  readonly #control: Int32Array;
  readonly #round: Float64Array;

  constructor(
    kernels: object,
    buffer = new SharedArrayBuffer(4 * CONTROL_WORDS + 8 * MAX_ROUND_LENGTH),
  ) {
    this.buffer = buffer;
    this.#kernels = Object.values(kernels);
    this.#control = new Int32Array(buffer, 0, CONTROL_WORDS);
    this.#round = new Float64Array(buffer, 4 * CONTROL_WORDS);
  }

  /** On the caller: posts a round and works on it. False if a helper failed or fell silent. */
  complete(kernel: RangeKernel, round: Round): boolean {
    const control = this.#control;
    const ranges = rangeCount(round[0], round[1]);
    this.#round.set(round);
    control[ROUND_LENGTH] = round.length;
    control[KERNEL] = this.#kernels.indexOf(kernel);
    Atomics.store(control, UNFINISHED, ranges);
    Atomics.store(control, UNCLAIMED, ranges);
    Atomics.notify(control, UNCLAIMED);
    this.#work(0);
    for (let waits = 0; waits < MAX_WAITS && !Atomics.load(control, FAILED); ) {
      const unfinished = Atomics.load(control, UNFINISHED);
      if (unfinished === 0) return true;
      if (Atomics.wait(control, UNFINISHED, unfinished, WAIT_MS) === "timed-out") waits++;
    }
    return false;
  }

  /** On the caller: ends the call. */
  close(): void {
    Atomics.store(this.#control, UNCLAIMED, CLOSED);
    Atomics.notify(this.#control, UNCLAIMED);
  }

  /** On a helper: works on every round until the call ends. */
  serve(thread: number): void {
    const control = this.#control;
    try {
      while (Atomics.load(control, UNCLAIMED) !== CLOSED) {
        this.#work(thread);
        Atomics.wait(control, UNCLAIMED, 0);
      }
    } catch {
      Atomics.store(control, FAILED, 1);
      Atomics.notify(control, UNFINISHED);
    }
  }

  #work(thread: number): void {
    const control = this.#control;
    for (;;) {
      const left = Atomics.load(control, UNCLAIMED);
      if (left <= 0) return;
      if (Atomics.compareExchange(control, UNCLAIMED, left, left - 1) !== left) continue;
      const round = Array.from(this.#round.subarray(0, control[ROUND_LENGTH])) as unknown as Round;
      const range = rangeCount(round[0], round[1]) - left;
      runRange(this.#kernels[control[KERNEL]], round, range, thread);
      if (Atomics.sub(control, UNFINISHED, 1) === 1) Atomics.notify(control, UNFINISHED);
    }
  }
}
