import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Draws from [0, 1). */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  let generator: ReturnType<typeof xoroshiro128plus> | undefined;
  return () => {
    if (!generator) {
      generator = xoroshiro128plus(seed);
      generator.jump(); // without it, small seeds all start with nearly the same draws
    }
    return uniformFloat64(generator);
  };
}

/** `count` different rows out of `rows`, or all if there are no more, in ascending order, by Floyd's method. */
export function drawRows(count: number, rows: number, random: Random): Int32Array {
  const drawn = new Set<number>();
  for (let last = Math.max(0, rows - count); last < rows; last++) {
    const row = Math.floor(random() * (last + 1));
    drawn.add(drawn.has(row) ? last : row);
  }
  return Int32Array.from(drawn).sort();
}
