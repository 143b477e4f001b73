// The program of a helper thread. The build bundles it into a string.
import { parentPort } from "node:worker_threads";
import { link } from "./binary.js";
import { Board } from "./board.js";

/** Calls a helper to the board of one call. */
export interface Summons {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly board: SharedArrayBuffer;
  readonly thread: number;
}

parentPort?.on("message", ({ module, memory, board, thread }: Summons) => {
  new Board(link(module, memory), board).serve(thread);
});
