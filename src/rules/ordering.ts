/** The indices of the `top` greatest keys, greatest first. `breakTie` orders equal keys. */
export function bestIndices(
  keys: Float64Array,
  top: number,
  breakTie: (a: number, b: number) => number,
): Int32Array {
  const floor = top < keys.length ? nthGreatest(keys, top) : Number.NEGATIVE_INFINITY;
  const contenders: number[] = [];
  for (let i = 0; i < keys.length; i++) if (keys[i] >= floor) contenders.push(i);
  contenders.sort((a, b) => (keys[a] === keys[b] ? breakTie(a, b) : keys[b] - keys[a]));
  return Int32Array.from(contenders.slice(0, top));
}

/** Keeps the greatest keys so far in a buffer of twice that size, so most keys cost one test. */
function nthGreatest(keys: Float64Array, n: number): number {
  const buffer = new Float64Array(Math.min(2 * n, keys.length)).fill(Number.NEGATIVE_INFINITY);
  const room = buffer.length - n;
  let floor = Number.NEGATIVE_INFINITY;
  let size = 0;
  for (let i = 0; i < keys.length; i++) {
    if (keys[i] <= floor) continue;
    buffer[size++] = keys[i];
    if (size < room) continue;
    floor = buffer.sort()[room];
    size = 0;
  }
  return buffer.sort()[room];
}
