import { QuernError } from "../core/error.js";
import { checkSize, describe, listNames, refusal } from "../core/refusal.js";
import { isList, timeOf } from "../core/shapes.js";
import { isNumberArray, MAX_VALUES, notANumber } from "./numbers.js";

/** Numbers that are read a window at a time, so that they are never copied whole. */
export interface Column {
  readonly name: string;
  readonly list: ArrayLike<unknown>;
  /** The field to read, if the list holds records. */
  readonly key: string | undefined;
  /** Whether a Date is a value, in milliseconds. */
  readonly dates: boolean;
}

export function columnOf(name: string, list: unknown, dates = false, key?: string): Column {
  // A longer array is all but surely holes, which would take minutes to pass over.
  if (Array.isArray(list)) checkSize(name, list.length, "value", MAX_VALUES);
  if (isList(list)) return { name, list, key, dates };
  throw refusal(
    name,
    list,
    key === undefined ? "an array or typed array of numbers" : "an array of records",
  );
}

/** Refuses a name that no record has, which would otherwise pass for missing values. */
export function checkColumnExists(records: ArrayLike<unknown>, key: string): void {
  if (records.length === 0 || Array.prototype.some.call(records, (record) => key in Object(record)))
    return;
  const columns = listNames(Object.keys(Object(records[0])));
  throw new QuernError(
    "INVALID_OPTION",
    `No record has the column ${describe(key)}. The first has ${columns || "none"}.`,
  );
}

export function placeIn({ name, key }: Column, index: number): string {
  return key === undefined ? `${name}[${index}]` : `${name}: row ${index}, column ${describe(key)}`;
}

/** The value as the user gave it. */
export function valueIn({ name, list, key }: Column, index: number): unknown {
  const element = list[index];
  if (key === undefined) return element;
  if (typeof element === "object" && element !== null)
    return (element as Record<string, unknown>)[key];
  throw refusal(`${name}: row ${index}`, element, "a record");
}

/** A value as a double, which is NaN if it is missing. A value of the wrong type is refused. */
export function numberIn(column: Column, index: number): number {
  const value = valueIn(column, index);
  if (typeof value === "number") return value;
  if (value === null || value === undefined) return Number.NaN;
  const time = column.dates ? timeOf(value) : undefined;
  if (time !== undefined) return time;
  throw column.dates && typeof value === "string"
    ? refusal(
        placeIn(column, index),
        value,
        "a finite number or a Date. Convert it with Number() or new Date()",
      )
    : notANumber(placeIn(column, index), value);
}

/** Copies `count` values from `from` on into `out`, starting at `at`. */
export function copyColumn(
  column: Column,
  from: number,
  count: number,
  out: Float64Array,
  at: number,
): void {
  const { list, key } = column;
  if (key === undefined && isNumberArray(list)) {
    out.set(count === list.length ? list : list.subarray(from, from + count), at);
    return;
  }
  if (key === undefined && Array.isArray(list) && holdsNumbers(list, from, from + count)) {
    out.set(count === list.length ? list : list.slice(from, from + count), at);
    return;
  }
  for (let i = 0; i < count; i++) out[at + i] = numberIn(column, from + i);
}

/** Checking and then copying natively takes half the time of one loop that does both. */
function holdsNumbers(list: unknown[], from: number, to: number): list is number[] {
  let i = from;
  // Four at a time, as the loop costs more than the tests.
  for (; i + 4 <= to; i += 4) {
    if (typeof list[i] !== "number" || typeof list[i + 1] !== "number") return false;
    if (typeof list[i + 2] !== "number" || typeof list[i + 3] !== "number") return false;
  }
  for (; i < to; i++) if (typeof list[i] !== "number") return false;
  return true;
}
