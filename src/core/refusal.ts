import { QuernError, type QuernErrorCode } from "./error.js";
import { timeOf } from "./shapes.js";
import { atPath, say, type Words } from "./words.js";

const MAX_QUOTED_LENGTH = 60;

/** A user's value as a message shows it: short, and with control characters escaped. */
export function describe(value: unknown): string {
  if (typeof value === "string") {
    const cut = value.length > MAX_QUOTED_LENGTH ? `${value.slice(0, MAX_QUOTED_LENGTH)}…` : value;
    return JSON.stringify(cut).replace(
      /\p{Cc}/gu,
      (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
  }
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `an array of ${countOf(value.length, "value")}`;
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (kind === "Date") return Number.isFinite(timeOf(value)) ? "a Date" : "an invalid Date";
  return kind === "Object" ? "an object" : `an object (${kind})`;
}

/** `grouped(1200)` is "1,200". Intl would take longer to start than most analyses. */
export const grouped = (count: number): string => `${count}`.replace(/\B(?=(\d{3})+$)/g, ",");

/** `countOf(1200, "row")` is "1,200 rows". */
export function countOf(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function badInput(message: Words): QuernError {
  return new QuernError("INVALID_INPUT", message);
}

export function badOption(message: Words): QuernError {
  return new QuernError("INVALID_OPTION", message);
}

/** The error for a wrong value: where it is, what it is, and what belongs there. */
export function refusal(
  place: Words,
  value: unknown,
  expected: Words,
  code: QuernErrorCode = "INVALID_INPUT",
): QuernError {
  return new QuernError(code, say`${atPath(place)} is ${describe(value)}; expected ${expected}.`);
}

/** Refuses an input that is past a stated limit, before any work is spent on it. */
export function checkSize(place: Words, size: number, noun: string, limit: number): void {
  if (size <= limit) return;
  throw new QuernError(
    "LIMIT",
    say`${atPath(place)} has ${countOf(size, noun)}; the limit is ${countOf(limit, noun)}. Use fewer.`,
  );
}

const LISTED_NAMES = 12;

export function listNames(names: readonly string[]): string {
  const listed = names.slice(0, LISTED_NAMES).map(describe).join(", ");
  return names.length > LISTED_NAMES ? `${listed} and ${names.length - LISTED_NAMES} more` : listed;
}
