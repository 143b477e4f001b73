import { checkLimit } from "../messages.js";
import { fold, tidy } from "../scan/text.js";

/** Below what a Map can hold. */
export const MAX_DISTINCT = 16_000_000;

/** How R, pandas, databases, spreadsheets and people write no value. Other letter cases may be products. */
const PADDING = /^(NA|N\/A|n\/a|NaN|nan|NULL|null|#N\/A|[-–—])$/;

/** Unlike a code such as b7 or A, whose letter case counts. */
export function isWord(text: string): boolean {
  return /^\D{2,}$/.test(text);
}

/** A typed line may end in a period. */
const keyOf = (word: string): string => fold(word).replace(/[.。]$/, "");

interface Spelling {
  readonly item: string;
  uses: number;
}

/** Makes one item of cells that differ only in their blanks, accents' encoding or letter case. */
export class ItemNames {
  readonly #spellings = new Map<string, Spelling>();

  /** The same string for each equal cell, so that baskets share it; "" for padding. */
  of(cell: string): string {
    let spelling = this.#spellings.get(cell);
    if (!spelling) {
      spelling = { item: PADDING.test(cell) ? "" : tidy(cell), uses: 0 };
      checkLimit(this.#spellings.set(cell, spelling).size, MAX_DISTINCT, "different items");
    }
    spelling.uses++;
    return spelling.item;
  }

  /** The items so far. */
  list(): string[] {
    return Array.from(this.#spellings.values(), ({ item }) => item).filter((item) => item !== "");
  }

  /** Gives each word its most common spelling. */
  unify(baskets: string[][], onNote?: (note: string) => void): string[][] {
    const words = [...this.#spellings.values()].filter(({ item }) => isWord(item));
    const isPlain = ({ item }: Spelling): number => Number(item === keyOf(item));
    const usual = new Map<string, string>();
    const renamed = new Map<string, string>();
    for (const { item } of words.sort((a, b) => b.uses - a.uses || isPlain(b) - isPlain(a))) {
      const first = usual.get(keyOf(item));
      if (first === undefined) usual.set(keyOf(item), item);
      else if (first !== item) renamed.set(item, first);
    }
    if (renamed.size === 0) return baskets;
    onNote?.("Items that differ only in their letter case or a final period count as one.");
    return baskets.map((basket) => basket.map((item) => renamed.get(item) ?? item));
  }
}
