// Quotes that people type. Read as in RFC 4180, two of them would join the rows between into a cell.

/** Longer lines are not typed. */
const REACH = 2000;

/** The line around a place, as the pieces between its separators, and the piece with that place. */
function piecesAround(text: string, separator: string, at: number) {
  let start = at;
  while (start > Math.max(at - REACH, 0) && !"\r\n".includes(text[start - 1])) start--;
  const before = text.slice(start, at);
  const [after] = text.slice(at, at + REACH).split(/[\r\n]/, 1);
  // The separators within a well-quoted cell part nothing.
  const split = (part: string): string[] =>
    part.replace(/"[^\s",;|][^"]*[^\s",;|]"/g, "_").split(separator);
  const pieces = split(before + after);
  return { pieces, own: pieces[split(before).length - 1]?.trim() };
}

/**
 * What the quote that starts a cell is. It opens nothing if its line, and that of the quote which
 * would close it (or -1), are each a whole row of `width` cells.
 */
export function quoteRole(
  text: string,
  separator: string,
  at: number,
  closing: number,
  width: number,
): "opening" | "ditto" | "stray" {
  if (width < 2) return "opening";
  const { pieces, own } = piecesAround(text, separator, at);
  if (pieces.length !== width) return "opening";
  const other = closing < 0 ? undefined : piecesAround(text, separator, closing);
  if (other && other.pieces.length !== width) return "opening";
  if (own === '"' && (!other || other.own === '"')) return "ditto";
  const endsInNumber = (cells: string[]): boolean => /^-?[\d.,]+$/.test(cells[width - 1]);
  return other && endsInNumber(pieces) && endsInNumber(other.pieces) ? "stray" : "opening";
}
