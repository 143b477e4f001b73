import { optional, satisfying } from "../core/options.js";
import { isRecord } from "../core/shapes.js";
import { asQuernError, type Prepared } from "../runtime/call.js";
import type { Progress } from "../runtime/progress.js";
import { inNextTask } from "../runtime/timers.js";
import { abortError, whenAborted } from "./abort.js";
import { submit, withdraw } from "./queue.js";
import type { Call } from "./runner.js";
import type { Program } from "./start-worker.js";

/** `AbortSignal`, named so that the types also compile in a project that declares none. */
type Signal = typeof globalThis extends { AbortSignal: { prototype: infer Type } } ? Type : never;

/** What every function of `quern/async` takes among its options. */
export interface AsyncOptions {
  /** Aborting it rejects the promise with an `AbortError` at once, and stops the work. */
  signal?: Signal;
  /** Called a few times a second, and last with the fraction 1. If it throws, the call rejects. */
  onProgress?: (progress: Progress) => void;
}

/** A job that shares nothing with the caller's input, and those of its buffers that may be moved. */
export interface Owned<Job> {
  readonly job: Job;
  readonly transfer: ArrayBufferLike[];
}

/** The run of one function. */
export interface Task<Job, Flat> {
  readonly program: Program;
  /** The name under which that program has `run`. */
  readonly name: string;
  run(job: Job): Flat;
  /** For a job that may still hold arrays of the caller's. */
  own?(job: Job): Owned<Job>;
}

/** Prepares a call before it returns, and runs it on a worker. */
export async function offload<Job, Flat, Result>(
  task: Task<Job, Flat>,
  given: unknown,
  prepare: (options: unknown) => Prepared<Job, Flat, Result>,
): Promise<Result> {
  const { signal, onProgress, options } = splitOptions(given);
  if (signal?.aborted) throw abortError(signal);
  const { wrap, job } = prepare(options);
  const result = wrap(
    await run(task, task.own?.(job) ?? { job, transfer: [] }, signal, onProgress),
  );
  onProgress?.({ phase: "done", fraction: 1 });
  return result;
}

function splitOptions(given: unknown): AsyncOptions & { options: unknown } {
  if (!isRecord(given) || !("signal" in given || "onProgress" in given)) return { options: given };
  const { signal, onProgress, ...rest } = given;
  const options = Object.setPrototypeOf(rest, Object.getPrototypeOf(given));
  const isSignal = (value: unknown): boolean =>
    typeof Object(value).aborted === "boolean" && "addEventListener" in Object(value);
  return {
    signal: optional(satisfying<AbortSignal>("an AbortSignal", isSignal))("signal", signal),
    onProgress: optional(
      satisfying<() => void>("a function", (value) => typeof value === "function"),
    )("onProgress", onProgress),
    options,
  };
}

function run<Job, Flat>(
  task: Task<Job, Flat>,
  { job, transfer }: Owned<Job>,
  signal: AbortSignal | undefined,
  onProgress: AsyncOptions["onProgress"],
): Promise<Flat> {
  return new Promise((resolve, reject) => {
    let settled = false;
    const settle =
      <Value>(outcome: (value: Value) => void) =>
      (value: Value): void => {
        settled = true;
        stopListening?.();
        outcome(value);
      };
    const stop = (error: unknown): void => {
      call.reject(error);
      withdraw(call);
    };
    const onAbort = (): void => stop(abortError(signal as AbortSignal));
    const report = (progress: Progress): void => {
      try {
        if (!settled) onProgress?.(progress);
      } catch (error) {
        stop(error);
      }
    };
    const runNow = (): void => {
      try {
        if (!settled) call.resolve(task.run(job));
      } catch (error) {
        call.reject(asQuernError(error));
      }
    };
    const call: Call = {
      program: task.program,
      task: task.name,
      job,
      transfer: transfer as ArrayBuffer[],
      bytes: transfer.reduce((sum, { byteLength }) => sum + byteLength, 0),
      report: onProgress && report,
      resolve: settle(resolve as (flat: unknown) => void),
      reject: settle(reject),
      runHere: () => inNextTask(runNow),
    };
    const stopListening = signal && whenAborted(signal, onAbort);
    if (signal?.aborted) onAbort();
    else submit(call);
  });
}
