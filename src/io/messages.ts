import { QuernError } from "../core/error.js";
import { badInput, describe, grouped } from "../core/refusal.js";
import { atLine, placed, say, type Words } from "../core/words.js";

/** The line of a place in a text, from 1. It counts, so it is slow far down. */
export function lineAt(text: string, place: number): number {
  let line = 1;
  for (let at = 0; at < place; at++) {
    if (text[at] === "\n" || (text[at] === "\r" && text[at + 1] !== "\n")) line++;
  }
  return line;
}

export function placeInFile(line: number, column?: string): Words {
  return column === undefined
    ? atLine(line)
    : placed(`Line ${line}, column ${describe(column)}`, { line, column });
}

export function badCell(line: number, column: string, cell: string, expected: Words): QuernError {
  const found = cell === "" ? "empty" : describe(cell);
  return badInput(say`${placeInFile(line, column)} is ${found}; expected ${expected}.`);
}

/** Refuses a size past a stated limit. */
export function checkLimit(size: number, limit: number, unit: string): void {
  if (size <= limit) return;
  const most = grouped(limit);
  throw new QuernError("LIMIT", `The file has more than ${most} ${unit}, which is the limit.`);
}
