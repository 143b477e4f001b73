import { RangeQueue } from "./range-queue.js";

/** Calls a helper to the queue of one call. */
export interface HelperTask {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly queue: SharedArrayBuffer;
  readonly thread: number;
}

/** All that a helper does. It needs no loader, as the caller reports every failure. */
export function runHelperTask({ module, memory, queue, thread }: HelperTask): void {
  new RangeQueue(new WebAssembly.Instance(module, { env: { memory } }).exports, queue).serve(
    thread,
  );
}
