import { QuernError } from "../core/error.js";
import { workerUrl } from "../runtime/configure.js";
import type { Progress } from "../runtime/progress.js";
import { sharesMemory, type Thread } from "../runtime/threads/platform.js";
import { after, whenIdle } from "../runtime/timers.js";
import { keepSpares } from "./copies.js";
import type { FromWorker, ToWorker } from "./messages.js";
import { type Program, startWorker, usesWorkerFile } from "./start-worker.js";

/** A call that waits for its run. */
export interface Call {
  readonly program: Program;
  readonly task: string;
  readonly job: unknown;
  /** Buffers of the job that nothing else needs. */
  readonly transfer: ArrayBuffer[];
  /** Of those, as a guess at how long it takes. */
  readonly bytes: number;
  readonly report: ((progress: Progress) => void) | undefined;
  resolve(flat: unknown): void;
  reject(error: unknown): void;
  /** Runs it on the calling thread, where there are no workers. */
  runHere(): void;
}

/** A run that has not noticed its cancelling after this long is ended by force. */
const CANCEL_MS = 100;

/** A worker that runs one call at a time, and in a browser the helpers that it asks for. */
export class Runner {
  readonly program: Program;
  state: "starting" | "idle" | "busy" | "ending" | "ended" = "starting";
  /** Until it is settled or cancelled. */
  call: Call | undefined;
  readonly #worker: Thread;
  readonly #helpers = new Set<Thread>();
  readonly #cancelled = sharesMemory() ? new Int32Array(new SharedArrayBuffer(4)) : undefined;
  readonly #onChange: (failedStart?: (call: Call) => void) => void;
  #stopTimer: (() => void) | undefined;

  /** `onChange` hears of each new state, and after a failed start how to settle the first call. */
  constructor(program: Program, onChange: (failedStart?: (call: Call) => void) => void) {
    this.program = program;
    this.#onChange = onChange;
    this.#worker = startWorker(
      program,
      (message) => this.#hear(message),
      (cause) => this.#fail(cause),
    );
    this.#worker.hold(true);
  }

  run(call: Call, threads: number): void {
    const { task, job, transfer } = call;
    const cancelled = this.#cancelled?.fill(0);
    const order = {
      task,
      job,
      buffers: transfer,
      threads: cancelled ? threads : 1,
      reports: !!call.report,
      cancelled,
    };
    this.#stopTimer?.();
    this.state = "busy";
    this.call = call;
    this.#worker.hold(true);
    try {
      this.#worker.postMessage({ order } satisfies ToWorker, transfer);
    } catch (cause) {
      this.#fail(cause);
    }
  }

  cancel(): void {
    this.call = undefined;
    if (this.#cancelled) {
      Atomics.store(this.#cancelled, 0, 1);
      this.#stopTimer = after(CANCEL_MS, () => this.end());
    } else {
      this.end();
    }
  }

  #hear(message: FromWorker): void {
    if (this.state === "ending" || this.state === "ended") return;
    if (message.kind === "progress") this.call?.report?.(message.progress);
    else if (message.kind === "start helper") this.#startHelper(message.port);
    else if (message.kind === "stop helpers") this.#stopHelpers();
    else {
      const { call } = this;
      this.#rest();
      if (message.kind === "result") {
        keepSpares(message.buffers);
        call?.resolve(message.flat);
      }
      if (message.kind === "error") call?.reject(new QuernError(message.code, message.parts));
    }
  }

  #rest(): void {
    this.#stopTimer?.();
    this.#stopTimer = whenIdle(() => this.end());
    this.state = "idle";
    this.call = undefined;
    this.#worker.hold(false);
    this.#onChange();
  }

  #startHelper(port: MessagePort): void {
    try {
      const onEnd = (cause: unknown): void => {
        if (this.#helpers.has(helper)) this.#fail(cause);
      };
      const helper = startWorker(this.program, () => {}, onEnd);
      this.#helpers.add(helper);
      helper.postMessage({ help: port } satisfies ToWorker, [port]);
    } catch {
      // The worker claims the ranges that no helper does.
    }
  }

  #stopHelpers(): void {
    for (const helper of this.#helpers) helper.terminate();
    this.#helpers.clear();
  }

  #fail(cause: unknown): void {
    const { call, state } = this;
    if (state === "ending" || state === "ended") return;
    // A worker that is forbidden, or cannot start, may tell so only now.
    this.end(state === "starting" ? (first) => withoutWorker(first, cause) : undefined);
    call?.reject(deathOfWorker(cause));
  }

  /** Its call, if it has one, must be settled otherwise. */
  end(failedStart?: (call: Call) => void): void {
    this.#stopTimer?.();
    this.call = undefined;
    this.#stopHelpers();
    const onEnded = (): void => {
      this.state = "ended";
      this.#onChange(failedStart);
    };
    this.state = "ending";
    // Its address space is free only once it has ended.
    void Promise.resolve(this.#worker.terminate()).then(onEnded, onEnded);
  }
}

function deathOfWorker(cause: unknown): QuernError {
  const message = "A worker thread ended before its work did, perhaps out of memory. Call again.";
  return new QuernError("INTERNAL", message, { cause });
}

/** Settles a call for which no worker could be started. */
export function withoutWorker(call: Call, cause: unknown): void {
  if (usesWorkerFile()) {
    const message = `No worker starts from ${workerUrl()}. Serve quern/worker.js there, from the page's own origin. Under Trusted Types, pass a TrustedScriptURL.`;
    call.reject(new QuernError("UNSUPPORTED", message, { cause }));
  } else {
    call.runHere();
  }
}
