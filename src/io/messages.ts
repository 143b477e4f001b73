import { QuernError } from "../core/error.js";
import { badInput, describe, grouped } from "../core/refusal.js";
import { atLine, placed, say, type Words } from "../core/words.js";

/** The line ends in a part of a text. */
export function lineEnds(text: string, from: number, to: number): number {
  let count = 0;
  for (let at = from; at < to; at++) {
    const code = text.charCodeAt(at);
    if (code === 10 || (code === 13 && text.charCodeAt(at + 1) !== 10)) count++;
  }
  return count;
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
