import type { Worker } from "node:worker_threads";
import { helperSource } from "../generated/helper.js";
import { Arena } from "./arena.js";
import { type Binary, moduleOf } from "./binary.js";
import { Board } from "./board.js";
import type { Summons } from "./helper.js";

const IDLE_MS = 2000;

/** The threads that this platform can give a synchronous call. */
export function availableThreads(): number {
  return globalThis.process?.getBuiltinModule?.("node:os")?.availableParallelism() ?? 1;
}

/** Helper threads and the one memory that they share with the caller. */
export class Pool {
  readonly arena = new Arena(true);
  readonly #helpers = new Set<Worker>();
  readonly #onRetire: () => void;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(onRetire: () => void) {
    this.#onRetire = onRetire;
  }

  /** Opens a board for one call. Helpers join when they are ready; the caller never waits. */
  summon(binary: Binary<object>, threads: number): Board {
    clearTimeout(this.#idleTimer);
    const board = new Board(this.arena.kernelsOf(binary));
    const call = { module: moduleOf(binary, true), memory: this.arena.memory, board: board.buffer };
    this.#hire(threads - 1);
    [...this.#helpers].slice(0, threads - 1).forEach((helper, index) => {
      helper.postMessage({ ...call, thread: index + 1 } satisfies Summons);
    });
    return board;
  }

  /** Ends a call. The pool retires unless another comes soon. */
  dismiss(board: Board): void {
    board.close();
    this.#idleTimer = setTimeout(() => this.retire(), IDLE_MS);
    this.#idleTimer.unref?.();
  }

  /** Ends the helpers and lets the memory go. */
  retire(): void {
    clearTimeout(this.#idleTimer);
    this.#onRetire();
    const bytes = this.arena.peak;
    const ended = Array.from(this.#helpers, (helper) => helper.terminate());
    void Promise.allSettled(ended).then(() => promptCollection(bytes));
  }

  #hire(count: number): void {
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    try {
      while (this.#helpers.size < count) {
        const helper = new Worker(helperSource, { eval: true, execArgv: [] });
        forgetOnError(helper, this.#helpers);
        helper.unref();
        this.#helpers.add(helper);
      }
    } catch {
      // Workers are denied, as under Node's permission model: the caller claims every range.
    }
  }
}

/** Outside the class, so that the listener does not keep a retired pool's memory alive. */
function forgetOnError(helper: Worker, helpers: Set<Worker>): void {
  helper.on("error", () => helpers.delete(helper));
}

/** The collector does not count shared memory. An untouched unshared one of its size wakes it. */
function promptCollection(bytes: number): void {
  try {
    new Arena(false).allocate(bytes);
  } catch {
    // Without the hint the memory goes at the next collection.
  }
}
