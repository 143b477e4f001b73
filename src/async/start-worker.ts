import { workerUrl } from "../runtime/configure.js";
import {
  hasNodeThreads,
  mostWorkers,
  startNodeThread,
  type Thread,
} from "../runtime/threads/platform.js";
import type { FromWorker } from "./messages.js";

/** The script of one analysis's worker. */
export type Program = () => string;

const blobUrls = new Map<Program, string>();

/** Whether workers come from the user's own file, so that there is no doing without them. */
export function usesWorkerFile(): boolean {
  return !hasNodeThreads() && typeof Worker === "function" && workerUrl() !== undefined;
}

/** Where workers are denied this throws, or in a browser calls `onEnd` before any message. */
export function startWorker(
  program: Program,
  onMessage: (message: FromWorker) => void,
  onEnd: (cause: unknown) => void,
): Thread {
  if (mostWorkers() === 0) throw new RangeError("there is no address space for a worker");
  if (hasNodeThreads()) return startNodeThread(program(), onMessage, onEnd);
  const worker = new Worker(workerUrl() ?? blobUrlOf(program));
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onEnd(event.message);
  };
  return {
    postMessage: (message, transfer = []) => worker.postMessage(message, transfer),
    hold: () => {},
    terminate: () => worker.terminate(),
  };
}

function blobUrlOf(program: Program): string {
  const url =
    blobUrls.get(program) ??
    URL.createObjectURL(new Blob([program()], { type: "text/javascript" }));
  blobUrls.set(program, url);
  return url;
}
