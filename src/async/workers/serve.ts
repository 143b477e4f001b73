import { QuernError } from "../../core/error.js";
import { isRecord } from "../../core/shapes.js";
import { asQuernError } from "../../runtime/call.js";
import { observed } from "../../runtime/progress.js";
import { answerSummons } from "../../runtime/threads/helper-task.js";
import { assumeCores, nodeThreads } from "../../runtime/threads/platform.js";
import { type Helper, hireBy } from "../../runtime/threads/pool.js";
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
    else message.help.onmessage = ({ data }) => answerSummons(data);
  };
  if (nodeParent) {
    nodeParent.on("message", hear);
  } else {
    parent.onmessage = ({ data }) => hear(data);
    hireBy(askPageForHelper);
  }
  send({ kind: "ready" });
}

function askPageForHelper(): Helper {
  const { port1, port2 } = new MessageChannel();
  send({ kind: "hire", port: port2 }, [port2]);
  return {
    postMessage: (summons) => port1.postMessage(summons),
    terminate: () => send({ kind: "dismiss" }),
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
    const { code, message } = asQuernError(error);
    send({ kind: "error", code, message });
  }
}

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return isRecord(value) ? Object.values(value).flatMap(buffersIn) : [];
}
