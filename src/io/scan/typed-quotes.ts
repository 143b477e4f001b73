// Quotes that people type. Read as in RFC 4180, two of them would join the rows between into a cell.
import { badInput } from "../../core/refusal.js";
import { atLine } from "../../core/words.js";
import { lineEnds } from "../messages.js";

/** Longer lines are not typed. */
const REACH = 2000;

/** The pieces between the separators of the line around a place. */
function piecesAround(text: string, separator: string, at: number): string[] {
  let start = at;
  while (start > Math.max(at - REACH, 0) && !"\r\n".includes(text[start - 1])) start--;
  const [line] = text.slice(start, at + REACH).split(/[\r\n]/, 1);
  // The separators within a well-quoted cell part nothing.
  return line.replace(/"[^\s",;|][^"]*[^\s",;|]"/g, "_").split(separator);
}

/** Whether the lines of a quote and of its `closing` one (or -1) are each a row of `width` cells. */
export function isTypedQuote(
  text: string,
  separator: string,
  at: number,
  closing: number,
  width: number,
): boolean {
  const lines = [at, Math.max(at, closing)].map((place) => piecesAround(text, separator, place));
  if (width < 2 || lines[0].length < width || lines[1].length !== lines[0].length) return false;
  if (lines.every((pieces) => pieces.includes('"'))) {
    const line = atLine(1 + lineEnds(text, 0, at));
    throw badInput([line, ' has a ditto mark ("). Write out what it stands for.']);
  }
  return lines.every((pieces) => /^-?[\d.,]+$/.test(pieces[pieces.length - 1]));
}
