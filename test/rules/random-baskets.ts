import { randomBaskets as anyBaskets } from "../support/baskets.js";

/** Baskets of only the items 0 and 1 get no repeats here, as those could make a one-hot table. */
export function randomBaskets(random) {
  const drawn = anyBaskets(random);
  if (drawn.baskets.flat().some((item) => item > 1)) return drawn;
  return { ...drawn, baskets: drawn.baskets.map((basket) => [...new Set(basket)]) };
}
