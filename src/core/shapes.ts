/** A value that may be missing. */
export type Maybe<Value> = Value | null | undefined;

/** An array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** Like `every`, but a hole is tested too, so that a huge sparse array fails at once. */
export function everyPlace(
  list: readonly unknown[],
  test: (value: unknown, index: number) => boolean,
): boolean {
  return list.findIndex((value, index) => !test(value, index)) < 0;
}

/** An object that is read by its keys: no list, Map, Set, Date or promise. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** A Date's milliseconds, whichever realm it comes from; undefined for anything else. */
export function timeOf(value: unknown): number | undefined {
  if (typeof value !== "object") return undefined;
  try {
    return value instanceof Date ? value.getTime() : Date.prototype.getTime.call(value);
  } catch {
    return undefined;
  }
}

/** An object that `for … of` can walk. A string is not one. */
export function isCollection(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && typeof (value as [])?.[Symbol.iterator] === "function";
}
