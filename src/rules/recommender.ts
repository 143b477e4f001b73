import { type Measure, meritsBy, type RuleTable } from "./measures.js";
import { bestIndices } from "./ordering.js";
import type { Records } from "./search.js";

/** An item, the rule that recommends it, and that rule's merit. */
export interface Offer {
  readonly item: number;
  readonly rule: number;
  readonly merit: number;
}

/** A lower place is a better rule: by merit, then by lift, then by count. */
interface PlacedOffer extends Offer {
  readonly place: number;
}

/** An antecedent, or the start of one. */
interface Node {
  readonly children: Map<number, Node>;
  /** The best rule for each item, best first. */
  readonly offers: Map<number, PlacedOffer>;
}

function emptyNode(): Node {
  return { children: new Map(), offers: new Map() };
}

/** A trie of antecedents, so that a query touches only the rules that apply to its basket. */
export class Recommender {
  readonly #root = emptyNode();

  constructor({ parents, items }: Records, table: RuleTable, by: Measure) {
    const { rules } = table;
    const nodes = new Map<number, Node>([[-1, this.#root]]);
    const nodeOf = (record: number): Node => {
      let node = nodes.get(record);
      if (!node) {
        node = emptyNode();
        nodeOf(parents[record]).children.set(items[record], node);
        nodes.set(record, node);
      }
      return node;
    };
    const lifts = meritsBy("lift", table);
    const merits = meritsBy(by, table);
    const order = bestIndices(
      merits,
      lifts.length,
      (a, b) => lifts[b] - lifts[a] || rules[3 * b + 2] - rules[3 * a + 2],
    );
    order.forEach((rule, place) => {
      if (lifts[rule] <= 1) return;
      const { offers } = nodeOf(rules[3 * rule]);
      for (let r = rules[3 * rule + 1]; r >= 0; r = parents[r]) {
        if (!offers.has(items[r]))
          offers.set(items[r], { item: items[r], rule, merit: merits[rule], place });
      }
    });
  }

  /** The best offers for a basket, of items that are not `barred`. */
  offers(basket: Set<number>, barred: Set<number>, top: number): Offer[] {
    const best = new Map<number, PlacedOffer>();
    const pending = [this.#root];
    for (let node = pending.pop(); node; node = pending.pop()) {
      let taken = 0;
      let lastPlace = -1;
      for (const offer of node.offers.values()) {
        if (taken >= top && offer.place > lastPlace) break;
        if (basket.has(offer.item) || barred.has(offer.item)) continue;
        taken++;
        lastPlace = offer.place;
        const rival = best.get(offer.item);
        if (!rival || offer.place < rival.place) best.set(offer.item, offer);
      }
      const { children } = node;
      for (const item of children.size < basket.size ? children.keys() : basket) {
        const child = children.get(item);
        if (child && basket.has(item)) pending.push(child);
      }
    }
    return [...best.values()].sort((a, b) => a.place - b.place || a.item - b.item).slice(0, top);
  }
}
