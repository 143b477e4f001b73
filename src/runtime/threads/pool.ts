import { helperSource } from "../../generated/helper.js";
import { Arena } from "../memory/arena.js";
import { type Binary, moduleOf } from "../memory/binary.js";
import type { Summons } from "./helper-task.js";
import { hasNodeThreads, startNodeThread, type Thread, whenIdle } from "./platform.js";
import { Board } from "./range-queue.js";

export type Helper = Pick<Thread, "postMessage" | "terminate">;

/** Starts a helper, in another way than as a worker of this thread. */
export type Hire = () => Helper;

/** The work that pays for starting a thread, which takes 25 to 45 ms of another core. */
const MS_PER_HELPER = 50;

let hireElsewhere: Hire | undefined;

/** For a thread that has its helpers started by another. */
export function hireBy(hire: Hire): void {
  hireElsewhere = hire;
}

/** A browser's synchronous calls have no helpers: none would start while its parent is busy. */
export function canHire(): boolean {
  return hireElsewhere !== undefined || hasNodeThreads();
}

/** Helper threads and the one memory that they share with the caller, for one call after another. */
export class Pool {
  readonly arena = new Arena(true);
  /** The most threads of the present call, its own included. */
  threads = 1;
  readonly #helpers = new Set<Helper>();
  readonly #onRetire: () => void;
  /** Of all calls so far, so that many short ones get helpers too. */
  #workMs = 0;
  #hired = 0;
  #call: Omit<Summons, "thread"> | undefined;
  #board: Board | undefined;
  #summoned = 0;
  #stayOn: (() => void) | undefined;

  constructor(onRetire: () => void) {
    this.#onRetire = onRetire;
  }

  /** The board of the present call, once a helper has been called to it. */
  get board(): Board | undefined {
    return this.#summoned > 0 ? this.#board : undefined;
  }

  /** Begins a call. Helpers join when they are ready; the caller never waits for one. */
  open(binary: Binary<object>, threads: number, expectedMs: number): void {
    this.#stayOn?.();
    this.threads = threads;
    this.#board = new Board(this.arena.kernelsOf(binary));
    const { memory } = this.arena;
    this.#call = { module: moduleOf(binary, true), memory, board: this.#board.buffer };
    this.#summoned = 0;
    for (const helper of this.#helpers) this.#summon(helper);
    this.#staffFor(this.#workMs + expectedMs);
  }

  /** Counts time that more threads would have shortened. */
  addWork(ms: number): void {
    this.#workMs += ms;
    this.#staffFor(this.#workMs);
  }

  /** Ends a call. The pool retires unless another comes soon. */
  close(): void {
    this.#board?.close();
    this.#stayOn = whenIdle(() => this.retire());
  }

  /** Ends the helpers and lets the memory go. */
  retire(): void {
    this.#stayOn?.();
    this.#onRetire();
    const bytes = this.arena.peak;
    const ended = Array.from(this.#helpers, (helper) => helper.terminate());
    void Promise.allSettled(ended).then(() => promptCollection(bytes));
  }

  #summon(helper: Helper): void {
    if (this.#summoned + 1 >= this.threads) return;
    helper.postMessage({ ...this.#call, thread: ++this.#summoned });
  }

  /** A helper that died or was denied is not replaced in this pool; the others claim its ranges. */
  #staffFor(ms: number): void {
    try {
      while (this.#hired + 1 < this.threads && (this.#hired + 1) * MS_PER_HELPER <= ms) {
        this.#hired++;
        this.#summon(hire(this.#helpers));
      }
    } catch {
      this.#hired = Number.POSITIVE_INFINITY;
    }
  }
}

/** Outside the class, so that the listener does not keep a retired pool's memory alive. */
function hire(helpers: Set<Helper>): Helper {
  const onEnd = (): void => void helpers.delete(helper);
  const helper = hireElsewhere?.() ?? startNodeThread(helperSource, () => {}, onEnd);
  helpers.add(helper);
  return helper;
}

/** The collector does not count shared memory. An untouched unshared one of its size wakes it. */
export function promptCollection(bytes: number): void {
  try {
    new Arena(false).allocate(bytes);
  } catch {
    // Without the hint the memory goes at the next collection.
  }
}
