import type { QuernErrorCode } from "../core/error.js";
import type { MessagePart } from "../core/words.js";
import type { Progress } from "../runtime/progress.js";

export interface Order {
  /** The name of a run, as its worker's program lists it. */
  readonly task: string;
  readonly job: unknown;
  /** Those that were moved with the job. They go back with its result, which holds none of them. */
  readonly buffers: ArrayBuffer[];
  readonly threads: number;
  readonly reports: boolean;
  /** Where memory can be shared: a word that turns nonzero to cancel the run. */
  readonly cancelled: Int32Array | undefined;
}

/** A worker runs orders, or else helps the one at the other end of a port. */
export type ToWorker = { order: Order } | { help: MessagePort };

export type FromWorker =
  | { kind: "ready" }
  | { kind: "progress"; progress: Progress }
  | { kind: "result"; flat: unknown; buffers: ArrayBuffer[] }
  | { kind: "error"; code: QuernErrorCode; parts: readonly MessagePart[] }
  // A browser starts no worker while its parent is busy, so the page starts the helpers.
  | { kind: "start helper"; port: MessagePort }
  | { kind: "stop helpers" };
