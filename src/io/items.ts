import { checkLimit } from "./messages.js";
import { tidy } from "./text.js";

/** Below what a Map can hold. */
export const MAX_DISTINCT = 16_000_000;

interface Spelling {
  readonly item: string;
  uses: number;
}

/** Makes one item of cells that differ only in their blanks, accents' encoding or letter case. */
export class ItemNames {
  readonly #spellings = new Map<string, Spelling>();

  /** The same string for each equal cell, so that baskets share it. */
  of(cell: string): string {
    let spelling = this.#spellings.get(cell);
    if (!spelling) {
      spelling = { item: tidy(cell), uses: 0 };
      checkLimit(this.#spellings.set(cell, spelling).size, MAX_DISTINCT, "different items");
    }
    spelling.uses++;
    return spelling.item;
  }

  /** Gives each word its most common letter case. In codes, such as b7 or A, the case counts. */
  unify(baskets: string[][], onNote?: (note: string) => void): string[][] {
    const words = [...this.#spellings.values()].filter(({ item }) => /^\D{2,}$/.test(item));
    const usual = new Map<string, string>();
    const renamed = new Map<string, string>();
    for (const { item } of words.sort((a, b) => b.uses - a.uses)) {
      const first = usual.get(item.toLowerCase());
      if (first === undefined) usual.set(item.toLowerCase(), item);
      else if (first !== item) renamed.set(item, first);
    }
    if (renamed.size === 0) return baskets;
    onNote?.("Items that differ only in their letter case count as one.");
    return baskets.map((basket) => basket.map((item) => renamed.get(item) ?? item));
  }
}
