import { QuernError } from "../core/error.js";
import { threadLimit } from "./configure.js";
import { Arena } from "./memory/arena.js";
import { type Binary, moduleOf } from "./memory/binary.js";
import { giveUpSharing, sharesMemory } from "./threads/platform.js";
import { canStartHelpers, Pool, promptCollection } from "./threads/pool.js";
import { whenIdle } from "./timers.js";
import { Workspace } from "./workspace.js";

/** A checked and flattened call. Its job is plain data, and `wrap` makes the result of its run. */
export interface Prepared<Job, Flat, Result> {
  readonly job: Job;
  wrap(flat: Flat): Result;
}

/** A memory that grew past the first size goes back to the system soon, past the second at once. */
const KEPT_BYTES = 16 << 20;
const BRIEFLY_KEPT_BYTES = 256 << 20;

/** Less work than this, in milliseconds, is not worth sharing even with threads that are running. */
const LEAST_SHARED_MS = 2;

let soloArena: Arena | undefined;
let dropsSoloArena = false;
let pool: Pool | undefined;
let running = false;

function forgetPool(): void {
  pool = undefined;
}

function dropSoloArena(): void {
  const bytes = soloArena?.peak ?? 0;
  soloArena = undefined;
  dropsSoloArena = false;
  promptCollection(bytes);
}

type Work<Kernels extends object, Result> = (workspace: Workspace<Kernels>) => Result;

function runAlone<K extends object, Result>(binary: Binary<K>, job: Work<K, Result>): Result {
  moduleOf(binary, false); // first, so that a runtime without WebAssembly gets its own error
  soloArena ??= new Arena(false);
  const arena = soloArena;
  try {
    return arena.scoped(() => job(new Workspace(binary, arena)));
  } finally {
    if (arena.peak > BRIEFLY_KEPT_BYTES) soloArena = undefined;
    if (arena.peak > KEPT_BYTES && !dropsSoloArena) {
      dropsSoloArena = true;
      whenIdle(dropSoloArena);
    }
  }
}

/** Undefined where a call has no way to more threads. */
function poolFor(binary: Binary<unknown>): Pool | undefined {
  if (threadLimit() === 1 || !canStartHelpers() || !sharesMemory()) return undefined;
  try {
    moduleOf(binary, true);
    pool ??= new Pool(forgetPool);
    return pool;
  } catch {
    giveUpSharing();
    return undefined;
  }
}

function runOnPool<K extends object, Result>(
  used: Pool,
  binary: Binary<K>,
  job: Work<K, Result>,
  parallelMs: number,
): Result {
  try {
    used.open(binary, threadLimit(), parallelMs);
    const result = used.arena.scoped(() => job(new Workspace(binary, used.arena, used)));
    used.close();
    return result;
  } catch (error) {
    used.close();
    // After a fault a helper may still be writing, so this memory cannot serve another call.
    if (!(error instanceof QuernError)) used.end();
    throw error;
  }
}

/**
 * Runs a job with the kernels of one binary, in memory that is freed when the job ends.
 * `parallelMs` is a low guess at the single-thread time of its rounds. From a few milliseconds the
 * job gets the pool, which starts helpers once the guess or the time really spent pays for them.
 */
export function withWorkspace<Kernels extends object, Result>(
  binary: Binary<Kernels>,
  job: Work<Kernels, Result>,
  parallelMs = 0,
): Result {
  const nested = running;
  running = true;
  try {
    // A getter in the user's records may call quern again, which must not disturb this memory.
    if (nested) return job(new Workspace(binary, new Arena(false)));
    const shared = parallelMs >= LEAST_SHARED_MS && poolFor(binary);
    return shared ? runOnPool(shared, binary, job, parallelMs) : runAlone(binary, job);
  } catch (error) {
    throw asQuernError(error);
  } finally {
    running = nested;
  }
}

export function asQuernError(cause: unknown): QuernError {
  if (cause instanceof QuernError) return cause;
  return cause instanceof RangeError
    ? new QuernError("LIMIT", `The result does not fit in memory: ${cause.message}`, { cause })
    : new QuernError("INTERNAL", `quern failed, through no fault of the input: ${cause}`, {
        cause,
      });
}
