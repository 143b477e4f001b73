import { QuernError } from "../../core/error.js";
import { checkSize, describe, listNames, refusal } from "../../core/refusal.js";
import { atPath, say } from "../../core/words.js";

/** The most items in one comparison. */
export const MAX_ITEMS = 1000;

export function readName(place: string, name: unknown): string {
  if (typeof name !== "string" || name === "") throw refusal(place, name, "a name");
  return name;
}

/** Reads a list of different names. */
export function readNames(place: string, list: unknown): string[] {
  if (!Array.isArray(list)) throw refusal(place, list, "an array of names");
  checkSize(place, list.length, "item", MAX_ITEMS);
  const names = new Set<string>();
  for (let i = 0; i < list.length; i++) {
    if (names.has(readName(`${place}[${i}]`, list[i]))) {
      throw new QuernError(
        "INVALID_INPUT",
        say`${atPath(place)} names ${describe(list[i])} twice. Rename or remove one.`,
      );
    }
    names.add(list[i]);
  }
  return [...names];
}

/** Finds names in a list, and refuses the ones that are not there. */
export function finderOf(names: readonly string[]): (place: string, name: unknown) => number {
  const indices = new Map<unknown, number>(names.map((name, index) => [name, index]));
  return (place, name) => {
    const index = indices.get(name);
    if (index === undefined) {
      throw new QuernError(
        "INVALID_INPUT",
        say`${atPath(place)} names ${describe(name)}; expected one of ${listNames(names)}.`,
      );
    }
    return index;
  };
}

/** The index in `expected` of each of some different names, which must be all of those. */
export function matchNames(
  place: string,
  names: readonly string[],
  expected: readonly string[],
): number[] {
  const find = finderOf(expected);
  const indices = names.map((name) => find(place, name));
  if (names.length === expected.length) return indices;
  const absent = expected.filter((name) => !names.includes(name));
  throw new QuernError(
    "INVALID_INPUT",
    say`${atPath(place)} leaves out ${listNames(absent)}; expected every item once.`,
  );
}
