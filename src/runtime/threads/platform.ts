// What the platform offers: cores, timers, and the worker threads of Node, Deno and Bun.

export interface Thread {
  postMessage(message: unknown, transfer?: Transferable[]): void;
  /** Whether it keeps the process alive, which at first it does not. */
  hold(held: boolean): void;
  terminate(): unknown;
}

/** A thread with no work for this long ends, and its memory goes with it. */
const IDLE_MS = 2000;

export function hasNodeThreads(): boolean {
  return globalThis.process?.getBuiltinModule !== undefined;
}

/** Undefined in a browser. Unlike an import, this needs nothing of a bundler. */
export function nodeThreads(): typeof import("node:worker_threads") | undefined {
  return globalThis.process?.getBuiltinModule?.("node:worker_threads");
}

let cores: number | undefined;

export function coreCount(): number {
  cores ??=
    globalThis.process?.getBuiltinModule?.("node:os")?.availableParallelism() ??
    globalThis.navigator?.hardwareConcurrency ??
    1;
  return cores;
}

/** For a worker that is told its share of them. */
export function assumeCores(count: number): void {
  cores = count;
}

/** Calls back after the idle time, without keeping the process alive. Returns how to call it off. */
export function whenIdle(callback: () => void): () => void {
  const timer = setTimeout(callback, IDLE_MS);
  if (typeof timer === "number") denoGlobal()?.unrefTimer(timer);
  else timer.unref();
  return () => clearTimeout(timer);
}

function denoGlobal(): { unrefTimer(id: number): void } | undefined {
  return (globalThis as { Deno?: ReturnType<typeof denoGlobal> }).Deno;
}

/** Throws where workers are denied. `onEnd` is called at least once if the thread dies. */
export function startNodeThread(
  source: string,
  onMessage: (message: never) => void,
  onEnd: (cause: unknown) => void,
): Thread {
  const { Worker } = nodeThreads() as typeof import("node:worker_threads");
  const worker = new Worker(source, { eval: true, execArgv: [] });
  worker
    .on("message", onMessage as () => void)
    .on("error", onEnd)
    .on("exit", onEnd)
    .unref();
  return {
    postMessage: (message, transfer) => worker.postMessage(message, transfer as ArrayBuffer[]),
    hold: (held) => (held ? worker.ref() : worker.unref()),
    terminate: () => worker.terminate(),
  };
}
