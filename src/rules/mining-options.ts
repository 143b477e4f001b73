import { QuernError } from "../core/error.js";
import { type Checked, finiteNumber, optional, wholeNumber, withDefault } from "../core/options.js";
import { option, optionFirst, say } from "../core/words.js";
import type { Key } from "../data/dictionary.js";
import { flattenBaskets, flattenCoded, type Items, itemSet } from "./baskets.js";
import { checkSpelling } from "./mistakes.js";
import { LEFT, leastPassing, type MiningJob, RIGHT, UNBOUNDED } from "./search.js";
import { basketsOfTable, tableChecks } from "./table-baskets.js";

/** With neither `minSupport` nor `minCount`, the count is chosen to leave about 1,000 itemsets. */
export interface MiningOptions<Item> {
  /**
   * The least share of the baskets, in (0, 1]. It holds as written: `count / total >= minSupport`.
   */
  minSupport?: number;
  /**
   * The least number of baskets. With neither this nor `minSupport`, it is the highest count that
   * leaves about 1,000 itemsets, and never below 2.
   */
  minCount?: number;
  /** The fewest items in an itemset, or in a whole rule; 1 by default. */
  minLength?: number;
  /** The most items in an itemset, or in a whole rule. */
  maxLength?: number;
  /** Keep only this many, the best first. */
  top?: number;
  /** Items to leave out, such as a placeholder or a carrier bag. */
  ignore?: Items<Item>;
  /** More itemsets or rules than this is a LIMIT error; 10,000,000 by default. */
  limit?: number;
}

const DEFAULT_LIMIT = 10_000_000;
const MAX_LIMIT = 100_000_000;

/** Spelling out a set takes a stack frame for each of its items. */
const MAX_MIN_LENGTH = 1000;

export function miningChecks() {
  return {
    ...tableChecks(),
    minSupport: optional(
      finiteNumber(
        say`a fraction above 0, up to 1. For a count use ${option("minCount")}`,
        (s) => s > 0 && s <= 1,
      ),
    ),
    minCount: optional(wholeNumber(1)),
    minLength: withDefault(1, wholeNumber(1, MAX_MIN_LENGTH)),
    maxLength: withDefault(UNBOUNDED, wholeNumber(1)),
    top: optional(wholeNumber(1)),
    ignore: itemSet(),
    limit: withDefault(DEFAULT_LIMIT, wholeNumber(1, MAX_LIMIT)),
  };
}

type Options = Checked<ReturnType<typeof miningChecks>> & {
  antecedent?: Set<Key>;
  consequent?: Set<Key>;
};

/** Checks the options against each other and flattens the baskets. */
export function prepareMining<Item extends Key>(
  baskets: unknown,
  options: Options,
): { job: MiningJob; keys: Item[] } {
  const { minSupport, minLength, maxLength, ignore, antecedent, consequent, limit } = options;
  if (minSupport !== undefined && options.minCount !== undefined) {
    throw new QuernError(
      "INVALID_OPTION",
      say`${option("minSupport", "Options minSupport")} and ${option("minCount")} are both given; expected one.`,
    );
  }
  if (minLength > maxLength) {
    throw new QuernError(
      "INVALID_OPTION",
      say`${optionFirst("minLength")} is ${minLength}; expected at most ${option("maxLength")}, which is ${maxLength}.`,
    );
  }
  const coded = basketsOfTable(baskets, options);
  const { entries, marks, total, items } = coded
    ? flattenCoded<Item>(coded)
    : flattenBaskets<Item>(baskets);
  for (const name of ["antecedent", "consequent", "ignore"] as const)
    if (options[name]) checkSpelling(name, options[name], items);
  const sides = new Int32Array(items.length).fill(LEFT | RIGHT);
  if (ignore || antecedent || consequent) {
    items.forEach((item, id) => {
      if (ignore?.has(item)) sides[id] = 0;
      if (antecedent?.has(item) === false) sides[id] &= ~LEFT;
      if (consequent?.has(item) === false) sides[id] &= ~RIGHT;
    });
  }
  // The threshold holds as written: in doubles 0.07 · 100 is above 7, though 7 / 100 is 0.07.
  const minCount =
    minSupport === undefined
      ? options.minCount
      : leastPassing(1, total, (count) => count / total >= minSupport);
  return {
    job: {
      entries,
      marks,
      total,
      sides,
      kind: "all",
      minCount,
      minLength,
      maxLength: Math.min(maxLength, UNBOUNDED),
      limit,
    },
    keys: items,
  };
}
