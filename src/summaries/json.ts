import { QuernError } from "../index.js";
import { printable } from "./format.js";

export function jsonOf(value: unknown): string {
  try {
    // JSON leaves these controls as they are, and a terminal would obey them.
    return `${JSON.stringify(value).replace(/[\x7f-\x9f]/g, printable)}\n`;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new QuernError("LIMIT", "The result is too large for JSON. Use --out, or ask for less.");
  }
}
