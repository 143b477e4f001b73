import { helperSource } from "../../generated/helper.js";
import { Arena } from "../memory/arena.js";
import { type Binary, moduleOf } from "../memory/binary.js";
import { whenIdle } from "../timers.js";
import type { HelperTask } from "./helper-task.js";
import { hasNodeThreads, startNodeThread, type Thread, usefulThreads } from "./platform.js";
import { RangeQueue } from "./range-queue.js";

export type Helper = Pick<Thread, "postMessage" | "terminate">;

/** Starts a helper, in another way than as a worker of this thread. */
export type HelperStarter = () => Helper;

/** The work that pays for starting a thread, which takes 25 to 45 ms of another core. */
const MS_PER_HELPER = 50;

let starter: HelperStarter | undefined;

/** For a thread that has its helpers started by another. */
export function startHelpersWith(startHelper: HelperStarter): void {
  starter = startHelper;
}

/** A browser's synchronous calls have no helpers: none would start while its parent is busy. */
export function canStartHelpers(): boolean {
  return starter !== undefined || hasNodeThreads();
}

/** Helper threads and the one memory that they share with the caller, for one call after another. */
export class Pool {
  readonly arena = new Arena(true);
  /** The most threads of the present call, its own included. */
  mostThreads = 1;
  #expectedMs = 0;
  readonly #helpers = new Set<Helper>();
  readonly #onEnd: () => void;
  /** Of all calls so far, so that many short ones get helpers too. */
  #workMs = 0;
  #started = 0;
  #call: Omit<HelperTask, "thread"> | undefined;
  #queue: RangeQueue | undefined;
  #enlisted = 0;
  #stopIdleTimer: (() => void) | undefined;

  constructor(onEnd: () => void) {
    this.#onEnd = onEnd;
  }

  /** The queue of the present call, once a helper has been called to it. */
  get queue(): RangeQueue | undefined {
    return this.#enlisted > 0 ? this.#queue : undefined;
  }

  /** Those that are worth having for now. */
  get threads(): number {
    return Math.min(this.mostThreads, usefulThreads());
  }

  /** Begins a call. Helpers join when they are ready; the caller never waits for one. */
  open(binary: Binary<object>, threads: number, expectedMs: number): void {
    this.#stopIdleTimer?.();
    this.mostThreads = threads;
    this.#expectedMs = this.#workMs + expectedMs;
    this.#queue = new RangeQueue(this.arena.kernelsOf(binary));
    const { memory } = this.arena;
    this.#call = { module: moduleOf(binary, true), memory, queue: this.#queue.buffer };
    this.#enlisted = 0;
    for (const helper of this.#helpers) this.#enlist(helper);
    this.addHelpers();
  }

  /** Counts time that more threads would have shortened. */
  addWork(ms: number): void {
    this.#workMs += ms;
    this.addHelpers();
  }

  /** Ends a call. The pool ends unless another comes soon. */
  close(): void {
    this.#queue?.close();
    this.#stopIdleTimer = whenIdle(() => this.end());
  }

  /** Ends the helpers and lets the memory go. */
  end(): void {
    this.#stopIdleTimer?.();
    this.#onEnd();
    const bytes = this.arena.peak;
    const ended = Array.from(this.#helpers, (helper) => helper.terminate());
    void Promise.allSettled(ended).then(() => promptCollection(bytes));
  }

  #enlist(helper: Helper): void {
    if (this.#enlisted + 1 >= this.mostThreads) return;
    helper.postMessage({ ...this.#call, thread: ++this.#enlisted });
  }

  /** Starts those that the work pays for. One that died or was denied is not replaced; the others claim its ranges. */
  addHelpers(): void {
    const ms = Math.max(this.#workMs, this.#expectedMs);
    try {
      while (this.#started + 1 < this.threads && (this.#started + 1) * MS_PER_HELPER <= ms) {
        this.#started++;
        this.#enlist(startHelper(this.#helpers));
      }
    } catch {
      this.#started = Number.POSITIVE_INFINITY;
    }
  }
}

/** Outside the class, so that the listener does not keep an ended pool's memory alive. */
function startHelper(helpers: Set<Helper>): Helper {
  const onEnd = (): void => void helpers.delete(helper);
  const helper = starter?.() ?? startNodeThread(helperSource, () => {}, onEnd);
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
