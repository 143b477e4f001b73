import { checkLimit } from "../messages.js";
import type { BasketOptions } from "../options.js";
import type { Grid } from "../scan/grid.js";
import { fold, tidy } from "../scan/text.js";
import { isSheetError } from "../values/cell-kind.js";
import { NO_ITEMS } from "./lists.js";

/** Below what a Map can hold, and what the heap of a default Node does. */
export const MAX_DISTINCT = 16_000_000;

/** How R, pandas, databases and people write no value. Other letter cases may be products. */
const PADDING = /^(NA|N\/A|n\/a|NaN|nan|NULL|null|[-–—])$/;

/** Unlike a code such as b7 or A, whose letter case counts. */
export const isWord = (text: string): boolean => /^\D{2,}$/.test(text);

/** A typed line may end in a period. */
const keyOf = (word: string): string => fold(word).replace(/[.。]$/, "");

/** Makes one item of cells that differ only in their blanks, accents' encoding or letter case. */
export class ItemNames {
  readonly #items = new Map<string, string>();
  readonly #isExact: boolean;

  constructor({ exactItems = false, missingValues = [] }: BasketOptions) {
    this.#isExact = exactItems;
    for (const marker of [NO_ITEMS, ...missingValues]) this.pad(`${marker}`);
  }

  pad(cell: string): void {
    this.#items.set(cell, "");
  }

  /** The same string for each equal cell, so that baskets share it; "" for padding. */
  of(cell: string): string {
    let item = this.#items.get(cell);
    if (item === undefined) {
      item = this.#isExact ? cell : PADDING.test(cell) || isSheetError(cell) ? "" : tidy(cell);
      checkLimit(this.#items.set(cell, item).size, MAX_DISTINCT, "different items");
    }
    return item;
  }

  /** The items so far. */
  list(): string[] {
    return [...this.#items.values()].filter((item) => item !== "");
  }

  /** Gives each word its most common spelling. In `column=value` it is the value that counts. */
  unify(baskets: string[][], grid: Grid, items = this.list()): string[][] {
    const words = new Set(
      this.#isExact ? [] : items.filter((item) => isWord(item.slice(item.indexOf("=") + 1))),
    );
    if (new Set(Array.from(words, keyOf)).size === words.size) return baskets;
    const uses = new Map(Array.from(words, (word) => [word, word === keyOf(word) ? 0.5 : 0]));
    for (const basket of baskets)
      for (const item of basket) if (words.has(item)) uses.set(item, (uses.get(item) ?? 0) + 1);
    const usual = new Map(
      [...uses]
        .reverse()
        .sort((a, b) => a[1] - b[1])
        .map(([word]) => [keyOf(word), word]),
    );
    const renamed = new Map(Array.from(words, (word) => [word, usual.get(keyOf(word))]));
    grid.note(0, "Items that differ only in their letter case or a final period count as one.");
    return baskets.map((basket) => basket.map((item) => renamed.get(item) ?? item));
  }
}
