import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { CANDIDATES } from "./gaps.js";
import type { Lloyd } from "./lloyd.js";

/** Draws from [0, 1). */
export type Random = () => number;

export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  generator.jump(); // without it, small seeds all start with nearly the same draws
  return () => uniformFloat64(generator);
}

/** Greedy k-means++: each centre is the best of a few rows, drawn in proportion to their gaps. */
export function seedCenters(lloyd: Lloyd, rows: number, random: Random): void {
  const { gaps, k } = lloyd;
  const trials = Math.min(CANDIDATES, 2 + Math.floor(Math.LN2 * (31 - Math.clz32(k)))); // 2 + ln k
  gaps.reset();
  lloyd.placeCenter(0, Math.floor(random() * rows));
  for (let cluster = 1; cluster < k; cluster++) {
    gaps.checkRoom(k);
    const candidates: number[] = [];
    while (candidates.length < trials) candidates.push(gaps.draw(random()));
    lloyd.placeCenter(cluster, gaps.bestOf(candidates));
  }
}
