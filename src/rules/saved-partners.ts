import { refusal } from "../core/refusal.js";
import type { SavedFields } from "../core/saved.js";
import { isWhole } from "../core/whole-numbers.js";
import { isKey, type Key } from "../data/dictionary.js";
import { FORMULAS, isProbability } from "./measures.js";
import { Partners } from "./partners.js";

/** Each item's best partners, as they are saved. */
export interface PartnersJSON<Item> {
  items: Item[];
  /** The baskets that hold each item. */
  counts: number[];
  /** For each item, two numbers for each partner: its place in `items`, and the baskets with both. */
  pairs: number[][];
  /** With that measure, the p-value of each pair in turn. */
  fisher?: number[];
}

export function writePartners<Item extends Key>({
  keys,
  table: { rules, counts, fisher },
  starts,
}: Partners<Item>): PartnersJSON<Item> {
  const pairs = keys.map((_, record) => {
    const own: number[] = [];
    for (let rule = starts[record]; rule < starts[record + 1]; rule++)
      own.push(rules[3 * rule + 1], rules[3 * rule + 2]);
    return own;
  });
  return { items: [...keys], counts: [...counts], pairs, ...(fisher && { fisher: [...fisher] }) };
}

export function readPartners<Item extends Key>(
  saved: SavedFields,
  total: number,
  withFisher: boolean,
): Partners<Item> {
  const keys = saved.list<Item>("items", "strings or numbers", isKey);
  saved.read("items", "different items", () => new Set(keys).size === keys.length);
  const isCount = (count: unknown): boolean => isWhole(count, 1, total);
  const counts = Int32Array.from(saved.list<number>("counts", "counts", isCount, keys.length));
  const rules: number[] = [];
  saved.list<number[]>("pairs", "arrays", Array.isArray, keys.length).forEach((pairs, left) => {
    for (let at = 0; at < pairs.length; at += 2) {
      const [right, both] = [pairs[at], pairs[at + 1]];
      const place = (offset: number): string => `json.partners.pairs[${left}][${at + offset}]`;
      if (!isWhole(right, 0, keys.length - 1) || right === left)
        throw refusal(place(0), right, "the place of another item");
      if (
        !isWhole(both, 1, Math.min(counts[left], counts[right])) ||
        FORMULAS.lift(both, counts[left], counts[right], total) <= 1
      )
        throw refusal(
          place(1),
          both,
          "the count that toJSON wrote, in step with those of the items",
        );
      rules.push(left, right, both);
    }
  });
  const fisher = withFisher
    ? Float64Array.from(
        saved.list<number>("fisher", "probabilities", isProbability, rules.length / 3),
      )
    : undefined;
  return new Partners(keys, { rules: Int32Array.from(rules), counts, total, fisher });
}
