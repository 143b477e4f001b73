// Copies of the caller's typed arrays. Fresh memory takes several times as long to fill as used
// memory, so the buffers that the last call's worker gave back serve the next call, if it comes soon.
import type { NumberArray } from "../data/numbers.js";
import { whenIdle } from "../runtime/threads/platform.js";

let spares: ArrayBuffer[] = [];
let stopTimer: (() => void) | undefined;

export function keepSpares(buffers: ArrayBuffer[]): void {
  spares = buffers;
  stopTimer?.();
  stopTimer = whenIdle(() => {
    spares = [];
  });
}

/** A copy of the same type, in memory of its own. A Buffer's own `slice` would only be a view. */
export function copyOf(list: NumberArray): NumberArray {
  const Type = globalThis[list[Symbol.toStringTag]];
  const bytes = list.byteLength;
  const at = spares.findIndex(({ byteLength }) => byteLength >= bytes && byteLength <= 2 * bytes);
  if (at < 0) return new Type(list);
  const copy = new Type(spares.splice(at, 1)[0], 0, list.length);
  copy.set(list);
  return copy;
}
