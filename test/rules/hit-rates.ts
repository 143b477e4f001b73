// How often five suggestions hold an item that was hidden from a basket that they were not made from.
import { dataCells, dataNumbers } from "../support/data.js";
import { draws } from "../support/random.js";

type Item = string | number;
type Suggest = (basket: Item[]) => Item[];

export const SUGGESTIONS = 5;

export function readShop(file: string): Item[][] {
  return (file.endsWith(".csv") ? dataCells : dataNumbers)(`baskets/${file}`);
}

/** The items, the best sellers first, each with its number of baskets. */
export function salesIn(baskets: Item[][]): [Item, number][] {
  const sales = new Map<Item, number>();
  for (const basket of baskets)
    for (const item of new Set(basket)) sales.set(item, (sales.get(item) ?? 0) + 1);
  return [...sales].sort((a, b) => b[1] - a[1]);
}

export function bestSellers(baskets: Item[][]): Suggest {
  const items = salesIn(baskets).map(([item]) => item);
  return (basket) =>
    items
      .slice(0, basket.length + SUGGESTIONS)
      .filter((item) => !basket.includes(item))
      .slice(0, SUGGESTIONS);
}

/** Hides a random item of every fifth basket from the `first` on, and learns from the other baskets. */
export function hitRate(
  baskets: Item[][],
  learn: (baskets: Item[][]) => Suggest,
  first = 0,
): number {
  const { pick } = draws(1);
  const suggest = learn(baskets.filter((_, i) => i % 5 !== first));
  const tested = baskets.filter((basket, i) => i % 5 === first && basket.length > 1);
  const hits = tested.filter((basket) => {
    const hidden = pick(basket);
    return suggest(basket.filter((item) => item !== hidden)).includes(hidden);
  });
  return hits.length / tested.length;
}
