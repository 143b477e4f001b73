// 64-bit integers, read as pairs of words, which is tens of times as fast as by BigInt.
import type { NumberArray } from "./numbers.js";

const WORD = 0x1_0000_0000;

/** A double holds every integer whose upper word is smaller than this. */
const EXACT_UPPER = 1 << 21;

export function isLongArray(list: ArrayLike<unknown>): list is BigInt64Array | BigUint64Array {
  return ArrayBuffer.isView(list) && typeof list[0] === "bigint";
}

/**
 * Writes value `i` to `out[i + shift]`, and gives false if one may not be exact. Times have a divisor. They
 * always succeed, and are exact where the quotient is whole.
 */
export function copyLongs(
  longs: BigInt64Array | BigUint64Array,
  from: number,
  to: number,
  divisor: number | undefined,
  out: NumberArray,
  shift: number,
): boolean {
  const words = new Int32Array(longs.buffer, longs.byteOffset, 2 * to);
  if (divisor !== undefined && divisor !== 1) {
    const [whole, rest] = [Math.floor(WORD / divisor), WORD % divisor];
    for (let i = from; i < to; i++) {
      const upper = words[2 * i + 1];
      out[i + shift] = upper * whole + (upper * rest + (words[2 * i] >>> 0)) / divisor;
    }
    return true;
  }
  const least = longs[Symbol.toStringTag] === "BigInt64Array" ? -EXACT_UPPER : 0;
  let exact = true;
  for (let i = from; i < to; i++) {
    const upper = words[2 * i + 1];
    if (upper < least || upper >= EXACT_UPPER) exact = false;
    out[i + shift] = upper * WORD + (words[2 * i] >>> 0);
  }
  return exact || divisor !== undefined;
}
