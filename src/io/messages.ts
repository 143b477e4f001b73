import { QuernError } from "../index.js";

const MAX_QUOTED_LENGTH = 60;
const MAX_LISTED = 20;

/** A file's text as a message shows it: short, and with control characters escaped. */
export function quote(text: string, most = MAX_QUOTED_LENGTH): string {
  const short = text.length > most ? `${text.slice(0, most)}…` : text;
  return JSON.stringify(short).replace(/\p{Cc}/gu, "\ufffd");
}

export function quoteAll(names: readonly string[]): string {
  return (
    names
      .slice(0, MAX_LISTED)
      .map((name) => quote(name))
      .join(", ") + (names.length > MAX_LISTED ? ", …" : "")
  );
}

export function badInput(message: string): QuernError {
  return new QuernError("INVALID_INPUT", message);
}

export function badCell(line: number, column: string, cell: string, expected: string): QuernError {
  const found = cell === "" ? "empty" : quote(cell);
  return badInput(`Line ${line}, column ${quote(column)} is ${found}; expected ${expected}.`);
}

/** Refuses a size past a stated limit. */
export function checkLimit(size: number, limit: number, unit: string): void {
  if (size <= limit) return;
  const most = limit.toLocaleString("en-US");
  throw new QuernError("LIMIT", `The file has more than ${most} ${unit}, which is the limit.`);
}
