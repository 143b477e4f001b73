import { type Dictionary, dictionaryOf, type Key } from "../data/dictionary.js";
import { FORMULAS, type Measure, meritsBy, type RuleTable } from "./measures.js";
import type { Offer } from "./recommender.js";

/** In the scratch of a query: a record that has no offer so far, and one that may get none. */
const OPEN = 0;
const BARRED = -1;

/**
 * Rules of one item on each side, which only `recommend` uses. They are many, and each item has few,
 * so a query reads those of its basket and needs no index.
 */
export class Partners<Item extends Key> {
  /** The item of each record. */
  readonly keys: Item[];
  /** Its rules are in the order of their left records. */
  readonly table: RuleTable;
  /** Where each record's rules start, and where the last one's end. */
  readonly starts: Int32Array;
  /** Scratch of a query: for each record, 1 + its place among the offers. */
  readonly #places: Int32Array;
  readonly #merits = new Map<Measure, Float64Array>();
  #dictionary: Dictionary<Item> | undefined;

  constructor(keys: Item[], table: RuleTable) {
    const starts = new Int32Array(keys.length + 1);
    for (let at = 0; at < table.rules.length; at += 3) starts[table.rules[at] + 1]++;
    for (let record = 0; record < keys.length; record++) starts[record + 1] += starts[record];
    this.keys = keys;
    this.table = table;
    this.starts = starts;
    this.#places = new Int32Array(keys.length);
  }

  itemsOf(record: number): Item[] {
    return [this.keys[record]];
  }

  /** The best offers for a basket, of items that are not `barred`, in the order of `Recommender`. */
  offers(basket: Key[], barred: Key[], by: Measure, top: number): Offer[] {
    const { starts, table } = this;
    const { rules, counts } = table;
    const places = this.#places;
    const merits = this.#merits.get(by) ?? meritsBy(by, table);
    this.#merits.set(by, merits);
    const lift = (at: number): number =>
      FORMULAS.lift(rules[at + 2], counts[rules[at]], counts[rules[at + 1]], table.total);
    const compare = (a: number, b: number): number =>
      merits[b] - merits[a] ||
      lift(3 * b) - lift(3 * a) ||
      rules[3 * b + 2] - rules[3 * a + 2] ||
      a - b;

    const held = this.#recordsOf(basket);
    const closed = held.concat(this.#recordsOf(barred));
    for (const record of closed) places[record] = BARRED;
    const best: number[] = [];
    for (const record of held) {
      for (let rule = starts[record]; rule < starts[record + 1]; rule++) {
        const place = places[rules[3 * rule + 1]];
        if (place === OPEN) places[rules[3 * rule + 1]] = best.push(rule);
        else if (place !== BARRED && compare(rule, best[place - 1]) < 0) best[place - 1] = rule;
      }
    }
    for (const record of closed) places[record] = OPEN;
    for (const rule of best) places[rules[3 * rule + 1]] = OPEN;
    return best
      .sort(compare)
      .slice(0, top)
      .map((rule) => ({ item: rules[3 * rule + 1], rule, merit: merits[rule] }));
  }

  #recordsOf(items: Key[]): number[] {
    this.#dictionary ??= dictionaryOf(this.keys);
    const dictionary = this.#dictionary;
    return items.map((item) => dictionary.find(item)).filter((record) => record >= 0);
  }
}
