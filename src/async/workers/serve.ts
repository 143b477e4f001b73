import { QuernError } from "../../core/error.js";
import { isRecord } from "../../core/shapes.js";
import { asQuernError } from "../../runtime/call.js";
import { observed } from "../../runtime/progress.js";
import { runHelperTask } from "../../runtime/threads/helper-task.js";
import { assumeCores, nodeThreads } from "../../runtime/threads/platform.js";
import { type Helper, startHelpersWith } from "../../runtime/threads/pool.js";
import type { FromWorker, Order, ToWorker } from "../messages.js";
import { throttled } from "./reporting.js";

export type Tasks = Record<string, (job: never) => unknown>;

const nodeParent = nodeThreads()?.parentPort;
const parent = (nodeParent ?? globalThis) as unknown as MessagePort;

function send(message: FromWorker, transfer: Transferable[] = []): void {
  parent.postMessage(message, transfer);
}

/** The program of a worker. */
export function serve(tasks: Tasks): void {
  const hear = (message: ToWorker): void => {
    if ("order" in message) carryOut(tasks, message.order);
    else message.help.onmessage = ({ data }) => runHelperTask(data);
  };
  if (nodeParent) {
    nodeParent.on("message", hear);
  } else {
    parent.onmessage = ({ data }) => hear(data);
    startHelpersWith(askPageForHelper);
  }
  send({ kind: "ready" });
}

function askPageForHelper(): Helper {
  const { port1, port2 } = new MessageChannel();
  send({ kind: "start helper", port: port2 }, [port2]);
  return {
    postMessage: (task) => port1.postMessage(task),
    terminate: () => send({ kind: "stop helpers" }),
  };
}

function carryOut(tasks: Tasks, order: Order): void {
  const { task, job, buffers, threads, reports, cancelled } = order;
  const report = throttled((progress) => send({ kind: "progress", progress }));
  const observe = (phase: string, fraction: number): void => {
    // Nobody sees this error: the promise has been rejected already.
    if (cancelled && Atomics.load(cancelled, 0)) throw new QuernError("INTERNAL", "cancelled");
    if (reports) report(phase, fraction);
  };
  try {
    assumeCores(threads);
    const flat = observed(observe, () => tasks[task](job as never));
    send({ kind: "result", flat, buffers }, [...new Set(buffersIn(flat)), ...buffers]);
  } catch (error) {
    const { code, parts } = asQuernError(error);
    send({ kind: "error", code, parts });
  }
}

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return isRecord(value) ? Object.values(value).flatMap(buffersIn) : [];
}
