import { say } from "../core/words.js";
import { QuernError } from "../index.js";
import { printable } from "./format.js";
import { flag } from "./wording.js";

export function jsonOf(value: unknown): string {
  try {
    // JSON leaves these controls as they are, and a terminal would obey them.
    return `${JSON.stringify(value).replace(/[\x7f-\x9f]/g, printable)}\n`;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new QuernError(
      "LIMIT",
      say`The result is too large for JSON. Use ${flag("out")}, or ask for less.`,
    );
  }
}
