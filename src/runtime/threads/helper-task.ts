import { Board } from "./range-queue.js";

/** Calls a helper to the board of one call. */
export interface Summons {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly board: SharedArrayBuffer;
  readonly thread: number;
}

/** All that a helper does. It needs no loader, as the caller reports every failure. */
export function answerSummons({ module, memory, board, thread }: Summons): void {
  new Board(new WebAssembly.Instance(module, { env: { memory } }).exports, board).serve(thread);
}
