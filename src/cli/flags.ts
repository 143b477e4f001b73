// Reads the values of flags. Their ranges are left to the library, which knows them.
import { InvalidArgumentError, Option } from "commander";
import { splitNames } from "../summaries/answers/flags.js";

export function toNumber(text: string): number {
  if (text.trim() !== "" && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError("Expected a number.");
}

export function toCount(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a whole number.");
}

/** Also takes a percentage, such as 5%. */
export function toFraction(text: string): number {
  return toNumber(text.replace(/%$/, "e-2"));
}

export function toCountOrAuto(text: string): number | "auto" {
  return text === "auto" ? text : toCount(text);
}

/** For a flag that may be repeated. */
export function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** For values such as "-99.99,NA". The comma of -99,99 is a decimal mark. */
export function collectMarkers(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...splitNames([text], () => /^-?9+,9+$/.test(text)).filter(Boolean)];
}

/** The values are keys, so that the compiler holds them to all of the library's, and no others. */
export function choice<Value extends string | undefined>(
  flags: string,
  description: string,
  values: Record<NonNullable<Value>, true>,
): Option {
  return new Option(flags, description).choices(Object.keys(values));
}
