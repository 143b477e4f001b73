// What the platform offers, and so how work may be spread. Threads only ever make a call faster: wherever
// one of these says no, the call runs on fewer.

export interface Thread {
  postMessage(message: unknown, transfer?: Transferable[]): void;
  /** Whether it keeps the process alive, which at first it does not. */
  hold(held: boolean): void;
  terminate(): unknown;
}

interface Builtins {
  "node:fs": typeof import("node:fs");
  "node:os": typeof import("node:os");
  "node:worker_threads": typeof import("node:worker_threads");
}

/** Undefined where it is missing or refused. Unlike an import, this needs nothing of a bundler. */
function fromBuiltin<Name extends keyof Builtins, Result>(
  name: Name,
  use: (module: Builtins[Name]) => Result,
): Result | undefined {
  try {
    const module = globalThis.process?.getBuiltinModule?.(name);
    return module && use(module as Builtins[Name]);
  } catch {
    return undefined;
  }
}

/** Those of Node, Deno and Bun. A page that has them too, as in Electron, can start only its own. */
export function nodeThreads(): Builtins["node:worker_threads"] | undefined {
  const isPage = "document" in globalThis && "Worker" in globalThis;
  return isPage ? undefined : fromBuiltin("node:worker_threads", (threads) => threads);
}

export const hasNodeThreads = (): boolean => nodeThreads() !== undefined;

/** Node reserves 10 GiB of addresses for a memory, and aborts if a new thread finds no room for its own. */
const GIBIBYTES = { perMemory: 12, perCore: 2 };

let room: { workers: number; shares: boolean } | undefined;

/** Under a limit on address space. A thread that shares memory has two memories, and helpers. */
function roomForThreads(): NonNullable<typeof room> {
  if (!room) {
    // Deno would stop to ask its user for leave to read that file.
    const limits =
      "Deno" in globalThis
        ? undefined
        : fromBuiltin("node:fs", (fs) => fs.readFileSync("/proc/self/limits", "latin1"));
    const most = Number(limits?.match(/^Max address space +(\d+)/m)?.[1] ?? Infinity) / 0x4000_0000;
    const sharing = (most - GIBIBYTES.perCore * coreCount()) / (2 * GIBIBYTES.perMemory);
    const shares = sharing >= 2;
    room = {
      workers: Math.max(0, Math.floor(shares ? sharing : most / GIBIBYTES.perMemory) - 1),
      shares,
    };
  }
  return room;
}

/** The most workers with memories of their own that there may be at once. */
export const mostWorkers = (): number => roomForThreads().workers;

let sharingRefused = false;

/** Whether memory can be shared with a worker. */
export function sharesMemory(): boolean {
  return (
    !sharingRefused &&
    typeof SharedArrayBuffer === "function" &&
    (hasNodeThreads() || globalThis.crossOriginIsolated === true) &&
    roomForThreads().shares
  );
}

/** For when a shared memory could not be made. */
export function giveUpSharing(): void {
  sharingRefused = true;
}

let cores: number | undefined;

/** As the system reports them. A container may have far fewer. */
export function coreCount(): number {
  cores ??=
    fromBuiltin("node:os", (os) => os.availableParallelism()) ??
    globalThis.navigator?.hardwareConcurrency ??
    1;
  return cores;
}

/** For a worker that is told its share of them. */
export function assumeCores(count: number): void {
  cores = count;
}

/** Longer than the period in which a container's quota is counted. */
export const USAGE_SAMPLE_MS = 120;

let sample: { at: number; usedMs: number } | undefined;
let coresSeen = 2;

/**
 * Twice the most cores that the process has been seen to keep busy. So more threads are started only while
 * those before them got cores of their own. It learns from being asked often during work.
 */
export function usefulThreads(): number {
  if (!globalThis.process?.cpuUsage || coreCount() <= 2 * coresSeen) return coreCount();
  const at = performance.now();
  if (!sample || at - sample.at >= USAGE_SAMPLE_MS) {
    const { user, system } = globalThis.process.cpuUsage();
    const usedMs = (user + system) / 1000;
    if (sample)
      coresSeen = Math.max(coresSeen, Math.round((usedMs - sample.usedMs) / (at - sample.at)));
    sample = { at, usedMs };
  }
  return Math.min(coreCount(), 2 * coresSeen);
}

/** Throws where workers are denied. `onEnd` is called at least once if the thread dies. */
export function startNodeThread(
  source: string,
  onMessage: (message: never) => void,
  onEnd: (cause: unknown) => void,
): Thread {
  const { Worker } = nodeThreads() as Builtins["node:worker_threads"];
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
