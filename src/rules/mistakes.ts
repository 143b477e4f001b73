// Input that could be mined as it is, but is all but surely not what was meant.
import { badInput, badOption, describe } from "../core/refusal.js";
import { argument, optionFirst, say } from "../core/words.js";
import type { Ids, Key } from "../data/dictionary.js";

/** What to do with rows that mark each item with `yes` or its opposite. */
export const oneHotRemedy = (yes: Key | boolean): string =>
  `Pass the names of each row's items: rows.map((row) => names.filter((_, i) => row[i] === ${describe(yes)}))`;

/** Refuses rows of one length that hold only 0 and 1, unless each could be a set of the two. */
export function checkNotOneHot(entries: Ids, total: number, items: Key[]): void {
  if (items.length > 2 || !items.every((item) => /^[01]$/.test(String(item)))) return;
  const width = entries.length / total - 1;
  if (!(width >= 2) || !entries.every((id, at) => id < 0 === (at % (width + 1) === width))) return;
  if (width === 2 && entries.every((id, at) => id !== entries[at + 1])) return;
  throw badInput(
    say`${argument("baskets")} is a table of 0 and 1, which would be mined as the items 0 and 1. ${oneHotRemedy(typeof items[0] === "string" ? "1" : 1)}.`,
  );
}

const loosely = (item: Key): string => String(item).normalize("NFC").toLowerCase();

/** Refuses an option's item that no basket holds, if one that it leaves out differs only in case or type. */
export function checkSpelling(name: string, listed: Set<Key>, items: Key[]): void {
  const unknown = new Set(listed);
  for (const item of items) unknown.delete(item);
  if (unknown.size === 0) return;
  const spellings = new Map(Array.from(unknown, (item) => [loosely(item), item]));
  for (const item of items) if (listed.has(item)) spellings.delete(loosely(item));
  const meant = items.find((item) => spellings.has(loosely(item)));
  if (meant === undefined) return;
  const kind = typeof meant === "number" ? "the number " : "";
  throw badOption(
    say`${optionFirst(name)} has ${describe(spellings.get(loosely(meant)))}, which no basket holds. Did you mean ${kind}${describe(meant)}?`,
  );
}
