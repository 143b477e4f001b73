import type { Progress } from "../../src/async/index.js";
import { QuernError } from "../../src/core/error.js";
import type { FromWorker, Results, Settings, Task, ToWorker } from "../messages.js";

/** The build writes it in. */
declare const WORKER_SCRIPT: string;

const workerUrl = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

/** A worker that holds one file, and does one task at a time. */
export class Engine {
  readonly file: Blob;
  readonly #worker = new Worker(workerUrl);
  #id = 0;
  #pending: { resolve(result: unknown): void; reject(error: unknown): void } | undefined;

  constructor(file: Blob, onProgress: (progress: Progress) => void) {
    this.file = file;
    this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data.id !== this.#id) return;
      if ("progress" in data) onProgress(data.progress);
      else if ("error" in data)
        this.#pending?.reject(new QuernError(data.error.code, data.error.parts));
      else this.#pending?.resolve(data.result);
    };
    this.#worker.onerror = () => {
      this.#pending?.reject(new Error("The page's worker has stopped. Open the file again."));
    };
    this.#send({ file });
  }

  /** A task that is still running rejects with an AbortError. */
  run<Name extends Task>(task: Name, settings: Settings): Promise<Results[Name]> {
    this.cancel();
    this.#send({ id: this.#id, task, settings });
    return new Promise((resolve, reject) => {
      this.#pending = { resolve, reject };
    });
  }

  cancel(): void {
    this.#id++;
    this.#pending?.reject(new DOMException("The task was cancelled.", "AbortError"));
    this.#send("cancel");
  }

  close(): void {
    this.cancel();
    this.#worker.terminate();
  }

  #send(message: ToWorker): void {
    this.#worker.postMessage(message);
  }
}
