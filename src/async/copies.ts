import type { NumberArray } from "../input/numbers.js";

/** A copy of the same type, in memory of its own. A Buffer's own `slice` would only be a view. */
export function copyOf(list: NumberArray): NumberArray {
  return new globalThis[list[Symbol.toStringTag]](list);
}
