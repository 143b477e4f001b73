import { splitNames } from "./flags.js";

type Item = string | number;

const keyOf = (item: Item): string => String(item).normalize("NFC").toLowerCase();

/** Finds items by name, in any letter case unless `isExact`. It lists them on first use. */
export class ItemFinder<Own extends Item> {
  readonly #groups: () => Iterable<Own[]>;
  readonly #isExact: boolean;
  #items: { exact: Map<string, Own>; loose: Map<string, Own> } | undefined;

  constructor(groups: () => Iterable<Own[]>, isExact = false) {
    this.#isExact = isExact;
    this.#groups = groups;
  }

  find(name: string): Own | undefined {
    if (!this.#items) {
      const distinct = new Set<Own>();
      for (const group of this.#groups()) for (const item of group) distinct.add(item);
      const by = (key: (item: Own) => string) =>
        new Map(Array.from(distinct, (item) => [key(item), item]));
      this.#items = { exact: by(String), loose: this.#isExact ? new Map() : by(keyOf) };
    }
    return this.#items.exact.get(name) ?? this.#items.loose.get(keyOf(name));
  }

  /** The items that the values of a flag name. `onUnknown` gets any other name, in quotes. */
  known(values: string[], onUnknown: (name: string) => void): Own[] {
    return splitNames(values, (text) => this.find(text) !== undefined).flatMap((name) => {
      const item = this.find(name);
      if (item === undefined) onUnknown(JSON.stringify(name));
      return item === undefined ? [] : [item];
    });
  }
}
