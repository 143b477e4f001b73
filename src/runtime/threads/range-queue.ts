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

/** Waking a thread takes as long as a short round, so it first watches for about that time. */
const SPINS = 8000;

// A blocked thread hears nothing of a helper's death, so it gives up on a range that takes far
// longer than any should. Counting waits, not the clock, lets a suspended process carry on.
const WAIT_MS = 100;
const MAX_WAITS = 600;

/**
 * Where the caller posts the rounds of one call, and from which all threads claim ranges. A thread
 * claims first and reads the round afterwards: a round cannot end while a claim on it is open.
 */
export class RangeQueue {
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

  /** On the caller: opens a round, which `finish` must end. */
  post(kernel: RangeKernel, round: Round): void {
    const control = this.#control;
    const ranges = rangeCount(round[0], round[1]);
    this.#round.set(round);
    control[ROUND_LENGTH] = round.length;
    control[KERNEL] = this.#kernels.indexOf(kernel);
    Atomics.store(control, UNFINISHED, ranges);
    Atomics.store(control, UNCLAIMED, ranges);
    Atomics.notify(control, UNCLAIMED, ranges);
  }

  /** Claims a range and runs it. Gives the ranges claimed so far, or 0 if none was left. */
  work(thread: number): number {
    const control = this.#control;
    let left: number;
    do {
      left = Atomics.load(control, UNCLAIMED);
      if (left <= 0) return 0;
    } while (Atomics.compareExchange(control, UNCLAIMED, left, left - 1) !== left);
    const round: number[] = [];
    for (let i = 0; i < control[ROUND_LENGTH]; i++) round.push(this.#round[i]);
    const range = rangeCount(round[0], round[1]) - left;
    try {
      runRange(this.#kernels[control[KERNEL]], round as unknown as Round, range, thread);
    } catch {
      Atomics.store(control, FAILED, 1);
    }
    if (Atomics.sub(control, UNFINISHED, 1) === 1) Atomics.notify(control, UNFINISHED);
    return range + 1;
  }

  /** On the caller: drops unclaimed ranges and awaits the rest. False if one failed or never ended. */
  finish(): boolean {
    const control = this.#control;
    Atomics.sub(control, UNFINISHED, Atomics.exchange(control, UNCLAIMED, 0));
    for (let waits = 0; waits < MAX_WAITS; ) {
      const unfinished = Atomics.load(control, UNFINISHED);
      if (unfinished === 0) return !Atomics.load(control, FAILED);
      if (!this.#changes(UNFINISHED, unfinished, WAIT_MS)) waits++;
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
    while (Atomics.load(this.#control, UNCLAIMED) !== CLOSED) {
      if (!this.work(thread)) this.#changes(UNCLAIMED, 0);
    }
  }

  #changes(word: number, value: number, withinMs?: number): boolean {
    const control = this.#control;
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(control, word) !== value) return true;
    return Atomics.wait(control, word, value, withinMs) !== "timed-out";
  }
}
