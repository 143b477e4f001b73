// The default rules' suggestions, after saving and opening, beside the five best sellers.
import { apriori, Rules } from "../dist/index.js";
import { bestSellers, hitRate, readShop, SUGGESTIONS, salesIn } from "../test/rules/hit-rates.js";
import { times } from "../test/support/random.js";
import { printHeader, printRow } from "./table.js";

type Item = string | number;

const FILES = [
  "retail.dat",
  "BMS2.dat",
  "BMS1.dat",
  "groceries.csv",
  "Market_Basket_Optimisation.csv",
];
const REGULAR_SALES = 20;

const saved = (baskets: Item[][]): string => JSON.stringify(apriori(baskets).rules);

function byRules(baskets: Item[][]): (basket: Item[]) => Item[] {
  const rules = Rules.fromJSON<Item>(saved(baskets));
  return (basket) => rules.recommend(basket, { top: SUGGESTIONS }).map(({ item }) => item);
}

export function recommending(): void {
  printHeader(
    "Baskets",
    "Hit rate",
    "Lowest and highest fifth",
    "Best sellers",
    `Items of ${REGULAR_SALES} sales with suggestions`,
    "Saved, MB",
    "One recommend, µs",
  );
  for (const file of FILES) {
    const baskets = readShop(file);
    const [ours, theirs] = [byRules, bestSellers].map((learn) =>
      times(5, (first) => hitRate(baskets, learn, first)),
    );
    const mean = (rates: number[]): number => rates.reduce((a, b) => a + b) / rates.length;
    const suggest = byRules(baskets);
    const regular = salesIn(baskets).filter(([, sales]) => sales >= REGULAR_SALES);
    const served = regular.filter(([item]) => suggest([item]).length > 0);
    const start = performance.now();
    for (const basket of baskets) suggest(basket);
    const microseconds = (1000 * (performance.now() - start)) / baskets.length;
    printRow(
      file.replace(/\.\w+$/, ""),
      mean(ours),
      `${Math.min(...ours).toFixed(3)}, ${Math.max(...ours).toFixed(3)}`,
      mean(theirs),
      `${served.length} of ${regular.length}`,
      saved(baskets).length / 1e6,
      microseconds,
    );
  }
}
