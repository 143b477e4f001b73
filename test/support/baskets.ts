import { countAll } from "../references/rules.js";
import { times } from "./random.js";

const nameOf = (found) =>
  found.items ? String(found.items) : `${found.antecedent} → ${found.consequent}`;

/** Itemsets or rules in an order that does not depend on the miner. */
export const byName = (list) => [...list].sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));

export const namesOf = (list) => byName(list).map(nameOf);

export const repeated = (count, basket) => times(count, () => basket);

/** Dense, sparse or mixed baskets, with repeats and with items that always go together. */
export function randomBaskets({ below, pick, uniform, shuffled }) {
  const items = 1 + below(8);
  const chances = times(items, () => pick([0.03, 0.15, 0.5, 0.9, 1]));
  const twins = below(2);
  const filled = times(pick([1, 3, 12, 40, 130]), () => {
    const basket = [...chances.keys()].filter((item) => uniform() < chances[item]);
    // Repeats of only the items 0 and 1 could make a one-hot table, which is refused.
    if (twins && basket.includes(0) && (items > 2 || !basket.includes(items - 1)))
      basket.push(items - 1);
    return shuffled(basket);
  });
  const baskets = shuffled([...filled, ...repeated(pick([0, 0, 400]), [])]);
  const someItems = () => times(items + 1, (item) => item).filter(() => below(3));
  return { baskets, counts: countAll(baskets, items), someItems };
}

export const maybe = ({ below }, value) => (below(3) === 0 ? value : undefined);
